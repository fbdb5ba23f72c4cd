//! Each game, by keys and on a phone held either way. A game's time passes only when its test says so.

use crate::{Browser, Chromium, Driver, LLVMPIPE, gallery, gallery_url, is_thorough, webdriver::WebDriver};
use engine::prelude::*;
use engine_tests::wait_until;

const PHONES: [(u32, u32); 2] = [(380, 700), (700, 380)];

/// Makes tests of functions that play in any browser. Firefox and WebKit play only with `THOROUGH`.
macro_rules! in_each_browser {
    ($others:expr => $($play:ident),*) => {$(
        mod $play {
            use super::*;

            #[test]
            fn in_each_browser() {
                gallery();
                $play(&mut Chromium::start(LLVMPIPE));
                for start in $others.iter().filter(|_| is_thorough()) {
                    $play(&mut start(&gallery().folder));
                }
            }
        }
    )*};
}

in_each_browser!([WebDriver::firefox, WebDriver::webkit] =>
    asteroids_is_played_by_keys_and_keeps_its_high_score,
    the_platformer_is_played_by_keys_and_its_quick_save_outlasts_a_reload,
    pong_is_played_against_the_computer_by_keys,
    the_rpgs_hero_walks_by_keys_and_is_saved,
    the_tutorials_game_is_played_by_keys,
    a_replay_of_the_duel_from_linux_has_the_same_ending
);
// WebKit's driver has no fingers.
in_each_browser!([WebDriver::firefox] =>
    asteroids_is_played_by_touch,
    the_platformer_is_played_by_touch_with_its_menus,
    pong_is_played_by_touch,
    the_rpgs_hero_walks_by_touch_and_is_saved_on_leaving,
    the_tutorials_game_is_played_by_touch
);

fn start(browser: &mut impl Browser, name: &str, size: (u32, u32)) {
    browser.resize(size, 1.0);
    browser.play_by_steps(&gallery_url(&format!("{name}/")));
}

/// Where the on-screen controls are on one of the `PHONES`: the stick's middle, the first two buttons, and the menu button.
fn controls((width, height): (u32, u32)) -> [Vec2; 4] {
    let (right, bottom) = (width as f32, height as f32);
    if width > height {
        [
            vec2(58.0, bottom - 92.0),
            vec2(right - 45.0, bottom - 79.0),
            vec2(right - 45.0, bottom - 159.0),
            vec2(32.0, 32.0),
        ]
    } else {
        [
            vec2(80.0, bottom - 80.0),
            vec2(right - 57.0, bottom - 86.0),
            vec2(right - 141.0, bottom - 57.0),
            vec2(right / 2.0, 33.0),
        ]
    }
}

/// The middle of the pixels that are near a colour, inside an area.
fn find(browser: &mut impl Browser, color: u32, area: Rect) -> Option<Vec2> {
    let (picture, wanted) = (browser.screenshot(), Color::hex(color).to_rgba8());
    let is_near = |pixel: &[u8; 4]| pixel.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) < 12);
    let pixels = (0..).zip(picture.rgba().as_chunks::<4>().0).filter(|(_, pixel)| is_near(pixel));
    let places = pixels.map(|(at, _)| uvec2(at % picture.width(), at / picture.width()).as_vec2());
    let places = Vec::from_iter(places.filter(|&place| area.contains(place)));
    (!places.is_empty()).then(|| places.iter().sum::<Vec2>() / places.len() as f32)
}

fn whole((width, height): (u32, u32)) -> Rect {
    Rect::new(0.0, 0.0, width as f32, height as f32)
}

fn asteroids_is_played_by_keys_and_keeps_its_high_score(browser: &mut impl Browser) {
    start(browser, "asteroids", (640, 360));
    browser.tap_key("Enter").step_until_logged(2, "screen: Playing");
    browser.set_key("Space", true);
    browser.set_key("d", true);
    browser.step_until_logged(600, "score: ");
    browser.reload();
    assert_ne!(browser.stored("asteroids").as_object().unwrap().len(), 0);
}

fn asteroids_is_played_by_touch(browser: &mut impl Browser) {
    for size in PHONES {
        start(browser, "asteroids", size);
        let [stick, fire, thrust, _] = controls(size);
        browser.tap(whole(size).center()).step_until_logged(2, "screen: Playing");
        browser.touch(&[stick + Vec2::X * 40.0]);
        browser.touch(&[stick + Vec2::X * 40.0, fire]);
        browser.step_until_logged(600, "score: ");
        browser.touch(&[stick + Vec2::X * 40.0, fire, thrust]);
        browser.steps(10).touch(&[]);
    }
}

#[track_caller]
fn fox(browser: &mut impl Browser, area: Rect) -> Vec2 {
    find(browser, 0xf08a3c, area).expect("the fox is shown")
}

pub fn the_platformer_is_played_by_keys_and_its_quick_save_outlasts_a_reload(browser: &mut impl Browser) {
    start(browser, "platformer", (480, 270));
    let area = whole((480, 270));
    browser.tap_key("Enter").step_until_logged(2, "level: The Meadow");
    let first = fox(browser.steps(20), area);
    browser.set_key("d", true);
    browser.steps(30).set_key("d", false);
    let saved = fox(browser.steps(20), area);
    assert!(saved.x > first.x + 30.0, "from {first} to {saved}");

    browser.tap_key("F5").step_until_logged(2, "Saved");
    browser.reload();
    browser.tap_key("F9").step_until_logged(2, "Loaded");
    let loaded = fox(browser, area);
    assert!(loaded.distance(saved) < 2.0, "{loaded}, not {saved}");
}

fn the_platformer_is_played_by_touch_with_its_menus(browser: &mut impl Browser) {
    for size in PHONES {
        start(browser, "platformer", size);
        let [stick, jump, _, pause] = controls(size);
        let area = whole(size);
        let scale = (area.size() / vec2(480.0, 270.0)).min_element();
        browser.tap(area.center() - Vec2::Y * 8.0 * scale).step_until_logged(2, "level: The Meadow");
        let standing = fox(browser.steps(30), area);
        assert!(standing.distance(stick) > 58.0, "the stick covers the fox at {standing}");
        browser.touch(&[stick + Vec2::X * 40.0]);
        let running = fox(browser.steps(70), area);
        assert!(running.x > standing.x + 60.0 * scale, "from {standing} to {running}");

        browser.touch(&[stick + Vec2::X * 40.0, jump]);
        let jumping = fox(browser.steps(10), area);
        assert!(jumping.y < running.y - 15.0 * scale, "from {running} to {jumping}");
        browser.touch(&[]);
        browser.tap(pause).step_until_logged(2, "paused");
    }
}

/// The screen's effect dims the corners, so the paddle has this colour only away from them.
fn paddle(browser: &mut impl Browser) -> f32 {
    find(browser, 0xc8ffd4, Rect::new(0.0, 0.0, 190.0, 380.0)).expect("the paddle is shown").y
}

fn pong_is_played_against_the_computer_by_keys(browser: &mut impl Browser) {
    start(browser, "pong", PHONES[1]);
    let middle = paddle(browser);
    browser.set_key("s", true);
    browser.steps(12).set_key("s", false);
    let low = paddle(browser);
    assert!(low > middle + 40.0, "from {middle} to {low}");
}

fn pong_is_played_by_touch(browser: &mut impl Browser) {
    let size = PHONES[1];
    start(browser, "pong", size);
    let middle = paddle(browser.tap(whole(size).center()));
    browser.touch(&[controls(size)[0] - Vec2::Y * 40.0]);
    let high = paddle(browser.steps(14));
    assert!(high < middle - 40.0, "from {middle} to {high}");
}

fn basket(browser: &mut impl Browser) -> f32 {
    find(browser, 0x00ffff, whole((700, 700))).expect("the basket is shown").x
}

fn the_tutorials_game_is_played_by_keys(browser: &mut impl Browser) {
    start(browser, "tutorial", (400, 300));
    browser.set_key("a", true);
    assert!(basket(browser.steps(20)) < 100.0);
}

fn the_tutorials_game_is_played_by_touch(browser: &mut impl Browser) {
    start(browser, "tutorial", PHONES[0]);
    browser.touch(&[vec2(300.0, 600.0)]);
    assert!((basket(browser.steps(40)) - 300.0).abs() < 2.0);
}

#[test]
fn the_gallery_shows_each_game_beside_its_source() {
    let (url, mut browser) = (gallery_url(""), Chromium::start(LLVMPIPE));
    browser.resize((1400, 800), 1.0);
    browser.visit(&url);
    let check = "Promise.all([...document.querySelectorAll('nav a, nav img')].map(it => fetch(it.href ?? it.src)))";
    let fewest = if is_thorough() { 50 } else { 25 };
    assert_eq!(browser.run(&format!("{check}.then(all => all.length > {fewest} && all.every(it => it.ok))")), true);
    browser.visit(&gallery_url("tutorial.html"));
    assert_eq!(
        browser.run("document.querySelector('pre').textContent"),
        include_str!("../../../../examples/tutorial/src/main.rs")
    );
    // The game in the frame runs by itself, but the basket waits at the edge for as long as the test takes.
    let basket = |browser: &mut Chromium| find(browser, 0x00ffff, Rect::new(0.0, 300.0, 690.0, 200.0));
    let first = wait_until("the game is shown", || basket(&mut browser));
    browser.set_key("a", true);
    wait_until("the basket moves", || basket(&mut browser).filter(|at| at.x < first.x - 50.0));
}

/// Where the RPG's hero is in a slot.
#[track_caller]
fn hero_x_in(slot: &str, browser: &mut impl Browser) -> f64 {
    let text =
        wait_until("it is stored", || Some(browser.stored("rpg")[format!("{slot}.snapshot")].as_str()?.to_owned()));
    let snapshot: serde_json::Value = serde_json::from_str(&text).unwrap();
    let kinds = snapshot["world"]["components"].as_array().unwrap();
    let hero = kinds.iter().find(|kind| kind["type"] == "rpg::hero::Hero").unwrap();
    hero["all"][0]["state"]["fields"]["at"]["position"][0].as_f64().unwrap()
}

/// Gives where the hero starts.
fn start_the_rpg(browser: &mut impl Browser, size: (u32, u32)) -> f64 {
    start(browser, "rpg", size);
    browser.tap_key("Enter").steps(240).tap_key("Escape").steps(2);
    hero_x_in("journey", browser.tap_key("F5").steps(2))
}

fn the_rpgs_hero_walks_by_keys_and_is_saved(browser: &mut impl Browser) {
    let start = start_the_rpg(browser, (384, 216));
    browser.set_key("a", true);
    browser.steps(20).set_key("a", false);
    browser.tap_key("F5").steps(2).reload();
    let end = hero_x_in("journey", browser);
    assert!(end < start - 15.0, "from {start} to {end}");
}

fn the_rpgs_hero_walks_by_touch_and_is_saved_on_leaving(browser: &mut impl Browser) {
    let start = start_the_rpg(browser, PHONES[0]);
    // The first touch only shows the controls.
    let [stick, ..] = controls(PHONES[0]);
    browser.tap(stick).touch(&[stick - Vec2::X * 40.0]);
    browser.steps(20).touch(&[]);
    browser.steps(2).reload();
    let end = hero_x_in("autosave", browser);
    assert!(end < start - 8.0, "from {start} to {end}");
}

fn a_replay_of_the_duel_from_linux_has_the_same_ending(browser: &mut impl Browser) {
    browser.resize((320, 180), 1.0);
    browser.visit(&gallery_url("duel/?ENGINE_REPLAY=sample.replay&ENGINE_LOG=info"));
    assert_eq!(
        browser.expect("ending: "),
        include_str!("../../../../examples/duel/tests/sample-ending.txt").trim_end()
    );
}
