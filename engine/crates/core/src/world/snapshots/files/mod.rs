//! A world's way to the records of a snapshot file, and back.

mod early_events;
mod export;
pub(crate) mod import;
pub(crate) mod import_state;
mod loose;
mod parts;
