//! The widgets that no snapshot file holds whole, for the monkey to put back after a load.

use super::{Ui, memory::Live, service::Shown};

/// The last step's layout, and what is hovered, held, open or being typed in.
pub struct PassingState {
    live: Live,
    shown: Shown,
}

impl Ui {
    pub(crate) fn passing_state(&self) -> Option<PassingState> {
        let tree = &self.shown.tree;
        let is_plain = tree.painters.is_empty() && tree.nodes.iter().all(|node| node.group.is_none());
        if is_plain && !tree.has_password_field && tree.waiting_row.is_none() {
            return None;
        }
        Some(PassingState { live: self.memory.borrow().live.clone(), shown: self.shown.clone() })
    }

    pub(crate) fn set_passing_state(&mut self, state: PassingState) {
        self.memory.get_mut().live = state.live;
        self.shown = state.shown;
    }
}
