//! Joins two pieces of music on a beat, with neither a click nor a gap.

use kira::Frame;

/// One gives way to the other in this time, which is too short to blunt a drum.
const SECONDS: f64 = 0.002;

#[derive(Clone, Copy)]
pub(super) struct Splice {
    /// Whether the voice starts there. Otherwise it ends.
    pub is_start: bool,
    /// In seconds from the next frame that is mixed.
    pub at: f64,
}

impl Splice {
    /// With the rest of the block that it ends in.
    pub const LASTS_AT_MOST: f64 = 0.01;

    /// Gives what is left of it after these frames.
    pub fn apply(self, frames: &mut [Frame], frame_seconds: f64) -> Option<Self> {
        let later = Self { at: self.at - frame_seconds * frames.len() as f64, ..self };
        if later.at < 0.0 {
            for (frame, count) in frames.iter_mut().zip(1..) {
                let share = ((f64::from(count) * frame_seconds - self.at) / SECONDS).clamp(0.0, 1.0) as f32;
                *frame *= if self.is_start { share } else { 1.0 - share };
            }
        }
        (!self.is_start || later.at > -SECONDS).then_some(later)
    }
}
