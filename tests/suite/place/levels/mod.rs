//! Characters with random input in generated levels, while things are covered, paused, disabled, reparented and removed.
//! `LEVEL_STEPS` sets how many steps are played in all.

mod level;
mod plain;

use super::*;
use engine::glam::DVec2;
use level::Level;
use plain::*;
use std::collections::BTreeSet;

const STEPS_IN_A_LEVEL: u32 = 400;
const STEP: f64 = 1.0 / 60.0;

struct Runner {
    thing: Handle<Thing>,
    figure: Figure,
    speed: f32,
    steps_at_rest: u32,
}

struct Trial<'a> {
    test: TestGame<Yard>,
    random: &'a Random,
    level: Level,
    runners: Vec<Runner>,
    /// Crates, triggers and joined things, which may come and go.
    props: Vec<Handle<Thing>>,
    joints: Vec<JointId>,
    group: AnyHandle,
    /// It drifts whenever the level is simulated.
    clock: Handle<Thing>,
    /// By the events.
    touching: BTreeSet<[AnyHandle; 2]>,
}

fn figure(random: &Random, unit: f32) -> (Shape, Vec2, Figure) {
    let size = vec2(random.range(0.4..1.0), random.range(0.6..1.0)) * unit;
    let size = size.clamp(Vec2::splat(4.0), Vec2::splat(200.0));
    let (size, radius) = match random.range(0..3) {
        0 => (size, 0.0),
        1 => (size, size.min_element() / 2.0),
        _ => (Vec2::splat(size.x), size.x / 2.0),
    };
    let scale = *random.pick(&[Vec2::ONE, Vec2::ONE, vec2(-1.0, 1.0), vec2(-2.0, 2.0), vec2(0.5, -0.5)]).unwrap();
    let shape = if radius == 0.0 { Shape::rect } else { Shape::capsule }(size / scale.abs());
    (shape, scale, Figure { half_core: (size / 2.0 - radius).as_dvec2(), radius: radius.into() })
}

impl<'a> Trial<'a> {
    fn new(random: &'a Random) -> Self {
        let unit = 6.0 * 33_f32.powf(random.unit());
        let mut test = yard(unit * 40.0);
        test.service::<Scenes>().push(square(0.0, 0.0));
        let level = Level::generate(test.step(), random, unit);
        let mut runners = Vec::<Runner>::new();
        for _ in 0..40 {
            let (shape, scale, figure) = figure(random, unit);
            let at = level.somewhere(random);
            let is_apart = |other: &Runner| test.at(other.thing).distance(at) > 1.5 * unit;
            if runners.len() < 3 && level.has_room_for(&test, figure, at) && runners.iter().all(is_apart) {
                let thing = test
                    .cx()
                    .add_component(Thing { at: Transform::at(at).with_scale(scale), body: Body::character(shape) });
                runners.push(Runner { thing, figure, speed: 0.0, steps_at_rest: 0 });
            }
        }
        let group = test.cx().add_group();
        let clock = test.put(0.0, 0.0, Body::sensor(Shape::circle(1.0)).with_mask(0).with_velocity(Vec2::X));
        Self {
            clock,
            test,
            random,
            level,
            runners,
            props: Vec::new(),
            joints: Vec::new(),
            group,
            touching: BTreeSet::new(),
        }
    }

    fn steer(&mut self) {
        let random = self.random;
        let unit = self.level.unit;
        for runner in &mut self.runners {
            let body = &mut self.test.thing(runner.thing).body;
            if random.chance(0.05) {
                let fastest = if random.chance(0.1) { 400.0 } else { 12.0 };
                runner.speed = if random.chance(0.25) { 0.0 } else { unit * random.range(-fastest..fastest) };
            }
            body.velocity.x = runner.speed;
            if body.ground().is_some() && random.chance(0.03) {
                body.velocity.y = -unit * random.range(2.0..25.0);
            } else if random.chance(0.003) {
                body.velocity.y = unit * random.range(-400.0..400.0);
            } else if random.chance(0.01) {
                body.drop_through();
            }
        }
        for lift in self.level.solids.iter().filter(|solid| solid.is_lift && random.chance(0.03)) {
            let way = self.level.somewhere(random) - self.test.at(lift.thing);
            self.test.thing(lift.thing).body.velocity = way * random.range(0.0..1.5);
        }
    }

    fn meddle(&mut self) {
        let random = self.random;
        let cx = self.test.cx();
        let prop = random.pick(&self.props).copied().filter(|&prop| cx.has_component(prop));
        let scenes = || self.test.service::<Scenes>();
        match (random.range(0..150), prop) {
            (0..=3, _) if self.props.len() < 8 => {
                let shape = Shape::rect(Vec2::splat(self.level.unit * random.range(0.3..1.5)));
                let body = if random.chance(0.5) { Body::sensor(shape) } else { Body::dynamic(shape) };
                let at = self.level.somewhere(random);
                self.props.push(self.test.put(at.x, at.y, body));
            }
            (4, Some(prop)) => _ = cx.remove_component(prop),
            (5..=7, Some(prop)) => cx.set_enabled(prop, random.chance(0.6)),
            (8, Some(prop)) => _ = cx.set_parent(prop, self.group),
            (9, Some(prop)) => self.test.thing(prop).body.groups ^= 1,
            (10, Some(prop)) => self.test.thing(prop).at.scale.x *= -1.0,
            (11 | 12, Some(prop)) => {
                let other = *random.pick(&self.props).unwrap();
                let at = self.test.at(prop);
                let joint = *random.pick(&[Joint::hinge(at), Joint::weld(at), Joint::rope(at, at, 30.0)]).unwrap();
                if cx.has_component(other) {
                    self.joints.extend(self.test.service::<Physics>().join(prop, other, joint));
                }
            }
            (13 | 14, _) if let Some(&joint) = random.pick(&self.joints) => {
                self.test.service::<Physics>().set_motor(joint, random.range(-3.0..3.0), 1e4);
            }
            (15, _) if !cx.is_paused() => cx.pause(),
            (16, _) if !scenes().is_top::<Thing>() => {
                scenes().push_overlay(Thing { at: Transform::default(), body: ball() })
            }
            (17..=30, _) if cx.is_paused() => cx.resume(),
            (31..=45, _) if scenes().is_top::<Thing>() => scenes().pop(),
            (46, _) => cx.set_enabled(self.group, random.chance(0.7)),
            // Under the overlay it would be turned on by itself, with no floor.
            (47, _)
                if !scenes().is_top::<Thing>()
                    && let Some(runner) = random.pick(&self.runners) =>
            {
                cx.set_enabled(runner.thing, random.chance(0.8))
            }
            _ => {}
        }
    }

    fn step(&mut self) {
        self.meddle();
        self.steer();
        let before = Vec::from_iter(
            self.runners.iter().map(|it| (self.test.at(it.thing), self.test.thing(it.thing).body.clone())),
        );
        let time = self.test.at(self.clock);
        self.test.step();
        let has_run = self.test.at(self.clock) != time;
        let moving =
            Vec::from_iter(self.runners.iter().map(|runner| has_run && self.test.cx().is_enabled(runner.thing)));
        self.follow_events();
        for (place, (from, body)) in before.into_iter().enumerate().filter(|&(place, _)| moving[place]) {
            self.check_place(place, from.as_dvec2(), &body);
            self.check_height_and_footing(place, from.as_dvec2(), &body);
            self.check_contacts(place);
        }
    }

    fn follow_events(&mut self) {
        let mut yard = self.test.game_mut();
        for event in yard.ended.drain(..) {
            assert!(self.touching.remove(&event.bodies()), "an end with no start: {event:?}");
        }
        for event in yard.started.drain(..) {
            assert!(self.touching.insert(event.bodies()), "a second start");
        }
    }

    /// What the position's single precision can hide.
    fn rounding(&self, at: DVec2) -> f64 {
        at.abs().max_element() * 2e-7 + 1e-4
    }

    fn is_near_something_that_moves(&self, place: usize, reach: f64) -> bool {
        let runner = &self.runners[place];
        let at = self.test.at(runner.thing).as_dvec2();
        let lifts = self.level.solids.iter().filter(|solid| solid.is_lift).map(|solid| solid.thing);
        let others = self.runners.iter().map(|other| other.thing).filter(|&other| other != runner.thing);
        let props = self
            .props
            .iter()
            .copied()
            .filter(|&prop| self.test.cx().has_component(prop) && !self.test.thing(prop).body.is_sensor);
        let area = Shape::rect(((runner.figure.half_size() + reach + f64::from(self.level.unit)) * 2.0).as_vec2());
        let near = self.test.service::<Physics>().query().overlapping(&area, at.as_vec2());
        lifts.chain(others).chain(props).any(|thing| near.contains(&thing.into()))
    }

    fn check_place(&self, place: usize, from: DVec2, before: &Body) {
        let Runner { thing, figure, .. } = self.runners[place];
        let at = self.test.at(thing).as_dvec2();
        let gap_to = |lines: &[Line]| lines.iter().map(|&line| figure.gap_to(at, line)).fold(f64::MAX, f64::min);
        assert!(is_inside(at, &self.level.room), "it has left the room, from {from} to {at}");
        assert!(gap_to(&self.level.room) > 0.0, "it is in the floor, at {at}");
        let is_short =
            from.distance(at) < figure.half_size().min_element() && before.velocity.length() < self.level.unit * 30.0;
        for (solid, lines) in self.level.walls(&self.test) {
            if !solid.is_lift {
                assert!(
                    gap_to(&lines) > 0.0 && !(solid.is_closed && is_inside(at, &lines)),
                    "it is in a wall, at {at}"
                );
                assert!(
                    !is_short || !lines.iter().any(|&line| crosses(line, [from, at])),
                    "it has passed through a wall"
                );
            } else if !self.test.thing(thing).body.is_crushed() {
                let core = Figure {
                    half_core: (figure.half_core - 0.6).max(DVec2::ZERO),
                    radius: (figure.radius - 0.6).max(0.0),
                };
                assert!(lines.iter().all(|&line| core.gap_to(at, line) > 0.0), "it is in a lift, at {at}");
            }
        }
    }

    fn check_height_and_footing(&mut self, place: usize, from: DVec2, before: &Body) {
        let thing = self.runners[place].thing;
        let at = self.test.at(thing).as_dvec2();
        let body = self.test.thing(thing).body.clone();
        let across = f64::from(before.velocity.x.abs()) * STEP;
        let is_disturbed = self.is_near_something_that_moves(place, from.distance(at));
        let jumped = f64::from(-before.velocity.y).max(0.0) * STEP;
        // Steps count only if it was stopped by none, and a wall gives nothing.
        let walked = (at.x - from.x).abs().min(across + 0.2);
        let steps = if walked > 0.04 { f64::from(body.step_height + 0.1) * walked.ceil() } else { 0.0 };
        let earned = jumped + walked * f64::from(body.steepest_slope).tan() + steps;
        assert!(is_disturbed || from.y - at.y <= earned + 0.1 + self.rounding(at), "it has risen from {from} to {at}");

        let is_resting = at == from && before.velocity.y >= 0.0;
        let runner = &mut self.runners[place];
        runner.steps_at_rest = if is_resting && body.ground().is_none() { runner.steps_at_rest + 1 } else { 0 };
        assert!(runner.steps_at_rest < 2 || body.is_crushed(), "it rests at {at} with no ground");
        assert!(body.ground().is_none() || body.velocity.y == 0.0, "it falls while it stands");
    }

    fn check_contacts(&self, place: usize) {
        let Runner { thing, figure, .. } = self.runners[place];
        let at = self.test.at(thing).as_dvec2();
        let listed =
            BTreeSet::from_iter(self.test.service::<Physics>().contacts(thing).iter().map(|contact| contact.other));
        let other_of = |pair: &[AnyHandle; 2]| pair.iter().position(|&it| it == thing.into()).map(|own| pair[1 - own]);
        let is_there = |other: &AnyHandle| self.test.cx().has_component(*other);
        assert_eq!(listed, self.touching.iter().filter_map(other_of).filter(is_there).collect());
        let ground = self.test.thing(thing).body.ground();
        assert!(
            ground.is_none_or(|ground| listed.contains(&ground) || !is_there(&ground)),
            "it does not touch its ground"
        );
        for (solid, lines) in self.level.walls(&self.test) {
            let is_at_it = lines.iter().any(|&line| figure.gap_to(at, line) < 0.06);
            assert!(!is_at_it || listed.contains(&solid.thing.into()), "a touch is missing at {at}");
        }
    }

    /// Once all else is gone, every touch has ended.
    fn finish(mut self) {
        self.test.cx().resume();
        self.test.step();
        self.follow_events();
        self.test.cx().remove_components::<Thing>();
        self.test.steps(2);
        self.follow_events();
        assert_eq!(self.touching, BTreeSet::new());
    }
}

#[test]
fn a_character_holds_in_any_level_and_every_touch_starts_and_ends_once() {
    let number = |name: &str, usual: u32| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let first = number("FIRST_LEVEL", 0);
    let mut failures = Vec::new();
    for seed in first..first + number("LEVEL_STEPS", 12_000) / STEPS_IN_A_LEVEL {
        let play = || {
            let random = Random::with_seed(seed.into());
            let mut trial = Trial::new(&random);
            for _ in 0..STEPS_IN_A_LEVEL {
                trial.step();
            }
            trial.finish();
        };
        failures.extend(std::panic::catch_unwind(play).is_err().then_some(seed));
    }
    assert!(failures.is_empty(), "with the seeds {failures:?}");
}
