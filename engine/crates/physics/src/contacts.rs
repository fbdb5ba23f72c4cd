//! Contacts, as a game sees them.

use engine::{AnyHandle, Component, Context, Handle};
use glam::Vec2;

/// A contact between two bodies, as seen from one of them. Bodies in contact may be up to a pixel apart.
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

impl Contact {
    /// As the other body sees it. `own` is the one that sees it now.
    pub(super) fn reversed(self, own: AnyHandle) -> Self {
        Self { other: own, normal: Vec2::ZERO - self.normal, ..self }
    }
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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ContactStarted {
    pair: Pair,
    /// As the first sees it.
    contact: Contact,
    speed: f32,
}

/// The event for two bodies that no longer touch. One or both may have been removed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ContactEnded {
    pair: Pair,
}

/// The older first.
pub(super) type Pair = [AnyHandle; 2];

pub(super) fn pair(one: AnyHandle, other: AnyHandle) -> Pair {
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
    pub(super) fn new(pair: Pair, contact: Contact, speed: f32) -> Self {
        Self { pair, contact, speed }
    }

    /// The touch as `body` sees it, if that is one of the two.
    pub fn seen_by(&self, body: impl Into<AnyHandle>) -> Option<Contact> {
        let other = self.other(body)?;
        Some(if other == self.contact.other { self.contact } else { self.contact.reversed(other) })
    }

    /// How fast they were closing in, in pixels a second: for the loudness of a thud, or for damage.
    pub fn speed(&self) -> f32 {
        self.speed
    }
}

impl ContactEnded {
    pub(super) fn new(pair: Pair) -> Self {
        Self { pair }
    }
}
