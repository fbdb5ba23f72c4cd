//! What a test's mixer is playing.

use super::TestGame;
use engine::{Game, plugin::Stepping};
use engine_audio::{Audio, SoundingVoice, plugin::Monitoring};

impl<G: Game> TestGame<G> {
    /// The loops and music that the mixer is playing, sorted by path. Those that are fading out are left out.
    pub fn sounding(&self) -> Vec<SoundingVoice> {
        self.cx().built_service::<Audio>().map(|audio| audio.sounding()).unwrap_or_default()
    }
}
