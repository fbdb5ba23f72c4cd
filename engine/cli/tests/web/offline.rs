//! A game as an app: installed, played with no network, and updated.

use crate::{Browser, Chromium, Driver, gallery, phones::phone, server::Server};
use engine::prelude::*;
use serde_json::{Value, json};
use std::{fs, path::PathBuf};

/// Two examples stand for two builds of one game.
fn build(name: &str) -> (PathBuf, String) {
    let folder = gallery().folder.join("gallery").join(name);
    let manifest: Value = serde_json::from_slice(&fs::read(folder.join("game.json")).unwrap()).unwrap();
    (folder, manifest["version"].as_str().unwrap().into())
}

fn wait_until_only_kept(browser: &mut Chromium, version: &str) {
    browser.wait_for(&format!(
        "(await navigator.serviceWorker.ready) && String(await caches.keys()) == 'engine / {version}' && await caches.match('/game.json')"
    ));
}

fn title_and_colour(browser: &mut Chromium, url: &str) -> (Value, Option<Color>) {
    browser.play(url);
    (browser.run("document.title"), browser.screenshot().pixel(385, 660))
}

#[test]
fn a_game_can_be_installed_plays_offline_and_takes_an_update_only_whole() {
    let (old_folder, old_version) = build("shapes");
    let (new_folder, new_version) = build("sprites");
    let server = Server::start(&old_folder);
    let url = format!("{}/", server.origin);
    let mut browser = phone();
    let old = title_and_colour(&mut browser, &url);
    wait_until_only_kept(&mut browser, &old_version);
    let manifest = browser.call("Page.getAppManifest", json!({}));
    assert_eq!(manifest["errors"], json!([]));
    assert_eq!(manifest["manifest"]["name"], "shapes");
    let icon_sides = "fetch('app.webmanifest').then((it) => it.json()).then(({ icons }) => Promise.all(
        icons.map(async ({ src }) => (await createImageBitmap(await (await fetch(src)).blob())).width)))";
    assert_eq!(browser.run(icon_sides), json!([192, 512]));

    // The update's download breaks off, so the old build is what stays.
    server.served().folder = new_folder;
    server.served().failing = Some(".wasm");
    browser.visit(&url);
    browser.wait_for("document.getElementById('game-message').innerText.includes('Waiting for the network')");
    let press =
        "[...document.querySelectorAll('button')].find((it) => it.textContent.includes('version that you have'))";
    browser.wait_for(press);
    browser.navigate_by(&format!("{press}.click()"));
    browser.wait_for(&format!("document.title == {} && !location.search.includes('kept')", old.0));
    server.served().failing = Some("/");
    assert_eq!(title_and_colour(&mut browser, &url), old);
    browser.forgive("503");

    server.served().failing = None;
    let new = title_and_colour(&mut browser, &url);
    assert!(new.0 != old.0 && new.1 != old.1, "{new:?}");
    wait_until_only_kept(&mut browser, &new_version);

    // Nothing answers at all now.
    server.served().failing = Some("/");
    drop(server);
    browser.call("Network.enable", json!({}));
    browser.call("Network.clearBrowserCache", json!({}));
    let offline = json!({ "offline": true, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1 });
    browser.call("Network.emulateNetworkConditions", offline);
    assert_eq!(title_and_colour(&mut browser, &format!("{url}index.html")), new);
}

#[test]
fn a_script_from_another_build_is_replaced_before_it_loads_anything() {
    let server = Server::start(&build("shapes").0);
    // The first load is given a manifest that wants another script, and a script that claims to be that one.
    server.served().script = "
        const get = fetch;
        if (!sessionStorage.loads) fetch = async (url, options) => new Response(
            (await (await get(url, options)).text()).replace(/(\"script\":|SCRIPT_VERSION = )\"\\w+/, '$1\"other'));
        sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1"
        .into();
    let mut browser = phone();
    browser.visit(&format!("{}/?ENGINE_LOG=debug", server.origin));
    browser.expect("the canvas is");
    assert_eq!(browser.run("sessionStorage.loads"), "2");
}
