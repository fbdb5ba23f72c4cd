//! What the engine's other crates need of sprite sheets.

pub use crate::sheets::sheet::frame_at;

use crate::sheets::SpriteSheet;
use engine::__private::forward;

/// Lists the names in a [`SpriteSheet`].
#[forward(SpriteSheet)]
pub trait FrameNames {
    /// Each name with its frame's number.
    fn named_frames(&self) -> Vec<(String, usize)>;
}
