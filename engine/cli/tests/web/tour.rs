//! The tour's pictures in the browser, beside the desktop's.

use crate::{
    Browser, Chromium, Driver,
    devtools::{LLVMPIPE, SWIFTSHADER},
    gallery, gallery_url, is_thorough,
};
use engine::{
    prelude::*,
    testing::{Tolerance, compare_picture},
};
use engine_tests::{Process, command};
use std::{fs, path::Path};

const FRAMES: &str = "8";
/// Each draws in a way of its own, and they are quick.
pub const FEW: [&str; 4] = ["groups", "lights", "sprites", "text"];

/// The examples that the gallery has, but for the games.
pub fn all() -> Vec<String> {
    let index = fs::read_to_string(gallery().folder.join("gallery/index.html")).unwrap();
    let cards = index.split_once("The tour").unwrap().1.split("<b>").skip(1);
    let names = Vec::from_iter(cards.map(|card| card.split('<').next().unwrap().to_owned()));
    assert!(names.len() > if is_thorough() { 20 } else { 8 });
    names
}

/// Or all of them, with `THOROUGH`.
pub fn few() -> Vec<String> {
    if is_thorough() { all() } else { FEW.map(String::from).into() }
}

/// `label` tells this comparison's files from the others'.
pub fn compare_with_the_desktop(browser: &mut impl Browser, names: &[String], label: &str, tolerance: Tolerance) {
    let mut faults = Vec::new();
    for name in names {
        let home = tempfile::tempdir().unwrap();
        let program = Path::new(env!("CARGO_BIN_EXE_cargo-engine")).with_file_name(name);
        let shot = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{label}.png"));
        let mut desktop = command(program, home.path());
        desktop
            .envs([("ENGINE_OFFSCREEN", "1"), ("ENGINE_FRAMES", FRAMES), ("ENGINE_SEED", "1")])
            .env("ENGINE_SCREENSHOT", &shot);
        Process::start(&mut desktop).succeed();

        browser.resize(Image::decode(&fs::read(&shot).unwrap()).unwrap().size().into(), 1.0);
        browser.visit(&gallery_url(&format!("{name}/?ENGINE_FRAMES={FRAMES}&ENGINE_SEED=1")));
        assert!(browser.last_words().starts_with("The game has ended"), "{name}");
        browser.run("document.getElementById('game-message').remove()");
        // Those show how far their music has got, which in a browser follows the real time.
        if name != "audio" && name != "music" {
            faults.extend(compare_picture(&browser.screenshot(), shot, tolerance).err());
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

fn chromium_on(flags: &str, driver: &str) -> Chromium {
    let mut browser = Chromium::start(flags);
    let renderer = browser.run(
        "const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
         gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL)",
    );
    assert!(renderer.to_string().contains(driver), "{renderer}");
    browser
}

#[test]
fn it_looks_the_same_on_llvmpipe() {
    let names = all();
    compare_with_the_desktop(&mut chromium_on(LLVMPIPE, "llvmpipe"), &names, "llvmpipe", Tolerance::level(8));
}

#[test]
fn it_looks_the_same_on_swiftshader() {
    gallery();
    // It puts corners on a coarser grid, so a few pixels along slanted edges fall on the other side.
    let tolerance = Tolerance::level(8).pixels(100);
    compare_with_the_desktop(&mut chromium_on(SWIFTSHADER, "SwiftShader"), &few(), "SwiftShader", tolerance);
}
