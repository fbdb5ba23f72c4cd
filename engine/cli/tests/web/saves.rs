//! What lasts across reloads, full or blocked storage, two tabs, earlier releases and an export.

use crate::{
    Browser, Chromium, Driver, LLVMPIPE, gallery, gallery_url, is_thorough, probe, probe_url, probes, server::Server,
    tool,
};
use engine_tests::{fixture, tempdir, wait_until};
use serde_json::{Value, json};
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

const BLOCK_STORAGE: &str = "for (const name of ['indexedDB', 'localStorage']) {
    Object.defineProperty(window, name, { get() { throw new DOMException('denied', 'SecurityError') } });
}";

pub fn last_across_reloads(browser: &mut impl Browser) {
    browser.play(&probe_url());
    assert_eq!(browser.expect("note: "), "Ok(\"\")");
    assert_eq!(browser.tap_key("n").expect("saved "), "Ok(())");
    browser.tap_key("a").tap_key("a").tap_key("s").expect("Saved");

    // The farewell is saved as the page closes.
    browser.play(&probe_url());
    assert_eq!(browser.expect("note: "), "Ok(\"short\")");
    assert_eq!(browser.tap_key("z").expect("slots "), r#"["farewell", "note"] "2""#);
    assert!(browser.tap_key("l").expect("Loaded").ends_with("at 2"));
    assert_eq!(browser.tap_key("6").expect("deleted "), "Ok(())");
    browser.play(&probe_url());
    assert_eq!(browser.expect("note: "), "Ok(\"\")");
    assert_eq!(browser.run("localStorage.length"), 0);
}

#[test]
fn saves_and_snapshots_last_also_past_the_size_of_local_storage() {
    probes();
    let mut browser = Chromium::start(LLVMPIPE);
    last_across_reloads(&mut browser);
    browser.tap_key("o").expect("saved Ok");
    wait_until("it is written", || browser.stored("web-probe").get("note.json").map(drop));
    browser.tap_key("a").tap_key("7").tap_key("3").expect("durability ");
    browser.play(&probe_url());
    assert_eq!(browser.expect("note: ").len(), (6 << 20) + "Ok(\"\")".len());
    assert_eq!(browser.tap_key("z").expect("slots "), r#"["farewell", "note"] "1""#);
}

#[test]
fn a_full_store_is_reported_keeps_the_old_save_and_spares_the_other_slots() {
    let url = probe_url();
    let mut browser = Chromium::start(LLVMPIPE);
    browser.call("Storage.overrideQuotaForOrigin", json!({ "origin": probes().origin, "quotaSize": 200_000 }));
    browser.play(&url);
    browser.tap_key("n").expect("saved Ok");
    wait_until("it is written", || browser.stored("web-probe").get("note.json").cloned());
    browser.tap_key("o").expect("saved Ok");
    assert!(browser.expect("not written note: ").contains("storage for this site is full"));
    browser.expect_notice("could not store your last save");
    browser.tap_key("1").expect("saved Ok");
    wait_until("it is written", || browser.stored("web-probe").get("count.json").cloned());
    browser.play(&url);
    assert_eq!(browser.expect("note: "), "Ok(\"short\")");
}

#[test]
fn the_page_asks_for_lasting_storage_at_the_first_save() {
    let mut browser = probe();
    browser.run("navigator.storage.persist = async () => (globalThis.hasAsked = true)");
    assert_eq!(browser.tap_key("3").expect("durability "), "Clearable");
    browser.tap_key("n").wait_for("globalThis.hasAsked");
    assert_eq!(browser.tap_key("3").expect("durability "), "Lasting");
}

/// Chromium stands in for Safari, which says that it is Apple's.
#[test]
fn safari_in_another_sites_frame_is_known_to_forget() {
    let game = Server::start(&probes().folder.join("web-probe"));
    let shop = tempdir().unwrap();
    let frame = format!(
        "<link rel=icon href=data:,><iframe src={}/?ENGINE_LOG=info width=600 height=300></iframe>",
        game.origin
    );
    fs::write(shop.path().join("index.html"), frame).unwrap();
    let shop = Server::start(shop.path());
    let mut browser = Chromium::start(LLVMPIPE);
    for (vendor, is_framed, durability) in [
        ("Apple Computer, Inc.", true, "Temporary"),
        ("Apple Computer, Inc.", false, "Clearable"),
        ("", true, "Clearable"),
    ] {
        game.served().script = format!("Object.defineProperty(navigator, 'vendor', {{ value: {vendor:?} }})");
        browser.visit(&format!("{}/?ENGINE_LOG=info", if is_framed { &shop.origin } else { &game.origin }));
        browser.expect("note: ");
        browser.click(50.0, 50.0);
        assert_eq!(browser.tap_key("3").expect("durability "), durability);
    }
}

#[test]
fn with_storage_blocked_the_game_runs_knows_it_and_can_still_take_an_import() {
    let url = probe_url();
    let mut browser = Chromium::start(LLVMPIPE);
    browser.run_in_each_page(BLOCK_STORAGE);
    browser.play(&url);
    assert_eq!(browser.tap_key("3").expect("durability "), "Temporary");
    assert_eq!(browser.tap_key("a").tap_key("1").expect("saved "), "Ok(())");
    assert!(browser.expect("not written count: ").contains("does not let this page store anything"));
    browser.expect_notice("Export your saves before you leave");
    assert_eq!(browser.tap_key("2").expect("count "), "1");
    import(&mut browser, &fixture("saves-export-1.json"));
    assert_eq!(browser.expect("note: "), "Ok(\"süß 本\")");
}

fn count_in(text: &Value) -> String {
    serde_json::from_str::<Value>(text.as_str().unwrap()).unwrap()["data"].as_str().unwrap().into()
}

#[test]
fn two_tabs_see_each_others_saves_and_closing_an_old_one_undoes_nothing() {
    let mut browser = probe();
    browser.tap_key("a").tap_key("n").expect("saved Ok");
    browser.open_tab();
    browser.play(&probe_url());
    browser.tap_key("a").tap_key("a").tap_key("a").tap_key("1").expect("saved Ok");
    browser.turn_to(0);
    wait_until("the first tab sees it", || (browser.tap_key("2").expect("count ") == "3").then_some(()));

    // The player goes on in the second tab and closes it. Then they close the first, which saves its older farewell.
    browser.turn_to(1);
    browser.tap_key("a").tap_key("q").last_words();
    wait_until("it is written", || browser.stored("web-probe").get("farewell.json").cloned());
    browser.turn_to(0);
    browser.expect_notice("played and saved in another tab");
    browser.click(40.0, 60.0);
    browser.play(&probe_url());
    assert_eq!(browser.tap_key("z").expect("slots "), r#"["count", "farewell", "note"] "4""#);
    let stored = browser.stored("web-probe");
    let backups = stored.as_object().unwrap().iter().filter(|(name, _)| name.starts_with("farewell.unread-"));
    assert!(backups.map(|(_, text)| count_in(text)).any(|count| count == "1"), "{stored}");

    // A player who chooses to can replace what the other tab wrote. That is kept too.
    browser.turn_to(1);
    browser.play(&probe_url());
    browser.tap_key("a").tap_key("1").expect("saved Ok");
    wait_until("it is written", || (count_in(&browser.stored("web-probe")["count.json"]) == "1").then_some(()));
    browser.turn_to(0);
    browser.expect_notice("Go on here");
    browser.run("[...document.querySelectorAll('button')].find((it) => it.textContent == 'Go on here').click()");
    browser.tap_key("1").expect("saved Ok");
    let stored = wait_until("it is written", || {
        Some(browser.stored("web-probe")).filter(|it| count_in(&it["count.json"]) == "0")
    });
    let backups = stored.as_object().unwrap().iter().filter(|(name, _)| name.starts_with("count.unread-"));
    assert!(backups.map(|(_, text)| count_in(text)).any(|count| count == "1"), "{stored}");
}

fn press(browser: &mut Chromium, label: &str) {
    browser.run(&format!(
        "[...document.querySelectorAll('#game-saves button')].find((it) => it.textContent == {label:?}).click()"
    ));
}

fn import(browser: &mut Chromium, file: &Path) {
    if browser.run("!document.getElementById('game-saves')") == true {
        browser.tap_key("4").wait_for("document.getElementById('game-saves')");
    }
    let chooser =
        browser.call("Runtime.evaluate", json!({ "expression": "document.querySelector('#game-saves input')" }));
    browser.call("DOM.setFileInputFiles", json!({ "files": [file], "objectId": chooser["result"]["objectId"] }));
}

#[test]
fn an_export_comes_back_whole_in_another_browser_and_a_wrong_file_changes_nothing() {
    let folder = tempdir().unwrap();
    let mut first = probe();
    first.call("Browser.setDownloadBehavior", json!({ "behavior": "allow", "downloadPath": folder.path() }));
    first.tap_key("a").tap_key("a").tap_key("1").tap_key("s").expect("Saved");
    first.tap_key("4").wait_for("document.getElementById('game-saves')");
    press(&mut first, "Export");
    let file = folder.path().join("web-probe-saves.json");
    let exported = wait_until("it is downloaded", || fs::read_to_string(&file).ok().filter(|text| text.ends_with('}')));
    drop(first);

    let mut browser = probe();
    browser.tap_key("a").tap_key("1").expect("saved Ok");
    let utf16 = Vec::from_iter(format!("\u{feff}{exported}").encode_utf16().flat_map(u16::to_le_bytes));
    for (number, (bytes, cause)) in [
        (exported[..exported.len() - 9].into(), "is damaged"),
        (exported.replace("engine/web-probe/", "engine/other/").into(), "another game"),
        (exported.replacen(r#""format":1"#, r#""format":2"#, 1).into(), "newer version"),
        (exported.replace("count.json", "../count.json").into(), "is damaged"),
        (r#"{"format":1,"game":"engine/web-probe/","files":{}}"#.into(), "holds no saves"),
        (r#"{"format":1,"game":"engine/web-probe/","files":{"count.json":"{oops"}}"#.into(), "is damaged"),
        (utf16, "is not UTF-8"),
    ]
    .into_iter()
    .enumerate()
    {
        let wrong = folder.path().join(format!("<b>{number}.json"));
        fs::write(&wrong, bytes).unwrap();
        import(&mut browser, &wrong);
        browser.wait_for(&format!(
            "document.querySelector('#game-saves [role=alert]').textContent.match(/^<b>{number}.json .*{cause}/)"
        ));
    }
    assert_eq!(count_in(&browser.stored("web-probe")["count.json"]), "1");

    fs::write(&file, format!("\u{feff}{exported}\r\n")).unwrap();
    browser.console().log.clear();
    import(&mut browser, &file);
    browser.expect("note: ");
    assert_eq!(browser.tap_key("2").expect("count "), "2");
    assert!(browser.tap_key("l").expect("Loaded").ends_with("at 2"));
    assert_eq!(count_in(&browser.stored("web-probe")["count.displaced-1.json"]), "1");
}

/// Builds the platformer's page with the release's own tool and engine.
fn page_of_the_release() -> PathBuf {
    let checkout = Path::new(env!("CARGO_TARGET_TMPDIR")).join("release-0e0215f");
    fs::create_dir_all(&checkout).unwrap();
    let unpack = r#"git -C "$0/../.." archive 0e0215f | tar -x"#;
    assert!(
        Command::new("sh")
            .args(["-c", unpack, env!("CARGO_MANIFEST_DIR")])
            .current_dir(&checkout)
            .status()
            .unwrap()
            .success()
    );
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--package=cargo-engine"]).current_dir(&checkout).env_remove("CARGO_TARGET_DIR");
    assert!(cargo.status().unwrap().success());
    let mut old_tool = Command::new(checkout.join("target/debug/cargo-engine"));
    old_tool.envs(tool().get_envs().filter_map(|(name, value)| Some((name, value?)))).env_remove("CARGO_TARGET_DIR");
    assert!(
        old_tool.args(["web", "--debug", "--package=platformer"]).current_dir(&checkout).status().unwrap().success()
    );
    checkout.join("target/web/platformer")
}

/// With `THOROUGH` the release's page is built and played. Otherwise the storage is filled with what that has left there.
#[test]
fn what_the_releases_page_stored_is_carried_over_whole() {
    let kept = fixture("games-0e0215f/platformer/local-storage.json");
    let new_page = gallery().folder.join("gallery/platformer");
    let server = Server::start(&if is_thorough() { page_of_the_release() } else { new_page.clone() });
    let url = format!("{}/", server.origin);
    let mut browser = Chromium::start(LLVMPIPE);
    browser.resize((480, 270), 1.0);
    if is_thorough() {
        browser.play_by_steps(&url);
        browser.tap_key("Enter").steps(20).set_key("d", true);
        browser.steps(30).set_key("d", false);
        browser.steps(20).tap_key("F5").step_until_logged(2, "Saved");
    }
    browser.visit(&format!("{url}THIRD-PARTY-LICENCES.txt"));
    if !is_thorough() {
        browser.run(&format!("Object.assign(localStorage, {}), 0", fs::read_to_string(&kept).unwrap()));
    }
    let old = browser.run("({ ...localStorage })");
    if !kept.exists() {
        fs::write(&kept, old.to_string()).unwrap();
    }
    browser.run("localStorage['engine/platformer-2/quick.snapshot'] = 'another game'");

    server.served().folder = new_page;
    browser.play_by_steps(&url);
    let stored = browser.stored("platformer");
    assert!(old.get("engine/platformer/quick.snapshot").is_some(), "{old}");
    for (key, text) in old.as_object().unwrap() {
        assert_eq!(&stored[key.strip_prefix("engine/platformer/").unwrap()], text, "{key}");
    }
    assert_eq!(browser.run("Object.values(localStorage)"), json!(["another game"]));
    browser.tap_key("F9").step_until_logged(2, "Loaded");
    browser.forgive("404");
}

#[test]
fn a_game_that_passes_on_the_errors_of_saving_runs_with_storage_blocked() {
    let url = gallery_url("storage/");
    let mut browser = Chromium::start(LLVMPIPE);
    browser.run_in_each_page(BLOCK_STORAGE);
    browser.play(&url);
    browser.expect(r#"cannot write the slot "visits""#);
    browser.forgive("does not let this page store anything");
    assert_eq!(browser.run("document.getElementById('game-message')"), Value::Null);
}
