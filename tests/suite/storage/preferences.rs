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
}

#[test]
fn the_preferences_of_version_1_open_whole() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("preferences.json"), FIXTURE).unwrap();
    assert_eq!(settings(&start(folder.path())), ([0.25, 0.0, 0.5], Fullscreen::Borderless, "de".into()));
}

#[test]
fn those_with_a_master_volume_and_a_window_size_do_too() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("preferences.json"), include_str!("../../fixtures/preferences-1-window.json"))
        .unwrap();
    let mut test = start(folder.path());
    assert_eq!(settings(test.step()), ([1.0, 0.25, 0.8], Fullscreen::Off, "en".into()));
    assert_eq!(test.service::<Audio>().volume(), 0.5);
    assert_eq!(test.service::<Window>().pixel_size(), uvec2(100, 80));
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
fn a_change_in_the_step_that_ends_the_game_is_kept_however_it_ends() {
    #[game]
    struct Quitter {
        fails: bool,
    }
    #[hooks]
    impl Quitter {
        fn update(&self, audio: &Audio, window: &mut Window, keys: &mut Bindings<Action>, cx: &Context) {
            audio.set_bus_volume("music", 0.25);
            audio.set_volume(0.5);
            window.set_size((100, 80));
            keys.set(Action::Jump, [Key::W]);
            assert!(!self.fails, "a bug");
            cx.exit();
        }
    }
    for fails in [false, true] {
        let folder = tempdir().unwrap();
        let add = |services: &mut Services| _ = services.add(Preferences::new().with_bindings::<Action>("controls"));
        let game = setup(Quitter { fails }).options(small().data_folder(folder.path())).services(add);
        assert_eq!(game.without_drawing().start().try_steps(1).is_err(), fails);

        let mut next = start(folder.path());
        assert_eq!(settings(next.step()).0[1], 0.25);
        assert_eq!(next.service::<Audio>().volume(), 0.5);
        assert_eq!(next.service::<Window>().pixel_size(), uvec2(100, 80));
        assert_eq!(next.service::<Bindings<Action>>().get(Action::Jump), [Key::W.into()]);
    }
}

#[test]
fn the_size_that_the_player_gave_the_window_is_kept_and_that_of_full_screen_is_not() {
    let folder = tempdir().unwrap();
    let mut first = start(folder.path());
    first.resize((120, 90), 1.0).steps(2).service_mut::<Window>().set_fullscreen(true);
    first.resize((1920, 1080), 1.0).steps(30);
    drop(first);
    assert_eq!(start(folder.path()).step().service::<Window>().pixel_size(), uvec2(120, 90));
}

#[test]
fn one_bad_value_costs_that_setting_alone_and_the_file_is_kept() {
    for (good, bad, expected) in [
        ("0.25", "\"loud\"", ([1.0, 0.0, 0.5], Fullscreen::Borderless, "de")),
        ("0.5", "50", ([0.25, 0.0, 0.8], Fullscreen::Borderless, "de")),
        ("\"Borderless\"", "true", ([0.25, 0.0, 0.5], Fullscreen::Off, "de")),
        ("\"de\"", "[7]", ([0.25, 0.0, 0.5], Fullscreen::Borderless, "en")),
    ] {
        let folder = tempdir().unwrap();
        let text = FIXTURE.replace(good, bad);
        fs::write(folder.path().join("preferences.json"), &text).unwrap();
        let mut test = start(folder.path());
        assert_eq!(settings(&test), (expected.0, expected.1, expected.2.into()));
        assert_mentions(notes(), &["preferences.json", "a setting is left out"]);
        test.service::<Audio>().set_bus_volume("music", 0.1);
        let backups = test.step().service::<Storage>().backups("preferences");
        assert_eq!(fs::read_to_string(backups[0].path()).unwrap(), text);
    }
}

#[test]
fn what_the_player_never_changed_follows_an_update_and_a_language_that_is_missing_for_now_stays() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("preferences.json");
    fs::write(&path, r#"{"data": {"language": "fr"}}"#).unwrap();
    start(folder.path()).service::<Audio>().set_bus_volume("music", 0.5);
    assert_mentions(fs::read_to_string(path).unwrap(), &["\"fr\""]);

    let add = |services: &mut Services| _ = services.add(Preferences::new().with_bus_volume("voices", 0.3));
    let updated =
        setup(Empty).options(Options::new().data_folder(folder.path())).services(add).without_drawing().start();
    assert_eq!(["music", "voices"].map(|bus| updated.service::<Audio>().bus_volume(bus)), [0.5, 0.3]);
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
