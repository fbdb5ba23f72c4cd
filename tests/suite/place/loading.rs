//! A loaded world answers and plays exactly as the one that was saved.

use super::*;
use crate::snapshots::{load, saved};

/// A floor, a lift, a plate, a disabled door, a chain, characters and a heap.
fn busy_yard(random: &Random) -> TestGame<Yard> {
    let test = yard(500.0);
    test.wall(-300.0, 100.0, 600.0, 20.0);
    test.put(0.0, 95.0, Body::sensor(Shape::rect(vec2(60.0, 10.0))));
    let lift = test.put(120.0, 80.0, Body::kinematic(Shape::rect(vec2(50.0, 6.0))));
    test.thing(lift).body.velocity = vec2(5.0, -9.0);
    let door = test.wall(-150.0, 0.0, 10.0, 100.0);
    test.cx().set_enabled(door, false);
    let mut last = test.put(-80.0, 0.0, Body::fixed(Shape::circle(2.0)));
    for link in 1..4 {
        let x = -80.0 + 12.0 * link as f32;
        let next = test.put(x, 0.0, ball());
        test.service::<Physics>().join(last, next, Joint::hinge(vec2(x - 6.0, 0.0))).unwrap();
        last = next;
    }
    for _ in 0..25 {
        let walker = Body::character(Shape::rect(vec2(8.0, 14.0)));
        let body = [ball(), block(), walker][random.range(0..3_usize)].clone();
        let thing = test.put(random.range(-40.0..150.0), random.range(-100.0..60.0), body);
        test.thing(thing).body.velocity.x = random.range(-30.0..30.0);
    }
    test
}

fn answers(test: &TestGame<Yard>) -> String {
    let physics = test.service::<Physics>();
    let things = test.cx().handles::<Thing>().map(|it| (test.at(it), physics.contacts(it)));
    let rays = [10.0, 50.0, 92.0].map(|y| physics.query().ray(vec2(-200.0, y), vec2(200.0, y)).map(|hit| hit.body));
    format!("{:?} {rays:?}", Vec::from_iter(things))
}

fn play_on(test: &mut TestGame<Yard>) -> Vec<String> {
    *test.game_mut() = Yard::default();
    let mut seen = Vec::from_iter((0..60).map(|_| answers(test.step())));
    seen.push(format!("{:?} {:?}", test.game().started, test.game().ended));
    seen
}

#[test]
fn contacts_and_rays_are_right_at_once_and_play_goes_on_exactly() {
    for seed in 0..6 {
        let random = Random::with_seed(seed);
        let mut test = busy_yard(&random);
        let before = answers(test.steps(random.range(20..150)));
        let file = saved(&mut test);
        assert_eq!(answers(&test), before, "seed {seed}");
        let expected = play_on(&mut test);
        for test in [&mut test, &mut yard(0.0)] {
            load(test, &file);
            assert_eq!(answers(test), before, "seed {seed}");
            assert!(play_on(test) == expected, "seed {seed}");
        }
        assert_eq!(notes(), "");
    }
}

#[test]
fn saving_in_every_second_leaves_a_tower_standing_and_starts_no_contact() {
    let mut test = yard(500.0);
    test.wall(-50.0, 0.0, 100.0, 10.0);
    let tower = Vec::from_iter((0..8).map(|level| test.put(0.0, -5.0 - 10.0 * level as f32, block())));
    let top = test.steps(180).at(tower[7]);
    *test.game_mut() = Yard::default();
    for _ in 0..10 {
        saved(&mut test);
        for _ in 0..60 {
            assert_close(test.step().at(tower[7]), top, 0.5);
        }
    }
    assert_eq!((test.game().started.len(), test.game().ended.len()), (0, 0));
}
