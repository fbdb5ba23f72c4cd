//! Which bodies touch, and the events for when that changes.

use super::{convert::from_rapier, simulation::Simulation};
use crate::{AnyHandle, Component, Context, Handle};
use glam::Vec2;
use rapier2d::prelude::*;
use std::{
    collections::BTreeSet,
    mem::take,
    sync::{Mutex, PoisonError},
};

/// A contact between two bodies, as seen from one of them. Bodies are in contact when they are less than a pixel apart.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Contact {
    /// The other body's component.
    pub other: AnyHandle,
    /// The contact point in the world. With a sensor, this is halfway between the two origins.
    pub point: Vec2,
    /// The direction out of the other body. With a sensor, it is zero.
    pub normal: Vec2,
}

/// The event for two bodies that have begun to touch. It comes in the same step, before the late updates.
///
/// ```
/// # use engine::{physics::*, prelude::*};
/// # #[component] struct Hero;
/// # #[component] struct Coin;
/// # #[game] struct Dungeon;
/// #[hooks]
/// impl Dungeon {
///     #[event]
///     fn collect(&self, contact: &ContactStarted, cx: &Context) {
///         if let Some((_, coin)) = contact.between::<Hero, Coin>(cx) {
///             cx.remove_component(coin);
///         }
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ContactStarted {
    pair: Pair,
    /// As the first sees it.
    contact: Contact,
    speed: f32,
}

/// The event for two bodies that no longer touch. One or both may have been removed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ContactEnded {
    pair: Pair,
}

/// The older first.
pub(super) type Pair = [AnyHandle; 2];

fn pair(one: AnyHandle, other: AnyHandle) -> Pair {
    [one.min(other), one.max(other)]
}

macro_rules! pair_methods {
    ($($event:ty),*) => {$(
        impl $event {
            /// The two components, the older first.
            pub fn bodies(&self) -> [AnyHandle; 2] {
                self.pair
            }

            /// If `body` is one of the two, the other.
            pub fn other(&self, body: impl Into<AnyHandle>) -> Option<AnyHandle> {
                let body = body.into();
                self.pair.iter().position(|&it| it == body).map(|index| self.pair[1 - index])
            }

            /// The two, if one is an `A` and the other a `B`, and both still exist.
            pub fn between<A: Component, B: Component>(&self, cx: &Context) -> Option<(Handle<A>, Handle<B>)> {
                let [first, second] = self.pair;
                let typed = |a, b| cx.downcast(a).zip(cx.downcast(b));
                typed(first, second).or_else(|| typed(second, first))
            }
        }
    )*};
}

pair_methods!(ContactStarted, ContactEnded);

impl ContactStarted {
    /// The touch as `body` sees it, if that is one of the two.
    pub fn seen_by(&self, body: impl Into<AnyHandle>) -> Option<Contact> {
        let other = self.other(body)?;
        Some(Contact {
            other,
            normal: self.contact.normal * if other == self.contact.other { 1.0 } else { -1.0 },
            ..self.contact
        })
    }

    /// How fast they were closing in, in pixels a second: for the loudness of a thud, or for damage.
    pub fn speed(&self) -> f32 {
        self.speed
    }
}

#[derive(Clone, Default)]
pub(super) struct Contacts {
    pub touching: BTreeSet<Pair>,
    /// Those that may have ended without a word from rapier, since one of their colliders is gone.
    pub doubted: Vec<Pair>,
    started: Vec<ContactStarted>,
    ended: Vec<ContactEnded>,
}

impl Contacts {
    pub fn take_news(&mut self) -> (Vec<ContactEnded>, Vec<ContactStarted>) {
        (take(&mut self.ended), take(&mut self.started))
    }
}

/// What rapier says during a step. A start comes with its point and normal, which may be gone by the end.
#[derive(Default)]
pub(super) struct Reports(Mutex<Vec<(CollisionEvent, Option<Touch>)>>);

/// A point, and the normal out of the pair's second collider.
type Touch = (Vec2, Vec2);

fn touch_of(pair: &ContactPair, bodies: &RigidBodySet) -> Option<Touch> {
    let mut manifolds = pair.solver_manifolds().iter().map(|manifold| &manifold.data);
    let data = manifolds.find(|data| !data.solver_contacts.is_empty())?;
    let points = data.solver_contacts.iter().map(|contact| data.solver_contact_world_points(contact, bodies));
    let sum: Vec2 = points.map(|(one, other)| from_rapier(one + other)).sum();
    Some((sum / (2 * data.solver_contacts.len()) as f32, -from_rapier(data.normal)))
}

impl EventHandler for Reports {
    fn handle_collision_event(
        &self,
        bodies: &RigidBodySet,
        _: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        let touch = pair.filter(|_| event.started()).and_then(|pair| {
            let (point, normal) = touch_of(pair, bodies)?;
            Some((point, if pair.collider1 == event.collider1() { normal } else { -normal }))
        });
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push((event, touch));
    }

    fn handle_contact_force_event(&self, _: f32, _: &RigidBodySet, _: &ColliderSet, _: &ContactPair, _: f32) {}

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}

impl Simulation {
    /// The touch as the first of the two sees it.
    fn contact(&self, [own, other]: [ColliderHandle; 2], touch: Option<Touch>) -> Option<Contact> {
        let (own, other) = (self.owner_of(own)?, self.owner_of(other)?);
        let between =
            || (from_rapier(self.pose_of(own).translation + self.pose_of(other).translation) / 2.0, Vec2::ZERO);
        let (point, normal) = touch.unwrap_or_else(between);
        Some(Contact { other: other.owner, point, normal })
    }

    pub fn contacts_of(&self, body: AnyHandle) -> Vec<Contact> {
        let Some(own) = self.member(body).and_then(|member| member.collider) else { return Vec::new() };
        let narrow_phase = &self.world.narrow_phase;
        let solid = narrow_phase.contact_pairs_with(own).filter_map(|pair| {
            let (point, normal) = touch_of(pair, &self.world.bodies)?;
            let (other, normal) =
                if pair.collider1 == own { (pair.collider2, normal) } else { (pair.collider1, -normal) };
            self.contact([own, other], Some((point, normal)))
        });
        let sensed = narrow_phase.intersection_pairs_with(own).filter(|(.., overlaps)| *overlaps);
        let sensed = sensed
            .filter_map(|(first, second, _)| self.contact([own, if first == own { second } else { first }], None));
        let mut contacts = Vec::from_iter(solid.chain(sensed));
        contacts.sort_unstable_by_key(|contact| contact.other);
        contacts
    }

    pub fn doubt_contacts_of(&mut self, body: AnyHandle) {
        let others = self.contacts_of(body).into_iter().map(|contact| pair(body, contact.other));
        self.contacts.doubted.extend(others);
    }

    fn is_touching(&self, pair: Pair) -> bool {
        let [Some(one), Some(other)] = pair.map(|body| self.member(body).filter(|it| it.is_enabled)?.collider) else {
            return false;
        };
        let narrow_phase = &self.world.narrow_phase;
        narrow_phase.contact_pair(one, other).is_some_and(ContactPair::has_any_active_contact)
            || narrow_phase.intersection_pair(one, other) == Some(true)
    }

    pub fn note_contacts(&mut self, reports: Reports) {
        let mut doubted = take(&mut self.contacts.doubted);
        for (event, touch) in reports.0.into_inner().unwrap_or_else(PoisonError::into_inner) {
            let colliders = [event.collider1(), event.collider2()];
            let [Some(one), Some(other)] = colliders.map(|collider| self.owner_of(collider)) else { continue };
            // A member still has its velocity from before the step.
            let (pair, closing) = (pair(one.owner, other.owner), other.body.velocity - one.body.velocity);
            if event.stopped() {
                doubted.push(pair);
            } else if let Some(contact) = self.contact(colliders, touch)
                && self.contacts.touching.insert(pair)
            {
                let speed = if touch.is_some() { closing.dot(contact.normal).max(0.0) } else { closing.length() };
                self.contacts.started.push(ContactStarted { pair, contact, speed });
            }
        }
        for pair in doubted {
            // What came and went in one step ends in the next, so that the events are in order.
            if self.contacts.started.iter().any(|event| event.pair == pair) {
                self.contacts.doubted.push(pair);
            } else if !self.is_touching(pair) && self.contacts.touching.remove(&pair) {
                self.contacts.ended.push(ContactEnded { pair });
            }
        }
    }
}
