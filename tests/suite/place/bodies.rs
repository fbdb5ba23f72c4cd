//! A body does what its fields and its transform say.

use super::*;

#[test]
fn it_keeps_a_slow_drift_a_fast_flight_and_a_fast_spin() {
    for speed in [0.05, 3.0, 20_000.0] {
        let mut test = yard(0.0);
        let thing = test.put(0.0, 0.0, ball().with_velocity(Vec2::X * speed));
        assert_close(test.steps(120).at(thing), vec2(speed * 2.0, 0.0), speed * 0.001);
    }
    for spin in [0.01, 100.0] {
        let mut test = yard(0.0);
        let thing = test.put(0.0, 0.0, block());
        test.thing(thing).body.angular_velocity = spin;
        let turned = test.steps(120).thing(thing).at.rotation;
        assert!((turned / (spin * 2.0) - 1.0).abs() < 0.002, "{turned}");
    }
    let mut test = yard(0.2);
    let feather = test.put(0.0, 0.0, ball());
    assert_close(test.steps(600).at(feather), vec2(0.0, 10.0), 0.1);
    let mut test = yard(500.0);
    test.put(0.0, 10.0, Body::fixed(Shape::rect(vec2(90.0, 10.0))).with_friction(0.0));
    let puck = test.put(0.0, 0.0, block().with_friction(0.0).with_velocity(Vec2::X));
    assert_close(test.steps(300).at(puck), vec2(5.0, 0.0), 0.2);
}

#[test]
fn a_pile_at_rest_sleeps() {
    let mut test = yard(500.0);
    let walls = [vec2(-60.0, -400.0), vec2(-60.0, 0.0), vec2(60.0, 0.0), vec2(60.0, -400.0)];
    test.put(0.0, 0.0, Body::fixed(Shape::polyline(walls)));
    let random = Random::with_seed(1);
    let place = |index: i32| ivec2(index % 8 * 13 - 46, -10 - index / 8 * 14).as_vec2() + random.direction();
    let pile = Vec::from_iter(
        (0..64).map(place).map(|at| test.put(at.x, at.y, if random.chance(0.8) { block() } else { ball() })),
    );
    test.steps(600);
    // Only sleep makes a velocity exactly zero.
    assert!(pile.iter().all(|&thing| test.thing(thing).body.velocity == Vec2::ZERO));
}

#[test]
fn a_bullet_hits_whatever_it_crosses() {
    let random = Random::with_seed(1);
    let targets: [fn(Shape) -> Body; 4] =
        [|shape| Body::dynamic(shape).bullet(), Body::dynamic, Body::kinematic, Body::character];
    for make in targets {
        let mut test = yard(0.0);
        for row in 0..40_u8 {
            let meeting = vec2(0.0, f32::from(row) * 3000.0);
            let seconds = random.range(0.02..0.08);
            let heading = random.direction();
            let other = heading.rotate(Vec2::from_angle(random.range(1.0..5.2)));
            for (body, way) in
                [(Body::dynamic(Shape::circle(2.0)).bullet(), heading), (make(Shape::circle(2.0)), other)]
            {
                let velocity = way * random.range(1000.0..9000.0);
                let start = meeting - velocity * seconds;
                test.put(start.x, start.y, body.with_velocity(velocity));
            }
        }
        assert_eq!(test.steps(7).game().started.len(), 40);
    }
}

#[test]
fn a_fast_body_passes_a_one_way_platform_from_below_or_the_side_and_lands_on_it_from_above() {
    let mut test = yard(0.0);
    test.put(0.0, 0.0, Body::fixed(Shape::rect(vec2(200.0, 8.0))).one_way());
    let rising = test.put(-50.0, 130.0, ball().with_velocity(Vec2::NEG_Y * 6000.0));
    let crossing = test.put(-230.0, 0.0, ball().with_velocity(Vec2::X * 6000.0).with_mask(1).with_groups(2));
    let falling = test.put(50.0, -130.0, ball().with_velocity(Vec2::Y * 6000.0).with_mask(1).with_groups(2));
    assert_close(test.steps(5).at(rising), vec2(-50.0, -370.0), 0.1);
    assert_close(test.at(crossing), vec2(270.0, 0.0), 0.1);
    assert_close(test.at(falling), vec2(50.0, -8.0), 0.7);
}

#[test]
fn its_shape_follows_what_is_drawn_under_any_scale_mirror_and_parent() {
    let random = Random::with_seed(1);
    let corners =
        [vec2(-9.0, -6.0), vec2(12.0, -6.0), vec2(12.0, 0.0), vec2(0.0, 0.0), vec2(0.0, 9.0), vec2(-9.0, 9.0)];
    type Holds = Box<dyn Fn(Vec2) -> bool>;
    let shapes: [(Shape, Holds); 4] = [
        (Shape::rect(vec2(20.0, 8.0)), Box::new(|point| point.abs().cmplt(vec2(10.0, 4.0)).all())),
        (Shape::circle(7.0), Box::new(|point| point.length() < 7.0)),
        (
            Shape::capsule(vec2(8.0, 20.0)),
            Box::new(|point| (point - Vec2::Y * point.y.clamp(-6.0, 6.0)).length() < 4.0),
        ),
        (Shape::polygon(corners), Box::new(move |point| engine::kit::collision::polygon_contains(&corners, point))),
    ];
    let transform = || {
        let scale = [(); 2].map(|()| random.pick(&[-2.0, -1.0, 0.5, 1.0, 1.0, 3.0]).copied().unwrap());
        Transform::at(random.direction() * 9.0).with_rotation(random.range(-3.0..3.0)).with_scale(scale.into())
    };
    let offset = vec2(15.0, -4.0);
    for (shape, holds) in shapes {
        let mut test = yard(0.0);
        let parent = test.cx().add_component(Square::default());
        let sword = Thing { at: Transform::default(), body: Body::sensor(shape.with_offset(offset)) };
        let sword = test.cx().add_child(parent, sword);
        for _ in 0..30 {
            test.cx().set_transform(parent, transform());
            test.cx().set_transform(sword, transform());
            let drawn = test.step().cx().world_transform(sword).unwrap();
            for point in (0..40).map(|_| random.direction() * random.range(0.0..14.0)) {
                let is_near_the_edge = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
                    .iter()
                    .any(|way| holds(point + way * 0.2) != holds(point));
                let found = test.service::<Physics>().query().include_sensors().at(drawn.to_world(point + offset));
                assert!(is_near_the_edge || found.len() == usize::from(holds(point)), "{drawn:?} {point}");
            }
        }
    }
}

#[test]
fn a_mirrored_map_is_still_solid_and_a_body_scaled_to_nothing_is_out_of_the_way_meanwhile() {
    let mut test = yard(500.0);
    let outline = vec![Vec2::ZERO, vec2(50.0, 0.0), vec2(50.0, 9.0), vec2(0.0, 9.0)];
    let floor = test.put(0.0, 0.0, Body::fixed(Shape::outlines(vec![outline])));
    test.thing(floor).at.scale = vec2(-2.0, 1.0);
    let things =
        [(-30.0, ball()), (-80.0, Body::character(Shape::circle(4.0)))].map(|(x, body)| test.put(x, -20.0, body));
    for (scale, rest) in [(0.0, -20.0), (2.0, -8.0)] {
        for thing in things {
            test.thing(thing).at.scale = Vec2::splat(scale);
        }
        test.steps(60);
        assert!(
            things.iter().all(|&thing| (test.at(thing).y - rest).abs() < 0.3),
            "{:?}",
            things.map(|it| test.at(it))
        );
    }
}

#[test]
fn a_joint_outlasts_either_body_being_disabled_and_its_motor_can_be_set_meanwhile() {
    for covered in [&[0][..], &[1], &[0, 1]] {
        let mut test = yard(0.0);
        test.put(500.0, 0.0, ball().with_velocity(Vec2::X * 60.0));
        let ends = [test.put(0.0, 0.0, Body::fixed(Shape::circle(1.0))), test.put(0.0, 0.0, block())];
        let joint = test.service::<Physics>().join(ends[0], ends[1], Joint::hinge(Vec2::ZERO)).unwrap();
        for is_enabled in [false, true] {
            for &end in covered {
                test.steps(3).cx().set_enabled(ends[end], is_enabled);
                test.steps(3).service::<Physics>().set_motor(joint, 2.0 + f32::from(is_enabled), 1e5);
            }
        }
        assert!((test.steps(30).thing(ends[1]).body.angular_velocity - 3.0).abs() < 0.01);
    }
}

/// A small weight at `reach` from a post that is fixed or free.
fn on_an_arm(gravity: f32, reach: f32, post: BodyKind, joint: Joint) -> (TestGame<Yard>, [Handle<Thing>; 2]) {
    let test = yard(gravity);
    let mut body = Body::fixed(Shape::circle(1.0));
    body.kind = post;
    let ends = [test.put(0.0, 0.0, body), test.put(reach, 0.0, Body::dynamic(Shape::circle(2.0)).with_mass(3.0))];
    test.service::<Physics>().join(ends[0], ends[1], joint).unwrap();
    (test, ends)
}

#[test]
fn a_motor_keeps_its_speed_however_far_the_body_is_from_its_joint() {
    for (reach, speed) in [(0.0, 2.0), (1.0, -2.0), (30.0, 2.0), (200.0, -1.0), (40.0, 10.0)] {
        for (post, gravity) in [(BodyKind::Fixed, 900.0), (BodyKind::Dynamic, 0.0)] {
            let (mut test, ends) =
                on_an_arm(gravity, reach, post, Joint::hinge(Vec2::ZERO).with_motor(speed, f32::INFINITY));
            test.steps(2);
            for step in 0..120 {
                test.step();
                let turning = test.thing(ends[1]).body.angular_velocity - test.thing(ends[0]).body.angular_velocity;
                assert!((turning / speed - 1.0).abs() < 0.02, "{turning} at {reach} from {post:?}, step {step}");
            }
        }
        let slider = Joint::slider(Vec2::ZERO, Vec2::NEG_Y).with_motor(speed * 20.0, 1e9);
        let (mut test, ends) = on_an_arm(900.0, reach, BodyKind::Fixed, slider);
        assert_close(test.steps(60).at(ends[1]), vec2(reach, -speed * 20.0), 1.0);
    }
}

#[test]
fn a_motor_has_just_the_strength_that_it_is_given() {
    let load = 3.0 * 900.0 * 100.0;
    let hold = |strength| on_an_arm(900.0, 100.0, BodyKind::Fixed, Joint::hinge(Vec2::ZERO).with_motor(0.0, strength));
    let (mut test, ends) = hold(load * 1.05);
    assert_close(test.steps(120).at(ends[1]), vec2(100.0, 0.0), 0.5);
    let (mut test, ends) = hold(load * 0.95);
    // A twentieth of the weight is left to move it.
    assert_close(test.steps(30).at(ends[1]), vec2(99.8, 0.05 * 900.0 * 0.25 / 2.0), 0.5);
}
