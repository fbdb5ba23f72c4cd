//! Which language a player gets.

use super::*;
use engine::{kit::Preferences, netplay::Netplay, snapshots::Timeline, testing::TestNetwork};

fn language<G: Game>(test: &TestGame<G>) -> String {
    test.service::<Translations>().language().to_owned()
}

#[test]
fn the_closest_language_is_found_whatever_the_order() {
    let cases: [(&[&str], &str, &str); 17] = [
        (&["zh-Hans", "zh-Hant"], "zh-TW", "zh-Hant"),
        (&["zh-Hans", "zh-Hant"], "zh", "zh-Hans"),
        (&["zh-CN", "zh-TW"], "zh_HK", "zh-TW"),
        (&["zh-HK", "zh-TW"], "zh-MO", "zh-HK"),
        (&["en", "zh-Hans"], "zh-TW", "zh-Hans"),
        (&["sr", "sr-Latn"], "sr-ME", "sr-Latn"),
        (&["es", "es-419"], "es-MX", "es-419"),
        (&["es-ES", "es-MX"], "es-AR", "es-MX"),
        (&["pt-BR", "pt-PT"], "pt-AO", "pt-PT"),
        (&["pt-BR", "pt-PT"], "pt", "pt-BR"),
        (&["en-US", "en-GB"], "en-AU", "en-GB"),
        (&["de-AT", "de-DE"], "de-CH", "de-DE"),
        (&["de", "de-DE"], "DE-de", "de-DE"),
        (&["en", "no"], "nb-NO", "no"),
        (&["en", "nb"], "no", "nb"),
        (&["en", "he"], "iw-IL", "he"),
        (&["en", "tl"], "fil-PH", "tl"),
    ];
    for (offered, wanted, expected) in cases {
        for offered in [[offered[0], offered[1]], [offered[1], offered[0]]] {
            let test = start(offering(&offered, ""));
            test.service::<Translations>().set_language(wanted).unwrap();
            assert_eq!(language(&test), expected, "{wanted} among {offered:?}");
        }
    }
}

#[test]
fn direction_follows_the_script() {
    for (tag, expected) in [("ms", false), ("ms-Arab", true), ("dv", true), ("yi", true), ("ar-Latn", false)] {
        assert_eq!(start(offering(&[tag], "")).service::<Translations>().is_right_to_left(), expected, "{tag}");
    }
}

#[test]
fn the_first_of_a_players_languages_that_the_game_has_is_the_one_that_it_starts_in() {
    let starts_in = |wanted: &[&str]| language(&start(offering(&["en", "de", "zh-Hans"], "").preferring(wanted)));
    assert_eq!(starts_in(&["fr-CH", "not a tag", "de-CH", "en"]), "de");
    assert_eq!(starts_in(&["zh-TW", "de"]), "de");
    assert_eq!(starts_in(&["zh-TW", "fr"]), "zh-Hans");
    assert_eq!(starts_in(&["fr"]), "en");
}

#[test]
fn a_message_comes_from_the_closest_language_that_has_it_with_the_players_own_numbers() {
    let texts = offering(&["en", "pt"], "gold = { $n }\nyes = sim").text("pt-PT", "yes = pois").text("pt-CH", "");
    let test = start(texts.text("zh-Hans", "yes = 是\ngold = 金").text("zh-Hant", "gold = 金").preferring(&["pt-CH"]));
    let texts = test.service::<Translations>();
    assert_eq!(texts.get("yes").to_string(), "pois");
    assert_eq!(texts.get("gold").arg("n", 12345).to_string(), "12\u{a0}345");
    assert_eq!(Vec::from_iter(texts.missing_messages().iter().map(ToString::to_string)), ["zh-Hant: yes"]);
}

fn run_polyglot(home: &Path, variables: &[(&str, &str)]) -> String {
    let mut game = command(env!("CARGO_BIN_EXE_polyglot"), home);
    for name in ["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"] {
        game.env_remove(name);
    }
    let said = Process::start(game.env("ENGINE_OFFSCREEN", "1").envs(variables.iter().copied())).succeed();
    said.lines().find_map(|line| line.strip_prefix("speaks ")).expect(&said).to_owned()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only there do variables set the system's language")]
fn a_game_starts_in_the_systems_language_and_a_replay_in_the_recorded_one() {
    let home = tempdir().unwrap();
    let replay = home.path().join("run.replay");
    let replay = replay.to_str().unwrap();
    assert_eq!(run_polyglot(home.path(), &[("LANG", "de_AT.UTF-8"), ("ENGINE_RECORD", replay)]), "de");
    assert_eq!(run_polyglot(home.path(), &[("LANGUAGE", "fr:zh_TW"), ("LANG", "de_AT.UTF-8")]), "zh-Hant");
    assert_eq!(run_polyglot(home.path(), &[("LC_ALL", "C.UTF-8"), ("LANG", "de_AT.UTF-8")]), "en");
    assert_eq!(run_polyglot(home.path(), &[("LANG", "zh_CN.UTF-8"), ("ENGINE_REPLAY", replay)]), "de");
}

#[test]
fn a_test_does_not_look_at_the_systems_language() {
    let home = tempdir().unwrap();
    match this_test_again("a_test_does_not_look_at_the_systems_language", home.path()) {
        Some(mut again) => _ = Process::start(again.env("LANGUAGE", "de")).succeed(),
        None => assert_eq!(language(&start(offering(&["en", "de"], ""))), "en"),
    }
}

#[test]
fn only_a_language_that_was_chosen_is_remembered_and_it_wins() {
    let folder = tempdir().unwrap();
    let launch = |system: &str| {
        let texts = offering(&["en", "de", "fr"], "").preferring(&[system]);
        let add = |services: &mut Services| _ = services.add(texts).add(Preferences::new());
        setup(Empty).options(Options::new().data_folder(folder.path())).services(add).without_drawing().start()
    };
    let mut test = launch("de");
    test.service::<Audio>().set_volume(0.5);
    test.service::<Translations>().set_language("en").unwrap();
    test.service::<Timeline>().save("english");
    test.steps(20);
    drop(test);
    assert_eq!(language(&launch("fr")), "en");

    let path = folder.path().join("preferences.json");
    fs::remove_file(&path).unwrap();
    let mut test = launch("de");
    test.service::<Audio>().set_volume(0.5);
    test.service::<Timeline>().load("english");
    assert_eq!(language(test.steps(40)), "de");
    drop(test);
    assert!(!fs::read_to_string(path).unwrap().contains("language"));
    assert_eq!(language(&launch("fr")), "fr");
}

#[derive(Actions, Clone, Copy)]
enum Wave {
    #[bind(Key::Space)]
    Hello,
}

#[game]
struct Greeter;

#[hooks]
impl Greeter {
    fn initialize(&self, ui: &engine::ui::Ui) {
        ui.set_scale(1.0);
    }

    fn update(&self, texts: &Translations, ui: &engine::ui::Ui) {
        ui.button(texts.get("hello").to_string());
    }
}

#[test]
fn a_match_leaves_each_machine_its_language_and_its_widgets_are_no_desync() {
    let mut machines = ["de", "en"].map(|system| {
        let texts =
            Translations::new().text("en", "hello = Hello").text("de", "hello = Hallo").text("fr", "hello = Salut");
        let add = |services: &mut Services| _ = services.add(texts.preferring(&[system])).add_players::<Wave>();
        setup(Greeter).services(add).without_drawing().start()
    });
    machines[1].step().service::<Translations>().set_language("fr").unwrap();
    machines[1].service::<engine::ui::Ui>().set_scale(2.0);
    let network = TestNetwork::new(1);
    machines[0].service::<Netplay>().host_on(network.socket(), 2).unwrap();
    machines[1].service::<Netplay>().join_on(network.socket(), 0).unwrap();
    for _ in 0..100 {
        for machine in &mut machines {
            machine.step();
        }
        network.advance(ms(17));
    }
    assert!(machines[0].service::<Netplay>().stats().confirmed_steps > 60);
    assert_eq!(machines.each_ref().map(language), ["de", "fr"]);
    assert_eq!(machines[1].service::<engine::ui::Ui>().scale(), 2.0);
    assert!(!notes().contains("desync"));
}

#[test]
fn a_tag_can_ask_for_other_digits_than_its_language_has() {
    let offered = || offering(&["en", "ar", "ar-EG"], "it = { $x }");
    let shown = |texts: &Translations| (texts.language().to_owned(), texts.get("it").arg("x", 12).to_string());
    let test = start(offered());
    let texts = test.service::<Translations>();
    for (tag, digits) in [("ar-EG", "١٢"), ("ar-EG-u-nu-latn", "12"), ("ar-EG", "١٢")] {
        texts.set_language(tag).unwrap();
        assert_eq!(shown(&texts), ("ar-EG".into(), digits.into()));
    }
    let test = start(offered().preferring(&["ar-EG-u-ca-gregory-nu-latn"]));
    assert_eq!(shown(&test.service()), ("ar-EG".into(), "12".into()));
}
