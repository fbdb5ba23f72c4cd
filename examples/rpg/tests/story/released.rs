//! What released versions of the game wrote.

use crate::bot::*;
use engine::{prelude::*, testing::TestGame, translation::Translations};
use engine_tests::{capture_log, copy_of_fixtures, fixture, notes};
use rpg::{
    Rpg, area::Area, cat::Cat, controls::Action, foes::*, hero::Hero, items::Item, progress::Progress, props::Ember,
};

const FILES: &str = "games-0e0215f/rpg";

#[test]
fn released_preferences_and_controls_open_whole() {
    let saves = copy_of_fixtures(FILES);
    let mut test = setup(saves.path()).without_drawing().start();
    assert_eq!(test.steps(2).widget("continue").text, "Fortsetzen");
    assert_eq!(test.service::<Translations>().language(), "de");
    assert_eq!(test.service::<Audio>().bus_volume(Audio::MUSIC), 0.8);
    assert_eq!(test.service::<Audio>().bus_volume(Audio::EFFECTS), 0.95);
    let bag = [Binding::from(Key::I), GamepadButton::North.into()];
    assert_eq!(test.service::<Bindings<Action>>().get(Action::Bag), bag);
    assert_eq!(notes(), "");
}

#[test]
fn continue_goes_on_from_a_released_save_in_the_fight_with_the_king() {
    let saves = copy_of_fixtures(FILES);
    let mut test = setup(saves.path()).without_drawing().start();
    test.steps(2).click_widget("continue").step();

    assert_eq!(test.component::<Area>().place, "throne");
    assert_eq!(test.component::<Hero>().at.position, vec2(226.047_44, 166.688_77));
    assert_eq!(test.component::<King>().at.position, vec2(237.224_15, 136.259_35));
    assert_eq!(test.component::<King>().strength(), 95.0 / 160.0);
    assert_eq!(test.component::<King>().mood, Mood::Stalking);
    assert_eq!(test.cx().components::<Rat>().count(), 5);
    assert_eq!(test.cx().components::<Cinder>().count(), 8);
    assert_eq!(test.cx().components::<Cat>().count(), 1);
    {
        use Item::*;
        let progress = test.service::<Progress>();
        let carried = [CinderBlade, Lantern, Bell, Potion, Sword, Boots, Potion, Potion, Potion].map(Some);
        assert_eq!(progress.bag.places[..9], carried);
        assert_eq!(progress.bag.places[9..], [None; 6]);
        assert_eq!(progress.hearts(), 5);
        assert_eq!(progress.most_hearts(), 7);
        assert_eq!(progress.coins, 2);
        assert_eq!(progress.victories, 46);
        assert_eq!(progress.goal(), "goal-king");
    }

    let mut bot = Bot::new(test, Device::Keyboard);
    bot.until(Bot::fight_the_king);
    assert_eq!(bot.test.cx().components::<Ember>().count(), 1);
    assert_eq!(notes(), "");
}

#[test]
fn a_released_save_in_the_middle_of_a_scene_still_gives_what_that_gives() {
    let saves = copy_of_fixtures(FILES);
    let file = saves.path().join("journey.snapshot");
    let scene = r#"{"Say":{"line":{"Line":"hero-cat"},"seconds":null}},{"Cue":{"Mark":"gift"}},{"Cue":{"Give":"Key"}}"#;
    let text = std::fs::read_to_string(&file).unwrap();
    std::fs::write(&file, text.replace(r#""scene":{"steps":["#, &format!(r#""scene":{{"steps":[{scene}"#))).unwrap();
    let mut test = setup(saves.path()).without_drawing().start();
    let progress = test.steps(2).click_widget("continue").steps(2).service::<Progress>();
    assert!(progress.has("gift") && progress.bag.count(Item::Key) == 1);
    assert_eq!(notes(), "");
}

#[test]
fn a_released_replay_leads_from_the_title_to_the_first_rat() {
    capture_log();
    let test = TestGame::setup(Rpg).without_drawing().replay(fixture(FILES).join("first-rat.replay"));
    assert_eq!(test.component::<Area>().place, "workings");
    let position = test.component::<Hero>().at.position;
    assert!(position.distance(vec2(192.7, 360.3)) < 1.0, "{position}");
    assert_eq!(test.cx().components::<Rat>().count(), 23);
    assert!(test.service::<Progress>().bag.is_using(Item::Sword));
    assert_eq!(test.service::<Progress>().victories, 1);
    assert_eq!(test.service::<Progress>().hearts(), 5);
    assert_eq!(notes(), "");
}
