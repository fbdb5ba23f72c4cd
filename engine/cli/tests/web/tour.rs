//! The tour's pictures in the browser, beside the desktop's.

use crate::{
    Browser,
    browser::{LLVMPIPE, SWIFTSHADER},
    gallery_url, is_thorough,
};
use engine::{
    prelude::*,
    testing::{Tolerance, compare_picture},
};
use engine_tests::{Process, command};
use std::path::Path;

const FRAMES: &str = "8";

fn compare_with_the_desktop(flags: &str, driver: &str, tolerance: Tolerance) {
    let (url, mut browser) = (gallery_url(""), Browser::start(flags));
    browser.visit(&url);
    let renderer = browser.run(
        "const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
         gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL)",
    );
    assert!(renderer.to_string().contains(driver), "{renderer}");
    let names = browser.run("[...document.querySelectorAll('nav:last-of-type b')].map(name => name.textContent)");
    let (names, mut faults) = (serde_json::from_value::<Vec<String>>(names).unwrap(), Vec::new());
    assert!(names.len() > if is_thorough() { 20 } else { 10 });
    for name in names {
        let (home, program) =
            (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_BIN_EXE_cargo-engine")).with_file_name(&name));
        let shot = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{driver}.png"));
        let mut desktop = command(program, home.path());
        desktop
            .envs([("ENGINE_OFFSCREEN", "1"), ("ENGINE_FRAMES", FRAMES), ("ENGINE_SEED", "1")])
            .env("ENGINE_SCREENSHOT", &shot);
        Process::start(&mut desktop).succeed();

        browser.resize(Image::decode(&std::fs::read(&shot).unwrap()).unwrap().size().into(), 1.0);
        browser.visit(&format!("{url}{name}/?ENGINE_FRAMES={FRAMES}&ENGINE_SEED=1"));
        assert!(browser.last_words().starts_with("The game has ended"), "{name}");
        browser.run("document.getElementById('game-message').remove()");
        // Those show how far their music has got, which in a browser follows the real time.
        if name != "audio" && name != "music" {
            faults.extend(compare_picture(&browser.screenshot(), shot, tolerance).err());
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn it_looks_the_same_on_llvmpipe() {
    compare_with_the_desktop(LLVMPIPE, "llvmpipe", Tolerance::level(8));
}

#[test]
fn it_looks_the_same_on_swiftshader() {
    // It puts corners on a coarser grid, so a few pixels along slanted edges fall on the other side.
    compare_with_the_desktop(SWIFTSHADER, "SwiftShader", Tolerance::level(8).pixels(100));
}
