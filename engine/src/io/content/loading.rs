//! Loading on another thread.

use crate::Result;
use crossbeam_channel::Sender;
use std::{cell::RefCell, rc::Rc};

/// An asset that is being loaded in the background.
#[must_use = "the asset is freed again unless something holds it"]
pub struct Loading<T>(pub(super) Rc<RefCell<Option<Result<T>>>>);

impl<T> Loading<T> {
    /// The asset, or why it could not be loaded: once, when it is done. `None` before and after.
    pub fn take(&self) -> Option<Result<T>> {
        self.0.take()
    }
}

/// How far the loads in the background are. The count starts again when one is added after all were done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Those that have loaded or failed.
    pub done: usize,
    /// All of them.
    pub total: usize,
}

impl Progress {
    /// From 0 to 1, for a bar.
    pub fn fraction(self) -> f32 {
        if self.is_done() { 1.0 } else { self.done as f32 / self.total as f32 }
    }

    /// Whether none is left.
    pub fn is_done(self) -> bool {
        self.done == self.total
    }
}

pub(super) type Job = Box<dyn FnOnce() + Send>;

/// A thread that ends once the sender is dropped.
pub(super) fn start_worker() -> Sender<Job> {
    let (sender, jobs) = crossbeam_channel::unbounded::<Job>();
    if let Err(cause) =
        std::thread::Builder::new().name("content".into()).spawn(move || jobs.iter().for_each(|job| job()))
    {
        log::warn!("cannot load in the background: {cause}");
    }
    sender
}

opaque_debug!(Loading<T>);
