//! What is in a character's way. Positions are relative to where it began the step.

use crate::{
    BodyKind,
    geometry::{Barrier, Bounds, Geometry, Nearest, Placed},
    member::Member,
    one_way,
    simulation::Simulation,
};
use engine::AnyHandle;
use glam::DVec2;

/// The gap that a character keeps, so that sliding along a surface does not count as hitting it.
pub(crate) const SKIN: f64 = 0.05;
/// How much of the skin a move may use up unnoticed. It hides the seams between pieces.
const SLACK: f64 = 0.01;
/// A direction that closes in by less, for each pixel, runs along a surface.
pub(super) const ALONG: f64 = 1e-9;

#[derive(Clone, Copy)]
pub(super) struct Obstacle<'a> {
    pub member: &'a Member,
    barrier: Barrier,
}

/// An obstacle that a character is at.
#[derive(Clone, Copy)]
pub(super) struct Touch<'a> {
    pub member: &'a Member,
    pub point: DVec2,
    pub normal: DVec2,
    /// The character's greatest height at which it could still touch this piece.
    pub top: f64,
}

pub(super) struct Surroundings<'a, 's> {
    simulation: &'a Simulation,
    character: &'a Member,
    pub shape: Placed<'a>,
    pub origin: DVec2,
    up: DVec2,
    geometry: &'s mut Geometry,
    obstacles: &'s mut Vec<Obstacle<'a>>,
    /// The positions for which `obstacles` is complete.
    covered: Bounds,
    /// The moving one-way platforms that it was inside when the step began.
    passing: Vec<AnyHandle>,
    /// Those that are passing through it.
    crushers: Vec<AnyHandle>,
}

impl<'a, 's> Surroundings<'a, 's> {
    /// `expected` has the positions that it will probably be at.
    pub fn new(
        character: &'a Member,
        simulation: &'a Simulation,
        up: DVec2,
        expected: Bounds,
        (geometry, obstacles): (&'s mut Geometry, &'s mut Vec<Obstacle<'a>>),
    ) -> Option<Self> {
        let shape = simulation.placed(character)?;
        let origin = character.place.position;
        let mut surroundings = Self {
            simulation,
            character,
            shape,
            origin,
            up,
            geometry,
            obstacles,
            covered: expected,
            passing: Vec::new(),
            crushers: Vec::new(),
        };
        surroundings.gather();
        Some(surroundings)
    }

    fn gather(&mut self) {
        self.geometry.clear();
        self.obstacles.clear();
        let shifts = self.covered.grown(2.0 * SKIN);
        self.simulation.for_each_near(self.shape.bounds().swept(shifts), |member, shape| {
            if member.is_solid_for(self.character) && !self.crushers.contains(&member.owner) {
                let found = |barrier| self.obstacles.push(Obstacle { member, barrier });
                self.geometry.find_barriers(self.shape, shape, self.origin, shifts, found);
            }
        });
        // So that ties do not depend on the history of rapier's tree.
        self.obstacles.sort_by_key(|obstacle| obstacle.member.owner);
    }

    fn cover(&mut self, wanted: Bounds) {
        if !self.covered.contains(wanted) {
            self.covered = self.covered.merged(wanted.grown(1.0));
            self.gather();
        }
    }

    /// Whether the obstacle has a surface that faces this way, for a character at `position`.
    fn faces(&self, obstacle: &Obstacle<'_>, position: DVec2, normal: DVec2) -> bool {
        let Obstacle { member, barrier } = obstacle;
        if barrier.outward().is_some_and(|outward| outward.dot(normal) <= ALONG) {
            return false;
        }
        if !member.body.is_one_way {
            return true;
        }
        // The pieces of a concave platform have edges inside it.
        let is_inner_edge = || {
            let above = self.geometry.contact_point(barrier, position, normal) + normal * SLACK;
            self.obstacles
                .iter()
                .any(|it| it.member.owner == member.owner && self.geometry.is_in_other(&it.barrier, above))
        };
        one_way::is_top(member.top(), normal) && !self.passing.contains(&member.owner) && !is_inner_edge()
    }

    fn touch(&self, obstacle: &Obstacle<'a>, position: DVec2, normal: DVec2) -> Touch<'a> {
        let Obstacle { member, barrier } = obstacle;
        let point = self.geometry.contact_point(barrier, position, normal);
        Touch { member, point, normal, top: self.geometry.reach(barrier, self.up) + SKIN }
    }

    /// The first thing that it would hit, and the fraction of the motion that leaves the skin free.
    pub fn cast(&mut self, from: DVec2, motion: DVec2, counts: impl Fn(&Member) -> bool) -> Option<(f64, Touch<'a>)> {
        if motion == DVec2::ZERO {
            return None;
        }
        self.cover(Bounds::between(from, from + motion));
        let direction = motion.normalize_or_zero();
        let mut first: Option<(f64, DVec2, &Obstacle<'a>)> = None;
        for obstacle in self.obstacles.iter().filter(|obstacle| counts(obstacle.member)) {
            let Nearest { distance, normal } = self.geometry.nearest(&obstacle.barrier, from);
            // The distance to a convex piece, once it grows, goes on growing.
            if direction.dot(normal) >= -ALONG || (obstacle.member.body.is_one_way && distance < -SKIN) {
                continue;
            }
            let sweep = |gap| self.geometry.sweep(&obstacle.barrier, from, motion, gap);
            let hit = match distance {
                _ if distance > SKIN - SLACK && sweep(SKIN - SLACK).is_none() => None,
                _ if distance > SKIN => sweep(SKIN),
                _ => Some((0.0, normal)),
            };
            if let Some((fraction, normal)) = hit
                && first.is_none_or(|(earliest, ..)| fraction < earliest)
                && self.faces(obstacle, from + motion * fraction, normal)
            {
                first = Some((fraction, normal, obstacle));
            }
        }
        first.map(|(fraction, normal, obstacle)| (fraction, self.touch(obstacle, from + motion * fraction, normal)))
    }

    /// A platform has moved before the character does, which must not land on it for having been left behind.
    pub fn let_pass_if_inside(&mut self, platform: &Member, position: DVec2) -> bool {
        self.cover(Bounds::between(position, position));
        let mut pieces = self.obstacles.iter().filter(|obstacle| obstacle.member.owner == platform.owner);
        let is_inside = pieces.any(|piece| self.geometry.nearest(&piece.barrier, position).distance < -SKIN);
        if is_inside {
            self.passing.push(platform.owner);
        }
        is_inside
    }

    /// Whether there were any kinematic bodies that overlap it.
    pub fn forget_movers_inside(&mut self) -> bool {
        let is_a_crusher = |Obstacle { member, barrier }: &&Obstacle<'_>| {
            // It has moved on since the character last did.
            let then = member.travel_at(self.origin);
            let is_in = |position| self.geometry.nearest(barrier, position).distance < 0.0;
            member.body.kind == BodyKind::Kinematic && !member.body.is_one_way && is_in(DVec2::ZERO) && is_in(then)
        };
        self.crushers = self.obstacles.iter().filter(is_a_crusher).map(|obstacle| obstacle.member.owner).collect();
        self.gather();
        !self.crushers.is_empty()
    }

    /// The surfaces that it is at, and that hold it up in some measure.
    pub fn supports(&self, position: DVec2) -> impl Iterator<Item = Touch<'a>> + Clone {
        self.obstacles.iter().filter_map(move |obstacle| {
            let Nearest { distance, normal } = self.geometry.nearest(&obstacle.barrier, position);
            let is_at = distance <= SKIN + SLACK && (distance >= -SKIN || !obstacle.member.body.is_one_way);
            (is_at && self.faces(obstacle, position, normal)).then(|| self.touch(obstacle, position, normal))
        })
    }

    /// The directions of every edge that starts at a corner.
    pub fn edges_from(&self, corner: DVec2) -> impl Iterator<Item = DVec2> {
        self.obstacles.iter().flat_map(move |obstacle| self.geometry.edges_from(&obstacle.barrier, corner))
    }

    /// The way out of what it overlaps most. `must_leave` is given each candidate, and how they lie.
    pub fn way_out(&mut self, position: DVec2, must_leave: impl Fn(&Member, Nearest) -> bool) -> Option<Nearest> {
        self.cover(Bounds::between(position, position));
        let mut deepest: Option<Nearest> = None;
        let mut from_behind: Option<Nearest> = None;
        for obstacle in self.obstacles.iter() {
            let nearest = self.geometry.nearest(&obstacle.barrier, position);
            if nearest.distance >= SKIN - 2.0 * SLACK || !must_leave(obstacle.member, nearest) {
                continue;
            }
            let is_at_its_end =
                obstacle.barrier.outward().is_some_and(|outward| outward.dot(nearest.normal).abs() <= ALONG);
            if self.faces(obstacle, position, nearest.normal) || (is_at_its_end && !obstacle.member.body.is_one_way) {
                if deepest.is_none_or(|it| nearest.distance < it.distance) {
                    deepest = Some(nearest);
                }
            } else if let Some(normal) = obstacle.barrier.outward().filter(|_| !obstacle.member.body.is_one_way) {
                // It is more than half way into an outline.
                let distance = position.dot(normal) - self.geometry.reach(&obstacle.barrier, normal);
                if nearest.distance < 0.0 && from_behind.is_none_or(|it| distance > it.distance) {
                    from_behind = Some(Nearest { distance, normal });
                }
            }
        }
        deepest.or(from_behind)
    }

    /// The solid kinematic bodies that have moved, and may have swept over it.
    pub fn movers_near(&self, position: DVec2, furthest_travel: f64) -> Vec<&'a Member> {
        let mut movers = Vec::new();
        let shifts = Bounds::between(DVec2::ZERO, position).grown(furthest_travel + 2.0 * SKIN);
        self.simulation.for_each_near(self.shape.bounds().swept(shifts), |member, _| {
            if member.body.kind == BodyKind::Kinematic && member.has_moved() && member.is_solid_for(self.character) {
                movers.push(member);
            }
        });
        movers.sort_unstable_by_key(|member| member.owner);
        movers
    }
}
