//! Waiting for time to pass.

use super::{Polled, Waiting, waits_as_it_is};
use crate::machine::turn::{Turn, nanos_of};
use engine_animation::plugin::duration_of;
use serde::{Deserialize, Serialize};

/// Waits for this much game time, and at least until the next step. It costs next to nothing meanwhile.
///
/// It ends in the first step at which the time is up, and the next wait makes up for what that is late by. So a row of
/// waits does not drift.
#[inline]
pub fn wait(seconds: f32) -> Delay {
    Delay { nanos: nanos_of(duration_of(seconds)) }
}

/// Waits for this many steps. With 0 it does not wait.
#[inline]
pub fn steps(count: u32) -> Steps {
    Steps { count }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use = "it does nothing without `.await`"]
pub struct Delay {
    nanos: i64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use = "it does nothing without `.await`"]
pub struct Steps {
    count: u32,
}

waits_as_it_is! {
    [] Delay => ();
    [] Steps => ();
}

impl Waiting for Delay {
    type Output = ();
}

impl<Lent> Polled<Lent> for Delay {
    #[inline]
    fn poll(&mut self, _: Lent, turn: &mut Turn<'_>) -> Option<()> {
        if !turn.has_waited(self.nanos) {
            return None;
        }
        if turn.waited.steps == 0 {
            return turn.go_on_in_next_step();
        }
        turn.end_at(self.nanos);
        Some(())
    }
}

impl Waiting for Steps {
    type Output = ();
}

impl<Lent> Polled<Lent> for Steps {
    #[inline]
    fn poll(&mut self, _: Lent, turn: &mut Turn<'_>) -> Option<()> {
        if turn.waited.steps >= self.count.into() { Some(()) } else { turn.go_on_in_next_step() }
    }
}
