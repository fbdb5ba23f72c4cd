//! No moment and no way out costs the player a save or their progress.

use crate::{
    bot::*,
    screens::{armed, in_the_workings},
    walkthrough::{cell, talk_to},
};
use engine::{prelude::*, translation::Translations};
use engine_tests::{TempDir, notes, tempdir};
use rpg::{area::*, hero::Hero, items::Item, leaving::Destination, progress::Progress, screens::*, story::Story};
use std::fs;

const SAVED_COINS: u32 = 10;
const LATER_COINS: u32 = 20;

fn start(saves: &TempDir) -> Test {
    let mut test = setup(saves.path()).without_drawing().start();
    test.steps(2);
    test
}

/// A game in the mine that the player has saved, and has played on since.
fn with_unsaved_progress(saves: &TempDir) -> Bot {
    let mut bot = in_the_workings(start(saves));
    bot.test.service_mut::<Progress>().coins = SAVED_COINS;
    bot.test.tap(Key::F5).steps(2);
    bot.test.service_mut::<Progress>().coins = LATER_COINS;
    bot
}

fn players_save(saves: &TempDir) -> Vec<u8> {
    fs::read(saves.path().join("journey.snapshot")).unwrap()
}

/// A new run in which "Continue" has been chosen.
fn continued(saves: &TempDir) -> Bot {
    let mut test = start(saves);
    test.click_widget("continue").steps(2);
    Bot::new(test, Device::Keyboard)
}

fn coins(bot: &Bot) -> u32 {
    bot.test.service::<Progress>().coins
}

fn choose_in_pause_menu(bot: &mut Bot, button: &str) {
    bot.test.tap(Key::Escape).steps(3).click_widget(button).step();
}

fn stand_among_rats_with_one_heart(bot: &mut Bot) {
    bot.test.service_mut::<Progress>().wounds = 4;
    bot.test.component_mut::<Hero>().at.position = cell(16, 23);
}

#[test]
fn the_title_screen_keeps_progress_and_leaves_the_players_save() {
    let saves = tempdir().unwrap();
    let mut bot = with_unsaved_progress(&saves);
    choose_in_pause_menu(&mut bot, "to-title");
    bot.wait_for::<Title>().test.click_widget("continue").steps(2);
    assert!(bot.is_on::<Area>(), "the pause menu is not open again");
    assert_eq!(coins(&bot), LATER_COINS);
    bot.test.tap(Key::F9).step();
    assert_eq!(coins(&bot), SAVED_COINS);
    assert_eq!(notes(), "");
}

#[test]
fn no_key_or_loss_of_focus_on_the_way_to_the_title_spoils_a_save() {
    let interruptions: [fn(&mut Test) -> &mut Test; 5] = [
        |test| test.tap(Key::F5),
        |test| test.tap(Key::F9),
        |test| test.tap(Key::Escape),
        |test| test.set_focused(false),
        |test| test.close_window(),
    ];
    for interrupt in interruptions {
        // The step after the click, the fade out, and the fade in.
        for delay in [0, 12, 36] {
            let saves = tempdir().unwrap();
            let mut bot = with_unsaved_progress(&saves);
            let good_save = players_save(&saves);
            choose_in_pause_menu(&mut bot, "to-title");
            interrupt(bot.test.steps(delay)).steps(60);
            assert!(players_save(&saves) == good_save, "after {delay} steps");
            assert_eq!(coins(&continued(&saves)), LATER_COINS, "after {delay} steps");
        }
    }
}

#[test]
fn saving_is_refused_on_the_defeat_screen_and_in_the_step_of_the_last_blow() {
    let saves = tempdir().unwrap();
    let mut bot = with_unsaved_progress(&saves);
    let good_save = players_save(&saves);
    stand_among_rats_with_one_heart(&mut bot);
    let before = bot.test.snapshot();
    let steps_to_defeat = bot.test.run_until(600, |test| test.service::<Scenes>().is_top::<Fainted>());

    bot.test.restore(&before).steps(steps_to_defeat - 1);
    assert!(bot.is_on::<Area>());
    bot.test.tap(Key::F5).steps(60);
    assert!(bot.is_on::<Fainted>());
    assert!(players_save(&saves) == good_save);

    bot.test.tap(Key::F5).steps(2).widget("cannot-save-now");
    bot.act().test.tap(Key::F5).steps(60);
    assert!(bot.is_on::<Area>());
    assert!(players_save(&saves) == good_save);
}

#[test]
fn a_save_in_the_fade_between_areas_holds_the_new_area() {
    let saves = tempdir().unwrap();
    let mut bot = with_unsaved_progress(&saves);
    Area::enter(VILLAGE, "workings", bot.test.cx()).unwrap();
    bot.test.steps(5).tap(Key::F5).steps(60);
    bot.test.service_mut::<Progress>().coins = 0;
    bot.test.tap(Key::F9).step();
    assert_eq!(bot.test.component::<Area>().place, VILLAGE);
    assert_eq!(coins(&bot), LATER_COINS);
}

#[test]
fn closing_the_window_keeps_progress_on_any_screen() {
    let openings: [fn(&mut Bot); 4] = [
        |_| {},
        |bot| _ = bot.test.tap(Key::E).steps(3),
        |bot| choose_in_pause_menu(bot, "options"),
        |bot| {
            Area::enter(VILLAGE, "workings", bot.test.cx()).unwrap();
            bot.test.steps(5);
        },
    ];
    for open in openings {
        let saves = tempdir().unwrap();
        let mut bot = with_unsaved_progress(&saves);
        let good_save = players_save(&saves);
        open(&mut bot);
        assert!(bot.test.close_window().steps(2).has_ended());
        let bot = continued(&saves);
        assert!(bot.is_on::<Area>());
        assert_eq!(coins(&bot), LATER_COINS);
        assert!(players_save(&saves) == good_save);
    }
    assert_eq!(notes(), "");
}

#[test]
fn a_game_closed_on_the_defeat_screen_goes_on_with_getting_up() {
    let saves = tempdir().unwrap();
    let mut bot = with_unsaved_progress(&saves);
    stand_among_rats_with_one_heart(&mut bot);
    bot.wait_for::<Fainted>().test.close_window().steps(2);

    let mut bot = continued(&saves);
    bot.test.steps(60);
    bot.act().wait_for::<Area>();
    assert_eq!(coins(&bot), LATER_COINS);
    assert_eq!(bot.test.service::<Progress>().hearts(), 5);
}

#[test]
fn a_game_closed_in_a_talk_still_gives_the_gift() {
    let saves = tempdir().unwrap();
    let mut bot = Bot::start(start(&saves), Device::Keyboard);
    bot.test.tap(Key::Escape).steps(2);
    talk_to(&mut bot, "smith");
    assert_eq!(bot.test.service::<Progress>().bag.count(Item::Sword), 0);
    bot.test.close_window().steps(2);

    let mut bot = continued(&saves);
    assert!(Story::is_playing(bot.test.cx()));
    assert_eq!(bot.listen().test.service::<Progress>().bag.count(Item::Sword), 1);
}

/// Dropping a test ends its game with no further step, as a crash or a closed tab does.
#[test]
fn a_game_that_ends_unwarned_goes_on_from_its_last_area_or_loss_of_focus() {
    let saves = tempdir().unwrap();
    drop(in_the_workings(start(&saves)));
    let mut bot = continued(&saves);
    assert_eq!(bot.test.component::<Area>().place, "workings");

    bot.test.service_mut::<Progress>().coins = LATER_COINS;
    bot.test.set_focused(false).step();
    drop(bot);
    assert_eq!(coins(&continued(&saves)), LATER_COINS);
}

#[test]
fn leaving_from_the_ending_keeps_the_finished_game() {
    let saves = tempdir().unwrap();
    let mut bot = with_unsaved_progress(&saves);
    bot.test.service::<Scenes>().push_overlay(Ending);
    bot.test.steps(3).click_widget("to-title").step();
    bot.wait_for::<Title>();
    let bot = continued(&saves);
    assert!(bot.is_on::<Ending>());
    assert_eq!(coins(&bot), LATER_COINS);
}

#[test]
fn a_new_game_over_a_save_asks_first() {
    let saves = tempdir().unwrap();
    with_unsaved_progress(&saves).test.close_window().steps(2);
    let good_save = players_save(&saves);

    let mut bot = Bot::new(start(&saves), Device::Keyboard);
    bot.choose("new-game").wait_for::<Question>().act();
    assert!(bot.is_on::<Title>(), "a second press cancels");
    bot.test.set_focused(false).steps(2).set_focused(true).tap(Key::F5).steps(2);
    assert_eq!(coins(&continued(&saves)), LATER_COINS);

    bot.choose("new-game").choose("start-again").test.tap(Key::F5).step();
    bot.wait_for::<Area>().test.steps(2);
    assert_eq!(coins(&continued(&saves)), 0);
    assert!(players_save(&saves) == good_save);
}

#[test]
fn load_in_the_menu_asks_first() {
    let saves = tempdir().unwrap();
    let mut bot = with_unsaved_progress(&saves);
    choose_in_pause_menu(&mut bot, "load");
    bot.test.steps(2).click_widget("cancel").steps(3);
    assert!(bot.is_on::<Pause>());
    assert_eq!(coins(&bot), LATER_COINS);
    bot.choose("load").choose("go-back");
    assert!(bot.is_on::<Area>());
    assert_eq!(coins(&bot), SAVED_COINS);
}

#[test]
fn load_with_no_save_of_the_players_says_so() {
    let saves = tempdir().unwrap();
    let mut bot = armed(start(&saves));
    choose_in_pause_menu(&mut bot, "load");
    bot.test.steps(2).widget("not-loaded");
    assert!(bot.is_on::<Pause>());
}

#[test]
fn if_saving_fails_the_player_is_asked_before_leaving() {
    let saves = tempdir().unwrap();
    let mut bot = with_unsaved_progress(&saves);
    let _blocked = engine_tests::BlockedFolder::new(saves.path());
    choose_in_pause_menu(&mut bot, "to-title");
    bot.wait_for::<Question>().test.step().widget("ask-leave-unsaved");
    bot.choose("cancel");
    assert!(bot.is_on::<Pause>());
    assert_eq!(coins(&bot), LATER_COINS);
    bot.choose("to-title").wait_for::<Question>().test.step();
    bot.choose("leave-anyway").wait_for::<Title>();
}

#[test]
fn if_saving_fails_only_a_second_close_ends_the_game() {
    let saves = tempdir().unwrap();
    let mut bot = with_unsaved_progress(&saves);
    let _blocked = engine_tests::BlockedFolder::new(saves.path());
    assert!(!bot.test.close_window().steps(10).has_ended());
    assert!(bot.is_on::<Question>());
    assert!(bot.test.close_window().step().has_ended());
}

#[test]
fn a_damaged_autosave_gives_way_to_the_players_save() {
    let saves = tempdir().unwrap();
    drop(with_unsaved_progress(&saves));
    fs::write(saves.path().join("autosave.snapshot"), "{").unwrap();
    let mut bot = continued(&saves);
    bot.test.steps(2).widget("older-loaded");
    assert_eq!(coins(&bot), SAVED_COINS);
}

#[test]
fn each_question_fits_the_screen_in_each_language() {
    let screen = Rect::from_top_left(Vec2::ZERO, rpg::SCREEN);
    let questions = [Question::NewGame, Question::Load, Question::LeaveUnsaved(Destination::Title)];
    for language in ["en", "de"] {
        let saves = tempdir().unwrap();
        let mut test = start(&saves);
        test.service::<Translations>().set_language(language).unwrap();
        for question in questions {
            test.service::<Scenes>().push_overlay(question);
            let dialog = test.steps(3).widget("question").bounds;
            assert!(screen.contains(dialog.top_left()), "{question:?}");
            assert!(screen.contains(dialog.bottom_right()), "{question:?}");
            assert!(dialog.contains(test.widget("cancel").bounds.bottom_right()), "{question:?}");
            test.tap(Key::Escape).steps(3);
        }
        assert_eq!(test.service::<Translations>().missing_messages(), []);
    }
}
