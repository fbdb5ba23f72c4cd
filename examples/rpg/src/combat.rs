//! The events by which the hero and the world act on one another, and what all foes share.

use crate::{art::Sounds, loot::Loot, progress::Progress, sparks::Sparks};
use engine::{prelude::*, scene::CameraRig};

/// The hero's sword has met a body.
#[stored]
#[derive(Clone)]
pub struct Struck {
    pub target: AnyHandle,
    /// The way that the blow goes.
    pub direction: Vec2,
    pub damage: u8,
    pub is_burning: bool,
}

/// The hero talks to this, opens it or pulls it.
#[stored]
#[derive(Clone)]
pub struct Used(pub AnyHandle);

/// Something at this point harms the hero.
#[stored]
#[derive(Clone)]
pub struct Harm(pub Vec2);

/// How much more a foe can take.
#[stored]
#[derive(Clone)]
pub struct Health {
    pub points: u8,
    reeling: Timer,
}

impl Health {
    pub fn new(points: u8) -> Self {
        Self { points, reeling: Timer::finished(0.25) }
    }

    pub fn take(&mut self, damage: u8, at: Vec2, cx: &Context) -> engine::Result {
        self.points = self.points.saturating_sub(damage);
        self.reeling.restart();
        shake(1.5, 0.12, cx);
        cx.call(|audio: &Audio, sounds: &Sounds, random: &Random| {
            audio.play(&sounds.hit).pitch(random.range(0.85..1.2));
            cx.for_each_mut(|sparks: &mut Sparks, _| sparks.embers.burst(at, 7, random));
        })
    }

    /// Whether the foe may act in this step. Once it has reeled from its last blow, it goes, and may leave something.
    pub fn advance(&mut self, at: Vec2, time: &GameTime, this: &This, cx: &Context) -> engine::Result<bool> {
        if self.reeling.advance(time) && self.points == 0 {
            this.remove();
            cx.call(|progress: &mut Progress, audio: &Audio, sounds: &Sounds, random: &Random| {
                progress.victories += 1;
                audio.play(&sounds.squeak).at(at).pitch(random.range(0.8..1.2));
                cx.for_each_mut(|sparks: &mut Sparks, _| sparks.dust.burst(at, 12, random));
                Loot::maybe_drop(at, 0.7, random, cx);
            })?;
        }
        Ok(self.points > 0 && self.reeling.is_finished())
    }

    /// Red after a blow.
    pub fn tint(&self) -> Color {
        Color::RED.lerp(Color::WHITE, self.reeling.fraction())
    }
}

pub fn shake(distance: f32, seconds: f32, cx: &Context) {
    cx.for_each_mut(|camera: &mut CameraRig, _| camera.shake(distance, seconds));
}
