//! Tweens and springs, against plain models.

use super::*;
use engine::kit::{Bezier, Curve, Lerp, Spring};

#[test]
fn delays_repeats_and_yoyos_match_a_list_of_legs() {
    let random = Random::with_seed(1);
    for _ in 0..500 {
        let (delay, leg, times) = (random.range(0..50_u64), random.range(1..40_u64), random.range(1..5_u32));
        let comes_back = random.chance(0.5);
        let mut tween = Tween::new(0.0, leg as f32, leg as f32 / 100.0).delay(delay as f32 / 100.0).repeat(times);
        // One value for each hundredth of a second.
        let mut model = vec![0; delay as usize];
        for _ in 0..times {
            model.extend((0..leg).chain((1..=leg).rev().filter(|_| comes_back)));
        }
        if comes_back {
            tween = tween.yoyo();
        }
        let mut now = 0;
        while let Some(&expected) = model.get(now) {
            assert_near(tween.value(), expected as f32);
            assert!(!tween.is_finished());
            let passed = random.range(1..30);
            now += passed;
            tween.advance_by(ms(10 * passed as u64));
        }
        assert_eq!((tween.is_finished(), tween.value()), (true, if comes_back { 0.0 } else { leg as f32 }));
    }
}

#[test]
fn a_tween_that_goes_on_for_ever_is_exact_after_a_month() {
    let mut tween = Tween::new(0.0, 1.0, 0.5).yoyo().forever();
    assert_near(tween.advance_by(Duration::from_secs(30 * 86_400) + ms(625)), 0.75);
    assert!(!tween.is_finished() && tween.duration().is_none());
}

#[test]
fn a_spring_matches_small_steps_of_its_equation_and_keeps_its_speed_at_a_new_goal() {
    let random = Random::with_seed(2);
    for _ in 0..40 {
        let (period, bounce) = (random.range(0.2..2.0_f32), random.range(-0.3..0.9_f32).max(0.0));
        let mut spring = Spring::new(0.0).period(period).bounce(bounce);
        let (rate, mut place, mut speed) = (std::f64::consts::TAU / f64::from(period), 0.0, 0.0);
        for _ in 0..6 {
            let (goal, millis) = (random.range(-100.0..100.0_f32), random.range(1..300));
            spring.retarget(goal);
            for _ in 0..millis * 100 {
                speed +=
                    (rate * rate * (f64::from(goal) - place) - 2.0 * f64::from(1.0 - bounce) * rate * speed) * 1e-5;
                place += speed * 1e-5;
            }
            assert!((spring.advance_by(ms(millis)) - place as f32).abs() < 0.3, "{spring:?} is not at {place}");
        }
        spring.advance_by(ms(60_000));
        assert!(spring.is_finished());
    }
}

#[test]
fn a_path_is_walked_at_an_even_speed_through_each_point() {
    let points = [vec2(10.0, 0.0), vec2(10.0, 0.0), vec2(10.0, 80.0), vec2(-40.0, 90.0)];
    let straight = Tween::new(Vec2::ZERO, vec2(0.0, 150.0), 1.0).through(points);
    for mut tween in [straight.clone(), straight.smooth()] {
        let places = Vec::from_iter((0..1000).map(|_| tween.advance_by(ms(1))));
        let mut strides = Vec::from_iter(places.array_windows().map(|[one, next]| one.distance(*next)));
        strides.sort_by(f32::total_cmp);
        assert!(strides[998] < 1.02 * strides[5], "{strides:?}");
        assert!(points.iter().all(|point| places.iter().any(|place| place.distance(*point) < 0.2)));
        assert_eq!(tween.value(), vec2(0.0, 150.0));
    }
}

#[test]
fn a_bezier_curve_passes_through_the_points_of_its_formula() {
    let random = Random::with_seed(3);
    for _ in 0..200 {
        let [x1, x2, s] = [(); 3].map(|()| random.range(0.05..0.95_f32));
        let [y1, y2] = [(); 2].map(|()| random.range(-1.0..2.0));
        let at = |one: f32, two: f32| 3.0 * (1.0 - s).powi(2) * s * one + 3.0 * (1.0 - s) * s * s * two + s.powi(3);
        assert_near(Bezier::new(x1, y1, x2, y2).at(at(x1, x2)), at(y1, y2));
    }
}

#[test]
fn a_derived_type_follows_a_curve_of_the_games_own() {
    #[derive(Clone, Copy, Debug, PartialEq, Lerp)]
    struct Look {
        place: Vec2,
        size: f32,
        score: u32,
    }
    let (from, to) =
        (Look { place: Vec2::ZERO, size: 4.0, score: 100 }, Look { place: vec2(8.0, -8.0), size: 0.0, score: 0 });
    let mut tween = Tween::new(from, to, 1.0).ease(|t: f32| t * t);
    assert_eq!(tween.advance_by(ms(500)), Look { place: vec2(2.0, -2.0), size: 3.0, score: 75 });
}
