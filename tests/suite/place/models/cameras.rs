use super::super::*;
use crate::drawing::*;

#[component(game = Empty)]
struct Level(CameraRig);

#[hooks]
impl Level {
    fn initialize(&self, cx: &Context) {
        cx.add_component(self.0.clone());
        cx.add_component(square(0.0, 0.0));
    }
}

#[component(game = Empty)]
struct Cover;

#[test]
fn limits_hold_and_the_pointer_finds_what_is_drawn_after_a_resize_paused_or_covered() {
    let limits = Rect::new(-500.0, -400.0, 3000.0, 2000.0);
    for seed in 0..12 {
        let random = Random::with_seed(seed);
        let mut rig = CameraRig::at(limits.top_left()).with_limits(limits).with_zoom(random.range(1.0..3.0));
        rig.rotation = if seed % 2 == 0 { 0.0 } else { random.range(-3.0..3.0) };
        let mut test = start(Empty);
        test.service::<Scenes>().push(Level(rig));
        test.steps(3);
        match seed % 3 {
            0 => test.cx().pause(),
            1 => test.service::<Scenes>().push_overlay(Cover),
            _ => {}
        }
        for _ in 0..4 {
            let size = any_size(&random);
            test.step().resize(size.as_uvec2(), 1.0).step();
            let rig = test.component::<CameraRig>().clone();
            for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
                let seen = rig.screen_to_world(corner * size);
                assert!(limits.grown(0.01).contains(seen), "{seed}: {seen}");
            }
            let pointer = random.point_in(Rect::from_top_left(Vec2::ZERO, size).grown(-12.0));
            test.component_mut::<Square>().at.position = rig.screen_to_world(pointer);
            assert_close(ink(&test.steps(2).screenshot()).center(), pointer, 1.0);
        }
    }
}

fn any_size(random: &Random) -> Vec2 {
    ivec2(random.range(40..240), random.range(40..160)).as_vec2()
}

#[test]
fn a_frame_between_two_steps_already_fits_the_new_size() {
    let mut test = slow_game();
    test.cx().add_component(CameraRig::at(Vec2::ZERO).with_limits(Rect::new(0.0, 0.0, 900.0, 900.0)));
    test.cx().add_component(square(10.0, 10.0));
    test.steps(2).resize((200, 120), 1.0);
    assert_eq!(seen_after(&mut test, 1), vec2(10.0, 10.0));
}
