//! Recording a run, and playing it back: `ENGINE_RECORD` and `ENGINE_REPLAY`, and the [`Recording`] service through
//! which anything else that comes from outside the game gets into the file.

mod events;
mod header;
mod reader;
mod recording;
mod words;
mod writer;

#[cfg(feature = "gamepads")]
pub(crate) use events::InputEvents;
pub(crate) use header::Header;

pub(crate) use reader::Reader;
pub use recording::Recording;
pub(crate) use recording::TickKind;

/// Recording stops here, and a larger file is refused.
const MAX_FILE_BYTES: u64 = 256 << 20;
