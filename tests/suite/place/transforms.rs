use super::*;
use crate::drawing::*;
use std::f32::consts::{FRAC_PI_2, PI};

#[test]
fn a_child_is_drawn_and_measured_inside_all_its_ancestors() {
    let mut test = start(Empty);
    let cx = test.cx();
    let at = Transform::at(vec2(30.0, 10.0)).with_rotation(FRAC_PI_2).with_scale(Vec2::splat(2.0));
    let (parent, group) = (cx.add_component(Square { at, ..Square::default() }), cx.add_group());
    cx.set_parent(group, parent).unwrap();
    let child = cx.add_child(group, square(10.0, 0.0));

    let place = cx.world_transform(child).unwrap();
    assert_close(place.position(), vec2(30.0, 30.0), 1e-4);
    assert_close(place.to_world(Vec2::X), vec2(30.0, 32.0), 1e-4);
    assert_close(place.to_local(vec2(30.0, 32.0)), Vec2::X, 1e-4);
    assert_eq!((place.rotation(), cx.transform(group)), (FRAC_PI_2, None));
    assert_eq!(ink(&test.step().screenshot()), Rect::new(26.0, 26.0, 8.0, 8.0));

    test.cx().detach(child);
    assert_eq!(ink(&test.step().screenshot()).center(), vec2(10.0, 1.0));
    assert!(test.cx().set_parent(parent, group).is_err());
}

#[test]
fn it_is_drawn_between_its_last_two_steps_and_so_are_its_children() {
    for is_child in [false, true] {
        let mut test = slow_game();
        let mover = test.cx().add_component(drifting(10.0, 10.0, vec2(8.0, 0.0)));
        if is_child {
            test.cx().add_child(mover, square(0.0, 20.0));
        }
        test.frame(ms(100));
        let y = if is_child { 20.0 } else { 10.0 };
        assert_eq!([25; 5].map(|it| seen_after(&mut test, it)), [12.0, 14.0, 16.0, 18.0, 20.0].map(|x| vec2(x, y)));
    }
}

#[test]
fn it_stands_still_while_paused_or_disabled() {
    for stop in [|cx: &Context, _| cx.pause(), |cx: &Context, it: Handle<Square>| cx.set_enabled(it, false)] {
        let mut test = slow_game();
        let mover = test.cx().add_component(drifting(10.0, 10.0, vec2(8.0, 0.0)));
        test.cx().add_child(mover, square(0.0, 0.0));
        stop(test.frame(ms(225)).cx(), mover);
        assert_eq!([25; 6].map(|it| seen_after(&mut test, it).x), [26.0; 6]);
    }
}

#[test]
fn a_teleport_is_not_drawn_on_the_way() {
    #[component]
    struct Blinker(#[transform] Transform, f32);

    #[hooks]
    impl Blinker {
        fn update(&mut self, this: &This) {
            self.0.position.x = self.1;
            if self.1 == 50.0 {
                this.teleport();
            }
        }
    }

    let mut test = slow_game();
    let blinker = test.cx().add_component(Blinker(vec2(10.0, 10.0).into(), 10.0));
    test.cx().add_child(blinker, square(0.0, 0.0));
    test.frame(ms(125));
    let mut seen_going_to = |x| {
        test.cx().get_mut(blinker).unwrap().1 = x;
        seen_after(&mut test, 100).x
    };
    assert_eq!([50.0, 10.0, 500.0, 20.0].map(&mut seen_going_to), [50.0, 40.0, 0.0, 20.0]);
}

#[test]
fn it_turns_the_short_way_round() {
    #[component]
    struct Hand(#[transform] Transform);

    #[hooks]
    impl Hand {
        fn update(&mut self) {
            self.0.rotation = -PI + 0.5;
        }
    }

    let mut test = slow_game();
    let hand = test.cx().add_component(Hand(Transform::at(vec2(32.0, 32.0)).with_rotation(PI - 0.5)));
    test.cx().add_child(hand, square(20.0, 0.0));
    assert_close(seen_after(&mut test, 150), vec2(12.0, 32.0), 0.6);
}

#[test]
fn a_childs_initialize_knows_its_place_even_if_the_parents_hook_adds_it() {
    #[component]
    struct Gun(#[transform] Transform);

    #[hooks]
    impl Gun {
        fn initialize(&mut self, this: &This, cx: &Context) {
            self.0.position.x += 100.0;
            cx.add_child(this.handle(), Muzzle(vec2(5.0, 0.0).into()));
        }
    }

    #[component]
    struct Muzzle(#[transform] Transform);

    #[hooks]
    impl Muzzle {
        fn initialize(&self, this: &This) {
            note(format!("{} {}", this.world_transform().position(), this.parent_transform().to_local(Vec2::ZERO)));
        }
    }

    start(Empty).cx().add_component(Gun(vec2(10.0, 20.0).into()));
    assert_eq!(notes(), "[115, 20] [-110, -20]");
}

#[test]
fn what_is_dragged_keeps_up_with_the_pointer_between_steps() {
    #[component]
    struct Card(#[transform] Transform);

    #[hooks]
    impl Card {
        fn update(&mut self, mouse: &Mouse, this: &This) {
            self.0.position = mouse.position();
            this.follow_pointer();
        }
    }

    let mut test = slow_game();
    let card = test.cx().add_component(Card(Transform::default()));
    test.cx().add_child(card, square(0.0, 0.0));
    test.move_mouse(vec2(10.0, 10.0)).frame(ms(100));
    for to in [vec2(20.0, 10.0), vec2(30.0, 40.0), vec2(50.0, 20.0), vec2(8.0, 8.0)] {
        assert_eq!(seen_after(test.move_mouse(to), 40), to);
    }
}

#[test]
fn particles_move_between_steps() {
    let mut test = slow_game();
    let mut sparks = Particles::new().speed(80.0..=80.0).direction(0.0, 0.0).lifetime(9.0..=9.0).size(4.0, 4.0);
    sparks.burst(vec2(10.0, 10.0), 1, &test.service::<Random>());
    test.cx().add_component(sparks);
    test.frame(ms(100));
    assert_eq!([25; 4].map(|it| seen_after(&mut test, it).x.round()), [12.0, 14.0, 16.0, 18.0]);
    test.cx().pause();
    test.step();
    assert_eq!([25; 2].map(|it| seen_after(&mut test, it).x.round()), [26.0; 2]);
}

#[test]
fn numbers_that_make_no_sense_draw_nothing_and_spoil_nothing() {
    let mut test = start(Empty);
    let plain = Transform::at(vec2(9.0, 9.0));
    for at in [Transform::at(Vec2::NAN), plain.with_scale(Vec2::ZERO), plain.with_rotation(f32::INFINITY)] {
        let odd = test.cx().add_component(Square { at, ..square(0.0, 0.0) });
        test.cx().add_child(odd, square(1.0, 1.0));
        assert_eq!(test.cx().world_transform(odd).unwrap().to_local(Vec2::ONE), Vec2::ZERO);
    }
    test.cx().add_component(square(40.0, 40.0));
    assert_eq!(ink(&test.steps(2).screenshot()), Rect::new(38.0, 38.0, 4.0, 4.0));
}

#[test]
fn a_very_long_chain_of_parents_needs_no_deep_stack() {
    let mut test = start(Empty);
    let link = || Square { side: 0.0, ..square(1.0 / 1024.0, 0.0) };
    let last = (1..20_480).fold(test.cx().add_component(link()), |parent, _| test.cx().add_child(parent, link()));
    test.cx().add_child(last, square(0.0, 10.0));
    assert_eq!(ink(&test.step().screenshot()).center(), vec2(20.0, 10.0));
}
