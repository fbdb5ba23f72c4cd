//! Moves the characters. One only ever moves along a sweep that has found nothing in the way, so it cannot tunnel.
//!
//! In a step it is first carried and pushed by what has moved, then leaves what it overlaps, and then goes by its own
//! velocity. Its footing is read from the surfaces that it ends at.

mod carrying;
mod pushing;
mod surroundings;
mod walking;

pub(super) use surroundings::SKIN;

use super::{
    Body, BodyKind, Contact,
    body::Footing,
    convert::{from_rapier, is_in_range},
    geometry::{Bounds, Geometry},
    member::Member,
    simulation::Simulation,
    touches::Trail,
};
use engine::AnyHandle;
use glam::{DVec2, Vec2};
use pushing::Shove;
use surroundings::{ALONG, Surroundings, Touch};

/// How often one move may turn at a surface. What is left of it then is dropped.
const MOST_SLIDES: usize = 8;

struct Mover<'a, 's> {
    simulation: &'a Simulation,
    character: &'a Member,
    body: &'a Body,
    around: Surroundings<'a, 's>,
    /// Zero if there is no gravity, so that nothing is a floor.
    up: DVec2,
    /// The cosine of the steepest slope.
    least_upward: f64,
    /// From where it began the step.
    position: DVec2,
    velocity: DVec2,
    footing: Footing,
    shoves: Vec<Shove>,
    trail: &'s mut Trail,
}

/// What a move comes to.
struct Outcome {
    position: DVec2,
    velocity: Vec2,
    carried: Vec2,
    footing: Footing,
    shoves: Vec<Shove>,
}

/// Zero if there is no gravity.
pub(super) fn up_of(body: &Body, simulation: &Simulation) -> DVec2 {
    let gravity = from_rapier(simulation.world.gravity).as_dvec2();
    // Dividing makes it exactly 1 along an axis, so that landing leaves no speed at all.
    let down = if gravity == DVec2::ZERO { gravity } else { gravity / gravity.length() };
    -down * f64::from(body.gravity_scale.signum())
}

impl Simulation {
    /// Gives the ways that they went, and what they met.
    pub fn move_characters(&mut self, seconds: f32) -> Trail {
        let mut trail = Trail::default();
        let characters = self.characters_from_the_ground_up();
        if characters.is_empty() {
            return trail;
        }
        let movers = self.unusual_members().filter(|it| it.body.kind == BodyKind::Kinematic && !it.body.is_sensor);
        let furthest_travel = movers.map(|member| self.furthest_travel_of(member)).fold(0.0, f64::max);
        let mut geometry = Geometry::default();
        for owner in characters {
            let outcome = self.plan_move(owner, seconds.into(), furthest_travel, &mut geometry, &mut trail);
            let Some((outcome, (member, world))) = outcome.zip(self.member_mut(owner)) else { continue };
            member.body.velocity = outcome.velocity;
            member.body.footing = outcome.footing;
            member.approach += outcome.carried / seconds;
            member.shape_shift = None;
            if is_in_range(outcome.position.as_vec2()) && outcome.position != member.place.position {
                member.walk_to(world, outcome.position);
            }
            outcome.shoves.iter().for_each(|shove| shove.apply(world));
        }
        trail
    }

    /// One that stands on another moves after it.
    fn characters_from_the_ground_up(&self) -> Vec<AnyHandle> {
        const TALLEST_STACK: usize = 64;
        let is_character = |member: &&Member| member.body.kind == BodyKind::Character && member.is_moving();
        let level = |member: &Member| {
            let below = |member: &Member| self.member(member.body.ground()?).filter(is_character);
            std::iter::successors(below(member), |member| below(member)).take(TALLEST_STACK).count()
        };
        let mut characters =
            Vec::from_iter(self.unusual_members().filter(is_character).map(|it| (level(it), it.owner)));
        characters.sort_unstable();
        characters.into_iter().map(|(_, owner)| owner).collect()
    }

    fn plan_move(
        &self,
        owner: AnyHandle,
        seconds: f64,
        furthest_travel: f64,
        geometry: &mut Geometry,
        trail: &mut Trail,
    ) -> Option<Outcome> {
        let character = self.member(owner)?;
        let body = &character.body;
        let gravity = from_rapier(self.world.gravity).as_dvec2();
        let up = up_of(body, self);
        let velocity = body.velocity.as_dvec2() + gravity * f64::from(body.gravity_scale) * seconds;
        let motion = velocity * seconds;
        let over_slopes = up.abs() * (motion.length() * 1.25 + f64::from(body.step_height));
        let expected =
            Bounds::between(DVec2::ZERO, motion).swept(Bounds::between(-over_slopes, over_slopes)).grown(0.5);
        let mut obstacles = Vec::with_capacity(8);
        let mut mover = Mover {
            simulation: self,
            character,
            body,
            around: Surroundings::new(character, self, up, expected, (geometry, &mut obstacles))?,
            up,
            least_upward: body.least_upward().into(),
            position: DVec2::ZERO,
            velocity,
            footing: Footing::default(),
            shoves: Vec::new(),
            trail,
        };
        mover.trail.begin(owner, character.place.position);
        mover.stay_crushed();
        mover.fit_new_shape();
        let carried = mover.ride();
        let before_yielding = mover.position;
        mover.yield_to_movers(furthest_travel);
        let head_start = (mover.position - before_yielding).dot(up).max(0.0);
        mover.get_clear();
        if up == DVec2::ZERO {
            mover.glide(motion, |_| true, Mover::bump);
        } else {
            mover.move_under_gravity(seconds, head_start);
            mover.keep_speed_of_ride(carried / seconds);
        }
        let Mover { position, velocity, footing, shoves, .. } = mover;
        let position = character.place.position + position;
        Some(Outcome { position, velocity: velocity.as_vec2(), carried: carried.as_vec2(), footing, shoves })
    }
}

impl<'a> Mover<'a, '_> {
    fn is_gentle(&self, normal: DVec2) -> bool {
        // A slope of just the steepest angle counts, however it was rounded.
        normal.dot(self.up) >= self.least_upward - 1e-5
    }

    fn move_to(&mut self, position: DVec2) {
        self.position = position;
        self.trail.pass(self.around.origin + position);
    }

    /// Goes as far as it can. Gives the fraction of the motion that is left, and what stopped it.
    fn go(&mut self, motion: DVec2, counts: impl Fn(&Member) -> bool) -> Option<(f64, Touch<'a>)> {
        let hit = self.around.cast(self.position, motion, counts);
        self.move_to(self.position + motion * hit.map_or(1.0, |(fraction, _)| fraction));
        let (fraction, touch) = hit?;
        self.meet(&touch);
        Some((1.0 - fraction, touch))
    }

    fn meet(&mut self, touch: &Touch<'_>) {
        let point = (self.around.origin + touch.point).as_vec2();
        self.trail.meet(Contact { other: touch.member.owner, point, normal: touch.normal.as_vec2() });
    }

    /// Slides along whatever it hits, as if there were no up and down.
    fn glide(&mut self, wanted: DVec2, counts: impl Fn(&Member) -> bool, on_hit: fn(&mut Self, &Touch<'_>)) {
        let mut motion = wanted;
        let mut last_normal = DVec2::ZERO;
        for _ in 0..MOST_SLIDES {
            let Some((left, touch)) = self.go(motion, &counts) else { return };
            on_hit(self, &touch);
            motion = (motion * left).reject_from_normalized(touch.normal);
            // In a corner it would turn back, and shiver.
            let is_cornered = left == 1.0 && motion.normalize_or_zero().dot(last_normal) < -ALONG;
            if is_cornered || motion.dot(wanted) <= 0.0 {
                return;
            }
            last_normal = touch.normal;
        }
    }

    fn bump(&mut self, wall: &Touch<'_>) {
        self.footing.wall = Some(wall.normal.as_vec2());
        self.press(wall, -wall.normal.reject_from_normalized(self.up).normalize_or_zero());
    }
}
