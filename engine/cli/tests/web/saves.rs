//! What lasts across reloads.

use crate::{Browser, LLVMPIPE, probe, probe_url};

#[test]
fn saves_and_snapshots_last_and_a_full_store_keeps_the_old_save() {
    let mut browser = probe();
    assert_eq!(browser.expect("note: "), "Ok(\"\")");
    assert_eq!(browser.tap_key("n").expect("saved "), "Ok(())");
    assert!(browser.tap_key("o").expect("saved Err").contains("storage for this site is full"));
    browser.tap_key("a").tap_key("a").tap_key("s").expect("Saved");

    browser.play(&probe_url());
    assert_eq!(browser.expect("note: "), "Ok(\"short\")");
    assert_eq!(browser.tap_key("z").expect("slots "), r#"["farewell", "note"] "2""#);
    assert!(browser.tap_key("l").expect("Loaded").ends_with("at 2"));
}

#[test]
fn a_forbidden_store_is_an_error_and_the_game_runs() {
    let (url, mut browser) = (probe_url(), Browser::start(&format!("{LLVMPIPE} --disable-local-storage")));
    browser.play(&url);
    assert!(browser.tap_key("n").expect("saved Err").contains("does not let this page store anything"));
}
