//! A game in a frame of the gallery: its size, the focus, and leaving it.

use crate::{Browser, Chromium, Driver, LLVMPIPE, gallery_url, is_thorough, probe, tour};
use engine::prelude::*;
use std::{fs, path::Path};

/// A laptop, and a phone held both ways, without the browser's own bars.
const SCREENS: [(u32, u32); 3] = [(1280, 720), (390, 664), (844, 340)];
const FRAME: &str = "document.querySelector('iframe')";

fn open(browser: &mut Chromium, name: &str, query: &str) {
    browser.visit(&gallery_url(&format!("{name}.html")));
    browser.run(&format!("new Promise((resolve) => Object.assign({FRAME}, {{ onload: resolve }}).src += '?{query}').then(() => frames[0].focus())"));
    browser.wait_for("!frames[0].document.getElementById('game-message')");
}

/// The `size` in an example's attribute. `None` if it has a resolution, which always fits.
fn needed_size(source: &str) -> Option<Vec2> {
    let attribute = source.split_once("#[game")?.1.split_once("struct").unwrap().0;
    if attribute.contains("resolution = ") {
        return None;
    }
    let size = attribute.split_once("size = (").expect("it has a size, or a page would crop it").1;
    Some(pair(size.split_once(')').unwrap().0))
}

fn pair(numbers: &str) -> Vec2 {
    let (x, y) = numbers.split_once(", ").unwrap();
    vec2(x.parse().unwrap(), y.parse().unwrap())
}

/// Each example's attribute is read. A few are also looked at, or all with `THOROUGH`.
#[test]
fn every_example_fits_its_frame_and_the_frame_fits_the_screen() {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/tour/src/bin");
    let needs = |name: &str| needed_size(&fs::read_to_string(sources.join(format!("{name}.rs"))).unwrap_or_default());
    for file in fs::read_dir(&sources).unwrap().map(|file| file.unwrap().path()) {
        let name = file.file_stem().unwrap().to_str().unwrap();
        if !name.starts_with("host_") {
            needs(name);
        }
    }
    let mut names = if is_thorough() { tour::all() } else { vec!["ui".into()] };
    let games: &[&str] =
        if is_thorough() { &["asteroids", "duel", "platformer", "pong", "rpg", "tutorial"] } else { &["rpg"] };
    names.extend(games.iter().map(|&name| name.into()));
    let mut browser = Chromium::start(LLVMPIPE);
    for name in names {
        browser.resize((500, 400), 1.0);
        open(&mut browser, &name, "ENGINE_LOG=debug");
        for (width, height) in SCREENS {
            browser.resize((width, height), 1.0);
            browser.wait_for(&format!("innerWidth == {width}"));
            let frame = browser.run(&format!("({{ ...{FRAME}.getBoundingClientRect().toJSON() }})"));
            let [right, bottom, frame_width, frame_height] =
                ["right", "bottom", "width", "height"].map(|it| frame[it].as_f64().unwrap());
            assert!(right <= width.into() && bottom <= f64::from(height) - 20.0, "{name} at {width}: {frame}");
            let pixels = loop {
                let line = browser.expect("the canvas is [");
                let (canvas, pixels) = line.split_once("] in a window of [").unwrap();
                if pair(pixels.split_once(']').unwrap().0).distance(vec2(frame_width as f32, frame_height as f32)) < 1.5
                {
                    break pair(canvas);
                }
            };
            assert!(needs(&name).is_none_or(|size| pixels.cmpge(size - 0.01).all()), "{name} has {pixels} at {width}");
            if let Ok(folder) = std::env::var("KEEP_PICTURES") {
                browser.frames(30);
                browser.screenshot().save_png(format!("{folder}/{name}-{width}.png")).unwrap();
            }
        }
    }
}

#[test]
fn a_game_goes_on_when_it_fills_the_window_and_keys_alone_can_leave_it() {
    let url = gallery_url("");
    let mut browser = Chromium::start(LLVMPIPE);
    browser.visit(&url);
    open(&mut browser, "ui", "");
    browser.run("frames[0].isTheSameRun = true; document.querySelector('a[href=\"#filled\"]').click()");
    browser.wait_for(
        "frames[0].innerWidth == innerWidth && frames[0].innerHeight == innerHeight && frames[0].document.hasFocus()",
    );
    browser.run("history.back()");
    browser.wait_for("frames[0].innerWidth < innerWidth && frames[0].isTheSameRun");

    let notices = "frames[0].document.getElementById('game-notices')?.textContent";
    browser.frames(5);
    browser.tap_key("Tab").wait_for(&format!("{notices}?.includes('press Escape and then Tab')"));
    assert_eq!(browser.run("frames[0].document.hasFocus()"), true);
    browser.tap_key("Escape");
    // The page's own buttons over the game come first.
    for _ in 0..3 {
        browser.tap_key("Tab");
    }
    browser.wait_for(&format!("!frames[0].document.hasFocus() && {notices}.includes('Click the game to play')"));
}

#[test]
fn time_stands_still_and_a_notice_shows_while_the_keys_go_elsewhere() {
    let mut browser = probe();
    browser.play_by_steps(&crate::probe_url());
    let seconds = |browser: &mut Chromium| browser.tap_key("t").steps(1).expect("seconds ").parse::<f32>().unwrap();
    let before = seconds(&mut browser);
    browser.run("comment.focus()");
    browser.steps(300).expect("focused false");
    browser.expect_notice("Click the game to play");
    browser.click(40.0, 60.0);
    browser.steps(1).expect("focused true");
    assert!(seconds(&mut browser) - before < 0.2);
    assert_eq!(browser.run("document.getElementById('game-notices').textContent"), "");
    assert!(seconds(browser.steps(60)) - before > 1.0);

    browser.run("comment.focus(); document.getElementById('game-notices').style.visibility = 'visible'");
    let button = browser.run("document.querySelector('#game-notices button').getBoundingClientRect().toJSON()");
    browser.click(button["x"].as_f64().unwrap() as f32 + 9.0, button["y"].as_f64().unwrap() as f32 + 9.0);
    browser.wait_for("document.getElementById('game-saves')?.open");
}
