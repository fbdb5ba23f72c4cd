//! What is kept between runs.

use crate::controls::Action;
use engine::prelude::*;

/// How far the player has come.
#[stored]
#[derive(Default)]
pub struct Progress {
    /// The most coins collected in each level that has been finished.
    pub best_coins: Vec<u32>,
}

/// What the options screen sets, but for the keys.
#[stored]
pub struct Settings {
    /// From 0 to 1.
    pub music: f32,
    /// From 0 to 1.
    pub effects: f32,
    /// Whether the game fills the screen.
    pub fullscreen: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { music: 0.7, effects: 1.0, fullscreen: false }
    }
}

impl Settings {
    pub(crate) fn apply(&self, audio: &Audio, window: &mut Window) {
        audio.set_bus_volume(Audio::MUSIC, self.music);
        audio.set_bus_volume(Audio::EFFECTS, self.effects);
        window.set_fullscreen(self.fullscreen);
    }
}

/// The player's progress and settings. Going back in time takes none of it away.
#[service(transient)]
pub struct Profile {
    /// How far they have come.
    pub progress: Progress,
    /// What they have chosen.
    pub settings: Settings,
}

#[hooks]
impl Profile {
    fn new(storage: &Storage, audio: &Audio, window: &mut Window, input: &mut Bindings<Action>) -> Self {
        let settings: Settings = storage.load_or_default("settings");
        settings.apply(audio, window);
        *input = storage.load_or_default("bindings");
        Self { progress: storage.load_or_default("progress"), settings }
    }
}

impl Profile {
    pub(crate) fn record(&mut self, level: usize, coins: u32, storage: &Storage) {
        let best = &mut self.progress.best_coins;
        best.resize(best.len().max(level + 1), 0);
        best[level] = best[level].max(coins);
        save(storage, "progress", &self.progress);
    }
}

/// A full disk is no reason to end the game.
pub(crate) fn save(storage: &Storage, slot: &str, value: &impl engine::storage::Stored) {
    if let Err(error) = storage.save(slot, value) {
        log::error!("{error}");
    }
}
