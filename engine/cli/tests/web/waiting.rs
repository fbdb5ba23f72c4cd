//! A page starts before all its files have arrived, and waits for one when the game reads it.

use crate::{Browser, Chromium, Driver, LLVMPIPE, probe_url};
use engine_tests::assert_same_picture;

/// Parts that do not come with the program get the answer that `network` names. `asked` lists them.
const NETWORK: &str = "
    const get = fetch;
    Object.assign(globalThis, { network: 'slow', asked: [] });
    fetch = async (url, options) => {
        const { parts } = await (await get('game.json')).json();
        const part = parts.find((part) => String(url).endsWith(part.name) && part.when !== 'first');
        if (part) {
            asked.push(part.when);
            while (network === 'slow' && !options.signal.aborted) await new Promise((resolve) => setTimeout(resolve, 10));
            options.signal.throwIfAborted();
            if (network === 'away') throw new TypeError('Failed to fetch');
            if (network === 'updated') return new Response('', { status: 404 });
        }
        return get(url, options);
    };";
const CANNOT_WAIT: &str = "delete WebAssembly.Suspending; delete WebAssembly.promising";
const BAR_IS_SHOWN: &str = "document.querySelector('progress')?.checkVisibility()";

fn on_a_slow_network() -> Chromium {
    let (url, mut browser) = (probe_url(), Chromium::start(LLVMPIPE));
    browser.run_in_each_page(NETWORK);
    browser.play(&url);
    browser
}

#[test]
fn the_game_plays_without_a_file_and_then_waits_for_it_through_a_lost_connection() {
    let mut browser = on_a_slow_network();
    browser.tap_key("u").tap_key("t").expect("seconds ");
    browser.tap_key("d").wait_for(BAR_IS_SHOWN);
    // Neither may call into the step that is waiting, and neither may be lost.
    browser.tap_key("y").run("document.dispatchEvent(new Event('visibilitychange'))");
    browser.run("network = 'away'");
    browser.wait_for("document.getElementById('game-message').innerText.includes('Waiting for the network')");
    browser.run("network = 'fine'");
    browser.expect("read it came late");
    browser.expect("pads 0");
    browser.wait_for("!document.getElementById('game-message')");
    assert_eq!(browser.run("asked.includes('if needed')"), false);
}

#[test]
fn a_background_load_ends_once_its_file_has_arrived() {
    let mut browser = on_a_slow_network();
    browser.tap_key("u").frames(5);
    browser.tap_key("t").expect("seconds ");
    browser.run("network = 'fine'");
    browser.expect("in the background it came late");
}

#[test]
fn a_file_that_the_server_has_lost_stops_the_game_only_from_when_it_is_read_until_it_is_back() {
    let mut browser = on_a_slow_network();
    browser.wait_for("asked.length > 0");
    browser.run("network = 'updated'");
    browser.frames(10);
    browser.tap_key("t").expect("seconds ");
    browser.tap_key("d").wait_for("document.getElementById('game-message')?.innerText.includes('reload the page')");
    browser.run("network = 'fine'");
    browser.expect("read it came late");
}

#[test]
fn a_download_that_stalls_is_started_again() {
    let (url, mut browser) = (probe_url(), Chromium::start(LLVMPIPE));
    browser.run_in_each_page(NETWORK);
    // The page's patience passes in a moment, once the program has arrived.
    browser.run_in_each_page(
        "const later = setTimeout;
         setTimeout = (work, delay) => later(work, delay > 10000 && document.getElementById('game-message') === null ? 200 : delay)",
    );
    browser.play(&url);
    browser.wait_for("asked.length > 1");
    browser.run("network = 'fine'");
    browser.tap_key("d").expect("read it came late");
}

#[test]
fn rare_letters_fetch_the_whole_font_and_look_as_in_a_browser_that_downloads_everything_first() {
    let mut browser = on_a_slow_network();
    browser.run("network = 'fine'");
    browser.frames(20);
    let plain = browser.screenshot();
    assert_eq!(browser.run("asked.includes('if needed')"), false);
    browser.tap_key("r").wait_for("asked.includes('if needed')");
    browser.tap_key("t").expect("seconds ");
    browser.frames(3);
    let lettered = browser.screenshot();
    assert_ne!(lettered, plain);

    browser.run_in_each_page(&format!("{CANNOT_WAIT}; network = 'fine'"));
    browser.play(&probe_url());
    assert_eq!(browser.run("[...asked].sort().join()"), "if needed,later");
    browser.tap_key("d").expect("read it came late");
    browser.tap_key("r").frames(20);
    assert_same_picture(&browser.screenshot(), &lettered, 0);
}
