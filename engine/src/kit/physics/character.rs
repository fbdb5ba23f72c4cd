//! Moves a character. rapier's own controller knows no one-way platforms, and does not ride on moving ones exactly.

use super::{
    Body, BodyKind,
    body::Footing,
    convert::{from_rapier, is_in_range, to_rapier},
    obstacles::{Obstacle, Obstacles, SKIN},
    simulation::Simulation,
};
use crate::AnyHandle;
use crate::base::math;
use glam::Vec2;
use rapier2d::prelude::{Pose, RigidBodyHandle};

const MOST_SLIDES: usize = 4;

struct Mover<'a> {
    simulation: &'a Simulation,
    obstacles: Obstacles<'a>,
    body: &'a Body,
    /// Zero if there is no gravity, so that nothing is a floor.
    up: Vec2,
    position: Vec2,
    velocity: Vec2,
    footing: Footing,
    /// Changes to the velocities of what it pushes.
    shoves: Vec<(RigidBodyHandle, Vec2)>,
}

impl Simulation {
    pub fn move_character(&mut self, owner: AnyHandle, seconds: f32) {
        let Some((member, obstacles)) = self.member(owner).and_then(|it| Some((it, Obstacles::around(it, self)?)))
        else {
            return;
        };
        let (body, start, gravity) = (&member.body, self.pose_of(member), from_rapier(self.world.gravity));
        let mut mover = Mover {
            simulation: self,
            obstacles,
            body,
            up: -gravity.normalize_or_zero() * body.gravity_scale.signum(),
            position: from_rapier(start.translation),
            velocity: body.velocity + gravity * body.gravity_scale * seconds,
            footing: Footing::default(),
            shoves: Vec::new(),
        };
        mover.advance(seconds);
        let Mover { position, velocity, footing, shoves, .. } = mover;
        let Some((member, world)) = self.member_mut(owner) else { return };
        (member.body.velocity, member.body.footing) = (velocity, footing);
        if is_in_range(position) && to_rapier(position) != start.translation {
            member.jump_to(world, Pose::from_parts(to_rapier(position), start.rotation));
        }
        for (shoved, change) in shoves {
            let shoved = &mut world.bodies[shoved];
            shoved.set_linvel(shoved.linvel() + to_rapier(change), true);
        }
    }
}

impl<'a> Mover<'a> {
    fn advance(&mut self, seconds: f32) {
        let ground = self.body.ground().and_then(|ground| self.simulation.member(ground));
        if let Some(ground) = ground {
            self.glide(self.simulation.travel_of(ground, self.feet()), |_, _| ());
        }
        self.get_clear(self.velocity * seconds);
        if self.up == Vec2::ZERO {
            return self.glide(self.velocity * seconds, Self::bump);
        }
        let across = self.velocity.reject_from_normalized(self.up) * seconds;
        let is_walking = ground.is_some() && self.velocity.dot(self.up) <= 0.0;
        self.walk(across, is_walking);
        if self.body.footing.drops_through && ground.is_some_and(|ground| ground.body.is_one_way) {
            // Once it is this far in, the platform lets it pass.
            return self.fall(self.up * (self.velocity.dot(self.up) * seconds).min(-1.0));
        }
        self.fall(self.velocity.project_onto_normalized(self.up) * seconds);
        if is_walking && self.footing.ground.is_none() {
            let slope_drop = across.length() * math::tan(self.body.steepest_slope.min(1.4));
            if let Some(floor) = self.floor_below(self.position, slope_drop.max(self.body.step_height) + 2.0 * SKIN) {
                self.position -= self.up * floor.distance;
                self.land_on(&floor);
            }
        }
    }

    fn feet(&self) -> Vec2 {
        self.position - self.up * self.obstacles.reach(-self.up)
    }

    fn is_gentle(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= math::cos(self.body.steepest_slope.min(1.5))
    }

    /// A round shape on the edge of a step touches it at a steep angle.
    fn can_stand_on(&self, obstacle: &Obstacle<'_>) -> bool {
        let is_low_edge = || (obstacle.point - self.feet()).dot(self.up) <= self.body.step_height + 2.0 * SKIN;
        self.is_gentle(obstacle.normal)
            || (obstacle.normal.dot(self.up) > 0.01
                && is_low_edge()
                && self.obstacles.top_behind(obstacle, self.up).is_some_and(|top| self.is_gentle(top)))
    }

    fn floor_below(&self, position: Vec2, depth: f32) -> Option<Obstacle<'a>> {
        self.obstacles.cast(position, -self.up * depth).filter(|below| self.can_stand_on(below))
    }

    fn land_on(&mut self, floor: &Obstacle<'_>) {
        self.footing.ground = Some(floor.member.owner);
        self.velocity = self.velocity.reject_from_normalized(self.up);
    }

    /// Leaves whatever has moved into it.
    fn get_clear(&mut self, motion: Vec2) {
        for _ in 0..MOST_SLIDES {
            let Some(overlap) = self.obstacles.deepest(self.position, motion, |normal| self.is_gentle(normal)) else {
                return;
            };
            self.glide(overlap.normal * (SKIN - overlap.distance), |_, _| ());
        }
    }

    /// Goes as far as it can, and gives what stopped it and the rest of the motion.
    fn go(&mut self, motion: Vec2) -> Option<(Obstacle<'a>, Vec2)> {
        let obstacle = self.obstacles.cast(self.position, motion);
        let moved = obstacle.map_or(motion, |it| motion.normalize() * it.distance);
        self.position += moved;
        Some((obstacle?, motion - moved))
    }

    fn glide(&mut self, wanted: Vec2, mut on_hit: impl FnMut(&mut Self, &Obstacle<'_>)) {
        let mut motion = wanted;
        for _ in 0..MOST_SLIDES {
            let Some((obstacle, rest)) = self.go(motion) else { return };
            on_hit(self, &obstacle);
            motion = rest.reject_from_normalized(obstacle.normal);
            // In a corner it would turn back, and shiver.
            if motion.dot(wanted) <= 0.0 {
                return;
            }
        }
    }

    /// Loses its speed into a wall, or shares it with a body that gives way.
    fn bump(&mut self, wall: &Obstacle<'_>) {
        self.footing.wall = Some(wall.normal);
        let inward = -wall.normal.reject_from_normalized(self.up).normalize_or_zero();
        let (speed, mut shared) = (self.velocity.dot(inward).max(0.0), 0.0);
        if wall.member.body.kind == BodyKind::Dynamic && self.shoves.iter().all(|it| it.0 != wall.member.rigid_body) {
            let its_speed = from_rapier(self.simulation.world.bodies[wall.member.rigid_body].linvel()).dot(inward);
            let gain = (speed - its_speed).max(0.0) * self.body.mass / (self.body.mass + wall.member.body.mass);
            self.shoves.push((wall.member.rigid_body, inward * gain));
            shared = (its_speed + gain).clamp(0.0, speed);
        }
        self.velocity -= inward * (speed - shared);
    }

    fn walk(&mut self, across: Vec2, is_on_ground: bool) {
        let (heading, mut motion) = (across.normalize_or_zero(), across);
        for _ in 0..MOST_SLIDES {
            let Some((obstacle, rest)) = self.go(motion) else { return };
            let rest = rest.project_onto_normalized(heading);
            if !self.is_gentle(obstacle.normal) {
                if !(is_on_ground && obstacle.member.body.kind != BodyKind::Dynamic && self.step_up(rest)) {
                    self.bump(&obstacle);
                }
                return;
            }
            // Up a slope it keeps its speed across.
            motion = rest - self.up * rest.dot(obstacle.normal) / self.up.dot(obstacle.normal);
        }
    }

    /// Tries going up, across and down again.
    fn step_up(&mut self, across: Vec2) -> bool {
        let free = |from, motion: Vec2| self.obstacles.cast(from, motion).map_or(motion.length(), |it| it.distance);
        let rise = free(self.position, self.up * (self.body.step_height + SKIN));
        let above = self.position + self.up * rise;
        // Less would not get it over the edge.
        let across = across.normalize_or_zero() * across.length().max(3.0 * SKIN);
        let gained = free(above, across);
        let beyond = above + across.normalize_or_zero() * gained;
        let is_low =
            |floor: &Obstacle<'_>| (floor.point - self.feet()).dot(self.up) <= self.body.step_height + 2.0 * SKIN;
        let floor = self.floor_below(beyond, rise).filter(|floor| gained > SKIN && is_low(floor));
        floor.map(|floor| self.position = beyond - self.up * floor.distance).is_some()
    }

    fn fall(&mut self, mut motion: Vec2) {
        for _ in 0..MOST_SLIDES {
            let is_rising = motion.dot(self.up) > 0.0;
            let Some((obstacle, rest)) = self.go(motion) else { return };
            if !is_rising && self.can_stand_on(&obstacle) {
                return self.land_on(&obstacle);
            }
            if is_rising && self.is_gentle(-obstacle.normal) {
                self.velocity = self.velocity.reject_from_normalized(self.up);
                return;
            }
            motion = rest.reject_from_normalized(obstacle.normal);
            // Wedged between two steep sides, it must still be able to jump.
            if !is_rising && motion.dot(self.up) >= 0.0 {
                return self.land_on(&obstacle);
            }
        }
    }
}
