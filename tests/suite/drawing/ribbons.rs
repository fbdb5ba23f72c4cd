//! Ribbons, trails, and sprites in perspective.

use super::*;
use engine::kit::Trail;

const ACROSS: [Vec2; 3] = [vec2(0.0, 32.0), vec2(16.0, 32.0), vec2(64.0, 32.0)];

#[test]
fn a_ribbon_narrows_and_fades_evenly_along_its_length() {
    let wedge = picture(|canvas| _ = canvas.ribbon(&ACROSS, 30.0, Color::WHITE).end_width(2.0));
    assert!((coverage(&wedge) / (64.0 * 16.0) - 1.0).abs() < 0.01, "{}", coverage(&wedge));
    let fading = picture(|canvas| _ = canvas.ribbon(&ACROSS, 8.0, Color::RED).end_color(Color::BLUE));
    assert_near(pixel(&fading, 31, 30), [129, 0, 126, 255]);
    assert_eq!(ink(&fading), Rect::new(0.0, 28.0, 64.0, 8.0));
    let bent = [vec2(5.0, 5.0), vec2(50.0, 12.0), vec2(30.0, 55.0)];
    let even = picture(move |canvas| _ = canvas.ribbon(&bent, 8.0, Color::WHITE.with_alpha(0.5)));
    assert_eq!(count_pixels(&even, |it| it[0] > 129), 0);
}

#[test]
fn a_texture_runs_along_a_ribbon_with_its_middle_on_the_line() {
    let texture = quarters(16);
    let image = picture(move |canvas| _ = canvas.ribbon(&ACROSS, 40.0, Color::WHITE).end_width(20.0).texture(&texture));
    for (x, above, below) in [(4, RED, BLUE), (22, RED, BLUE), (44, GREEN, WHITE), (60, GREEN, WHITE)] {
        assert_eq!([31, 32].map(|y| pixel(&image, x, y)), [above, below], "at {x}");
    }
}

#[test]
fn a_sprite_in_perspective_has_its_middle_where_the_diagonals_cross() {
    let floor = [vec2(24.0, 4.0), vec2(40.0, 4.0), vec2(56.0, 54.0), vec2(8.0, 54.0)];
    let texture = quarters(16);
    let image = picture(move |canvas| {
        canvas.clip(Rect::new(0.0, 0.0, 64.0, 40.0));
        canvas.perspective(&texture, floor);
        canvas.perspective(&texture, [Vec2::NAN; 4]);
    });
    let around = [(30, 15), (33, 15), (30, 17), (33, 17), (31, 39), (32, 39), (32, 40)];
    assert_eq!(around.map(|(x, y)| pixel(&image, x, y)), [RED, GREEN, BLUE, WHITE, BLUE, WHITE, BLACK]);
}

#[test]
fn a_tilted_group_lies_where_the_tilted_sprite_does() {
    let card = Rect::new(12.0, 12.0, 40.0, 40.0);
    let angles = vec2(0.7, -0.3);
    let corners = card.tilted(angles);
    assert!(corners[1].distance(corners[2]) < corners[0].distance(corners[3]), "the right edge is further away");
    assert!(corners[0].distance(corners[1]) < corners[3].distance(corners[2]), "the top edge is further away");
    let grouped = picture(move |canvas| canvas.group().tilt(card, angles).show(|it| _ = it.rect(card, Color::WHITE)));
    assert_same_picture(&grouped, &picture(move |canvas| _ = canvas.polygon(&corners, Color::WHITE)), 70);
}

#[component]
struct Comet {
    #[transform]
    at: Transform,
}

#[hooks]
impl Comet {
    fn update(&mut self, this: &This, cx: &Context) {
        self.at.position.x += 1.0;
        if self.at.position.x == 50.0 {
            self.at.position = vec2(0.0, 10.0);
            cx.teleport(this.handle());
        }
    }
}

#[test]
fn a_trail_follows_its_target_between_steps_starts_afresh_after_a_jump_and_runs_out() {
    let mut test = start(Empty);
    let comet = test.cx().add_component(Comet { at: vec2(0.0, 32.0).into() });
    let trail = test.cx().add_component(Trail::new(0.25).width(4.0, 4.0).following(comet));
    // As the comet is, it is drawn a step behind.
    assert_eq!(ink(&test.steps(40).screenshot()), Rect::new(24.0, 30.0, 15.0, 4.0));
    test.assert_rewinds(4);

    test.run_until(20, |test| test.component::<Comet>().at.position.x == 5.0);
    assert_eq!(ink(&test.screenshot()), Rect::new(0.0, 8.0, 4.0, 4.0));

    test.cx().remove_component(comet);
    assert!(test.steps(10).cx().get(trail).is_some());
    assert!(test.steps(10).cx().get(trail).is_none());
}

#[test]
fn a_thousand_trails_are_one_draw_call() {
    let mut test = setup(Empty).options(small().size((128, 128))).start();
    let texture = quarters(4);
    for number in 0..1000 {
        let comet = test.cx().add_component(Comet { at: vec2(0.0, (number % 128) as f32).into() });
        let trail = Trail::new(0.3).blend(Blend::Add).following(comet);
        test.cx().add_component(if number % 2 == 0 { trail.texture(texture.clone()) } else { trail });
    }
    let stats = stats(test.steps(20));
    assert!(stats.quads >= 18_000, "{stats:?}");
    assert_eq!(stats.draw_calls, 1);
}
