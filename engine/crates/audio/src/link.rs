//! What ties a [`Voice`](super::Voice) to its entry in a score.

use super::desk::Desk;
use std::{
    cell::{Cell, RefCell},
    rc::{Rc, Weak},
};

/// The identity of one playing of a sound. Snapshots share it with the world, so none of it is the world's state.
#[derive(Default)]
pub(super) struct Link {
    /// Empty for one that was read from a file, until its score is restored.
    pub desk: RefCell<Weak<Desk>>,
    /// How many of the voices that `start` gave out for it exist.
    pub originals: Cell<u32>,
    /// Whether one of those has been cloned, as a snapshot does to each field that it holds.
    pub is_copied: Cell<bool>,
    /// A restore has brought the sound back without its voice, which was in a transient field.
    pub is_lost: Cell<bool>,
    /// The component that started a lost sound was disabled as this step began, so it cannot ask for it.
    pub is_starter_disabled: Cell<bool>,
    /// A restore has taken the sound out of the world.
    pub is_undone: Cell<bool>,
}

impl Link {
    pub fn new(desk: &Rc<Desk>) -> Rc<Self> {
        Rc::new(Self { desk: RefCell::new(Rc::downgrade(desk)), ..Self::default() })
    }

    /// Whether the game has its voice only where snapshots do not look.
    pub fn is_held_transiently(&self) -> bool {
        !self.is_copied.get() && self.originals.get() > 0
    }

    /// Whether a snapshot that is taken now would have the sound without its voice.
    pub fn is_transient(&self) -> bool {
        self.is_lost.get() || self.is_held_transiently()
    }
}
