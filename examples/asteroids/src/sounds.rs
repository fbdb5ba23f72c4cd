//! What can be heard. The demo is silent.

use crate::{Asteroids, Screen, ship::Ship, space};
use engine::prelude::*;

/// The event that something made a noise at a place.
#[stored]
pub enum Noise {
    Shot(Vec2),
    /// With the radius of what broke.
    Blast(Vec2, f32),
}

#[startup]
struct Sounds {
    shot: Sound,
    blast: Sound,
    engine: Voice,
}

#[hooks]
impl Sounds {
    fn new(content: &Content, audio: &Audio) -> engine::Result<Self> {
        let engine = audio.play(&content.load("engine.wav")?).looped().volume(0.0).start();
        Ok(Self { shot: content.load("shot.wav")?, blast: content.load("blast.wav")?, engine })
    }

    #[event]
    fn play(&self, noise: &Noise, game: &Asteroids, audio: &Audio) {
        let (sound, place, pitch) = match *noise {
            Noise::Shot(place) => (&self.shot, place, 1.0),
            Noise::Blast(place, radius) => (&self.blast, place, (30.0 / radius).sqrt()),
        };
        if game.screen != Screen::Title {
            audio.play(sound).pan((place.x / space::SIZE.x - 0.5) * 1.4).pitch(pitch);
        }
    }

    fn update(&self, game: &Asteroids, cx: &Context) {
        self.engine.set_volume(f32::from(
            game.screen == Screen::Playing && cx.components::<Ship>().any(|ship| ship.thrusting),
        ));
    }

    fn paused_update(&self) {
        self.engine.set_volume(0.0);
    }
}
