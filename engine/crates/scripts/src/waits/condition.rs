//! Waiting for something to be true.

use super::{Anyone, Polled, Wait, Waiting};
use crate::machine::turn::Turn;
use serde::{Deserialize, Serialize};

/// Waits until the closure gives true. It is asked at once, and then once in each step.
///
/// A script passes only one `until` in a step, so one press of a key does not end two.
#[inline]
pub fn until(condition: impl FnOnce() -> bool) -> Until {
    let _ = condition;
    Until { next_look: 0 }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use = "it does nothing without `.await`"]
pub struct Until {
    /// In steps since it began.
    next_look: i64,
}

impl Wait for Until {
    type Output = ();
    type State = Self;
    type Owners = Anyone;

    #[inline]
    fn begin(self, turn: &mut Turn<'_>) -> Self {
        Self { next_look: turn.carried.has_met_condition.into() }
    }
}

impl Waiting for Until {
    type Output = ();
}

#[diagnostic::do_not_recommend]
impl<F: FnOnce() -> bool> Polled<F> for Until {
    #[inline]
    fn poll(&mut self, condition: F, turn: &mut Turn<'_>) -> Option<()> {
        if turn.waited.steps < self.next_look {
            return turn.go_on_in_next_step();
        }
        if !condition() {
            self.next_look = turn.waited.steps.wrapping_add(1);
            return turn.look_in_next_step();
        }
        turn.carried.has_met_condition = true;
        Some(())
    }
}
