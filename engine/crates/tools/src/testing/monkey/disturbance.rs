/// Something that the [`Monkey`](super::Monkey) does to a game, which must then play on as if nothing had happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Disturbance {
    /// Plays on for a while and goes back: by the game's own history if it keeps one, or else to a snapshot.
    Rewind,
    /// Pauses for a few steps.
    Pause,
    /// Gives the window another size for one frame.
    Resize,
    /// Writes the world as `Timeline::save` does.
    Save,
    /// Saves, plays on for a while, and loads.
    Load,
    /// Saves, and loads in a game that has just started.
    FreshLoad,
    /// Plays the same input in a game that has just started.
    Replay,
}

impl Disturbance {
    /// In the order of their turns. A replay costs least while the script is short.
    pub(super) const ALL: [Self; 7] =
        [Self::Rewind, Self::Pause, Self::Resize, Self::Replay, Self::Load, Self::FreshLoad, Self::Save];

    /// Whether it costs little more than a snapshot.
    pub(super) fn is_cheap(self) -> bool {
        matches!(self, Self::Rewind | Self::Pause | Self::Resize)
    }

    /// Completes "after the monkey ...".
    pub(super) fn deed(self) -> &'static str {
        match self {
            Self::Rewind => "rewound the game",
            Self::Pause => "paused and resumed the game",
            Self::Resize => "resized the window and gave it its size back",
            Self::Save => "saved the game",
            Self::Load => "saved the game, played on and loaded it",
            Self::FreshLoad => "saved the game and loaded it in a fresh one",
            Self::Replay => "played the same input in a fresh game",
        }
    }

    pub(super) fn likely_cause(self) -> &'static str {
        match self {
            Self::Rewind | Self::Save => {
                "something outside the snapshot, such as a `#[transient]` field that no `restored` hook sets, a static, \
                 the time of day or the order of a new `HashMap`; or for a `restored` hook that changes an ordinary field"
            }
            Self::Load | Self::FreshLoad => {
                "something that a file does not hold, such as a `#[transient]` or `#[serde(skip)]` field that no \
                 `restored` hook sets, a static or the order of a `HashMap`"
            }
            Self::Pause => {
                "something that goes on during a pause, such as a drawing hook that changes a field or uses `Random`"
            }
            Self::Resize => "what a `WindowResized` handler or a drawing hook kept of the other size",
            Self::Replay => "something outside the game, such as a static, the time of day or the order of a `HashMap`",
        }
    }
}
