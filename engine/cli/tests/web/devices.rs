//! Keys, fingers, gamepads, sound, the clipboard, full screen and the pointer's lock.

use crate::{Browser, Chromium, Driver, LLVMPIPE, probe, probe_url};
use engine::prelude::*;
use engine_tests::wait_until;
use serde_json::json;

const IS_FULL: &str =
    "document.fullscreenElement && game.offsetWidth == innerWidth && game.offsetHeight == innerHeight";

#[test]
fn keys_reach_the_game_and_do_not_scroll_unless_the_page_has_the_focus() {
    let mut browser = probe();
    browser.tap_key("ArrowDown").tap_key("Space").tap_key("x");
    for event in ["KeyPressed(Down)", "KeyReleased(Down)", "KeyPressed(Space)", "Text('x')"] {
        browser.expect(event);
    }
    browser.frames(20);
    assert_eq!(browser.run("scrollY"), 0);
    browser.run("comment.focus()");
    browser.tap_key("p").wait_for("comment.value == 'p'");
    browser.click(40.0, 60.0);
    browser.tap_key("t").expect("seconds");
}

#[test]
fn every_finger_is_seen_and_the_first_works_the_mouse() {
    let mut browser = probe();
    browser.touch(&[vec2(30.0, 50.0)]);
    browser.touch(&[vec2(30.0, 50.0), vec2(110.0, 120.0)]);
    browser.touch(&[]);
    let events = [
        "Pressed, Vec2(20.0, 30.0)",
        "MouseMoved(Vec2(20.0, 30.0))",
        "MousePressed",
        "Pressed, Vec2(100.0, 100.0)",
        "MouseReleased",
    ];
    events.into_iter().for_each(|event| _ = browser.expect(event));
}

/// The protocol cannot plug a pad in, so a script stands in for the browser's list of them.
#[test]
fn a_gamepad_comes_is_read_and_goes() {
    let mut browser = probe();
    assert_eq!(browser.tap_key("y").expect("pads "), "0");
    browser.run(
        "navigator.getGamepads = () => [null, { id: 'Pad', mapping: 'standard', buttons: [{ value: 0 }, { value: 1 }], axes: [0, -1] }]",
    );
    for event in ["Connected(\"Pad\")", "Button(East, 1.0)", "Stick(Left, Vec2(0.0, -1.0))"] {
        browser.expect(event);
    }
    browser.run("navigator.getGamepads = () => []");
    browser.expect("Disconnected");

    // The third axis is a trigger at rest, and nobody knows what the tenth button is.
    browser.run(
        "const buttons = [0, 1, 0, 0, 0, 0, 0, 0, 0, 1].map((value) => ({ value }));
         navigator.getGamepads = () => [{ id: 'Raw', mapping: '', buttons, axes: [1, 0, -1, 0, 0, -1] }]",
    );
    browser.frames(5);
    browser.tap_key("y").frames(5);
    let mut events = browser.console().log.iter().filter_map(|line| line.split_once("GamepadId(0), ")).map(|it| it.1);
    assert!(
        events.clone().eq(["Connected(\"Raw\"))", "Button(East, 1.0))", "Stick(Left, Vec2(1.0, 0.0)))"]),
        "{:?}",
        events.next_back()
    );
}

#[test]
fn music_is_heard_from_the_first_input_on() {
    let (url, mut browser) =
        (probe_url(), Chromium::start(&format!("{LLVMPIPE} --autoplay-policy=document-user-activation-required")));
    browser.run_in_each_page(
        "const connect = AudioNode.prototype.connect;
         AudioNode.prototype.connect = function (to) {
             connect.call(this, globalThis.ear ??= new AnalyserNode(to.context));
             return connect.call(this, to);
         };
         globalThis.peak = (samples = new Float32Array(2048)) => (ear.getFloatTimeDomainData(samples), Math.max(...samples))",
    );
    browser.play(&url);
    browser.frames(10);
    assert_eq!(browser.run("typeof ear"), "undefined");
    browser.tap_key("x").wait_for("globalThis.ear && peak() > 0.02");
    let mut position = || browser.tap_key("m").expect("music ");
    let first = position();
    wait_until("the music goes on", || (position() != first).then_some(()));
}

#[test]
fn the_clipboard_is_the_systems() {
    let mut browser = probe();
    browser
        .call("Browser.grantPermissions", json!({ "permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"] }));
    browser.tap_key("c");
    wait_until("it is copied", || (browser.run("navigator.clipboard.readText()") == "from the game").then_some(()));
    browser.run("navigator.clipboard.writeText('from elsewhere')");
    browser.call(
        "Input.dispatchKeyEvent",
        json!({ "type": "keyDown", "code": "KeyV", "key": "v", "modifiers": 2, "commands": ["paste"] }),
    );
    assert_eq!(browser.expect("clipboard "), "Some(\"from elsewhere\")");
}

#[test]
fn full_screen_and_the_pointers_lock_come_and_go() {
    let mut browser = probe();
    browser.tap_key("g").wait_for("document.pointerLockElement == game");
    browser.tap_key("h").wait_for("!document.pointerLockElement");
    browser.tap_key("f").wait_for(IS_FULL);
    browser.tap_key("f").wait_for("!document.fullscreenElement");
    browser.tap_key("f").wait_for(IS_FULL);
    browser.run("document.exitFullscreen()");
    wait_until("the game knows", || (browser.tap_key("w").expect("fullscreen ") == "Off").then_some(()));
}

#[test]
fn a_text_field_takes_keys_and_an_input_methods_text_once_each_in_full_screen_too() {
    let mut browser = probe();
    browser.tap_key("f").wait_for(IS_FULL);
    browser.tap_key("i").wait_for("document.activeElement.matches('[data-engine-caret]')");
    assert_eq!(browser.tap_key("q").expect("name "), "q");
    browser.call("Input.imeSetComposition", json!({ "text": "にほん", "selectionStart": 3, "selectionEnd": 3 }));
    browser.frames(3);
    browser.call("Input.insertText", json!({ "text": "日本" }));
    assert_eq!(browser.expect("name "), "q日本");
    browser.tap_key("Enter").wait_for("!document.querySelector('[data-engine-caret]')");
    browser.tap_key("t").expect("seconds");
}

/// The protocol sends the events that a Mac's browser does.
#[test]
fn no_key_sticks_although_none_is_released_while_command_is_down() {
    let mut browser = probe();
    let mut send = |kind: &str, code: &str, key: &str, modifiers: u8| {
        browser
            .call("Input.dispatchKeyEvent", json!({ "type": kind, "code": code, "key": key, "modifiers": modifiers }));
    };
    send("keyDown", "KeyX", "x", 0);
    send("keyDown", "MetaLeft", "Meta", 4);
    send("keyDown", "KeyZ", "z", 4);
    send("keyDown", "KeyZ", "z", 4);
    send("keyUp", "MetaLeft", "Meta", 0);
    for event in
        ["Pressed(X)", "Pressed(Z)", "Released(Z)", "Pressed(Z)", "Released(Z)", "Released(X)", "Released(SuperLeft)"]
    {
        browser.expect(event);
    }
}
