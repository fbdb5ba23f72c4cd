use super::super::{sequences::Director, *};
use engine::sequences::Sequence;

struct Cast {
    actors: Vec<Handle<Square>>,
    camera: Handle<CameraRig>,
    cues: u32,
}

impl Cast {
    fn script(&mut self, random: &Random, depth: u32) -> Sequence<String> {
        let mut script = Sequence::new();
        for _ in 0..random.range(1..7) {
            let actor = *random.pick(&self.actors).unwrap();
            let point = random.point_in(Rect::new(-100.0, -100.0, 200.0, 200.0));
            // Round times make branches end at the same moment.
            let seconds = if random.chance(0.5) { random.range(0..8) as f32 / 10.0 } else { random.range(0.0..1.0) };
            self.cues += 1;
            let cue = self.cues.to_string();
            script = match random.range(0..7) {
                0 => script.wait(seconds),
                1 | 2 => script.walk(actor, point, random.range(100.0..600.0)),
                3 => script.pan(self.camera, point, seconds),
                4 => script.say_for("Hello".into(), seconds).follow(self.camera, actor),
                _ if depth == 0 => script,
                _ => script.together(Vec::from_iter((0..random.range(0..4)).map(|_| self.script(random, depth - 1)))),
            }
            .cue(cue);
        }
        script
    }
}

struct Ending {
    cues: Vec<String>,
    places: Vec<Vec2>,
    target: Option<AnyHandle>,
}

/// Plays a random script for so many steps, and skips the rest.
fn ending(seed: u64, rate: u16, steps: u32) -> Ending {
    let random = Random::with_seed(seed);
    let mut test = setup(Empty).options(small().update_rate(rate.into())).without_drawing().start();
    let mut actors = Vec::from_iter((0..4).map(|_| test.cx().add_component(square(0.0, 0.0))));
    actors.push(test.cx().add_child(actors[0], square(5.0, 5.0)));
    let mut cast = Cast { actors, camera: test.cx().add_component(CameraRig::default()), cues: 0 };
    test.cx().add_component(Director { script: cast.script(&random, 3), cues: Vec::new() });
    for _ in 0..steps {
        if test.step().component::<Director>().script.is_finished() {
            break;
        }
    }
    let mut cues = test.component::<Director>().cues.clone();
    cues.extend(test.component_mut::<Director>().script.skip(test.cx()));
    let mut places = Vec::from_iter(cast.actors.iter().map(|&it| test.cx().world_transform(it).unwrap().position()));
    let rig = test.steps(2).component::<CameraRig>().clone();
    places.push(rig.camera().position);
    Ending { cues, places, target: rig.target }
}

#[test]
fn skipping_at_any_moment_ends_as_playing_does_at_any_step_rate() {
    for seed in 0..60 {
        let played = ending(seed, 60, u32::MAX);
        for other in [ending(seed, 60, 0), ending(seed, 60, seed as u32 + 1), ending(seed, 7, u32::MAX)] {
            assert_eq!(other.cues, played.cues, "{seed}");
            assert_eq!(other.target, played.target, "{seed}");
            for (place, expected) in other.places.iter().zip(&played.places) {
                assert_close(*place, *expected, 0.01);
            }
        }
    }
}

#[test]
fn cues_come_by_their_time_and_not_by_their_branch() {
    let test = start(Empty);
    let after = |seconds, cue| Sequence::new().wait(seconds).cue(cue);
    let mut script = Sequence::new().together([after(2.0, 'c'), after(1.0, 'a').then(after(0.5, 'b'))]).cue('d');
    assert_eq!(script.skip(test.cx()), ['a', 'b', 'c', 'd']);
}

#[test]
fn a_character_under_gravity_arrives_on_time_whatever_the_height_of_its_goal() {
    for height in [1.0, 30.0, -1.0] {
        let mut test = yard(900.0);
        test.wall(-100.0, 0.0, 400.0, 20.0);
        let hero = test.put(0.0, -12.0, Body::character(Shape::rect(vec2(12.0, 24.0))));
        let goal = test.steps(10).at(hero) + vec2(80.0, -height);
        test.cx().add_component(Director { script: Sequence::new().walk(hero, goal, 40.0), cues: Vec::new() });
        let steps = test.run_until(200, |test| test.component::<Director>().script.is_finished());
        assert!((119..=130).contains(&steps), "{steps}");
        assert!((test.at(hero).x - goal.x).abs() < 0.5, "{}", test.at(hero));
    }
}

#[test]
fn a_component_that_walks_itself_keeps_its_own_turn_and_a_borrowed_camera_still_pans() {
    #[component(game = Empty)]
    struct Dancer(#[transform] Transform, Sequence);

    #[hooks]
    impl Dancer {
        fn update(&mut self, time: &GameTime, cx: &Context) {
            let _held = cx.get_component::<CameraRig>();
            self.0.rotation += 1.0;
            self.1.advance(time, cx);
        }
    }

    let mut test = slow_game();
    let camera = test.cx().add_component(CameraRig::default());
    let dancer = test.cx().add_component(Dancer(Transform::default(), Sequence::new()));
    let goal = vec2(30.0, 0.0);
    test.component_mut::<Dancer>().1 = Sequence::new().walk(dancer, goal, 100.0).pan(camera, goal, 0.2);
    assert_eq!(test.steps(6).component::<Dancer>().0, Transform::at(goal).with_rotation(6.0));
    assert_eq!(test.component::<CameraRig>().camera().position, goal);
}
