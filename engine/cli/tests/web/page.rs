//! The page around a game: its size, its messages, and what it survives.

use crate::{Browser, Chromium, Driver, LLVMPIPE, probe, probe_url, probes, server::Server};
use engine::prelude::*;
use engine_tests::{assert_same_picture, wait_until};
use serde_json::json;

const MARKUP: &str = "<img src=x onerror=alert(1)>";

#[test]
fn a_plugin_that_only_cargo_toml_names_is_found_in_a_debug_build() {
    probe().expect("the plain plugin");
}

#[test]
fn the_game_fits_its_canvas_at_any_size_and_density() {
    let mut browser = probe();
    for (width, density, sizes) in [(800, 1.0, "[400, 200] [400, 200]"), (300, 3.0, "[450, 600] [150, 200]")] {
        browser.resize((width, 360), density);
        browser.expect(&format!("resized {sizes}"));
        let corner = (vec2(10.0 + width as f32 / 2.0, 220.0) * density).as_uvec2();
        wait_until("the corner is drawn", || {
            let picture = browser.screenshot();
            let diagonal =
                [11 * density as u32, 1, 0].map(|back| picture.pixel(corner.x - back, corner.y - back).unwrap());
            (diagonal == [Color::BLUE, Color::RED, Color::WHITE]).then_some(())
        });
        // Just after a screenshot, Chromium may divide a click's place by the density. So the page says where it was.
        browser.run("onmousedown = event => globalThis.clicked = [event.clientX - 10, event.clientY - 20], 0");
        browser.click(120.0, 150.0);
        let clicked = browser.run("clicked");
        browser.expect(&format!("MouseMoved(Vec2({}.0, {}.0))", clicked[0], clicked[1]));
        browser.expect("MousePressed(Left)");
    }
}

#[test]
fn a_panic_an_error_and_the_title_are_shown_as_text() {
    let mut browser = probe();
    assert_eq!(browser.run("document.title"), MARKUP);
    for (key, more) in [("p", "tests/web/src/main.rs:"), ("e", "there is no such file")] {
        let words = browser.tap_key(key).last_words();
        assert!(words.contains(MARKUP) && words.contains(more), "{words}");
        assert_eq!(browser.tap_key("a").run("document.images.length"), 0);
        browser.forgive(more);
        browser.play(&probe_url());
    }
    assert!(browser.tap_key("q").last_words().starts_with("The game has ended"));
}

#[test]
fn what_keeps_a_game_from_starting_is_explained() {
    let (site, mut browser) = (probes(), Chromium::start("--disable-webgl --disable-webgl2"));
    let file = format!("file://{}/web-probe/index.html", site.folder.display());
    let fails = |browser: &mut Chromium, url: &str, cause: &str| {
        browser.visit(url);
        let words = browser.last_words();
        assert!(words.contains(cause), "{words}");
        browser.forgive(cause);
    };
    fails(&mut browser, &probe_url(), "no WebGL 2");
    fails(&mut browser, &format!("{}?ENGINE_SEED=x", probe_url()), "ENGINE_SEED");
    fails(&mut browser, &format!("{}/web-early-error/", site.origin), "the logo: ");
    fails(&mut browser, &file, "on a web server");
}

#[test]
fn a_failed_download_has_words_for_the_player_and_leaves_the_details_to_the_console() {
    let server = Server::start(&probes().folder.join("web-probe"));
    let url = format!("{}/?ENGINE_LOG=info", server.origin);
    let mut browser = Chromium::start(LLVMPIPE);
    server.served().failing = Some("game.json");
    browser.visit(&url);
    browser.wait_for("document.getElementById('game-message').innerText.includes('Waiting for the network')");
    server.served().failing = Some("waiting.js");
    assert!(browser.last_words().starts_with("The game could not be downloaded\nCheck your connection"));
    browser.forgive("waiting.js");
    browser.forgive("program-");

    server.served().failing = None;
    server.served().script =
        "const get = fetch; fetch = (url) => get(String(url).replace(/part-.*/, 'game.js'))".into();
    browser.visit(&url);
    let words = browser.last_words();
    assert!(words.contains("try again in a few minutes") && !words.contains("upload"), "{words}");
    browser.expect(".bin is not the file that was built");
    browser.forgive("upload the game's whole folder");
    browser.forgive("503");
}

#[test]
fn a_bar_shows_how_much_has_been_downloaded_and_background_loads_report_theirs() {
    let (url, mut browser) = (probe_url(), Chromium::start(LLVMPIPE));
    let speed =
        |bytes: i32| json!({ "offline": false, "latency": 0, "downloadThroughput": bytes, "uploadThroughput": -1 });
    browser.call("Network.enable", json!({}));
    browser.call("Network.emulateNetworkConditions", speed(300_000));
    // The page itself watches, since the download may be over before the test looks.
    browser.run_in_each_page(
        "new MutationObserver(() => {
             const bar = document.querySelector('progress');
             globalThis.wasPartlyFull ||= bar?.position > 0 && bar.position < 1 && bar.checkVisibility();
         }).observe(document, { attributes: true, subtree: true })",
    );
    browser.visit(&format!("{url}?ENGINE_LOG=info"));
    browser.wait_for("globalThis.wasPartlyFull");
    browser.call("Network.emulateNetworkConditions", speed(-1));
    browser.expect("note: ");
    browser.tap_key("b");
    assert_eq!(std::iter::repeat_with(|| browser.expect("loaded ")).find(|share| share != "0.5").unwrap(), "1");
}

#[test]
fn a_lost_context_comes_back_with_the_same_picture() {
    let mut browser = probe();
    browser.frames(20);
    let before = browser.screenshot();
    assert_eq!(before.pixel(20, 30), Some(Color::GREEN));
    browser.run("globalThis.loss = game.getContext('webgl2').getExtension('WEBGL_lose_context')");
    for _ in 0..2 {
        browser.run("loss.loseContext()");
        browser.wait_for("document.getElementById('game-message')?.innerText.includes('graphics card')");
        browser.run("loss.restoreContext()");
        browser.expect("graphics reset");
        browser.frames(3);
        assert_same_picture(&browser.screenshot(), &before, 0);
    }
    browser.forgive("CONTEXT_LOST_WEBGL");
}

#[test]
fn time_stands_still_in_a_hidden_tab() {
    let mut browser = probe();
    let seconds = |browser: &mut Chromium| browser.tap_key("t").expect("seconds ").parse::<f32>().unwrap();
    let (start, before) = (std::time::Instant::now(), seconds(&mut browser));
    browser.call("Target.createTarget", json!({ "url": "about:blank" }));
    browser.wait_for("document.hidden");
    browser.expect("focused false");
    std::thread::sleep(std::time::Duration::from_secs(3));
    browser.turn_to(0);
    browser.expect("focused true");
    assert!(seconds(&mut browser) - before < start.elapsed().as_secs_f32() - 2.0);
}

#[test]
fn links_say_that_they_do_not_exist_there() {
    assert!(probe().tap_key("k").expect("links Err").contains("a game in a browser cannot be started by a link"));
}
