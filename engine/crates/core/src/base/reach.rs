//! Keeps code that only a table leads to out of a game that cannot use it.
//!
//! The linker keeps every registration, and so all that it points to. Such code lies behind a flag, which whatever needs
//! it sets first. In a game that has no such need nothing sets the flag, so link-time optimisation takes it for a constant
//! and drops what lies behind it. No behaviour depends on that.
//!
//! Code behind a flag must set none. It would keep its own alive, and the optimiser does not go round often enough to
//! see through two.

use std::sync::atomic::{AtomicBool, Ordering};

/// The readers and writers of fields, and each registered type that no code names.
pub(crate) static SNAPSHOT_FILES: Reach = Reach(AtomicBool::new(false));
/// The loop's history, recordings and replays. The options that ask for them and the `Timeline` set it.
pub(crate) static TIME_TRAVEL: Reach = Reach(AtomicBool::new(false));
/// What sums up, weighs and prints the values of fields, where that is not for time travel.
pub(crate) static FIELD_VALUES: Reach = Reach(AtomicBool::new(false));

pub(crate) struct Reach(AtomicBool);

impl Reach {
    #[inline]
    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Opens code that runs only after [`set`](Self::set). Prefer it to returning `None`, whose unused bytes the optimiser
    /// may fill with a pointer to the very code that should go.
    #[inline]
    pub fn expect(&self) {
        assert!(self.is_set(), "the code that needs this has said so");
    }
}

/// Opens code that sums up, weighs or prints the value of a field.
#[inline]
pub(crate) fn expect_field_values() {
    if !TIME_TRAVEL.is_set() {
        FIELD_VALUES.expect();
    }
}

/// Does work that only snapshot files need. It is skipped until one is read or written, and a shipped game that never
/// does so has none of its code.
#[inline]
pub fn for_snapshot_files<T>(work: impl FnOnce() -> T) -> Option<T> {
    SNAPSHOT_FILES.is_set().then(work)
}
