use super::*;
use engine::snapshots::Timeline;
use std::{fs, path::Path};

#[game(id = "yard")]
struct Saver;

#[hooks]
impl Saver {
    fn update(&self, _: &Timeline, _: &Random) {}
}

#[component(game = Saver)]
struct Log {
    #[part]
    health: Health,
}

fn saver(folder: &Path) -> TestGame<Saver> {
    setup(Saver).options(small().data_folder(folder)).without_drawing().start()
}

fn burning(test: &TestGame<Saver>) -> Vec<(f32, Option<f32>)> {
    let mut found = Vec::new();
    test.cx().query(|health: &Health, burning: Option<&Burning>| found.push((health.0, burning.map(|it| it.0))));
    found
}

fn saved_yard(folder: &Path) -> TestGame<Saver> {
    let mut test = saver(folder);
    let logs = [1.0, 2.0, 3.0].map(|health| test.cx().add_component(Log { health: Health(health) }));
    test.cx().add_part(logs[2], Burning(0.5));
    test.cx().add_part(logs[0], Burning(0.25));
    test.service::<Timeline>().save("yard");
    test.step();
    test
}

fn load(text: &str) -> TestGame<Saver> {
    let folder = tempfile::tempdir().unwrap();
    let mut test = saver(folder.path());
    fs::write(folder.path().join("yard.snapshot"), text).unwrap();
    test.service::<Timeline>().load("yard");
    test.step();
    test
}

const SAVED: [(f32, Option<f32>); 3] = [(1.0, Some(0.25)), (2.0, None), (3.0, Some(0.5))];
const FIXTURE: &str = include_str!("../../fixtures/parts-2.snapshot");

#[test]
fn added_parts_come_back_in_another_run_with_the_same_checksum() {
    let folder = tempfile::tempdir().unwrap();
    let first = saved_yard(folder.path());
    let text = fs::read_to_string(folder.path().join("yard.snapshot")).unwrap();
    let second = load(&text);
    assert_eq!(burning(&second), SAVED);
    assert_eq!(second.checksum(), first.checksum());
    second.cx().query(|burning: &mut Burning| burning.0 += 1.0);
    assert_ne!(second.checksum(), first.checksum());
}

#[test]
fn the_fixture_opens_and_names_the_engines_types_without_their_modules() {
    assert_eq!(burning(&load(FIXTURE)), SAVED);
    let folder = tempfile::tempdir().unwrap();
    saved_yard(folder.path());
    let text = fs::read_to_string(folder.path().join("yard.snapshot")).unwrap();
    assert_mentions(&text, &["\"engine::Random\"", "\"engine::Soundtrack\""]);
    assert!(!text.contains("engine_"), "{text}");
}

#[test]
fn a_type_of_part_that_is_gone_is_left_out_and_a_damaged_list_is_refused() {
    let renamed = load(&FIXTURE.replace("Burning", "Smouldering"));
    assert_eq!(burning(&renamed), SAVED.map(|(health, _)| (health, None)));
    let twice = load(&FIXTURE.replace("\"owner\":2", "\"owner\":0"));
    assert_eq!(burning(&twice), []);
    let stray = load(&FIXTURE.replace("\"owner\":2", "\"owner\":4000000000"));
    assert_eq!(burning(&stray)[2], (3.0, None));
}

#[test]
fn a_part_that_is_not_stored_rewinds_but_keeps_a_file_from_being_written() {
    #[derive(Clone)]
    struct Mood(u8);

    let folder = tempfile::tempdir().unwrap();
    let mut test = saver(folder.path());
    let log = test.cx().add_component(Log { health: Health(1.0) });
    test.cx().add_part(log, Mood(1));
    let before = test.snapshot();
    test.cx().add_part(log, Mood(2));
    assert_eq!(test.restore(&before).cx().part::<Mood>(log).unwrap().0, 1);
    test.service::<Timeline>().save("yard");
    test.step();
    assert!(!folder.path().join("yard.snapshot").exists());
}

#[test]
fn an_added_part_that_has_become_a_field_goes_into_it() {
    #[component(game = Saver)]
    struct Torch {
        #[part]
        health: Health,
        #[part]
        burning: Burning,
    }

    impl Default for Torch {
        fn default() -> Self {
            Self { health: Health(0.0), burning: Burning(0.0) }
        }
    }

    let test = load(&FIXTURE.replace("::Log", "::Torch").replace("\"owner\":2", "\"owner\":1"));
    let fires = Vec::from_iter(test.cx().components::<Torch>().map(|it| (it.health.0, it.burning.0)));
    assert_eq!(fires, [(1.0, 0.25), (2.0, 0.5), (3.0, 0.0)]);
}

#[test]
fn a_save_between_steps_leaves_what_was_sent_from_outside_waiting() {
    struct Knock;

    #[component(game = Saver)]
    struct Door(u32);

    #[hooks]
    impl Door {
        #[event]
        fn hear(&mut self, _: &Knock) {
            self.0 += 1;
        }
    }

    let folder = tempfile::tempdir().unwrap();
    let mut test = saver(folder.path());
    let door = test.cx().add_component(Door(0));
    test.step().cx().send(door, Knock);
    test.service::<Timeline>().save("yard");
    test.step();
    let saved = load(&fs::read_to_string(folder.path().join("yard.snapshot")).unwrap());
    assert_eq!([&test, &saved].map(|game| game.cx().get_component::<Door>().unwrap().0), [1, 0]);
}
