//! A short visit to Firefox and WebKit. With `THOROUGH`, they compare the whole tour, and `games` plays each game in them.

use crate::{Browser, gallery, games, probes, saves, tour, webdriver::WebDriver};
use engine::testing::Tolerance;

fn draw_play_and_save(browser: &mut impl Browser, name: &str) {
    tour::compare_with_the_desktop(browser, &tour::few(), name, Tolerance::level(8));
    saves::last_across_reloads(browser);
    games::the_platformer_is_played_by_keys_and_its_quick_save_outlasts_a_reload(browser);
}

#[test]
fn firefox_draws_plays_and_saves() {
    probes();
    draw_play_and_save(&mut WebDriver::firefox(&gallery().folder), "Firefox");
}

#[test]
fn webkit_draws_plays_and_saves() {
    probes();
    draw_play_and_save(&mut WebDriver::webkit(&gallery().folder), "WebKit");
}
