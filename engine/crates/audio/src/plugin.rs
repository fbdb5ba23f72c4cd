//! What only a plugin or a tool needs of sound.

pub use crate::service::Volumes;

use crate::{Audio, Listener, PlayedSound, SoundingVoice};
use engine::{__private::forward, AnyHandle, Context};
use glam::Vec2;

/// What a tool can learn from [`Audio`], and carry from one run to the next.
#[forward(Audio)]
pub trait Monitoring {
    /// The volumes that the player has set.
    fn volumes(&self) -> Volumes;

    /// Puts back what [`volumes`](Self::volumes) gave.
    fn set_volumes(&self, volumes: &Volumes);

    /// The voices that should be sounding now.
    fn sounding(&self) -> Vec<SoundingVoice>;

    /// What has been played since the last call, in a test.
    fn take_played(&self) -> Vec<PlayedSound>;

    /// The frames that have been mixed since the last call, in a test.
    fn take_mixed(&self) -> Vec<[f32; 2]>;
}

/// Lets a camera lead the [`Listener`].
#[forward(Listener)]
pub trait Following {
    /// Says where a camera is in this step.
    fn note_camera(&mut self, camera: AnyHandle, position: Vec2, cx: &Context);
}
