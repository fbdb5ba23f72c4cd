//! What the world does to a character before it moves by itself: it is carried, pushed, and freed from overlaps.

use super::{MOST_SLIDES, Mover, SKIN};
use crate::{BodyKind, geometry::Nearest, member::Member};
use glam::DVec2;

/// An overlap that nothing could undo is a crush once it is deeper.
const CRUSHING_DEPTH: f64 = 0.5;

/// Other characters may be about to be carried the same way. Those that are not are left again afterwards.
fn is_no_character(member: &Member) -> bool {
    member.body.kind != BodyKind::Character
}

impl<'a> Mover<'a, '_> {
    /// In the world, where it began the step.
    fn middle(&self) -> DVec2 {
        let bounds = self.around.shape.bounds();
        bounds.min.midpoint(bounds.max)
    }

    /// A shape that has been mirrored or turned about its offset may be across a thin wall. So it starts with its middle
    /// where that was, and goes from there.
    pub(super) fn fit_new_shape(&mut self) {
        let Some(shift) = self.character.shape_shift else { return };
        if shift != DVec2::ZERO {
            self.position = -shift;
            self.get_clear();
            self.glide(-self.position, |member| !member.body.is_one_way, |_, _| ());
        }
        if let Some(platform) = self.old_ground().filter(|ground| ground.body.is_one_way) {
            self.stand_again_on(platform);
        }
    }

    /// Its feet may have grown into a platform, which pushes nothing out. So it is lifted, and set down.
    fn stand_again_on(&mut self, platform: &Member) {
        let size = self.around.shape.bounds();
        let lift = self.up * size.min.distance(size.max);
        let is_solid = |member: &Member| !member.body.is_one_way;
        let lift = lift * self.around.cast(self.position, lift, is_solid).map_or(1.0, |(fraction, _)| fraction);
        // The platform may have moved on already.
        let top = self.position + lift + platform.travel_at(self.middle());
        if let Some((fraction, _)) = self.around.cast(top, -lift, |member| member.owner == platform.owner) {
            self.move_to(self.position + lift * (1.0 - fraction));
        }
    }

    /// What has crushed it goes on through it, until the two are apart.
    pub(super) fn stay_crushed(&mut self) {
        if self.body.footing.is_crushed {
            self.footing.is_crushed = self.around.forget_movers_inside();
        }
    }

    /// A jump from a platform starts with the platform's speed, but for any part of it that is downward.
    pub(super) fn keep_speed_of_ride(&mut self, ride: DVec2) {
        let has_jumped = self.body.velocity.as_dvec2().dot(self.up) > 0.0 && self.velocity.dot(self.up) > 0.0;
        if has_jumped && self.footing.ground.is_none() {
            self.velocity += ride - self.up * ride.dot(self.up).min(0.0);
        }
    }

    pub(super) fn old_ground(&self) -> Option<&'a Member> {
        self.simulation.member(self.body.ground()?).filter(|ground| ground.is_solid_for(self.character))
    }

    /// Goes along with what it stood on. Gives how far that was.
    pub(super) fn ride(&mut self) -> DVec2 {
        let Some(ground) = self.old_ground().filter(|ground| ground.has_moved()) else { return DVec2::ZERO };
        let start = self.position;
        let to_feet = self.around.shape.relative_to(self.middle()).reach(-self.up);
        let travel = ground.travel_at(self.middle() - self.up * to_feet);
        // What has moved is not where it was when the ride began, and has its turn next.
        let stands_still = |member: &Member| member.body.kind != BodyKind::Kinematic || !member.has_moved();
        let counts = |member: &Member| member.owner != ground.owner && is_no_character(member) && stands_still(member);
        self.glide(travel, counts, |_, _| ());
        self.position - start
    }

    /// Sweeps it against each body that has moved, as that body saw it, so that no speed lets one pass through it.
    pub(super) fn yield_to_movers(&mut self, furthest_travel: f64) {
        if furthest_travel == 0.0 {
            return;
        }
        for mover in self.around.movers_near(self.position, furthest_travel) {
            let from = mover.travel_at(self.middle());
            let motion = self.position - from;
            let is_its_ground = self.body.ground() == Some(mover.owner);
            if mover.body.is_one_way && !is_its_ground && self.around.let_pass_if_inside(mover, from) {
                continue;
            }
            if let Some((fraction, touch)) = self.around.cast(from, motion, |member| member.owner == mover.owner) {
                self.meet(&touch);
                let depth = -(1.0 - fraction) * motion.dot(touch.normal);
                let counts = |member: &Member| member.owner != mover.owner && is_no_character(member);
                let is_stuck = self.give_way(touch.normal, depth, counts) > CRUSHING_DEPTH;
                self.footing.is_crushed |= is_stuck && !mover.body.is_one_way;
            }
        }
    }

    /// Goes so far in a direction, along what is in the way, as up a slope. Gives how much of that it could not.
    fn give_way(&mut self, direction: DVec2, depth: f64, counts: impl Fn(&Member) -> bool) -> f64 {
        /// Along a surface that is more nearly square to the push, it would shoot off.
        const LEAST_PROGRESS: f64 = 0.3;
        let goal = self.position.dot(direction) + depth;
        let mut way = direction;
        for _ in 0..MOST_SLIDES {
            let rest = goal - self.position.dot(direction);
            let Some((_, touch)) = self.go(way * rest / way.dot(direction), &counts) else { break };
            way = direction.reject_from_normalized(touch.normal).normalize_or_zero();
            if way.dot(direction) < LEAST_PROGRESS {
                break;
            }
        }
        goal - self.position.dot(direction)
    }

    /// Leaves what it overlaps, but never into something else. Between a wall and a body that nothing stops, the wall wins.
    pub(super) fn get_clear(&mut self) {
        let size = self.around.shape.bounds();
        let size = size.min.distance(size.max);
        let is_rising = self.velocity.dot(self.up) > 0.0;
        let least_upward = self.least_upward;
        let up = self.up;
        let must_leave = |member: &Member, Nearest { distance, normal }| match &member.body {
            // It has sunk in by rounding, or as the platform tilted under it.
            body if body.is_one_way => !is_rising && distance >= -SKIN - member.turn() * size,
            // rapier moves those out of the way.
            body if body.kind == BodyKind::Dynamic => normal.dot(up) >= least_upward,
            _ => true,
        };
        for _ in 0..MOST_SLIDES {
            let Some(overlap) = self.around.way_out(self.position, must_leave) else { return };
            let before = self.position;
            self.give_way(overlap.normal, SKIN - overlap.distance, |_| true);
            if self.position == before {
                break;
            }
        }
        let is_hard = |member: &Member, _| !member.body.is_one_way && member.body.kind != BodyKind::Dynamic;
        self.footing.is_crushed |=
            self.around.way_out(self.position, is_hard).is_some_and(|it| it.distance < -CRUSHING_DEPTH);
    }
}
