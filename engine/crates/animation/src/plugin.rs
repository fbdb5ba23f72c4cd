//! What the engine's other crates need of sprite sheets and animations.

pub use crate::{
    curve::bezier_height_at,
    playback::{Layer, Length, Playback},
    sheets::sheet::frame_at,
    states::no_such_name,
    timer::{SLACK, duration_of},
};

use crate::sheets::SpriteSheet;
use engine::__private::forward;

/// Lists the names in a [`SpriteSheet`].
#[forward(SpriteSheet)]
pub trait FrameNames {
    /// Each name with its frame's number.
    fn named_frames(&self) -> Vec<(String, usize)>;
}
