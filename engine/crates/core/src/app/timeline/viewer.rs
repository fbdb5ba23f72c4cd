//! Where a tool is in a replay.

pub(super) struct Viewer {
    pub frames: u64,
    pub frames_played: u64,
    pub is_held: bool,
    /// Whether it waits at the end.
    pub is_watched: bool,
    /// The frame up to which it runs as fast as it can.
    pub hurries_to: u64,
    pub is_taken_over: bool,
    /// Whether the viewer has ever opened a tool. Until then, a visit to the past is the recorded player's.
    pub is_in_charge: bool,
}

impl Viewer {
    pub fn new(frames: u64) -> Self {
        Self {
            frames,
            frames_played: 0,
            is_held: false,
            is_watched: false,
            hurries_to: 0,
            is_taken_over: false,
            is_in_charge: false,
        }
    }
}
