//! Each game, by keys and on a phone held either way. A game's time passes only when its test says so.

use crate::{Browser, LLVMPIPE, gallery_url, is_thorough};
use engine::prelude::*;
use engine_tests::wait_until;

const PHONES: [(u32, u32); 2] = [(380, 700), (700, 380)];

fn start(name: &str, size: (u32, u32)) -> Browser {
    let (url, mut browser) = (gallery_url(&format!("{name}/")), Browser::start(LLVMPIPE));
    browser.resize(size, 1.0);
    browser.play_by_steps(&url);
    browser
}

/// Where the on-screen controls are: the stick's middle, the first two buttons, and the menu button.
fn controls((width, height): (u32, u32)) -> [Vec2; 4] {
    let (width, height) = (width as f32, height as f32);
    [
        vec2(80.0, height - 80.0),
        vec2(width - 57.0, height - 86.0),
        vec2(width - 141.0, height - 57.0),
        vec2(width / 2.0, 33.0),
    ]
}

/// The middle of the pixels that are near a colour, inside an area.
fn find(browser: &mut Browser, color: u32, area: Rect) -> Option<Vec2> {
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

#[test]
fn asteroids_is_played_by_keys_and_keeps_its_high_score() {
    let mut browser = start("asteroids", (640, 360));
    browser.tap_key("Enter").step_until_logged(2, "screen: Playing");
    browser.set_key("Space", true);
    browser.set_key("d", true);
    browser.step_until_logged(600, "score: ");
    browser.reload();
    assert_eq!(browser.run("Object.keys(localStorage).some(key => key.startsWith('engine/asteroids/'))"), true);
}

#[test]
fn asteroids_is_played_by_touch() {
    for size in PHONES {
        let mut browser = start("asteroids", size);
        let [stick, fire, thrust, _] = controls(size);
        browser.tap(whole(size).center()).step_until_logged(2, "screen: Playing");
        browser.touch(&[stick + Vec2::X * 40.0, fire]);
        browser.step_until_logged(600, "score: ");
        browser.touch(&[stick + Vec2::X * 40.0, fire, thrust]);
        browser.steps(10);
    }
}

#[track_caller]
fn fox(browser: &mut Browser, area: Rect) -> Vec2 {
    find(browser, 0xf08a3c, area).expect("the fox is shown")
}

#[test]
fn the_platformer_is_played_by_keys_and_its_quick_save_outlasts_a_reload() {
    let mut browser = start("platformer", (480, 270));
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
    let loaded = fox(&mut browser, area);
    assert!(loaded.distance(saved) < 2.0, "{loaded}, not {saved}");
}

#[test]
fn the_platformer_is_played_by_touch_with_its_menus() {
    for size in PHONES {
        let mut browser = start("platformer", size);
        let [stick, jump, _, pause] = controls(size);
        let area = whole(size);
        let scale = (area.size() / vec2(480.0, 270.0)).min_element();
        browser.tap(area.center() - Vec2::Y * 8.0 * scale).step_until_logged(2, "level: The Meadow");
        // It starts at the left edge, where the stick may cover it.
        browser.steps(30).touch(&[stick + Vec2::X * 40.0]);
        let running = fox(browser.steps(70), area);
        assert!(running.x > area.center().x - 100.0 * scale, "{running}");

        browser.touch(&[stick + Vec2::X * 40.0, jump]);
        let jumping = fox(browser.steps(10), area);
        assert!(jumping.y < running.y - 20.0 * scale, "from {running} to {jumping}");
        browser.touch(&[]);
        browser.tap(pause).step_until_logged(2, "paused");
    }
}

#[test]
fn pong_is_played_against_the_computer_by_keys_and_by_touch() {
    let size = PHONES[1];
    let mut browser = start("pong", size);
    // The screen's effect dims the corners, so the paddle has this colour only away from them.
    let paddle = |browser: &mut Browser| {
        find(browser, 0xc8ffd4, Rect::new(0.0, 0.0, 80.0, 380.0)).expect("the paddle is shown").y
    };
    let middle = paddle(&mut browser);
    browser.set_key("s", true);
    browser.steps(12).set_key("s", false);
    let low = paddle(&mut browser);
    assert!(low > middle + 40.0, "from {middle} to {low}");

    browser.tap(whole(size).center()).touch(&[controls(size)[0] - Vec2::Y * 40.0]);
    let high = paddle(browser.steps(26));
    assert!(high < middle - 40.0, "from {low} to {high}");
}

#[test]
fn the_gallery_shows_each_game_beside_its_source() {
    let (url, mut browser) = (gallery_url(""), Browser::start(LLVMPIPE));
    browser.resize((1400, 800), 1.0);
    browser.visit(&url);
    let check = "Promise.all([...document.querySelectorAll('nav a, nav img')].map(it => fetch(it.href ?? it.src)))";
    let fewest = if is_thorough() { 50 } else { 30 };
    assert_eq!(browser.run(&format!("{check}.then(all => all.length > {fewest} && all.every(it => it.ok))")), true);
    browser.visit(&gallery_url("tutorial.html"));
    assert_eq!(
        browser.run("document.querySelector('pre').textContent"),
        include_str!("../../../../examples/tutorial/src/main.rs")
    );
    // The game in the frame runs by itself, but the basket waits at the edge for as long as the test takes.
    let basket = |browser: &mut Browser| find(browser, 0x00ffff, Rect::new(0.0, 300.0, 690.0, 200.0));
    let first = wait_until("the game is shown", || basket(&mut browser));
    browser.set_key("a", true);
    wait_until("the basket moves", || basket(&mut browser).filter(|at| at.x < first.x - 50.0));
}

/// Where the RPG's hero is in a slot.
#[track_caller]
fn hero_x_in(slot: &str, browser: &mut Browser) -> f64 {
    let hero = format!(
        r#"Object.keys(localStorage).filter(key => key.endsWith("{slot}.snapshot"))
            .flatMap(key => JSON.parse(localStorage[key]).world.components).find(it => it.type == "rpg::hero::Hero")"#
    );
    browser.run(&format!("{hero}.all[0].state.fields.at.position[0]")).as_f64().unwrap()
}

#[test]
fn the_rpgs_hero_walks_by_keys_and_by_touch_and_is_saved() {
    let mut browser = start("rpg", (384, 216));
    // The controls shrink in so small a window.
    let stick = vec2(45.0, 171.0);
    let saved_x = |browser: &mut Browser| hero_x_in("journey", browser.tap_key("F5").steps(2));
    browser.tap_key("Enter").steps(240);
    assert!(find(&mut browser, 0x2c2238, Rect::new(40.0, 195.0, 20.0, 8.0)).is_some(), "the elder speaks");
    let start = saved_x(&mut browser);

    browser.tap_key("Escape").steps(2).set_key("a", true);
    browser.steps(20).set_key("a", false);
    let turn = saved_x(&mut browser);
    assert!(turn < start - 15.0, "from {start} to {turn}");

    // The key that saves hides the controls, and the first touch only shows them.
    browser.tap(stick).touch(&[stick + Vec2::X * 22.0]);
    browser.steps(20).touch(&[]);
    browser.steps(2).reload();
    let end = hero_x_in("autosave", &mut browser);
    assert!(end > turn + 8.0, "from {turn} to {end}");
}

#[test]
fn a_replay_of_the_duel_from_linux_has_the_same_ending() {
    let mut browser = Browser::start(LLVMPIPE);
    browser.resize((320, 180), 1.0);
    browser.visit(&gallery_url("duel/?ENGINE_REPLAY=sample.replay&ENGINE_LOG=info"));
    assert_eq!(
        browser.expect("ending: "),
        include_str!("../../../../examples/duel/tests/sample-ending.txt").trim_end()
    );
}
