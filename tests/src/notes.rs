//! A record of what happened on the test's own thread.

use engine::log::{self, Log};
use std::cell::RefCell;

thread_local! {
    static NOTES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Records that something happened.
pub fn note(what: impl ToString) {
    NOTES.with_borrow_mut(|notes| notes.push(what.to_string()));
}

/// What has happened since the last call, with commas between.
pub fn notes() -> String {
    NOTES.take().join(", ")
}

struct Noting;

impl Log for Noting {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        note(format_args!("{}: {}", record.level(), record.args()));
    }

    fn flush(&self) {}
}

/// Makes warnings and errors notes. Call it before any game starts.
pub fn capture_log() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        log::set_logger(&Noting).expect("a game has started before `capture_log`");
        log::set_max_level(log::LevelFilter::Warn);
    });
}
