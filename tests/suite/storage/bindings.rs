//! A player's controls, across updates of the game.

use super::*;

#[derive(Actions, Clone, Copy)]
enum First {
    #[bind(Key::Space)]
    Jump,
    #[bind(Key::F)]
    Fire,
}

#[derive(Actions, Clone, Copy)]
enum Second {
    #[bind(Key::W)]
    #[was("Jump")]
    Leap,
    #[bind(Key::G)]
    Fire,
}

#[derive(Actions, Clone, Copy)]
enum Third {
    #[bind(Key::Up)]
    #[was("Jump", "Leap")]
    Hop,
    #[bind(Key::H)]
    Fire,
}

/// What each action is bound to in a release, which then saves.
fn play<A: Actions>(storage: &Storage) -> Vec<String> {
    let bindings: Bindings<A> = storage.load("a").unwrap().unwrap();
    storage.save("a", &bindings).unwrap();
    A::ALL.iter().map(|&action| bindings.get(action)[0].to_string()).collect()
}

#[test]
fn a_choice_outlasts_new_names_and_defaults_and_the_rest_follows_the_game() {
    let test = start(Empty);
    let storage = test.service::<Storage>();
    let mut bindings = Bindings::<First>::default();
    bindings.set(First::Jump, [Key::W]);
    storage.save("a", &bindings).unwrap();
    assert_eq!(play::<Second>(&storage), ["W", "G"]);
    assert_eq!(play::<Third>(&storage), ["W", "H"], "it was the default for a while, and is still the choice");
    assert_eq!(play::<First>(&storage), ["Space", "F"]);
    assert_eq!(play::<Third>(&storage), ["W", "H"], "an older release keeps the action that it lacks");
}

#[test]
fn a_file_of_format_1_with_its_defaults_opens_whole() {
    let test = holding(include_str!("../../fixtures/bindings-1-defaults.json"));
    assert_eq!(play::<Third>(&test.service()), ["W", "H"]);
}

#[test]
fn a_file_that_lists_every_action_keeps_only_what_differs_from_the_defaults() {
    let test = holding(r#"{"data": {"format": 1, "actions": {"Jump": ["J"], "Fire": ["F"]}}}"#);
    let storage = test.service::<Storage>();
    assert_eq!(play::<First>(&storage), ["J", "F"]);
    assert_eq!(play::<Second>(&storage), ["J", "G"]);
}

#[test]
fn an_edit_by_hand_counts_and_a_wrong_entry_costs_its_action_alone() {
    let test = start(Empty);
    let storage = test.service::<Storage>();
    storage.save("a", &Bindings::<First>::default()).unwrap();
    let edited = files(&storage)[0].1.replacen("\"Space\"", "\"J\"", 1).replacen("\"F\"", "7", 1);
    fs::write(storage.folder().join("a.json"), &edited).unwrap();
    assert_eq!(play::<First>(&storage), ["J", "F"]);
    assert_mentions(notes(), &["a.json", "actions.Fire[0]"]);
    assert_eq!(fs::read_to_string(storage.backups("a")[0].path()).unwrap(), edited);
}
