//! The logger that a game gets if it sets none.

use log::{LevelFilter, Log, Metadata, Record};

struct Console;

/// Tells one line from another, so that a corrected step of a match does not repeat it.
struct Line<'a>(&'a Record<'a>);

impl std::hash::Hash for Line<'_> {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.args().to_string().hash(hasher);
    }
}

impl Log for Console {
    fn enabled(&self, metadata: &Metadata) -> bool {
        // These warn of quirks of the system that neither a game's author nor its player can do anything about.
        let is_from = |name| metadata.target().starts_with(name);
        let is_quirk = metadata.level() == log::Level::Warn && (is_from("winit") || is_from("sctk"));
        // The decoders log a bad file without its name, and the engine's error says the same with it.
        let is_quirk = is_quirk || (metadata.level() <= log::Level::Warn && is_from("symphonia"));
        log::max_level() >= if is_quirk { log::Level::Debug } else { metadata.level() }
    }

    fn log(&self, record: &Record) {
        if !self.enabled(record.metadata()) {
            return;
        }
        crate::base::journal::once(Line(record), || write(record));
    }

    fn flush(&self) {}
}

#[cfg(not(target_family = "wasm"))]
fn write(record: &Record) {
    use std::io::Write;
    let level =
        if record.level() == log::Level::Warn { "warning".into() } else { record.level().as_str().to_lowercase() };
    // A closed stderr is no reason to stop the game, as `eprintln!` would.
    let _ = writeln!(std::io::stderr(), "{level}: {}", record.args());
}

#[cfg(target_family = "wasm")]
fn write(record: &Record) {
    use web_sys::console;
    let print = match record.level() {
        log::Level::Error => console::error_1,
        log::Level::Warn => console::warn_1,
        _ => console::log_1,
    };
    print(&record.args().to_string().into());
}

pub(super) fn install_unless_set(level: LevelFilter) {
    if log::set_logger(&Console).is_ok() {
        log::set_max_level(level);
    }
}
