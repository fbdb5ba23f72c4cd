//! The look and the motion of particles, in a file.

use super::{Emitter, Particles};
use engine::{
    Error, Result,
    content::{Asset, AssetFile, Content, Data, Shared},
    graphics::{Blend, Color, Texture},
    plugin::{
        assets::stored_by_path,
        fnv, opaque_debug,
        storage::{Failures, SharedAsset},
    },
};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// A file with the options of [`Particles`], under the names of their methods. The systems that are made from it change
/// when it does. Clones are cheap.
///
/// ```
/// use engine::{kit::ParticleEffect, prelude::*};
///
/// fn make_fire(content: &Content) -> engine::Result<Particles> {
///     Ok(Particles::from_effect(&content.load::<ParticleEffect>("fire.json")?))
/// }
/// ```
#[derive(Clone)]
pub struct ParticleEffect(Shared<Loaded>);

struct Loaded {
    /// With none alive.
    pattern: Particles,
    /// Of the file's text.
    fingerprint: u64,
}

/// The file that a system follows, and the fingerprint that it had when its options were last taken.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Followed(ParticleEffect, u64);

impl Particles {
    /// None yet, with the options in a file. Options that are chained on it hold until the file changes.
    pub fn from_effect(effect: &ParticleEffect) -> Self {
        let loaded = effect.0.get();
        Self { effect: Some(Followed(effect.clone(), loaded.fingerprint)), ..loaded.pattern.clone() }
    }

    /// Those that are alive fly on.
    pub(super) fn follow_effect(&mut self) {
        let has_changed = |followed: &&Followed| followed.0.0.get().fingerprint != followed.1;
        if let Some(Followed(effect, _)) = self.effect.as_ref().filter(has_changed) {
            let fresh = Self::from_effect(effect);
            let old = std::mem::replace(self, fresh);
            self.alive = old.alive;
            self.turns = old.turns;
            self.drift = old.drift;
            self.owed = old.owed;
            self.last_step = old.last_step;
        }
    }
}

#[derive(Deserialize)]
struct Options {
    version: Option<u32>,
    lifetime: Option<[f32; 2]>,
    speed: Option<[f32; 2]>,
    direction: Option<f32>,
    spread: Option<f32>,
    gravity: Option<Vec2>,
    drag: Option<f32>,
    size: Option<[f32; 2]>,
    color: Option<[Color; 2]>,
    texture: Option<Texture>,
    blend: Option<Blend>,
    emitter: Option<Emitter>,
    outwards: Option<bool>,
    size_at: Option<Vec<(f32, f32)>>,
    color_at: Option<Vec<(f32, Color)>>,
    rotation: Option<[f32; 2]>,
    spin: Option<[f32; 2]>,
    facing_velocity: Option<bool>,
    frames: Option<[u32; 2]>,
    frame_rate: Option<f32>,
}

fn range(name: &str, ends: Option<[f32; 2]>) -> Result<Option<RangeInclusive<f32>>> {
    match ends {
        Some([least, most]) if least > most => {
            Err(Error::invalid(format!("`{name}` runs from {least} down to {most}; write the smaller number first")))
        }
        _ => Ok(ends.map(|[least, most]| least..=most)),
    }
}

fn age_in(name: &str, age: f32) -> Result<f32> {
    if (0.0..=1.0).contains(&age) {
        Ok(age)
    } else {
        Err(Error::invalid(format!("`{name}` has the age {age}; give one from 0, at birth, to 1, at death")))
    }
}

impl Options {
    fn to_particles(&self) -> Result<Particles> {
        if let Some(version) = self.version.filter(|&version| version > 1) {
            return Err(Error::invalid(format!("it is in version {version} of the format; update the engine")));
        }
        if self.frames.is_some_and(|grid| grid.contains(&0) || self.texture.is_none()) {
            return Err(Error::invalid("`frames` needs a `texture`, and at least one column and one row"));
        }
        let usual = Particles::new();
        let mut made = Particles {
            lifetime: range("lifetime", self.lifetime)?.unwrap_or(usual.lifetime.clone()),
            speed: range("speed", self.speed)?.unwrap_or(usual.speed.clone()),
            direction: self.direction.unwrap_or(usual.direction),
            spread: self.spread.unwrap_or(if self.direction.is_some() { 0.0 } else { usual.spread }),
            gravity: self.gravity.unwrap_or(usual.gravity),
            drag: self.drag.unwrap_or(usual.drag),
            size: self.size.map_or(usual.size, Into::into),
            color: self.color.unwrap_or(usual.color.ends).into(),
            texture: self.texture.clone(),
            blend: self.blend,
            ..usual
        };
        for &(age, size) in self.size_at.iter().flatten() {
            made = made.size_at(age_in("size_at", age)?, size);
        }
        for &(age, color) in self.color_at.iter().flatten() {
            made = made.color_at(age_in("color_at", age)?, color);
        }
        made.flair.emitter = self.emitter.unwrap_or_default();
        made.flair.flies_outwards = self.outwards == Some(true);
        made.flair.rotation = range("rotation", self.rotation)?;
        made.flair.spin = range("spin", self.spin)?;
        made.flair.faces_its_way = self.facing_velocity == Some(true);
        made.flair.frames = self.frames.map(Into::into);
        made.flair.frame_rate = self.frame_rate;
        Ok(made)
    }
}

impl Asset for ParticleEffect {
    #[doc(hidden)]
    type Data = <Data<()> as Asset>::Data;

    fn decode(file: &mut AssetFile) -> Result<Self::Data> {
        Data::<Options>::decode(file)
    }

    fn build(data: Self::Data, content: &Content) -> Result<Self> {
        let (_, _, text) = &data;
        let fingerprint = fnv::extend(fnv::START, text.as_bytes());
        let pattern = Data::<Options>::build(data, content)?.get().to_particles()?;
        Ok(Self(Shared::new(Loaded { pattern, fingerprint })))
    }

    fn is_shared(&self) -> bool {
        self.0.has_clones()
    }

    fn reload(&self, fresh: Self) {
        self.0.replace_with(&fresh.0);
    }
}

stored_by_path!(ParticleEffect, |effect: &ParticleEffect| effect.0.address());
opaque_debug!(ParticleEffect);
