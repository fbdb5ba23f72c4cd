//! Stops a bullet at a moving body that it has crossed. rapier sweeps no bullet against another, and leaves a body that
//! a bullet has hit to fly on.

use super::{
    BodyKind,
    character::SKIN,
    member::Member,
    simulation::Simulation,
    touches::{Encounters, PairTester, start_as_seen_by},
};
use engine::AnyHandle;
use glam::DVec2;
use rustc_hash::FxHashSet;

/// It is well within the distance at which rapier finds a contact.
const GAP: f64 = 2.0 * SKIN;

fn is_bullet(member: &Member) -> bool {
    member.body.is_bullet && member.body.kind == BodyKind::Dynamic && !member.body.is_sensor && member.is_moving()
}

impl Simulation {
    /// As rapier does, it only takes them back to where they met. They bounce in the next step.
    pub fn stop_bullets(&mut self) {
        let mut hits = self.hits_of_bullets();
        hits.sort_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
        let mut stopped = FxHashSet::default();
        for (time, [bullet, target]) in hits {
            if stopped.contains(&bullet) || stopped.contains(&target) {
                continue;
            }
            let Some(hit) = self.member(target) else { continue };
            let rest_of_its_way = (hit.place.position - hit.before.position) * (1.0 - time);
            stopped.insert(bullet);
            if hit.body.kind == BodyKind::Dynamic {
                stopped.insert(target);
                self.take_back(target, time, DVec2::ZERO);
                self.take_back(bullet, time, DVec2::ZERO);
            } else {
                self.take_back(bullet, time, rest_of_its_way);
            }
        }
    }

    fn take_back(&mut self, body: AnyHandle, time: f64, carried: DVec2) {
        if let Some((member, world)) = self.member_mut(body) {
            member.walk_to(world, member.before.position.lerp(member.place.position, time) + carried);
        }
    }

    /// Each with the fraction of the step at which it was.
    fn hits_of_bullets(&self) -> Vec<(f64, [AnyHandle; 2])> {
        let mut hits = Vec::new();
        let mut encounters = None;
        let mut tester = PairTester::new(self);
        for bullet in self.unusual_members().filter(|member| is_bullet(member)) {
            let Some(bounds) = self.swept_bounds(bullet) else { continue };
            encounters.get_or_insert_with(|| Encounters::new(self, self.members())).for_each_near(bounds, |target| {
                if (target.has_moved() || is_bullet(target))
                    && target.has_joined
                    && target.is_solid_for(bullet)
                    && !self.is_known_to_rapier(bullet, target)
                    && let Some(meeting) =
                        tester.sweep(bullet, target, [start_as_seen_by(bullet, target), DVec2::ZERO], GAP)
                {
                    hits.push((meeting.time, [bullet.owner, target.owner]));
                }
            });
        }
        hits
    }

    /// Whether it has solved their contact, or a joint keeps them from colliding.
    fn is_known_to_rapier(&self, one: &Member, other: &Member) -> bool {
        let mut joints = self.world.impulse_joints.joints_between(one.rigid_body, other.rigid_body);
        self.is_in_solved_contact(one, other) || joints.any(|(_, joint)| !joint.data.contacts_enabled())
    }
}
