use super::*;
use std::fs;

#[test]
fn another_run_goes_on_from_a_file_as_the_first_did() {
    for seed in 0..40 {
        let play = |test: &mut TestGame<Empty>, seed| {
            let random = Random::with_seed(seed);
            // A file has no part of a step, and no key.
            (0..random.range(5..40)).for_each(|_| {
                meddle_with(test, &random, |test, _| {
                    test.cx().set_time_scale(1.0);
                    test.release(Key::A).step();
                })
            });
            test.cx().set_time_scale(1.0);
            test.release(Key::A).steps(2);
            notes()
        };
        let (mut first, mut second) = (start_in_steps(), start_in_steps());
        play(&mut first, seed);

        let file = saved(&mut first);
        notes();
        let expected = play(&mut first, seed + 100);
        play(&mut second, seed + 200);
        load(&mut second, &file);
        notes();
        assert_eq!(play(&mut second, seed + 100), expected, "with the seed {seed}");
    }
}

/// Each step is a whole number of nanoseconds.
fn start_in_steps() -> TestGame<Empty> {
    setup(Empty).options(small().update_rate(50)).start()
}

#[stored]
#[derive(Clone, Default)]
struct Motion {
    position: Vec2,
}

#[component(auto, game = Field)]
#[derive(Default)]
struct Rock {
    motion: Motion,
    #[transient]
    hum: Voice,
}

#[hooks]
impl Rock {
    fn update(&mut self, random: &Random) {
        self.motion.position += random.direction();
    }
}

#[stored]
struct Echo(u32);

/// It is not `#[stored]`, and is repeated this often.
struct Whisper(u32);

#[game(rewind = 10.0, id = "field")]
#[derive(Default)]
struct Field {
    echoes: u32,
    presses: u32,
}

#[hooks]
impl Field {
    fn update(&mut self, keys: &Keyboard, timeline: &Timeline, cx: &Context) {
        self.presses += keys.pressed().len() as u32;
        cx.emit(Echo(3));
        if keys.was_pressed(Key::W) {
            cx.emit(Whisper(2));
        }
        if keys.was_pressed(Key::F5) {
            timeline.save("slot");
        }
        if keys.was_pressed(Key::F9) {
            timeline.load("slot");
        }
        if keys.is_down(Key::R) {
            timeline.rewind(2);
        }
        if keys.was_pressed(Key::Escape) {
            cx.exit();
        }
    }

    #[event]
    fn hear(&mut self, echo: &Echo) {
        self.echoes += echo.0;
    }

    #[event]
    fn overhear(&mut self, whisper: &Whisper, cx: &Context) {
        self.echoes += 100;
        if whisper.0 > 0 {
            cx.emit(Whisper(whisper.0 - 1));
        }
    }
}

fn state(test: &TestGame<Field>) -> (Vec2, u32, u32, Duration) {
    (test.component::<Rock>().motion.position, test.game().echoes, test.game().presses, test.cx().time().total())
}

#[test]
fn a_request_takes_effect_at_the_end_of_its_step_and_leaves_the_devices() {
    let mut test = blind(Field::default());
    let at_save = state(test.steps(10).tap(Key::F5).step());
    let after_save = state(test.step());
    assert_eq!(state(test.press(Key::A).steps(100).press(Key::F9).step()), at_save);
    outcome(&mut test).unwrap();
    assert_eq!(state(&test), after_save, "the waiting event came, and no press came twice");
    assert_eq!(test.service::<Keyboard>().down(), [Key::A, Key::F9]);
    assert_eq!(
        (test.service::<Storage>().snapshot_slots(), test.service::<Storage>().slots()),
        (vec!["slot".into()], vec![])
    );
    test.assert_rewinds(20).press(Key::R).assert_rewinds(20);

    test.service::<Storage>().delete_snapshot("slot").unwrap();
    ask(test.release(Key::R).step(), |timeline| timeline.load("slot"));
    assert_eq!(outcome(&mut test).unwrap_err().kind(), ErrorKind::NotFound);
}

#[test]
fn a_game_can_save_as_it_exits_and_the_file_has_the_effect_of_events_that_it_cannot_hold() {
    let folder = tempdir().unwrap();
    let start = || setup(Field::default()).options(small().data_folder(folder.path())).without_drawing().start();
    assert!(start().steps(4).tap(Key::W).tap(Key::F5).tap(Key::Escape).step().has_ended());
    assert_eq!(start().tap(Key::F9).steps(10).game().echoes, 300 + 13 * 3);
    assert_eq!(notes(), "");
}

#[test]
fn the_game_that_saves_gets_such_an_event_once() {
    let [mut saving, mut other] = [(); 2].map(|()| blind(Field::default()));
    saving.tap(Key::W).tap(Key::F5).steps(10);
    assert_eq!(saving.game().echoes, other.tap(Key::W).steps(10).game().echoes);
}

#[test]
fn an_endless_chain_of_such_events_is_refused_and_the_game_goes_on_as_it_was() {
    let mut test = blind(Field::default());
    test.cx().emit(Whisper(u32::MAX));
    test.tap(Key::F5).step();
    assert_mentions(outcome(&mut test).unwrap_err(), &["each `Whisper` event causes another", "#[stored]"]);
    assert_eq!(test.game().echoes, 203);
    assert!(!file_of(&test).exists());
}

#[test]
fn a_file_that_cannot_be_loaded_leaves_the_world_and_itself_untouched() {
    let mut test = blind(Field::default());
    test.cx().add_child(test.cx().add_group(), Rock::default());
    let good = saved(test.steps(5));
    let changed = |from, to| Some(good.replacen(from, to, 1)).filter(|file| *file != good).expect(from);
    let cases = [
        (good[..good.len() / 2].into(), "damaged"),
        (String::new(), "damaged"),
        (r#"{"format": 1, "version": 1, "data": 3}"#.into(), "no snapshot"),
        (r#"{"format": 99, "all": "different"}"#.into(), "update the game"),
        (changed(r#""field""#, r#""other""#), r#"of the game "other""#),
        (changed(r#""handle":[1,0]"#, r#""handle":[1,2]"#), "a handle is used twice"),
        (changed(r#""children":[2]"#, r#""children":[2,2]"#), "two parents"),
        (changed(r#""children":[2]"#, r#""children":[9]"#), "a child is missing"),
        (changed(r#""handle":[3,2]"#, r#""handle":[3,2],"children":[1]"#), "its own ancestor"),
        (changed(r#""steps":5"#, r#""steps":18446744073709551615"#), "time is out of range"),
        (changed(r#""position":["#, r#""position":["x","#), "`Rock::motion`"),
    ];
    for (file, cause) in cases {
        let before = state(test.steps(3));
        load(&mut test, &file);
        assert_eq!((state(&test), fs::read_to_string(file_of(&test)).unwrap()), (before, file));
        assert_mentions(outcome(&mut test).unwrap_err(), &["slot.snapshot", cause]);
    }
    fs::File::create(file_of(&test)).unwrap().set_len(300 << 20).unwrap();
    ask(&mut test, |timeline| timeline.load("slot"));
    assert_mentions(outcome(&mut test).unwrap_err(), &["slot.snapshot", "256 MiB"]);
}

#[test]
fn a_newer_file_and_a_damaged_one_are_kept_and_one_that_was_understood_is_not() {
    let mut test = blind(Field::default());
    let good = saved(test.steps(3));
    load(test.steps(3), good);
    saved(test.steps(3));
    saved(test.steps(3));
    assert_eq!(test.service::<Storage>().snapshot_backups("slot"), []);
    fs::write(file_of(&test), r#"{"format": 99}"#).unwrap();
    assert_mentions(saved(&mut test), &["Rock"]);
    assert_eq!(fs::read_to_string(file_of(&test).with_extension("newer-1.snapshot")).unwrap(), r#"{"format": 99}"#);
    fs::write(file_of(&test), "{ cut").unwrap();
    assert_mentions(saved(&mut test), &["Rock"]);
    assert_eq!(fs::read_to_string(file_of(&test).with_extension("damaged-1.snapshot")).unwrap(), "{ cut");
    ask(&mut test, |timeline| timeline.save("../out"));
    assert_mentions(outcome(&mut test).unwrap_err(), &["cannot name a slot"]);
}

#[test]
fn one_error_lists_every_field_that_cannot_go_to_disk() {
    #[derive(Clone, Default)]
    struct Plain;

    #[component(game = Empty)]
    #[derive(Clone)]
    struct Odd {
        plain: Plain,
        long: [u8; 40],
        shared: Rc<str>,
        fine: &'static str,
    }

    let mut test = blind(Empty);
    test.cx().add_component(Odd { plain: Plain, long: [0; 40], shared: "".into(), fine: "" });
    ask(&mut test, |timeline| timeline.save("slot"));
    let error = outcome(&mut test).unwrap_err().to_string();
    assert_mentions(
        &error,
        &["`Odd::plain`, a `Plain`: put `#[stored]`", "`Odd::long`", "make it a `Vec`", "own the value"],
    );
    assert!(!error.contains("fine") && !file_of(&test).exists());
}

#[test]
fn a_generic_component_that_is_not_registered_is_never_dropped_silently() {
    let mut test = blind(Empty);
    test.cx().add_component(Actor::<9>(7));
    let file = saved(&mut test);
    assert_mentions(notes(), &["`Actor<9>`", "COMPONENT_KINDS"]);
    test.component_mut::<Actor<9>>().0 = 0;
    load(&mut test, &file);
    assert_eq!(test.component::<Actor<9>>().0, 7);
    let mut other = blind(Empty);
    load(&mut other, file);
    assert_mentions(outcome(&mut other).unwrap_err(), &["`Actor<9>` is unknown", "COMPONENT_KINDS"]);
}

#[test]
fn a_replay_that_loads_and_rewinds_needs_no_file_and_no_drawing() {
    let folder = tempdir().unwrap();
    let (options, path) = (small().data_folder(folder.path().join("saves")), folder.path().join("run.replay"));
    setup(Field::default()).options(options.clone().seed(5)).start().steps(30).tap(Key::F5).step();
    let mut test = setup(Field::default()).options(options.record(&path)).start();
    test.steps(9)
        .tap(Key::F9)
        .steps(200)
        .press(Key::R)
        .steps(50)
        .release(Key::R)
        .tap(Key::F5)
        .steps(9)
        .tap(Key::F9)
        .steps(9);
    let expected = state(&test);
    drop(test);
    fs::remove_dir_all(folder.path().join("saves")).unwrap();
    let replayed = state(&setup(Field::default()).without_drawing().replay(path));
    assert_eq!((replayed.0, replayed.1, replayed.2), (expected.0, expected.1, expected.2));
}

#[test]
fn changing_any_byte_of_a_file_ends_in_a_world_or_an_error() {
    let (mut test, random) = (blind(Field::default()), Random::with_seed(1));
    test.service::<Scenes>().push(Rock::default());
    let good = saved(test.steps(5)).into_bytes();
    let mut loaded = 0;
    for place in 0..good.len() {
        let mut file = good.clone();
        file[place] = *random.pick(b"0123456789-e\"[]{},x").unwrap();
        load(&mut test, file);
        loaded += u32::from(outcome(&mut test).is_ok());
    }
    assert!((1..good.len() as u32 / 2).contains(&loaded), "{loaded}");
}

#[test]
fn a_pause_for_the_focus_stays_out_of_the_file() {
    let mut test = setup(Empty).options(small().pause_on_focus_loss(true)).without_drawing().start();
    let file = saved(test.set_focused(false).step());
    assert!(test.cx().is_paused());
    load(test.set_focused(true).step(), file);
    assert!(!test.cx().is_paused());
}

#[service(transient, game = Empty)]
#[derive(Default)]
struct Lights(u32);

#[hooks]
impl Lights {
    fn update(&mut self) {
        self.0 += 1;
    }
}

#[service(game = Empty)]
struct Stage(bool);

#[hooks]
impl Stage {
    fn new(_: &Lights) -> Self {
        Self(false)
    }

    fn restored(&mut self, scenes: &Scenes) {
        self.0 = scenes.is_top::<Actor<0>>();
    }
}

#[test]
fn services_that_a_file_needs_are_started_and_see_its_scenes() {
    let [mut first, mut second] = [(); 2].map(|()| blind(Empty));
    first.service::<Scenes>().push(Actor::<0>(0));
    first.service::<Stage>();
    load(&mut second, saved(&mut first));
    assert!(second.service::<Stage>().0 && second.steps(2).service::<Lights>().0 == 2);
}
