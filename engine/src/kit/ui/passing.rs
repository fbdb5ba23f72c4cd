//! The part of the UI's state that no snapshot file holds.

use super::{Ui, memory::Live, service::Shown};

/// The last step's layout, and what is hovered, held, open or being typed in.
pub(crate) struct PassingState {
    live: Live,
    shown: Shown,
}

impl Ui {
    pub(crate) fn passing_state(&self) -> PassingState {
        PassingState { live: self.memory.borrow().live.clone(), shown: self.shown.clone() }
    }

    pub(crate) fn set_passing_state(&mut self, state: PassingState) {
        self.memory.get_mut().live = state.live;
        self.shown = state.shown;
    }
}
