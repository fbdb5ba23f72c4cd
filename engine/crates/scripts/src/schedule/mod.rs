//! The scripts that are running: their list, whose turn it is, and their place in snapshots.

pub mod list;
mod news;
mod running;
pub mod service;
mod stored;
pub mod task;

use crate::machine::turn::Roll;
use engine::Context;
use list::List;
use std::cell::{Cell, RefCell};

/// It is an attachment of the game, so that a `This` can reach it. The service takes it to snapshots and back.
#[derive(Default)]
pub(crate) struct Schedule {
    /// It is never borrowed while the game's code runs.
    pub list: RefCell<List>,
    /// Whether a script is having its turn.
    is_busy: Cell<bool>,
    pub has_service: Cell<bool>,
    is_overhearing: Cell<bool>,
}

impl Roll for Schedule {
    fn new_id(&self) -> u64 {
        self.list.borrow_mut().new_id()
    }

    fn is_running(&self, id: u64, cx: &Context) -> bool {
        self.list.borrow().get(id).is_some_and(|task| task.has_owners(cx))
    }
}
