use super::*;
use crate::drawing::*;

fn looks_at(test: &TestGame<Empty>) -> Vec2 {
    test.component::<CameraRig>().camera().position
}

#[test]
fn it_waits_in_the_dead_zone_follows_and_stops_at_its_limits() {
    let mut test = start(Empty);
    let hero = test.cx().add_component(drifting(100.0, 5.0, Vec2::X));
    let rig = CameraRig::following(hero).with_dead_zone(vec2(20.0, 20.0)).with_limits(Rect::new(0.0, 0.0, 200.0, 40.0));
    test.cx().add_component(rig);
    assert_eq!(looks_at(test.step()), vec2(101.0, 20.0), "limits that are smaller than the view are centred");
    assert_eq!([10, 10, 100].map(|steps| looks_at(test.steps(steps)).x), [101.0, 111.0, 168.0]);
    test.component_mut::<CameraRig>().zoom = 2.0;
    assert_eq!(looks_at(test.step()), vec2(184.0, 16.0));
}

#[test]
fn smoothing_takes_the_same_time_at_any_step_rate_and_a_teleport_cuts() {
    for rate in [20_u16, 240] {
        let mut test = setup(Empty).options(small().update_rate(rate.into())).without_drawing().start();
        let hero = test.cx().add_component(square(0.0, 0.0));
        test.cx().add_component(CameraRig::following(hero).with_smoothing(0.5));
        test.steps(2).cx().set_transform(hero, vec2(100.0, 0.0).into());
        assert_close(looks_at(test.steps((rate / 2).into())), vec2(63.2, 0.0), 0.1);
        test.cx().set_transform(hero, vec2(900.0, 0.0).into());
        assert_eq!(looks_at(test.step()), vec2(900.0, 0.0));
        test.cx().set_transform(hero, vec2(910.0, 0.0).into());
        test.component_mut::<CameraRig>().cut();
        assert_eq!(looks_at(test.step()), vec2(910.0, 0.0));
    }
}

#[test]
fn a_shake_moves_the_picture_and_dies_down() {
    let mut test = start(Empty);
    test.cx().add_component(square(0.0, 0.0));
    test.cx().add_component(CameraRig::at(Vec2::ZERO));
    test.steps(2).component_mut::<CameraRig>().shake(8.0, 0.5);
    let offsets = [(); 32].map(|()| (ink(&test.step().screenshot()).center() - 32.0).abs().max_element());
    assert!(offsets[..8].iter().any(|&it| it > 3.0) && offsets.iter().all(|&it| it <= 8.5), "{offsets:?}");
    assert_eq!((offsets[31], looks_at(&test)), (0.0, Vec2::ZERO));
}

#[test]
fn pixel_art_that_is_followed_never_wobbles_and_the_ground_moves_as_one() {
    #[component]
    struct Sprite(#[transform] Transform, #[transient] Option<Texture>);

    #[hooks]
    impl Sprite {
        fn draw(&self, canvas: &mut Canvas) {
            self.1.iter().for_each(|texture| _ = canvas.sprite(texture, Vec2::ZERO));
        }
    }

    let mut test = setup(Empty).options(small().filter(Filter::Nearest)).start();
    let sprite = |x, y, color| Sprite(vec2(x, y).into(), Some(Texture::new(Image::new((3, 3), color).unwrap())));
    let hero = test.cx().add_component(Square { side: 0.0, ..drifting(0.3, 0.0, vec2(0.37, 0.0)) });
    test.cx().add_child(hero, sprite(0.0, 0.0, Color::RED));
    test.cx().add_component(sprite(4.0, 6.0, Color::GREEN));
    test.cx().add_component(sprite(9.0, -8.0, Color::BLUE));
    test.cx().add_component(CameraRig::following(hero).with_zoom(2.0).with_dead_zone(Vec2::splat(0.9)));
    test.steps(6);
    let frames = [(); 40].map(|()| {
        let shot = test.frame(ms(7)).screenshot();
        assert_eq!(count_pixels(&shot, |it| it != BLACK), 3 * 36);
        [RED, GREEN, BLUE].map(|color| shot.rgba().as_chunks().0.iter().position(|it| *it == color).unwrap() % 64)
    });
    assert!(frames.iter().all(|[hero, one, other]| *hero == frames[0][0] && other - one == 10), "{frames:?}");
    assert!(frames.is_sorted_by(|before, after| before[1] >= after[1]) && frames[39][1] + 10 < frames[0][1]);
}

#[test]
fn a_split_screen_shows_each_its_own_and_converts_points() {
    let mut test = start(Empty);
    let rigs = [(0.0, Color::RED), (0.5, Color::GREEN)].map(|(left, color)| {
        let player = test.cx().add_component(Square { side: 40.0, ..colored(left * 1000.0, 0.0, color) });
        test.cx().add_component(CameraRig::following(player).with_area(Rect::new(left, 0.0, 0.5, 1.0)))
    });
    let shot = test.step().screenshot();
    assert_eq!([0, 31, 32, 63].map(|x| pixel(&shot, x, 32)), [RED, RED, GREEN, GREEN]);
    let right = test.cx().get(rigs[1]).unwrap();
    assert_eq!(right.screen_to_world(vec2(48.0, 30.0)), vec2(500.0, -2.0));
    assert_eq!(right.world_to_screen(vec2(500.0, -2.0)), vec2(48.0, 30.0));
}

#[test]
fn numbers_that_make_no_sense_leave_it_where_it_was() {
    let mut test = start(Empty);
    let hero = test.cx().add_component(square(7.0, 8.0));
    test.cx().add_component(CameraRig::following(hero));
    test.steps(2).cx().set_transform(hero, Vec2::NAN.into());
    {
        let mut rig = test.component_mut::<CameraRig>();
        (rig.zoom, rig.rotation, rig.smoothing, rig.area) = (0.0, f32::NAN, f32::NAN, Rect::default());
        rig.shake(f32::NAN, f32::NAN);
    }
    assert_eq!(test.steps(3).component::<CameraRig>().camera(), Camera::new(vec2(7.0, 8.0)));
}
