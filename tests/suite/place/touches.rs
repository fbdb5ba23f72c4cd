//! What a body touches is what `contacts` and the events report, in the same step and with the true speed.

use super::*;

fn hero() -> Body {
    Body::character(Shape::rect(vec2(12.0, 24.0)))
}

fn touched(test: &TestGame<Yard>, thing: Handle<Thing>) -> Vec<AnyHandle> {
    test.service::<Physics>().contacts(thing).iter().map(|contact| contact.other).collect()
}

#[test]
fn a_character_that_pushes_against_spikes_touches_them_in_the_step_that_stops_it() {
    let mut test = yard(0.0);
    let spikes = test.wall(20.0, -20.0, 8.0, 4000.0);
    let speed = |row: u8| 20.0 + f32::from(row) * 2.2;
    let heroes =
        Vec::from_iter((0..100).map(|row| (row, test.put(f32::from(row) * -0.137, f32::from(row) * 30.0, hero()))));
    for _ in 0..120 {
        for &(row, hero) in &heroes {
            test.thing(hero).body.velocity.x = speed(row);
        }
        test.step();
        for &(_, hero) in &heroes {
            assert_eq!(touched(&test, hero) == [spikes.into()], test.at(hero).x >= 13.9);
        }
    }
    assert_eq!((test.game().started.len(), test.game().ended.len()), (100, 0));
    for (row, hero) in heroes {
        assert!(test.game().started.iter().any(|it| it.other(hero).is_some() && it.speed() == speed(row)));
    }
}

#[test]
fn a_landing_has_its_speed_and_its_place() {
    let mut test = yard(0.0);
    test.wall(-50.0, 100.0, 100.0, 20.0);
    let falling = test.put(7.0, 0.0, hero().with_velocity(Vec2::Y * 600.0));
    assert!(test.steps(8).game().started.is_empty());
    let [landing] = test.step().game().started[..] else { panic!() };
    assert_eq!(landing.speed(), 600.0);
    let contact = landing.seen_by(falling).unwrap();
    assert_eq!((contact.point, contact.normal), (vec2(7.0, 100.0), Vec2::NEG_Y));
}

#[test]
fn a_sensor_reports_whatever_enters_it_in_that_step() {
    for make in [Body::character, Body::dynamic, Body::kinematic, Body::sensor] {
        let mut test = yard(0.0);
        let trigger = test.put(30.0, 0.0, Body::sensor(Shape::rect(Vec2::splat(10.0))));
        let thing = test.put(0.0, 0.0, make(Shape::circle(4.5)).with_velocity(Vec2::X * 60.0));
        for _ in 0..60 {
            let is_inside = (test.step().at(thing).x - 30.0).abs() < 9.5;
            assert_eq!(touched(&test, trigger) == [thing.into()], is_inside);
            assert_eq!(test.game().started.len() - test.game().ended.len(), usize::from(is_inside));
        }
        assert_eq!(test.game().started.len(), 1);
    }
}

#[test]
fn a_fast_sensor_meets_all_that_it_crosses_the_nearest_first() {
    for make in [Body::sensor, |shape| Body::dynamic(shape).bullet()] {
        let mut test = yard(0.0);
        let far = test.put(90.0, -45.0, Body::character(Shape::circle(2.0)).with_velocity(Vec2::Y * 3600.0));
        let near = test.put(40.0, 0.0, hero());
        let mut bullet = make(Shape::circle(1.0)).with_velocity(Vec2::X * 7200.0);
        bullet.is_sensor = true;
        let bullet = test.put(0.0, 0.0, bullet);
        test.step();
        let hit = Vec::from_iter(test.game().started.iter().filter_map(|it| it.other(bullet)));
        assert_eq!(hit, [near.into(), far.into()]);
        assert_eq!(test.step().game().ended.len(), 2);
    }
}

#[test]
fn a_child_is_where_its_transform_is() {
    for (parent, child) in [Body::character, Body::dynamic, Body::kinematic]
        .into_iter()
        .flat_map(|it| [Body::sensor, Body::kinematic, Body::fixed].map(|child| (it, child)))
    {
        let mut test = yard(0.0);
        let parent = test.put(0.0, 0.0, parent(Shape::circle(4.0)).with_velocity(Vec2::X * 600.0));
        let sword = test.cx().add_child(parent, Thing { at: vec2(0.0, 20.0).into(), body: child(Shape::circle(1.0)) });
        for step in 1..=5_u8 {
            test.step();
            let found = test.service::<Physics>().query().include_sensors().at(vec2(f32::from(step) * 10.0, 20.0));
            assert_eq!(found, [sword.into()]);
        }
    }
}

#[test]
fn a_platform_on_a_cart_carries_a_character_and_a_crate() {
    let mut test = yard(900.0);
    let cart = test.put(0.0, 100.0, ball().with_gravity_scale(0.0));
    let platform = Thing { at: vec2(0.0, -95.0).into(), body: Body::kinematic(Shape::rect(vec2(200.0, 10.0))) };
    test.cx().add_child(cart, platform);
    let rider = test.put(-30.0, -12.1, hero());
    let cargo = test.put(30.0, -5.0, block());
    test.steps(10).thing(cart).body.velocity.x = 60.0;
    assert_close(test.steps(60).at(rider), vec2(30.0, -12.05), 0.05);
    assert_close(test.at(cargo), vec2(85.0, -5.0), 2.0);
}

#[test]
fn a_contact_under_a_scene_with_bodies_of_its_own_goes_on() {
    let mut test = yard(500.0);
    test.service::<Scenes>().push(square(0.0, 0.0));
    test.step();
    test.put(0.0, 0.0, Body::sensor(Shape::circle(30.0)));
    test.wall(-50.0, 12.1, 100.0, 9.0);
    test.put(0.0, 0.0, hero());
    test.put(20.0, 7.0, block());
    let count = test.steps(20).game().started.len();
    test.service::<Scenes>().push_overlay(Thing { at: Transform::default(), body: ball() });
    test.steps(20).service::<Scenes>().pop();
    test.steps(20);
    assert_eq!((test.game().started.len(), test.game().ended.len()), (count, 0));
    assert_eq!(count, 5);
}
