//! Records a run and plays it back. Set `ENGINE_RECORD` or `ENGINE_REPLAY` to the path of a file.
//!
//! The engine records input and time. Read anything else that comes from outside the game through the [`Recording`]
//! service, so that the replay gets the same value:
//!
//! ```
//! use engine::replay::Recording;
//!
//! fn player_name(recording: &Recording) -> String {
//!     recording.capture("user", || std::env::var("USER").ok()).unwrap_or_default()
//! }
//! ```

mod checks;
pub(crate) mod events;
mod header;
mod passwords;
pub(crate) mod reader;
pub(crate) mod recording;
pub(crate) mod tick_kind;
mod words;
mod writer;

pub(crate) use checks::StateChecks;
pub(crate) use header::Header;
pub(crate) use passwords::PasswordGuard;
pub(crate) use reader::{Reader, is_replay};
pub use recording::Recording;
pub(crate) use tick_kind::TickKind;
pub(crate) use writer::can_record_to;

/// Recording stops here, and a larger file is refused.
const MAX_FILE_BYTES: u64 = 256 << 20;
