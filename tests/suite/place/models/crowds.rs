use super::super::*;
use engine::navigation::Crowd;

#[component(game = Empty)]
struct Member {
    position: Vec2,
    radius: f32,
    speed: f32,
    push: Vec2,
}

#[hooks]
impl Member {
    fn update(&mut self, crowd: &mut Crowd, this: &This) {
        self.push = crowd.separation(this.handle(), self.position, self.radius);
        self.position += self.push * self.speed;
    }
}

fn add(cx: &Context, position: Vec2, radius: f32, speed: f32) {
    cx.add_component(Member { position, radius, speed, push: Vec2::ZERO });
}

fn circles(cx: &Context) -> Vec<(Vec2, f32)> {
    Vec::from_iter(cx.components::<Member>().map(|it| (it.position, it.radius)))
}

#[test]
fn each_push_is_the_sum_over_all_pairs_for_any_mix_of_sizes() {
    for seed in 0..4 {
        let random = Random::with_seed(seed);
        let mut test = setup(Empty).without_drawing().start();
        for index in 0..700 {
            let radius = match index % 100 {
                0 => random.range(30.0..400.0),
                1..20 => random.range(0.5..3.0),
                _ => random.range(4.0..14.0),
            };
            add(test.cx(), random.point_in(Rect::new(-450.0, -450.0, 900.0, 900.0)), radius, 0.0);
        }
        let all = circles(test.steps(2).cx());
        for member in test.cx().components::<Member>() {
            let mut expected = Vec2::ZERO;
            for (position, radius) in &all {
                let away = member.position - position;
                expected += away.normalize_or_zero() * (1.0 - away.length() / (member.radius + radius)).max(0.0);
            }
            assert_close(member.push, expected.clamp_length_max(1.0), 1e-3);
        }
    }
}

#[test]
fn a_giant_far_away_or_in_the_middle_leaves_none_overlapping() {
    for giant in [vec2(5000.0, 0.0), Vec2::ZERO] {
        let random = Random::with_seed(1);
        let mut test = setup(Empty).without_drawing().start();
        add(test.cx(), giant, 48.0, 2.0);
        for _ in 0..400 {
            add(test.cx(), random.point_in(Rect::new(-160.0, -160.0, 320.0, 320.0)), 6.0, 2.0);
        }
        let all = circles(test.steps(300).cx());
        for (index, one) in all.iter().enumerate() {
            for other in &all[..index] {
                assert!(one.0.distance(other.0) > (one.1 + other.1) * 0.95, "{one:?} overlaps {other:?}");
            }
        }
    }
}
