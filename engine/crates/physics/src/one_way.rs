//! One-way platforms: which side is the top, and what rapier is told of them.

use super::{
    character::SKIN,
    geometry::{Bounds, Geometry, Place, Placed},
    member::is_upside_down,
};
use glam::DVec2;
use rapier2d::prelude::*;

/// How far from straight up a contact with a platform may face, in radians, and its cosine.
const WIDEST_ANGLE: f32 = 1.0;
const LEAST_UPWARD: f64 = 0.540_302_3;

pub(super) fn is_top(top: DVec2, normal: DVec2) -> bool {
    top.dot(normal) >= LEAST_UPWARD
}

/// In the body's own coordinates.
pub(super) fn local_top(is_upside_down: bool) -> DVec2 {
    if is_upside_down { DVec2::Y } else { DVec2::NEG_Y }
}

/// Whether a body that moves from where it is to where it is about to be comes down on a platform.
fn lands_on(platform: (&Collider, &RigidBody), (collider, body): (&Collider, &RigidBody)) -> bool {
    let place = Place::from(*platform.1.position());
    let top = place.facing.rotate(local_top(is_upside_down(platform.0)));
    let travel =
        |body: &RigidBody| Place::from(*body.next_position()).position - Place::from(*body.position()).position;
    let motion = travel(body) - travel(platform.1);
    let own = Placed::of(collider, (*body.position()).into());
    let mut geometry = Geometry::default();
    let mut barriers = Vec::new();
    let shifts = Bounds::between(DVec2::ZERO, motion).grown(SKIN);
    geometry.find_barriers(own, Placed::of(platform.0, place), own.place.position, shifts, |it| barriers.push(it));
    barriers.iter().any(|barrier| {
        let is_clear = geometry.nearest(barrier, DVec2::ZERO).distance > SKIN;
        let faces = |normal: DVec2| is_top(top, normal) && barrier.outward().is_none_or(|it| it.dot(normal) > 0.0);
        is_clear && geometry.sweep(barrier, DVec2::ZERO, motion, SKIN).is_some_and(|(_, normal)| faces(normal))
    })
}

fn is_platform(collider: &Collider) -> bool {
    collider.active_hooks().contains(ActiveHooks::FILTER_CONTACT_PAIRS)
}

/// rapier's sweep of a fast body asks only the filter of pairs. It is the only caller that has already worked out the next
/// position of a dynamic body, which it names first.
pub(super) fn lets_sweep_pass(context: &PairFilterContext) -> bool {
    let with_body =
        |collider, body: Option<RigidBodyHandle>| Some((&context.colliders[collider], &context.bodies[body?]));
    let swept = with_body(context.collider1, context.rigid_body1);
    swept.zip(with_body(context.collider2, context.rigid_body2)).is_some_and(|(swept, other)| {
        let is_a_sweep = swept.1.is_dynamic() && swept.1.next_position() != swept.1.position();
        is_a_sweep && is_platform(other.0) && !lands_on(other, swept)
    })
}

pub(super) fn keep_only_landings(context: &mut ContactModificationContext) {
    let [first, second] = [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
    let top_of = |collider| if is_upside_down(collider) { Vector::Y } else { Vector::NEG_Y };
    let allowed = match (is_platform(first), is_platform(second)) {
        (true, _) => top_of(first),
        (false, true) => first.rotation().inverse() * (second.rotation() * -top_of(second)),
        (false, false) => return,
    };
    context.update_as_oneway_platform(allowed, WIDEST_ANGLE);
}
