//! Moves all the particles of a system at once.
//!
//! Gravity and drag change every particle's position and velocity by the same linear rule, and so does any number of
//! steps. So a large system leaves its particles as they were, and keeps only the rule.

use super::Particles;
use engine::plugin::{graphics::Particle, math};
use glam::{Vec2, Vec2Swizzles, Vec4, Vec4Swizzles, vec4};

const MAX_PARTICLES: usize = 1 << 20;
/// Fewer than this are moved in each step.
const LARGE: usize = 1024;
/// A longer drift, or one that changes speeds by more than this factor, would cost precision.
const MAX_SECONDS: f32 = 4.0;
const MAX_FACTOR: f32 = 8.0;

/// What some steps do to a particle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Drift {
    seconds: f32,
    /// Its velocity is multiplied by `kept`, and gains `pull`.
    kept: f32,
    pull: Vec2,
    /// It moves by its first velocity times `travel`, and by `shift`.
    travel: f32,
    shift: Vec2,
    /// How many of the oldest have died.
    dead: usize,
}

impl Drift {
    pub const NONE: Self = Self { seconds: 0.0, kept: 1.0, pull: Vec2::ZERO, travel: 0.0, shift: Vec2::ZERO, dead: 0 };

    /// The particle that this drift brings to its birth.
    #[inline]
    pub fn newborn(&self, position: Vec2, velocity: Vec2, ageing: f32) -> Particle {
        let velocity = (velocity - self.pull) / self.kept;
        let position = position - velocity * self.travel - self.shift;
        Particle { motion: [position.x, position.y, velocity.x, velocity.y], age: 0.0 - ageing * self.seconds, ageing }
    }

    /// `travel` and `shift` after a straight flight of some seconds more, and the seconds without those.
    pub fn ahead(&self, lead: f32) -> (f32, Vec2, f32) {
        (self.travel + self.kept * lead, self.shift + self.pull * lead, self.seconds)
    }

    /// What has become of a particle's first velocity.
    pub fn velocity_of(&self, first: Vec2) -> Vec2 {
        first * self.kept + self.pull
    }

    #[inline(always)]
    fn age_of(&self, particle: &Particle) -> f32 {
        particle.age + particle.ageing * self.seconds
    }
}

impl Particles {
    pub(super) fn fly(&mut self, seconds: f32) {
        let (drift, kept) = (&mut self.drift, math::exp(-self.drag * seconds));
        (drift.kept, drift.pull) = (drift.kept * kept, drift.pull * kept + self.gravity * seconds);
        (drift.travel, drift.shift, _) = drift.ahead(seconds);
        drift.seconds += seconds;
        let is_precise = drift.seconds < MAX_SECONDS && (1.0 / MAX_FACTOR..MAX_FACTOR).contains(&drift.kept);
        let (first, count) = (self.first_alive(), self.alive.len());
        self.drift.dead = first + self.alive[first..].iter().take_while(|it| self.drift.age_of(it) >= 1.0).count();
        if !is_precise || count - self.drift.dead < LARGE.max(count / 2) {
            self.settle();
        }
    }

    /// Moves the particles by the drift, and removes the dead.
    pub(super) fn settle(&mut self) {
        let (first, drift) = (self.first_alive(), std::mem::replace(&mut self.drift, Drift::NONE));
        let (by_velocity, added) =
            (vec4(drift.travel, drift.travel, drift.kept, drift.kept), Vec4::from((drift.shift, drift.pull)));
        let mut owners = self.alive.iter().enumerate();
        self.turns.retain(|_| owners.next().is_some_and(|(index, it)| index >= first && drift.age_of(it) < 1.0));
        let (alive, mut count) = (&mut self.alive[..], 0);
        // With no branch on who has died, which could not be predicted.
        for index in first..alive.len() {
            let (particle, motion) = (alive[index], Vec4::from(alive[index].motion));
            let motion = Vec4::from((motion.xy(), Vec2::ZERO)) + motion.zw().xyxy() * by_velocity + added;
            alive[count] = Particle { motion: motion.into(), age: drift.age_of(&particle), ..particle };
            count += usize::from(alive[count].age < 1.0);
        }
        self.alive.truncate(count);
        self.on_gpu.get_mut().forget_from(0);
    }

    /// How many of so many can be added.
    pub(super) fn make_room(&mut self, wanted: usize) -> usize {
        if self.alive.len().saturating_add(wanted) > MAX_PARTICLES && self.drift != Drift::NONE {
            self.settle();
        }
        wanted.min(MAX_PARTICLES.saturating_sub(self.alive.len()))
    }

    pub(super) fn first_alive(&self) -> usize {
        self.drift.dead.min(self.alive.len())
    }

    #[inline(always)]
    pub(super) fn living(&self) -> impl Iterator<Item = &Particle> {
        let drift = self.drift;
        self.alive[self.first_alive()..].iter().filter(move |particle| drift.age_of(particle) < 1.0)
    }
}
