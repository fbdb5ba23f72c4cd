//! Messages in the player's language.

mod choosing;
mod grammar;
mod intl;
mod scripts;
mod values;

use crate::support::*;
use engine::{translation::Translations, ui::Ui};
use std::{fs, path::Path};

const ENGLISH: &str = "play = Play
quit = Quit
coins = { $count ->
    [one] One coin
   *[other] { $count } coins
}
sword = Sword
    .about = It is sharp.
hello = Hello, [accent]{ $name }[/]!
";
const POLISH: &str = "play = Graj
coins = { $count ->
    [one] Moneta
    [few] { $count } monety
   *[many] { $count } monet
}
key-space = Spacja
";

#[game]
struct Shop;

#[hooks]
impl Shop {
    fn update(&self, ui: &Ui, texts: &Translations) {
        ui.panel("shop").show(|ui| {
            ui.button(texts.get("play"));
            ui.button(texts.get("quit"));
            ui.markup(texts.get("hello").arg("name", "[wave]{x}"));
            ui.label(("key", ui.control_name(Key::Space)));
        });
    }
}

fn shop(folder: &Path, polish: impl AsRef<[u8]>) -> TestGame<Shop> {
    fs::write(folder.join("pl.ftl"), polish).unwrap();
    let texts = Translations::new()
        .text("en", ENGLISH)
        .file("pl", "pl.ftl")
        .text("en-GB", "quit = Leave")
        .text("he", "hello = שלום { $name }");
    let services = |services: &mut Services| _ = services.add(Content::in_folder(folder)).add(texts);
    let mut test = setup(Shop).services(services).without_drawing().start();
    test.step();
    test
}

fn start(texts: Translations) -> TestGame<Empty> {
    setup(Empty).services(|services: &mut Services| _ = services.add(texts)).without_drawing().start()
}

/// With the same messages in each language.
fn offering(languages: &[&str], messages: &str) -> Translations {
    languages.iter().fold(Translations::new(), |texts, language| texts.text(language, messages))
}

fn in_polish(test: &mut TestGame<Shop>) -> [String; 3] {
    test.service::<Translations>().set_language("pl_PL").unwrap();
    ["play", "quit", "key"].map(|key| test.step().widget(key).text)
}

#[test]
fn plurals_fallback_and_switching_with_the_focus_kept() {
    let folder = tempdir().unwrap();
    let mut test = shop(folder.path(), POLISH);
    assert_eq!(test.tap(Key::Down).step().widget("hello").text, "Hello, [wave]{x}!");
    let english = test.snapshot();
    assert_eq!(in_polish(&mut test), ["Graj", "Quit", "Spacja"]);
    assert_eq!(test.focused_widget().unwrap().key, "quit");
    {
        let texts = test.service::<Translations>();
        assert_eq!(
            [1, 3, 5, 22].map(|count| texts.get("coins").arg("count", count).to_string()),
            ["Moneta", "3 monety", "5 monet", "22 monety"]
        );
        assert_eq!(
            [texts.get("sword.about").to_string(), texts.control_name(Key::ShiftLeft)],
            ["It is sharp.", "Left Shift"]
        );
        assert_mentions(texts.set_language("fr").unwrap_err(), &["\"fr\"", "en, pl, en-GB, he"]);
        texts.set_language("he").unwrap();
        assert!(
            texts.is_right_to_left() && texts.get("hello").arg("name", "Al").to_string() == "שלום \u{2068}Al\u{2069}"
        );
    }
    assert_eq!(test.restore(&english).step().widget("play").text, "Play");
    test.steps(9);
    assert_eq!(notes(), "");
    assert_eq!(allocation_counter::measure(|| _ = test.steps(9)).count_total, 0);
}

#[test]
fn missing_messages_are_listed() {
    let folder = tempdir().unwrap();
    let test = shop(folder.path(), POLISH);
    let texts = test.service::<Translations>();
    assert_eq!(texts.get("paly").to_string(), "paly");
    let missing =
        Vec::from_iter(texts.missing_messages().iter().filter(|it| it.language != "he").map(ToString::to_string));
    assert_eq!(missing, ["en: paly", "en-GB: paly", "pl: hello", "pl: paly", "pl: quit", "pl: sword"]);
    assert_mentions(notes(), &["ERROR", "`paly`"]);
}

#[test]
fn a_broken_message_is_named_with_its_line_and_the_rest_still_count() {
    let folder = tempdir().unwrap();
    let mut test = shop(folder.path(), "play = Graj\n\nquit = { Wyjdź\nhello = { $imie }\nplay = Start\n");
    assert_eq!(in_polish(&mut test), ["Start", "Quit", "Space"]);
    assert_mentions(
        notes(),
        &[
            "pl.ftl, line 3:",
            "`quit` is left out",
            "pl.ftl, line 5: `play` is there already",
            "pl.ftl, line 4: `hello`",
            "$imie",
        ],
    );
    assert_eq!(test.service::<Translations>().problems().len(), 3);

    assert_eq!(in_polish(&mut shop(folder.path(), format!("play = {}", "{".repeat(1_000_000))))[0], "Play");
    assert_mentions(notes(), &["pl.ftl", "100 brackets"]);
}

#[test]
fn an_escape_that_a_letter_cuts_short_costs_only_its_message() {
    let folder = tempdir().unwrap();
    for escape in [r"\uę", r"\u00ę", r"\U01F60ę", r"\u00x"] {
        let mut test = shop(folder.path(), format!("quit = {{\"{escape}\"}}\nplay = C:{escape}"));
        assert_eq!(in_polish(&mut test)[..2], [format!("C:{escape}"), "Quit".into()]);
        assert_mentions(notes(), &["pl.ftl, line 1", "escape", "`quit` is left out"]);
    }
    let mut test = shop(folder.path(), "play = {\"\\u0047ę\"}\n    .hint = {\"\\u0ę\"}");
    assert_eq!(in_polish(&mut test)[0], "Gę");
    assert_mentions(notes(), &["pl.ftl, line 2"]);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let folder = tempdir().unwrap();
    let utf16 = Vec::from_iter(format!("\u{feff}{POLISH}").encode_utf16().flat_map(u16::to_le_bytes));
    let texts = [
        format!("\u{feff}{POLISH}"),
        POLISH.replace('\n', "\r\n"),
        POLISH.replace('\n', "\r"),
        POLISH.replace("    ", "\t"),
    ];
    let big_endian = Vec::from_iter(format!("\u{feff}{}", texts[1]).encode_utf16().flat_map(u16::to_be_bytes));
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, big_endian]) {
        let mut test = shop(folder.path(), bytes);
        assert_eq!((in_polish(&mut test), notes()), (["Graj", "Quit", "Spacja"].map(String::from), String::new()));
        assert_eq!(test.service::<Translations>().get("coins").arg("count", 2).to_string(), "2 monety");
    }
    let included = start(Translations::new().text("pl", "\u{feff}play = Graj\rquit = Wyjdź"));
    assert_eq!(included.service::<Translations>().get("play").to_string(), "Graj");
}

#[test]
fn a_file_in_another_encoding_is_refused_with_its_name_and_the_cause() {
    let folder = tempdir().unwrap();
    let mut test = shop(folder.path(), b"play = Graj\nquit = Wyjd\x9f\n");
    assert_eq!(in_polish(&mut test)[..2], ["Play", "Quit"]);
    assert_mentions(notes(), &["pl.ftl", "line 2", "save the file as UTF-8"]);
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "only debug builds watch files")]
fn a_saved_file_shows_at_once() {
    let folder = tempdir().unwrap();
    let mut test = shop(folder.path(), POLISH);
    fs::write(folder.path().join("pl.ftl"), "play = Zagraj").unwrap();
    wait_until("the file reloads", || (in_polish(&mut test)[0] == "Zagraj").then_some(()));
}
