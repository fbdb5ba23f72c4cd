//! Waiting for an event.

use super::{Polled, Waiting, waits_as_it_is};
use crate::machine::{
    slot::{Kept, Listener, VisitListener},
    turn::Turn,
};
use serde::{Deserialize, Serialize};
use std::any::{Any, TypeId};

/// Waits for the next event of this type that is emitted, or sent to the script's owner, and gives a clone of it.
///
/// The script goes on right after the event's `#[event]` methods, so a loop sees every event of a step. One that is
/// standing still keeps the first event until it can go on.
pub fn event<E: Kept>() -> NextEvent<E> {
    NextEvent { heard: Vec::new() }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use = "it does nothing without `.await`"]
pub struct NextEvent<E> {
    /// None or one.
    heard: Vec<E>,
}

waits_as_it_is!([E: Kept] NextEvent<E> => E;);

impl<E: Kept> Waiting for NextEvent<E> {
    type Output = E;

    fn visit_listeners(&mut self, visit: VisitListener<'_>) {
        visit(self);
    }
}

impl<E: Kept, Lent> Polled<Lent> for NextEvent<E> {
    fn poll(&mut self, _: Lent, turn: &mut Turn<'_>) -> Option<E> {
        turn.needs.news = true;
        self.heard.pop()
    }
}

impl<E: Kept> Listener for NextEvent<E> {
    fn topic(&self) -> TypeId {
        TypeId::of::<E>()
    }

    fn offer(&mut self, value: &dyn Any) -> bool {
        let Some(event) = value.downcast_ref::<E>().filter(|_| self.heard.is_empty()) else { return false };
        self.heard.push(event.clone());
        true
    }
}
