//! The game from its title to its end. Along the way it is saved, and goes on in a new run, again and again.

use crate::bot::*;
use engine::{prelude::*, translation::Translations};
use engine_tests::{notes, tempdir};
use rpg::{area::*, cat::Cat, foes::*, items::*, people::Person, progress::Progress, props::*, screens::*};

pub fn cell(x: u8, y: u8) -> Vec2 {
    vec2(x.into(), y.into()) * 16.0 + 8.0
}

pub fn talk_to(bot: &mut Bot, role: &str) {
    bot.approach(|it: &Person| (it.role == role).then_some(it.at.position));
}

fn village(bot: &mut Bot) {
    bot.listen();
    for role in ["herbalist", "child", "smith"] {
        talk_to(bot, role);
        bot.save_and_restart();
        bot.listen();
    }
    bot.go_to("workings");
}

fn workings(bot: &mut Bot) {
    bot.save_and_restart();
    bot.walk_to(cell(28, 21));
    bot.save_and_restart();
    assert_eq!(bot.test.service::<Ways>().grid.find_path(bot.position(), cell(32, 11)), None, "the gate is shut");
    bot.push_crate(&[cell(31, 19), cell(39, 19), cell(39, 21), cell(37, 21)]);
    bot.walk_to(cell(32, 9));
    bot.save_and_restart();
    bot.open_chest(Item::Key).open_chest(Item::Lantern);
    bot.approach(|it: &Gate| (it.at.position.x < 200.0).then_some(it.at.position)).go_to("caves");
}

fn caves(bot: &mut Bot) {
    bot.walk_to(cell(12, 7)).save_and_restart();
    bot.walk_to(cell(7, 14)).save_and_restart();
    bot.until(|bot| {
        let slinger = bot.nearest(|it: &Slinger| (it.at.position.x < 320.0).then_some(it.at.position));
        slinger.map(|slinger| bot.attack(slinger, 24.0)).is_none()
    });
    bot.walk_to(cell(35, 15));
    bot.push_crate(&[cell(34, 14), cell(33, 14), cell(33, 12), cell(34, 12)]);
    bot.push_crate(&[cell(40, 14), cell(42, 14), cell(42, 12)]);
    bot.push_crate(&[cell(37, 16), cell(37, 17), cell(42, 17), cell(42, 16)]).go_to("galleries");
}

fn light_brazier(bot: &mut Bot) {
    let cold = |bot: &Bot| bot.nearest(|it: &Brazier| (!it.is_lit).then_some(it.at.position));
    let brazier = cold(bot).unwrap();
    bot.until(|bot| {
        bot.attack(brazier, 20.0);
        cold(bot) != Some(brazier)
    });
}

fn buy_potions(bot: &mut Bot) {
    talk_to(bot, "miner");
    bot.until(|bot| bot.test.find_widget("buy").is_some() || bot.read_on().test.find_widget("buy").is_some());
    bot.save_and_restart();
    let before = bot.test.service::<Progress>().coins;
    while bot.test.service::<Progress>().coins >= 5 && bot.test.service::<Progress>().bag.count(Item::Potion) < 5 {
        bot.choose("buy");
    }
    assert!(bot.test.service::<Progress>().coins < before);
    bot.choose("leave").listen();
}

fn galleries(bot: &mut Bot) {
    bot.walk_to(cell(12, 16));
    bot.save_and_restart();
    bot.push_crate(&[cell(6, 15), cell(6, 14), cell(4, 14), cell(4, 12)]);
    assert!(!bot.has("twin-plates"), "one plate is not enough");
    bot.push_crate(&[cell(9, 16), cell(12, 16), cell(12, 13)]).open_chest(Item::CinderBlade);
    bot.move_item(Item::CinderBlade, Bag::HAND);
    (0..3).for_each(|_| light_brazier(bot));
    bot.save_and_restart();
    bot.walk_to(cell(42, 15));
    bot.save_and_restart();
    bot.until(|bot| bot.nearest(|it: &Nest| Some(it.at.position)).map(|nest| bot.attack(nest, 22.0)).is_none());
    light_brazier(bot);
    bot.approach(|it: &Cat| Some(it.at.position)).listen().open_chest(Item::Boots);
    buy_potions(bot);
    bot.go_to("throne");
}

fn throne(bot: &mut Bot) {
    bot.until(|bot| {
        bot.head_for(cell(14, 9));
        bot.has("battle")
    });
    bot.until(|bot| bot.fight_the_king() || bot.test.cx().get_component::<Cinder>().is_some()).save_and_restart();
    bot.until(Bot::fight_the_king);
    bot.until(|bot| bot.nearest(|it: &Ember| Some(it.at.position)).map(|ember| bot.head_for(ember)).is_none());
    bot.listen().test.run_until(200, |test| test.component::<Area>().place == VILLAGE);
    bot.wait_for::<Area>().listen().wait_for::<Ending>();
    bot.save_and_restart();
}

fn play_to_the_end(device: Device, language: &str) {
    let saves = tempdir().unwrap();
    let test = setup(saves.path()).without_drawing().start();
    test.service::<Translations>().set_language(language).unwrap();
    let mut bot = Bot::start(test, device);
    [village, workings, caves, galleries, throne].into_iter().for_each(|part| part(&mut bot));

    assert!(bot.has("hearth") && bot.test.cx().get_component::<Cat>().is_some());
    let mut tunes = Vec::from_iter(bot.heard.iter().filter_map(|path| path.strip_prefix("music/")));
    tunes.dedup();
    assert_eq!(tunes, ["village.ogg", "mine.ogg", "battle.ogg", "mine.ogg", "village.ogg"]);
    let texts = bot.test.service::<Translations>();
    assert_eq!((texts.language(), texts.missing_messages()), (language, vec![]));
    assert_eq!(notes(), "");
}

#[test]
fn the_game_is_won_by_keyboard_in_english() {
    play_to_the_end(Device::Keyboard, "en");
}

#[test]
fn the_game_is_won_by_gamepad_in_german() {
    play_to_the_end(Device::Gamepad, "de");
}

#[test]
fn the_game_is_won_by_touch() {
    play_to_the_end(Device::Touch, "en");
}
