#[cfg(feature = "storage")]
mod effect;
mod emitter;
mod flair;
mod swarm;

#[cfg(feature = "storage")]
pub use effect::ParticleEffect;
pub use emitter::Emitter;

use crate::Random;
use engine::{
    Component, GameTime,
    graphics::{Blend, Canvas, Color, Texture},
    hooks::{ComponentHooks, Draw, Update},
    plugin::{
        graphics::{ColorFormats, Painting, Particle, ParticleFrame, RetainedBuffer},
        state_by_serde_or_clone,
    },
    snapshots::{COMPONENT_KINDS, ComponentKind},
};
use flair::Flair;
use glam::{Vec2, Vec2Swizzles, Vec4, Vec4Swizzles, vec4};
use std::{
    cell::RefCell,
    f32::consts::TAU,
    ops::{Bound, RangeBounds, RangeInclusive},
    rc::Rc,
    time::Duration,
};
use swarm::Drift;

/// A particle system: many short-lived particles that share one look. Call `advance` and `draw` yourself, or add it as
/// a component.
///
/// A large system stays on the GPU, so a frame pays for the particles that are born in it and not for those that fly. With
/// curves, spin or frames, each particle costs what a sprite does.
///
/// ```
/// # use engine::prelude::*;
/// let mut sparks = Particles::new().speed(50.0..=200.0).gravity(vec2(0.0, 400.0)).color(Color::YELLOW, Color::RED);
/// sparks.burst(vec2(100.0, 100.0), 30, &Random::with_seed(1));
/// assert_eq!(sparks.len(), 30);
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Particles {
    /// Oldest first, as they were before the drift. Some may have died in it.
    alive: Vec<Particle>,
    drift: Drift,
    #[cfg_attr(feature = "storage", serde(skip))]
    on_gpu: RefCell<RetainedBuffer>,
    /// The part of a particle that `stream` still owes.
    owed: f32,
    lifetime: RangeInclusive<f32>,
    speed: RangeInclusive<f32>,
    direction: f32,
    spread: f32,
    gravity: Vec2,
    drag: f32,
    size: (f32, f32),
    color: Gradient,
    texture: Option<Texture>,
    blend: Option<Blend>,
    /// The total time at the step that last advanced them, and its seconds.
    last_step: (Duration, f32),
    #[cfg_attr(feature = "storage", serde(skip_serializing_if = "Flair::is_none"))]
    flair: Flair,
    /// The rotation at birth and the spin of each. Those beyond its end have none.
    #[cfg_attr(feature = "storage", serde(skip_serializing_if = "Vec::is_empty"))]
    turns: Vec<[f32; 2]>,
    #[cfg(feature = "storage")]
    #[serde(skip_serializing_if = "Option::is_none")]
    effect: Option<effect::Followed>,
}

#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "storage",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "[Color; 2]", into = "[Color; 2]")
)]
struct Gradient {
    ends: [Color; 2],
    /// The colour at each 255th of a life, packed.
    shades: Rc<[[u8; 4]; 256]>,
}

impl From<[Color; 2]> for Gradient {
    fn from(ends @ [from, to]: [Color; 2]) -> Self {
        Self { ends, shades: Rc::new(std::array::from_fn(|age| from.lerp(to, age as f32 / 255.0).packed())) }
    }
}

impl From<Gradient> for [Color; 2] {
    fn from(gradient: Gradient) -> Self {
        gradient.ends
    }
}

/// An open start is 0, and an open end is the start.
fn closed(range: impl RangeBounds<f32>) -> RangeInclusive<f32> {
    let value = |bound: Bound<&f32>, open| match bound {
        Bound::Included(&value) | Bound::Excluded(&value) => value,
        Bound::Unbounded => open,
    };
    let start = value(range.start_bound(), 0.0);
    start..=value(range.end_bound(), start)
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            alive: Vec::new(),
            drift: Drift::NONE,
            on_gpu: RefCell::default(),
            owed: 0.0,
            lifetime: 0.5..=1.0,
            speed: 50.0..=100.0,
            direction: 0.0,
            spread: TAU,
            gravity: Vec2::ZERO,
            drag: 0.0,
            size: (4.0, 4.0),
            color: [Color::WHITE, Color::WHITE.with_alpha(0.0)].into(),
            texture: None,
            blend: None,
            last_step: Default::default(),
            flair: Flair::default(),
            turns: Vec::new(),
            #[cfg(feature = "storage")]
            effect: None,
        }
    }
}

/// The look and the motion.
#[allow(clippy::return_self_not_must_use)]
impl Particles {
    /// None yet: white dots of 4 pixels that will fly every way, and fade within a second.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many seconds each lives.
    pub fn lifetime(self, seconds: impl RangeBounds<f32>) -> Self {
        Self { lifetime: closed(seconds), ..self }
    }

    /// How fast each starts.
    pub fn speed(self, speed: impl RangeBounds<f32>) -> Self {
        Self { speed: closed(speed), ..self }
    }

    /// Sends them into a cone: its direction and its whole width, in radians.
    pub fn direction(self, direction: f32, spread: f32) -> Self {
        Self { direction, spread, ..self }
    }

    /// What is added to their velocity in a second.
    pub fn gravity(self, gravity: Vec2) -> Self {
        Self { gravity, ..self }
    }

    /// How fast they slow down: at 1, they keep about a third of their speed after a second.
    pub fn drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// Their width at birth and at death.
    pub fn size(self, from: f32, to: f32) -> Self {
        Self { size: (from, to), ..self }
    }

    /// Their colour at birth and at death.
    pub fn color(self, from: Color, to: Color) -> Self {
        Self { color: [from, to].into(), ..self }
    }

    /// Draws each as this texture, tinted, in place of a dot.
    pub fn texture(self, texture: Texture) -> Self {
        Self { texture: Some(texture), ..self }
    }

    /// Draws them in this blend mode.
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend: Some(blend), ..self }
    }
}

impl Particles {
    /// Adds some at once. About a million can be alive; any more are left out.
    pub fn burst(&mut self, position: Vec2, count: usize, random: &Random) {
        self.emit(position, count, random, |_| 0.0);
    }

    /// `head_start` gives the seconds that each has flown already, by its number.
    #[inline]
    fn emit(&mut self, position: Vec2, count: usize, random: &Random, head_start: impl Fn(usize) -> f32) {
        #[cfg(feature = "storage")]
        self.follow_effect();
        for number in 0..self.make_room(count) {
            let mut velocity = Vec2::from_angle(self.direction + self.spread * (random.unit() - 0.5))
                * random.range(self.speed.clone());
            let ageing = random.range(self.lifetime.clone()).max(1e-3).recip();
            let offset = self.flair.emitter.pick(random);
            if self.flair.flies_outwards {
                velocity = offset.try_normalize().unwrap_or_else(|| random.direction()).rotate(velocity);
            }
            if self.flair.turns() {
                let pick = |range: &Option<_>| range.clone().map_or(0.0, |range| random.range::<f32>(range));
                self.turns.resize(self.alive.len(), [0.0; 2]);
                self.turns.push([&self.flair.rotation, &self.flair.spin].map(pick));
            }
            let seconds = head_start(number);
            let mut particle = self.drift.newborn(position + offset + velocity * seconds, velocity, ageing);
            particle.age += ageing * seconds;
            self.alive.push(particle);
        }
    }

    /// Adds this hook's share of so many a second.
    pub fn stream(&mut self, position: Vec2, per_second: f32, time: &GameTime, random: &Random) {
        let due = self.owed + per_second.max(0.0) * time.delta_seconds();
        self.owed = due.fract().max(0.0);
        // Each fell due at its own moment of the step. Born together, they would fly in clumps.
        let head_start = |number: usize| ((due - 1.0 - number as f32) / per_second).min(time.delta_seconds()).max(0.0);
        self.emit(position, due as usize, random, head_start);
    }

    /// Moves them, and removes those whose time is up. If an update calls it, they are drawn between their last two steps, as
    /// components are.
    pub fn advance(&mut self, time: &GameTime) {
        self.advance_by(time.elapsed());
        self.last_step = (time.total(), if time.step_fraction() == 1.0 { time.delta_seconds() } else { 0.0 });
    }

    /// As [`advance`](Self::advance), by any time: to start a fire that has been burning a while.
    pub fn advance_by(&mut self, time: Duration) {
        #[cfg(feature = "storage")]
        self.follow_effect();
        self.fly(time.as_secs_f32());
    }

    /// Draws them, oldest first.
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.scope(|canvas| {
            self.blend.into_iter().for_each(|blend| canvas.set_blend(blend));
            let lead = -canvas.lag_behind(self.last_step.0) * self.last_step.1;
            let (travel, shift, aged) = self.drift.ahead(lead);
            let (sizes, colors, texture) = (self.size, self.color.ends, self.texture.as_ref());
            let frame = ParticleFrame { travel, shift, aged, lead, sizes, colors, texture };
            if self.flair.changes_the_look() {
                return self.draw_one_by_one(canvas, &frame);
            }
            canvas
                .draw_particles(&mut self.on_gpu.borrow_mut(), &self.alive, self.first_alive(), &frame)
                .or_else(|| self.stamp(canvas, texture?, &frame))
                .unwrap_or_else(|| self.draw_one_by_one(canvas, &frame));
        });
    }

    /// The position of each, twice, and its age. Those that are born after the moment shown are left out.
    #[inline(always)]
    fn places(&self, frame: &ParticleFrame) -> impl Iterator<Item = (Vec4, f32)> {
        let (travel, shift, seconds) = (frame.travel, frame.shift.xyxy(), frame.aged + frame.lead);
        self.living().filter_map(move |&Particle { motion, age, ageing }| {
            let motion = Vec4::from(motion);
            let age = age + ageing * seconds;
            (age >= 0.0).then(|| (motion.xyxy() + motion.zwzw() * travel + shift, age.min(1.0)))
        })
    }

    fn stamp(&self, canvas: &mut Canvas, texture: &Texture, frame: &ParticleFrame) -> Option<()> {
        let (mut stamper, size, colors) = (canvas.stamper(texture, false, true)?, texture.size(), &*self.color.shades);
        let (source, reach) = (vec4(0.0, 0.0, size.x, size.y), (size / size.x).xyxy() * vec4(-0.5, -0.5, 0.5, 0.5));
        let (first, growth) = (reach * self.size.0, reach * (self.size.1 - self.size.0));
        for (center, age) in self.places(frame) {
            // Adding 2^23 leaves the rounded number in the low bits.
            let shade = (age * 255.0 + 8_388_608.0).to_bits() as u8;
            stamper.stamp(center + first + growth * age, source, colors[usize::from(shade)]);
        }
        Some(())
    }

    /// How many are alive. In a large system it counts them.
    pub fn len(&self) -> usize {
        if self.drift == Drift::NONE { self.alive.len() } else { self.living().count() }
    }

    /// Whether none is.
    pub fn is_empty(&self) -> bool {
        self.alive.is_empty()
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.alive.clear();
        self.turns.clear();
        self.settle();
    }
}

impl Component for Particles {
    fn hooks(hooks: &mut ComponentHooks<Self>) {
        hooks.plugin("engine");
        hooks.on(Update, Self::advance).on(Draw, Self::draw);
        state_by_serde_or_clone!(hooks);
    }
}

engine::register!(COMPONENT_KINDS, name = "Particles", value = ComponentKind::of::<Particles>, plugin = "engine");
