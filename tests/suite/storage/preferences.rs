use crate::support::*;
use engine::{kit::Preferences, snapshots::Timeline, translation::Translations};
use std::{fs, path::Path};

const FIXTURE: &str = include_str!("../../fixtures/preferences-1.json");

#[derive(Actions, Clone, Copy)]
enum Action {
    #[bind(Key::Space)]
    Jump,
}

fn start(folder: &Path) -> TestGame<Empty> {
    let add = |services: &mut Services| {
        services.add(Translations::new().text("en", "a = A").text("de", "a = Ä"));
        services.add(Preferences::new().with_bus_volume("voices", 0.8).with_bindings::<Action>("controls"));
    };
    setup(Empty).options(Options::new().data_folder(folder)).services(add).without_drawing().start()
}

fn settings(test: &TestGame<Empty>) -> ([f32; 3], Fullscreen, String) {
    let volumes = ["effects", "music", "voices"].map(|bus| test.service::<Audio>().bus_volume(bus));
    (volumes, test.service::<Window>().fullscreen(), test.service::<Translations>().language().to_owned())
}

#[test]
fn what_an_options_screen_changes_is_there_in_the_next_run() {
    let folder = tempdir().unwrap();
    let mut first = start(folder.path());
    assert_eq!(settings(first.steps(20)), ([1.0, 1.0, 0.8], Fullscreen::Off, "en".into()));
    assert_eq!(first.service::<Storage>().slots(), [""; 0], "nothing has changed");

    for (bus, volume) in [("effects", 0.25), ("music", 0.0), ("voices", 0.5)] {
        first.step().service::<Audio>().set_bus_volume(bus, volume);
    }
    first.service_mut::<Window>().set_fullscreen(true);
    first.service::<Translations>().set_language("de").unwrap();
    first.service_mut::<Bindings<Action>>().set(Action::Jump, [Key::W]);
    first.steps(15);
    let second = start(folder.path());
    assert_eq!(settings(&second), settings(&first));
    assert_eq!(second.service::<Bindings<Action>>().get(Action::Jump), [Key::W.into()]);
    assert_eq!(fs::read_to_string(folder.path().join("preferences.json")).unwrap().trim(), FIXTURE.trim());
}

#[test]
fn the_preferences_of_version_1_open_whole() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("preferences.json"), FIXTURE).unwrap();
    assert_eq!(settings(&start(folder.path())), ([0.25, 0.0, 0.5], Fullscreen::Borderless, "de".into()));
}

#[test]
fn a_change_just_before_the_window_closes_is_kept() {
    let folder = tempdir().unwrap();
    let mut test = start(folder.path());
    for volume in [0.5, 0.25] {
        test.service::<Audio>().set_bus_volume("music", volume);
        test.step();
    }
    test.close_window().step();
    assert_eq!(settings(&start(folder.path())).0[1], 0.25);
}

#[test]
fn loading_a_snapshot_keeps_the_language() {
    let folder = tempdir().unwrap();
    let mut test = start(folder.path());
    test.service::<Timeline>().save("old");
    test.step().service::<Translations>().set_language("de").unwrap();
    test.step().service::<Timeline>().load("old");
    assert_eq!(settings(test.steps(30)).2, "de");
    assert_eq!(settings(&start(folder.path())).2, "de");
}

#[test]
fn a_file_that_cannot_be_used_is_reported_and_the_game_goes_on() {
    capture_log();
    for (text, cause) in
        [(FIXTURE.replace("\"de\"", "\"fr\""), "fr"), (FIXTURE.replace("\"version\": 1", "\"version\": 2"), "newer")]
    {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("preferences.json"), &text).unwrap();
        assert_eq!(settings(start(folder.path()).steps(20)).2, "en");
        let said = notes();
        assert!(said.contains("preferences") && said.contains(cause), "{said}");
        assert_eq!(fs::read_to_string(folder.path().join("preferences.json")).unwrap(), text);
    }
}
