//! A character among things that move: it rides them, pushes them, weighs on them and is crushed by them.

use super::*;

fn hero(test: &TestGame<Yard>, x: f32) -> Handle<Thing> {
    test.put(x, -12.05, Body::character(Shape::rect(vec2(12.0, 24.0))))
}

/// Its top is at a height of zero.
fn slab(test: &TestGame<Yard>, make: fn(Shape) -> Body) -> Handle<Thing> {
    test.put(0.0, 8.0, make(Shape::rect(vec2(200.0, 16.0))))
}

fn joined_to_a_post(test: &TestGame<Yard>, thing: Handle<Thing>, joint: Joint) {
    let post = test.put(0.0, 8.0, Body::fixed(Shape::circle(1.0)).with_mask(0));
    test.service::<Physics>().join(post, thing, joint).unwrap();
}

/// How far it gets above what it stood on.
fn jump(test: &mut TestGame<Yard>, hero: Handle<Thing>, floor: Handle<Thing>) -> f32 {
    let above = |test: &TestGame<Yard>| test.at(floor).y - test.at(hero).y;
    let start = above(test);
    test.thing(hero).body.velocity.y = -300.0;
    (0..30).map(|_| above(test.step()) - start).fold(0.0, f32::max)
}

#[test]
fn a_dynamic_lift_carries_it() {
    let mut test = yard(900.0);
    let lift = slab(&test, Body::dynamic);
    joined_to_a_post(&test, lift, Joint::slider(Vec2::ZERO, Vec2::NEG_Y).with_motor(60.0, 1e5));
    let rider = hero(&test, 30.0);
    assert_close(test.steps(120).at(rider), vec2(30.0, -132.05), 1.0);

    let mut test = yard(900.0);
    let raft = slab(&test, |shape| Body::dynamic(shape).with_mass(1e3).with_gravity_scale(0.0));
    test.thing(raft).body.velocity.y = -60.0;
    let rider = test.put(0.0, -50.0, Body::character(Shape::circle(12.0)));
    assert_close(test.steps(120).at(rider), vec2(0.0, -132.05), 1.0);
}

#[test]
fn it_tips_a_seesaw_and_stays_on_it() {
    for mass in [0.1, 1.0, 100.0] {
        let mut test = yard(900.0);
        let plank = slab(&test, Body::dynamic);
        joined_to_a_post(&test, plank, Joint::hinge(vec2(0.0, 8.0)).with_limits(-0.3, 0.3));
        let rider = hero(&test, 70.0);
        test.thing(rider).body.mass = mass;
        let tilt = test.steps(120).thing(plank).at.rotation;
        assert!((tilt - 0.3).abs() < 0.01, "{tilt} under {mass}");
        assert_eq!(test.thing(rider).body.ground(), Some(plank.into()));
    }
}

#[test]
fn a_jump_lifts_what_is_light_and_is_stopped_by_what_is_heavy() {
    for (mass, heights) in [(0.01, 40.0..48.0), (100.0, 0.0..1.0)] {
        let mut test = yard(900.0);
        let floor = slab(&test, Body::fixed);
        let jumper = hero(&test, 0.0);
        test.put(0.0, -30.0, Body::dynamic(Shape::rect(Vec2::splat(10.0))).with_mass(mass));
        let height = jump(test.steps(30), jumper, floor);
        assert!(heights.contains(&height), "{height} under {mass}");
    }
}

#[test]
fn a_jump_from_a_rising_lift_is_as_high_as_one_from_the_floor() {
    for speed in [0.0, 200.0, 400.0] {
        let mut test = yard(900.0);
        let lift = slab(&test, Body::kinematic);
        let jumper = hero(&test, 0.0);
        test.steps(2).thing(lift).body.velocity.y = -speed;
        let height = jump(test.steps(5), jumper, lift);
        assert!((height - 47.5).abs() < 0.1, "{height} at {speed}");
    }
}

#[test]
fn it_grows_on_a_one_way_platform_of_any_thickness_and_speed() {
    for (thickness, height, speed) in [(16.0, 25.0, 0.0), (1.0, 60.0, 0.0), (4.0, 40.0, -120.0), (4.0, 40.0, 120.0)] {
        let mut test = yard(900.0);
        let platform = test.put(0.0, thickness / 2.0, Body::kinematic(Shape::rect(vec2(80.0, thickness))).one_way());
        let grower = hero(&test, 44.0);
        test.steps(2).thing(platform).body.velocity.y = speed;
        test.steps(3).thing(grower).body.shape = Shape::rect(vec2(12.0, height));
        let gap = test.steps(30).at(platform).y - thickness / 2.0 - test.at(grower).y - height / 2.0;
        assert!((0.0..0.1).contains(&gap), "{gap} at {height} and {speed}");
    }
}

#[test]
fn what_crushes_it_passes_through_it() {
    let mut test = yard(900.0);
    slab(&test, Body::fixed);
    let victim = hero(&test, 0.0);
    test.put(0.0, -50.0, Body::kinematic(Shape::rect(vec2(40.0, 20.0))).with_velocity(Vec2::Y * 60.0));
    let mut crushed = Vec::new();
    for _ in 0..90 {
        assert_close(test.step().at(victim), vec2(0.0, -12.05), 0.1);
        crushed.push(test.thing(victim).body.is_crushed());
    }
    crushed.dedup();
    assert_eq!(crushed, [false, true, false]);
}

#[test]
fn its_sensors_touch_nothing_on_the_way_when_it_is_teleported_or_mirrored() {
    let mut test = yard(0.0);
    let knight = hero(&test, 0.0);
    let sword = Thing { at: Transform::at(vec2(20.0, 0.0)), body: Body::sensor(Shape::circle(4.0)) };
    let sword = test.cx().add_component(sword);
    test.cx().set_parent(sword, knight).unwrap();
    test.put(500.0, -12.0, Body::fixed(Shape::circle(9.0)));
    test.steps(2).thing(knight).at.position.x = 1000.0;
    test.steps(2).thing(knight).at.scale.x = -1.0;
    assert!(test.steps(2).game().started.is_empty());
    assert_eq!(test.service::<Physics>().query().include_sensors().at(vec2(980.0, -12.0)), [sword.into()]);
}
