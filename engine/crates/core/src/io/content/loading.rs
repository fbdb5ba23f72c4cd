//! Loading on another thread.

use super::{Asset, AssetFile};
use crate::{Error, Result};
use crossbeam_channel::Receiver;
use std::{
    cell::{OnceCell, RefCell},
    path::PathBuf,
    rc::Rc,
};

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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

type Job = Box<dyn FnOnce() + Send>;

/// One file on its way through the worker.
pub(super) struct BackgroundLoad<T: Asset> {
    decoded: Receiver<(Result<T::Data>, AssetFile)>,
    outcome: OnceCell<Result<T>>,
}

impl<T: Asset> BackgroundLoad<T> {
    pub fn start(mut file: AssetFile, decode: fn(&mut AssetFile) -> Result<T::Data>, worker: &Worker) -> Self {
        let (sender, decoded) = crossbeam_channel::bounded(1);
        worker.add(file.path.clone(), Box::new(move || _ = sender.send((decode(&mut file), file))));
        Self { decoded, outcome: OnceCell::new() }
    }

    pub fn is_decoded(&self) -> bool {
        self.outcome.get().is_some() || !self.decoded.is_empty()
    }

    /// It waits for the worker if it has to. The first caller builds the asset, and gets the error that has a source.
    pub fn outcome(&self, build: impl FnOnce(Result<T::Data>, AssetFile) -> Result<T>) -> Result<T> {
        let copy = |outcome: &Result<T>| outcome.as_ref().cloned().map_err(|error| Error::new(error.kind(), error));
        self.outcome.get().map(copy).unwrap_or_else(|| {
            let outcome = self.decoded.recv().map_err(Error::from).and_then(|(data, file)| build(data, file));
            self.outcome.get_or_init(|| copy(&outcome));
            outcome
        })
    }
}

/// A thread that ends once this is dropped.
#[cfg(not(target_family = "wasm"))]
pub(super) struct Worker(crossbeam_channel::Sender<Job>);

#[cfg(not(target_family = "wasm"))]
impl Worker {
    pub fn start() -> Self {
        let (sender, jobs) = crossbeam_channel::unbounded::<Job>();
        if let Err(cause) =
            std::thread::Builder::new().name("content".into()).spawn(move || jobs.iter().for_each(|job| job()))
        {
            log::warn!("cannot load in the background: {cause}");
        }
        Self(sender)
    }

    fn add(&self, _: PathBuf, job: Job) {
        if let Err(unsent) = self.0.send(job) {
            unsent.0();
        }
    }
}

/// A page has no threads, so the jobs wait here, each with the path of its file.
#[cfg(target_family = "wasm")]
pub(super) struct Worker(RefCell<std::collections::VecDeque<(PathBuf, Job)>>);

#[cfg(target_family = "wasm")]
impl Worker {
    pub fn start() -> Self {
        Self(RefCell::default())
    }

    fn add(&self, path: PathBuf, job: Job) {
        crate::base::page_files::request_asset(&path);
        self.0.borrow_mut().push_back((path, job));
    }

    /// Does the oldest job, if its file has arrived.
    pub fn work_once(&self) {
        let next = self.0.borrow_mut().pop_front_if(|(path, _)| crate::base::page_files::request_asset(path));
        if let Some((_, job)) = next {
            job();
        }
    }
}

opaque_debug!(Loading<T>);
