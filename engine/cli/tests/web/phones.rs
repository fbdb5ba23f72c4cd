//! Chromium as a phone: notches, the orientation, the keyboard, and gestures.

use crate::{Browser, Chromium, Driver, LLVMPIPE, gallery_url, probe_url};
use engine::prelude::*;
use serde_json::json;

pub fn hold(browser: &mut Chromium, (width, height): (u32, u32)) {
    let kind = if width > height { "landscapePrimary" } else { "portraitPrimary" };
    let orientation = json!({ "type": kind, "angle": if width > height { 90 } else { 0 } });
    let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": true, "screenOrientation": orientation });
    browser.call("Emulation.setDeviceMetricsOverride", metrics);
}

pub fn phone() -> Chromium {
    let mut browser = Chromium::start(LLVMPIPE);
    browser.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": true, "maxTouchPoints": 5 }));
    hold(&mut browser, (390, 664));
    browser
}

#[test]
fn the_game_keeps_clear_of_a_notch_and_the_home_bar() {
    let url = gallery_url("shapes/");
    let mut browser = phone();
    hold(&mut browser, (844, 390));
    browser.call("Emulation.setSafeAreaInsetsOverride", json!({ "insets": { "left": 47, "right": 47, "bottom": 21 } }));
    browser.play(&url);
    assert_eq!(browser.run("[game.offsetLeft, game.offsetTop, game.width, game.height]"), json!([47, 0, 750, 369]));
}

#[test]
fn a_game_asks_for_an_orientation_and_the_player_is_told_if_the_browser_refuses() {
    let url = probe_url();
    let mut browser = phone();
    browser.play(&url);
    browser.run("globalThis.locks = []; screen.orientation.lock = async (way) => { locks.push(way); throw new Error('refused') }");
    browser.tap_key("5").expect_notice("Turn your screen sideways");
    assert_eq!(browser.run("locks"), json!(["landscape"]));
    hold(&mut browser, (664, 390));
    browser.wait_for("!document.getElementById('game-notices').textContent.includes('sideways')");
}

/// The probe's canvas starts here.
const CORNER: Vec2 = vec2(10.0, 20.0);

#[test]
fn a_tapped_field_gets_the_phones_keyboard_while_the_finger_lifts() {
    let url = probe_url();
    let mut browser = phone();
    browser.play_by_steps(&url);
    browser.run("game.style.width = '360px'");
    let fields = browser.tap_key("i").steps(3).tap_key("Escape").steps(3).tap_key("8").steps(1).expect("fields ");
    let [name, password] =
        serde_json::from_str::<[[f32; 2]; 2]>(&format!("[{}]", fields.replace("] [", "], ["))).unwrap();
    // An iPhone shows its keyboard only for a focus that comes during `touchend`.
    browser.run("addEventListener('touchend', () => (globalThis.focusAtLifting = document.activeElement.type))");
    let tap = |browser: &mut Chromium, field: [f32; 2]| {
        browser.touch(&[CORNER + Vec2::from(field)]);
        browser.steps(2).touch(&[]);
        browser.steps(2).run("focusAtLifting")
    };
    assert_eq!(tap(&mut browser, name), "textarea");

    // As Android's keyboards type: words by composition, and keys with no code.
    browser.call("Input.imeSetComposition", json!({ "text": "Zoe", "selectionStart": 3, "selectionEnd": 3 }));
    browser.steps(1).call("Input.insertText", json!({ "text": "Zoës" }));
    assert_eq!(browser.steps(2).expect("name "), "Zoës");
    browser.run(
        "document.activeElement.dispatchEvent(new InputEvent('beforeinput', { inputType: 'deleteContentBackward' }))",
    );
    assert_eq!(browser.steps(2).expect("name "), "Zoë");
    for kind in ["keyDown", "keyUp"] {
        browser.call("Input.dispatchKeyEvent", json!({ "type": kind, "key": "Backspace", "windowsVirtualKeyCode": 8 }));
    }
    assert_eq!(browser.steps(2).expect("name "), "Zo");

    assert_eq!(tap(&mut browser, password), "password");
    browser.call("Input.insertText", json!({ "text": "pw" }));
    assert_eq!(browser.steps(2).expect("password "), "pw");
    assert_eq!(browser.run("document.activeElement.value"), "");
    browser.tap(CORNER + vec2(350.0, 195.0));
    assert_eq!(browser.run("document.activeElement.id"), "game");
}

#[test]
fn pinches_and_swipes_reach_the_game_and_neither_zooms_nor_scrolls_the_page() {
    let url = probe_url();
    let mut browser = phone();
    browser.play_by_steps(&url);
    browser.touch(&[vec2(80.0, 100.0), vec2(120.0, 100.0)]);
    browser.steps(1).touch(&[vec2(60.0, 100.0), vec2(140.0, 100.0)]);
    assert_eq!(browser.steps(1).expect("pinch "), "2.0");
    browser.touch(&[]);
    for y in [200.0, 160.0, 120.0, 80.0] {
        browser.steps(1).touch(&[vec2(100.0, y)]);
    }
    browser.touch(&[]);
    assert_eq!(browser.steps(1).expect("swipe "), "Up");
    assert_eq!(browser.run("[scrollY, visualViewport.scale]"), json!([0, 1]));
}
