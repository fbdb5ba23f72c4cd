//! Each game, by keys and on a phone held either way.

use crate::{Browser, LLVMPIPE, gallery_url, is_thorough};
use engine::prelude::*;
use engine_tests::wait_until;

const PHONES: [(u32, u32); 2] = [(380, 700), (700, 380)];

fn start(name: &str, size: (u32, u32)) -> Browser {
    let (url, mut browser) = (gallery_url(&format!("{name}/")), Browser::start(LLVMPIPE));
    browser.resize(size, 1.0);
    browser.play(&url);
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
    browser.tap_key("Enter").expect("screen: Playing");
    ["Space", "d"].into_iter().for_each(|key| browser.set_key(key, true));
    browser.expect("score: ");
    browser.play(&gallery_url("asteroids/"));
    browser.wait_for("Object.keys(localStorage).some(key => key.startsWith('engine/asteroids/'))");
}

#[test]
fn asteroids_is_played_by_touch() {
    for size in PHONES {
        let (mut browser, [stick, fire, thrust, _]) = (start("asteroids", size), controls(size));
        browser.tap(whole(size).center()).expect("screen: Playing");
        browser.touch(&[stick + Vec2::X * 40.0, fire]);
        browser.expect("score: ");
        browser.touch(&[stick + Vec2::X * 40.0, fire, thrust]);
        browser.frames(10);
    }
}

const FOX: u32 = 0xf08a3c;

fn fox_passes(browser: &mut Browser, area: Rect, is_past: impl Fn(Vec2) -> bool) -> Vec2 {
    wait_until("the fox gets there", || find(browser, FOX, area).filter(|&at| is_past(at)))
}

#[test]
fn the_platformer_is_played_by_keys_and_its_quick_save_outlasts_a_reload() {
    let (mut browser, area) = (start("platformer", (480, 270)), whole((480, 270)));
    browser.tap_key("Enter").expect("level: The Meadow");
    let first = fox_passes(&mut browser, area, |_| true);
    browser.set_key("d", true);
    fox_passes(&mut browser, area, |at| at.x > first.x + 30.0);
    browser.tap_key("F5").expect("Saved");
    browser.play(&gallery_url("platformer/"));
    browser.tap_key("F9").expect("Loaded");
    fox_passes(&mut browser, area, |at| at.x > first.x + 30.0);
}

#[test]
fn the_platformer_is_played_by_touch_with_its_menus() {
    for size in PHONES {
        let (mut browser, [stick, jump, _, pause], area) = (start("platformer", size), controls(size), whole(size));
        let scale = (area.size() / vec2(480.0, 270.0)).min_element();
        browser.tap(area.center() - Vec2::Y * 8.0 * scale).expect("level: The Meadow");
        browser.frames(30);
        browser.touch(&[stick + Vec2::X * 40.0]);
        // It starts at the left edge, where the stick may cover it.
        fox_passes(&mut browser, area, |at| at.x > area.center().x - 80.0 * scale);
        browser.touch(&[stick + Vec2::X * 40.0, jump]);
        browser.frames(4);
        browser.touch(&[]);
        browser.tap(pause).expect("paused");
    }
}

#[test]
fn pong_is_played_against_the_computer_by_keys_and_by_touch() {
    let (size, paddles) = (PHONES[1], Rect::new(0.0, 0.0, 80.0, 380.0));
    let mut browser = start("pong", size);
    let reaches = |browser: &mut Browser, is_there: fn(f32) -> bool| {
        wait_until("the paddle gets there", || find(browser, 0xc8ffd4, paddles).filter(|at| is_there(at.y)))
    };
    browser.set_key("s", true);
    reaches(&mut browser, |y| y > 260.0);
    browser.set_key("s", false);
    browser.tap(whole(size).center()).touch(&[controls(size)[0] - Vec2::Y * 40.0]);
    reaches(&mut browser, |y| y < 120.0);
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
    let basket = |browser: &mut Browser| find(browser, 0x00ffff, Rect::new(0.0, 300.0, 690.0, 200.0));
    let first = wait_until("the game is shown", || basket(&mut browser));
    browser.set_key("a", true);
    wait_until("the basket moves", || basket(&mut browser).filter(|at| at.x < first.x - 50.0));
}

#[test]
fn the_rpgs_hero_walks_by_keys_and_by_touch_and_is_saved() {
    // The controls shrink in so small a window.
    let (mut browser, stick) = (start("rpg", (384, 216)), vec2(45.0, 171.0));
    // The first save that has a hero comes after the fade.
    let saved_x = |browser: &mut Browser| {
        browser.tap_key("F5").frames(3);
        let hero = r#"Object.keys(localStorage).filter(key => key.endsWith("journey.snapshot"))
            .flatMap(key => JSON.parse(localStorage[key]).world.components).find(it => it.type == "rpg::hero::Hero")"#;
        browser.run(&format!("{hero}?.all[0]?.state.fields.at.position[0] ?? null")).as_f64()
    };
    browser.frames(5);
    browser.tap_key("Enter");
    wait_until("the elder speaks", || find(&mut browser, 0x2c2238, Rect::new(40.0, 195.0, 20.0, 8.0)));
    let start = wait_until("the game is saved", || saved_x(&mut browser));
    browser.tap_key("Escape").set_key("a", true);
    wait_until("the hero walks", || saved_x(&mut browser).filter(|&x| x < start - 8.0));
    browser.set_key("a", false);
    let turn = saved_x(&mut browser).unwrap();
    wait_until("the hero walks back", || {
        // The key that saves hides the controls, and the first touch only shows them.
        browser.tap(stick).touch(&[stick + Vec2::X * 22.0]);
        browser.frames(10);
        browser.touch(&[]);
        saved_x(&mut browser).filter(|&x| x > turn + 8.0)
    });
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
