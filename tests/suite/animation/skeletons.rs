//! A skeleton in a game.

use super::*;
use crate::{
    drawing::{sketch, stats},
    snapshots::{load, saved},
};

#[component]
struct Bird(#[transform] Transform, Skeleton);

#[hooks]
impl Bird {
    fn update(&mut self, time: &GameTime, cx: &Context) {
        for event in self.1.advance(time, cx) {
            note(format_args!("{} {}{:?}", event.name, event.bone, event.ints));
        }
    }
}

#[component]
#[derive(Default)]
struct Worm(#[transform] Transform);

fn bird(animation: &str) -> (TestGame<Empty>, Handle<Bird>) {
    let test = with_assets(Path::new(TOUR_ASSETS));
    let mut skeleton = strider(&test);
    skeleton.play(animation).unwrap();
    let bird = test.cx().add_component(Bird(vec2(100.0, 0.0).into(), skeleton));
    (test, bird)
}

fn place_of(bone: &str, test: &TestGame<Empty>) -> Vec2 {
    test.component::<Bird>().1.pose().bone(bone).unwrap().translation
}

#[test]
fn events_come_once_in_each_round_with_their_values() {
    bird("walk").0.steps(100);
    assert_eq!(notes(), ["step near_foot[]", "step far_foot[]"].repeat(2).join(", "));
    assert!(bird("peck").0.steps(100).component::<Bird>().1.is_finished());
    assert_eq!(notes(), "hit [3]");
}

#[test]
fn an_attached_component_is_at_its_bone_in_the_same_step_also_after_a_load() {
    let (mut test, bird) = bird("peck");
    let worm = test.cx().add_child(bird, Worm::default());
    test.component_mut::<Bird>().1.attach(worm, "beak").unwrap();
    let file = saved(test.steps(5));
    load(test.steps(50), file);
    for _ in 0..10 {
        test.steps(2);
        assert_eq!(test.component::<Worm>().0.position, place_of("beak", &test));
    }
    assert!(test.component::<Worm>().0.rotation > 0.3);
    test.assert_rewinds(10).cx().remove_component(worm);
    assert!(!test.steps(2).has_ended());
}

#[test]
fn a_leg_reaches_any_point_in_its_range_and_points_at_any_other() {
    let ((test, _), random) = (bird("idle"), Random::with_seed(5));
    for _ in 0..300 {
        let (hip, way, distance) = (place_of("near_thigh", &test), random.direction(), random.range(3.0..200.0_f32));
        test.component_mut::<Bird>().1.place_bone("near_foot", Some(hip + way * distance)).unwrap();
        let ankle = test.component::<Bird>().1.pose().bone("near_shin").unwrap().transform_point2(vec2(56.0, 0.0));
        assert!(ankle.distance(hip + way * distance.min(110.0)) < 0.05, "{way} {distance} {ankle}");
    }
}

#[test]
fn a_fade_that_is_interrupted_never_jumps() {
    let ((mut test, _), random) = (bird("idle"), Random::with_seed(6));
    for _ in 0..600 {
        if random.chance(0.1) {
            test.component_mut::<Bird>().1.fade_to(random.pick(&["idle", "walk", "peck"]).unwrap(), 0.4).unwrap();
        }
        let before = place_of("near_foot", &test);
        assert!(place_of("near_foot", test.step()).distance(before) < 6.0);
    }
}

#[test]
fn a_wrong_name_is_an_error_that_lists_the_right_ones() {
    let mut skeleton = strider(&with_assets(Path::new(TOUR_ASSETS)));
    assert_mentions(skeleton.play("fly").unwrap_err(), &["strider_ske.json", "\"fly\"", "\"walk\""]);
    assert_mentions(skeleton.set_skin("gold").unwrap_err(), &["\"gold\"", "\"crested\""]);
    assert_mentions(skeleton.place_bone("tail", None).unwrap_err(), &["\"tail\"", "\"wing\""]);
}

fn drawn(draw: impl Fn(&mut Canvas) + 'static) -> (Image, engine::graphics::FrameStats) {
    let mut test = sketch(Options::new().size((256, 256)), move |canvas| {
        canvas.translate(vec2(110.0, 240.0));
        draw(canvas);
    });
    (test.step().screenshot(), stats(&test))
}

#[test]
fn a_picture_on_a_bone_is_drawn_as_a_sprite_in_that_place_is() {
    let test = with_assets(Path::new(TOUR_ASSETS));
    let (mut skeleton, page) = (strider(&test), test.service::<Content>().load::<Texture>("strider_tex.png").unwrap());
    skeleton.set_skin("crested").unwrap();
    let middle = skeleton.pose().bone("head").unwrap().translation + vec2(12.0, -2.0);
    let (ours, _) = drawn(move |canvas| skeleton.draw(canvas));
    let (sprite, _) =
        drawn(move |canvas| _ = canvas.sprite(&page, middle).source(Rect::new(128.0, 48.0, 64.0, 40.0)).centered());
    let pairs = ours.rgba().as_chunks::<4>().0.iter().zip(sprite.rgba().as_chunks::<4>().0);
    let yellow = Vec::from_iter(pairs.filter(|(_, sprite)| sprite[0] > 235 && sprite[1] > 190));
    assert!(yellow.len() > 400);
    assert!(yellow.iter().all(|(ours, sprite)| ours.iter().zip(*sprite).all(|(a, b)| a.abs_diff(*b) < 12)));
}

#[test]
fn skeletons_share_a_draw_call_with_sprites_and_shapes_and_obey_tints_and_clips() {
    let test = with_assets(Path::new(TOUR_ASSETS));
    let (skeleton, page) = (strider(&test), test.service::<Content>().load::<Texture>("strider_tex.png").unwrap());
    let crowd = skeleton.clone();
    let (_, stats) = drawn(move |canvas| {
        for _ in 0..20 {
            crowd.draw(canvas);
            canvas.sprite(&page, Vec2::ZERO);
            canvas.circle(Vec2::ZERO, 4.0, Color::RED);
        }
    });
    assert_eq!(stats.draw_calls, 1);
    let (picture, _) = drawn(move |canvas| {
        canvas.clip(Rect::new(-110.0, -110.0, 256.0, 200.0));
        skeleton.draw_tinted(canvas, Color::rgba(0.0, 1.0, 0.0, 1.0));
    });
    assert!(pixel(&picture, 100, 140)[1] > 60 && pixel(&picture, 100, 110) == pixel(&picture, 0, 0));
    assert_eq!(count_pixels(&picture, |it| it[0] > pixel(&picture, 0, 0)[0]), 0);
}
