use super::*;
use crate::drawing::*;

#[test]
fn each_shape_comes_to_rest_on_the_floor_and_reports_one_contact() {
    let arch = [(-8.0, -5.0), (8.0, -5.0), (8.0, 5.0), (4.0, 5.0), (0.0, 0.0), (-4.0, 5.0), (-8.0, 5.0)];
    let shapes = [
        Shape::circle(5.0),
        Shape::rect(vec2(20.0, 10.0)),
        Shape::capsule(vec2(20.0, 10.0)),
        Shape::polygon(arch.map(Vec2::from)),
        Shape::circle(2.0).with_offset(vec2(0.0, 3.0)),
    ];
    for shape in shapes {
        let mut test = yard(500.0);
        let (floor, thing) = (test.wall(-50.0, 100.0, 100.0, 20.0), test.put(0.0, 70.0, Body::dynamic(shape)));
        assert_close(test.steps(60).at(thing), vec2(0.0, 95.0), 0.3);
        let [started] = test.game().started[..] else { panic!("{:?}", test.game().started) };
        assert_eq!(started.bodies(), [floor.into(), thing.into()]);
        assert!((started.speed() - 158.0).abs() < 12.0, "{started:?}");
        let [touch] = test.service::<Physics>().contacts(thing)[..] else { panic!() };
        for contact in [touch, started.seen_by(thing).unwrap()] {
            assert_close(contact.normal, Vec2::NEG_Y, 0.01);
            assert!(contact.other == floor.into() && (contact.point.y - 100.0).abs() < 2.0, "{contact:?}");
        }
        assert_close(started.seen_by(floor).unwrap().normal, Vec2::Y, 0.01);
    }
}

#[test]
fn a_contact_ends_once_however_the_bodies_part() {
    let ways: [fn(&Context, Handle<Thing>); 5] = [
        |cx, it| _ = cx.remove_component(it),
        |cx, it| cx.set_enabled(it, false),
        |cx, it| cx.set_transform(it, vec2(0.0, -900.0).into()),
        |cx, it| cx.get_mut(it).unwrap().body.mask = 0,
        |cx, it| cx.get_mut(it).unwrap().body.shape = Shape::circle(1.0).with_offset(vec2(500.0, 0.0)),
    ];
    for (way, part) in ways.into_iter().enumerate() {
        let mut test = yard(500.0);
        let (floor, thing) = (test.wall(-50.0, 5.0, 100.0, 20.0), test.put(0.0, 0.0, block()));
        test.steps(200).thing(thing).body.friction = 0.9;
        part(test.steps(200).cx(), thing);
        let yard = test.steps(5).game();
        assert_eq!((yard.started.len(), yard.ended.len()), (1, 1), "{way}");
        assert_eq!(yard.ended[0].other(thing), Some(floor.into()));
    }
}

#[test]
fn mass_bounce_damping_and_gravity_scale_do_what_they_say() {
    let mut test = yard(0.0);
    let striker = test.put(0.0, 0.0, ball().with_bounce(1.0).with_velocity(vec2(100.0, 0.0)));
    let heavy = test.put(20.0, 0.0, ball().with_mass(3.0));
    let slowed = test.put(0.0, 100.0, ball().with_mass(2.0).with_damping(2.0));
    test.thing(slowed).body.apply_impulse(vec2(200.0, 0.0));
    test.steps(30);
    for (thing, speed) in [(striker, -50.0), (heavy, 50.0), (slowed, 37.0)] {
        assert_close(test.thing(thing).body.velocity, vec2(speed, 0.0), 2.0);
    }
    test.service::<Physics>().set_gravity(vec2(0.0, 100.0));
    test.thing(heavy).body.gravity_scale = -0.5;
    assert_close(test.steps(60).thing(heavy).body.velocity, vec2(50.0, -50.0), 2.0);
}

#[test]
fn sensors_and_groups_let_things_through() {
    let mut test = yard(0.0);
    let (gate, wall) =
        (test.put(20.0, 0.0, Body::sensor(Shape::rect(vec2(4.0, 100.0)))), test.wall(50.0, -50.0, 9.0, 100.0));
    test.thing(wall).body.groups = 2;
    let [solid, ghost] = [(-20.0, !0), (20.0, !2)]
        .map(|(y, mask)| test.put(0.0, y, ball().with_mask(mask).with_velocity(Vec2::X * 60.0)));
    assert_eq!(test.steps(20).service::<Physics>().contacts(gate).len(), 2);
    test.steps(60);
    assert!(test.at(solid).x < 47.0 && test.at(ghost).x > 70.0);
    assert_eq!((test.game().started.len(), test.game().ended.len()), (3, 2));
}

#[test]
fn a_bullet_stops_at_thin_things_whether_they_are_fixed_or_not() {
    for plank in [Body::fixed, Body::dynamic, Body::kinematic] {
        let mut test = yard(0.0);
        test.put(500.0, 0.0, plank(Shape::rect(vec2(1.0, 100.0))).with_mass(1000.0));
        let bullet = test.put(0.0, 0.0, Body::dynamic(Shape::circle(1.0)).bullet().with_velocity(Vec2::X * 9000.0));
        assert!(test.steps(10).at(bullet).x < 505.0);
        assert_eq!(test.game().started.len(), 1);
    }
}

#[test]
fn a_kinematic_body_carries_a_crate_and_a_one_way_one_is_passed_from_below() {
    let mut test = yard(500.0);
    let lift = test.put(0.0, 10.0, Body::kinematic(Shape::rect(vec2(60.0, 10.0))).with_velocity(vec2(20.0, -10.0)));
    let cargo = test.put(0.0, 0.0, block());
    test.put(200.0, 0.0, Body::fixed(Shape::rect(vec2(60.0, 4.0))).one_way());
    let jumper = test.put(200.0, 30.0, ball().with_velocity(Vec2::NEG_Y * 250.0));
    assert_close(test.steps(120).at(lift), vec2(40.0, -10.0), 0.01);
    assert_close(test.at(cargo), vec2(39.0, -20.0), 1.0);
    assert_close(test.at(jumper), vec2(200.0, -6.0), 0.3);
}

#[test]
fn a_body_inside_a_parent_is_simulated_in_the_world() {
    let mut test = yard(500.0);
    test.wall(-500.0, 100.0, 1000.0, 20.0);
    let at = Transform::at(vec2(30.0, 0.0)).with_rotation(1.0).with_scale(vec2(-2.0, 2.0));
    let holder = test.cx().add_component(Square { at, drift: Vec2::X, ..Square::default() });
    let ball = || Body::dynamic(Shape::circle(2.0));
    let inner = test.cx().add_child(holder, Thing { at: Transform::default(), body: ball() });
    let innermost = test.cx().add_child(inner, Thing { at: vec2(9.0, 0.0).into(), body: ball() });
    let [x, other_x] = [inner, innermost].map(|it| test.cx().world_transform(it).unwrap().position().x);
    let sword = test.cx().add_child(holder, Thing { at: Transform::default(), body: Body::sensor(Shape::circle(1.0)) });
    test.steps(100);
    assert_close(test.cx().world_transform(inner).unwrap().position(), vec2(x, 96.0), 1.1);
    assert_close(test.cx().world_transform(innermost).unwrap().position(), vec2(other_x, 96.0), 1.1);
    assert_eq!(test.service::<Physics>().query().include_sensors().at(vec2(130.0, 0.0)), [sword.into()]);
}

#[test]
fn queries_give_handles_and_see_new_bodies_at_once() {
    let mut test = yard(0.0);
    let near = test.put(20.0, 0.0, Body::fixed(Shape::circle(5.0)).with_groups(2));
    let (far, trigger) = (test.wall(50.0, -10.0, 10.0, 20.0), test.put(5.0, 0.0, Body::sensor(Shape::circle(1.0))));
    for steps in [0, 2] {
        let physics = test.steps(steps).service::<Physics>();
        let (query, end) = (physics.query(), vec2(100.0, 0.0));
        let hit = query.ray(Vec2::ZERO, end).unwrap();
        assert_eq!((hit.body, hit.point, hit.normal, hit.distance), (near.into(), vec2(15.0, 0.0), Vec2::NEG_X, 15.0));
        let found = [query.except(near), query.mask(1), query.include_sensors()]
            .map(|it| it.ray(Vec2::ZERO, end).unwrap().body);
        assert_eq!(found, [far.into(), far.into(), trigger.into()]);
        let swept = query.sweep(&Shape::rect(Vec2::splat(4.0)), vec2(0.0, 9.0), end).unwrap();
        assert!(swept.body == far.into() && (swept.distance - 48.0).abs() < 0.01, "{swept:?}");
        assert_eq!(query.overlapping(&Shape::circle(16.0), vec2(37.0, 0.0)), [near.into(), far.into()]);
        assert_eq!((query.at(vec2(55.0, 0.0)), query.ray(Vec2::ZERO, vec2(14.0, 0.0))), (vec![far.into()], None));

        assert_eq!((query.ray(Vec2::NAN, end), query.ray(end, end), query.at(Vec2::NAN)), (None, None, vec![]));
        assert!(query.overlapping(&Shape::circle(0.0), vec2(55.0, 0.0)).is_empty());
    }
    assert_eq!(
        (test.cx().downcast::<Thing>(near.into()), test.cx().downcast::<Square>(near.into())),
        (Some(near), None)
    );
    test.cx().remove_component(near);
    assert_eq!(test.cx().downcast::<Thing>(near.into()), None);
    assert_eq!(test.service::<Physics>().query().ray(Vec2::ZERO, vec2(100.0, 0.0)).unwrap().body, far.into());
}

fn hang(joint: Joint) -> (TestGame<Yard>, Handle<Thing>, JointId) {
    let test = yard(100.0);
    let (hook, weight) =
        (test.put(0.0, 0.0, Body::fixed(Shape::circle(1.0))), test.put(30.0, 0.0, ball().with_damping(3.0)));
    let id = test.service::<Physics>().join(hook, weight, joint).unwrap();
    (test, weight, id)
}

#[test]
fn each_joint_holds_its_weight_where_it_should() {
    let (hook, weight) = (Vec2::ZERO, vec2(30.0, 0.0));
    let joints = [
        (Joint::weld(hook), weight),
        (Joint::hinge(hook), vec2(0.0, 30.0)),
        (Joint::hinge(hook).with_limits(-0.1, 0.5), Vec2::from_angle(0.5) * 30.0),
        (Joint::slider(weight, Vec2::ONE).with_limits(0.0, 200_f32.sqrt()), vec2(40.0, 10.0)),
        (Joint::rope(hook, weight, 40.0), vec2(0.0, 40.0)),
        (Joint::spring(hook, weight, 10.0, 1.0), vec2(0.0, 40.0)),
    ];
    for (joint, rest) in joints {
        let (mut test, weight, id) = hang(joint);
        assert_close(test.steps(500).at(weight), rest, 1.6);
        assert!(test.service::<Physics>().unjoin(id) && !test.service::<Physics>().unjoin(id));
        assert!(test.steps(60).at(weight).y > rest.y + 15.0, "{joint:?}");
    }
}

#[test]
fn a_motor_turns_a_hinge_if_it_is_strong_enough() {
    let (mut test, weight, id) = hang(Joint::hinge(Vec2::ZERO).with_motor(-2.0, 1e5));
    let turned = test.steps(120).thing(weight).at.rotation;
    assert!((turned + 4.0).abs() < 0.1, "{turned}");
    test.service::<Physics>().set_motor(id, -2.0, 1.0);
    assert_close(test.steps(500).at(weight), vec2(0.0, 30.0), 1.6);
    test.cx().remove_component(weight);
    assert!(!test.step().service::<Physics>().unjoin(id));
}

#[test]
fn a_covered_scene_stands_still_and_keeps_its_contacts() {
    let mut test = yard(500.0);
    test.service::<Scenes>().push(square(0.0, 0.0));
    test.step().wall(-50.0, 5.0, 100.0, 20.0);
    let (_, falling) = (test.put(0.0, 0.0, block()), test.put(200.0, 0.0, ball()));
    test.steps(10).service::<Scenes>().push_overlay(square(0.0, 0.0));
    let height = test.step().at(falling).y;
    assert_eq!(test.steps(30).at(falling).y, height);
    test.service::<Scenes>().pop();
    assert!((1.0..2.0).contains(&(test.step().at(falling).y - height)));
    assert_eq!((test.game().started.len(), test.game().ended.len()), (1, 0));
}

#[test]
fn a_handler_can_query_add_and_remove_and_a_spent_bullet_hits_nothing_more() {
    #[component]
    struct Arrow(#[transform] Transform, #[body] Body);

    #[game]
    struct Range;

    #[hooks]
    impl Range {
        #[event]
        fn strike(&self, contact: &ContactStarted, physics: &Physics, cx: &Context) {
            if let Some((_, arrow)) = contact.between::<Thing, Arrow>(cx) {
                cx.remove_component(arrow);
                cx.add_component(Thing { at: vec2(0.0, 99.0).into(), body: ball() });
                note(physics.query().at(vec2(0.0, 99.0)).len().to_string());
            }
        }
    }

    let mut test = start(Range);
    test.cx().add_component(Arrow(
        Transform::default(),
        Body::sensor(Shape::rect(vec2(4.0, 40.0))).with_velocity(Vec2::X * 60.0),
    ));
    let _targets = [-10.0, 10.0].map(|y| test.put(20.0, y, Body::fixed(Shape::circle(4.0))));
    test.steps(30);
    assert_eq!(notes(), "1");
}

#[test]
fn a_body_that_cannot_be_is_an_error_that_says_why() {
    let line = Shape::polyline([Vec2::ZERO, Vec2::X]);
    let faults = [
        (Body::fixed(Shape::circle(0.0)), "its size is [0, 0]"),
        (Body::fixed(Shape::rect(vec2(f32::NAN, 1.0))), "its size is [NaN, 1]"),
        (Body::fixed(Shape::polygon([Vec2::ZERO, Vec2::X, Vec2::X * 2.0])), "no area"),
        (Body::fixed(Shape::polygon([])), "no area"),
        (Body::fixed(Shape::polyline([Vec2::ONE, Vec2::ONE])), "no length"),
        (Body::fixed(Shape::polyline([Vec2::ONE, Vec2::INFINITY])), "the point [inf, inf]"),
        (Body::dynamic(line), "only lines"),
        (ball().with_mass(0.0), "`mass` is 0"),
        (ball().with_friction(f32::NAN), "`friction` is NaN"),
    ];
    for (body, cause) in faults {
        let (mut at_once, mut later) = (yard(0.0), yard(0.0));
        at_once.put(0.0, 0.0, body.clone());
        let thing = later.put(0.0, 0.0, ball());
        later.step().thing(thing).body = body;
        for test in [&mut at_once, &mut later] {
            assert_mentions(test.try_steps(1).unwrap_err(), &["`Thing`", cause]);
        }
    }
    let (test, weight, _) = hang(Joint::weld(Vec2::ZERO));
    let join = |other: AnyHandle, joint| test.service::<Physics>().join(weight, other, joint).unwrap_err();
    assert_mentions(join(weight.into(), Joint::weld(Vec2::ZERO)), &["itself"]);
    assert_mentions(join(AnyHandle::default(), Joint::hinge(Vec2::NAN)), &["NaN", "within"]);
    assert_mentions(join(AnyHandle::default(), Joint::weld(Vec2::ZERO).with_motor(1.0, 1.0)), &["only a hinge"]);
}

#[test]
fn a_velocity_or_a_place_that_is_not_a_number_is_ignored() {
    for make in [Body::dynamic, Body::kinematic, Body::character, Body::fixed] {
        let mut test = yard(0.0);
        let thing = test.put(3.0, 4.0, make(Shape::circle(4.0)));
        test.step().thing(thing).body.velocity = Vec2::NAN;
        test.step().thing(thing).at.position = Vec2::INFINITY;
        test.service::<Physics>().set_gravity(Vec2::NAN);
        assert_eq!(test.steps(3).at(thing), vec2(3.0, 4.0));
    }
}

#[test]
fn the_debug_view_outlines_the_bodies() {
    #[component]
    struct View;

    #[hooks]
    impl View {
        fn draw(&self, canvas: &mut Canvas, physics: &Physics) {
            physics.draw(canvas);
        }
    }

    let mut test = start(Empty);
    test.cx().add_component(View);
    test.wall(10.0, 20.0, 30.0, 10.0);
    let shot = test.step().screenshot();
    assert!(ink(&shot).center() == vec2(25.0, 25.0) && pixel(&shot, 25, 25) == BLACK && ink(&shot).w >= 30.0);
}
