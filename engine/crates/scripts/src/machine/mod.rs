//! The state machine that `#[script]` makes of a function.

#![allow(missing_docs, reason = "only the macro's expansion uses these")]

pub mod frame;
pub mod items;
pub mod progress;
pub mod slot;
pub mod turn;

pub use slot::Kept;

use engine::{
    Result,
    plugin::{Visits, type_name::TypeName},
};
use slot::AnySlot;
use std::{any::Any, fmt, rc::Rc};
use turn::Turn;

/// The scripts of each `#[hooks]` block, so that a snapshot file can name them.
#[engine::registry(crate = engine_core, plugin = "engine")]
pub static SCRIPTS: [&'static [fn() -> &'static Definition]];

/// What is the same for every run of a script.
pub struct Definition {
    /// Its name, and then those that it had before.
    pub names: &'static [&'static str],
    pub owner: fn() -> &'static str,
    pub owners_old_names: &'static [&'static str],
    pub file: &'static str,
    pub line: u32,
    /// They have the first slots.
    pub arguments: &'static [&'static str],
    pub waits: &'static [WaitPoint],
    /// With every slot empty.
    pub new_frame: fn() -> Rc<dyn Frame>,
}

/// One `.await`.
pub struct WaitPoint {
    pub line: u32,
    /// Hashes by which another version of the script can find it. Each is of another part of the code, and 0 is none.
    pub marks: [u64; 4],
    /// The slots that are filled while it waits, with their names in a file. The first is the wait's own.
    pub kept: &'static [(usize, &'static str)],
}

/// The arguments and variables of one run.
pub trait Frame: Any {
    fn slot(&self, number: usize) -> &dyn AnySlot;
    fn is_of_component(&self) -> bool;
    /// What fetches the script's parameters, and then runs frames of this type.
    fn runner(&self) -> fn(&Visits<'_>, &mut dyn Batch) -> Result;
}

/// Runs one frame until it waits or ends.
pub type Resume<'a> = &'a mut dyn FnMut(&mut dyn Any, &mut Turn<'_>) -> Result<Outcome>;

/// Some runs of one script that are due.
pub trait Batch {
    /// # Errors
    ///
    /// If one of them fails.
    fn run_each(&mut self, visits: &Visits<'_>, resume: Resume<'_>) -> Result;
}

pub enum Outcome {
    /// Its owner is gone, disabled, in use or of another type.
    NotRun,
    Waiting,
    Returned(Box<dyn Any>),
}

/// A script with its arguments, which has not begun.
pub struct Call {
    pub(crate) definition: &'static Definition,
    pub(crate) frame: Rc<dyn Frame>,
    pub(crate) runs_when_paused: bool,
}

impl Definition {
    /// Place 0 is the start, and each wait has one after that.
    pub(crate) fn wait_at(&self, place: usize) -> Option<&'static WaitPoint> {
        self.waits.get(place.checked_sub(1)?)
    }

    /// A copy of a frame's arguments, and of what it keeps at a place.
    pub(crate) fn copy_of(&self, frame: &dyn Frame, place: usize) -> Rc<dyn Frame> {
        let copy = (self.new_frame)();
        let kept = self.wait_at(place).into_iter().flat_map(|wait| wait.kept).map(|&(number, _)| number);
        for number in (0..self.arguments.len()).chain(kept) {
            copy.slot(number).copy_from(frame.slot(number));
        }
        copy
    }
}

impl fmt::Display for Definition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}::{}", TypeName((self.owner)()), self.names[0])
    }
}
