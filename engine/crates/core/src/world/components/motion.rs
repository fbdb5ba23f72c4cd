//! What is kept beside the components' transforms: where each was before the step, and where a busy one is.

use super::AnyHandle;
use crate::world::Transform;
use glam::Vec2;
use std::cell::{Cell, RefCell};

const LONGEST_GLIDE: f32 = 128.0;
pub(super) const NO_ANCHOR: u32 = u32::MAX;

/// Whether a move in one step is short enough to be drawn on the way. A longer one is a teleport, and so is NaN.
#[inline]
pub fn is_glide(from: Vec2, to: Vec2) -> bool {
    from.distance_squared(to) <= LONGEST_GLIDE * LONGEST_GLIDE
}

#[derive(Clone, Copy)]
pub(crate) struct Track {
    pub previous: Transform,
    pub was_teleported: bool,
    /// The place among the anchors of the nearest ancestor that has a transform.
    pub anchor: u32,
}

impl Default for Track {
    fn default() -> Self {
        Self { previous: Transform::default(), was_teleported: true, anchor: NO_ANCHOR }
    }
}

#[inline]
fn is_upright_and_unscaled(transform: &Transform) -> bool {
    let [rotation, x, y, one] = [transform.rotation, transform.scale.x, transform.scale.y, 1.0].map(f32::to_bits);
    rotation | (x ^ one) | (y ^ one) == 0
}

impl Track {
    #[inline]
    pub fn glides_to(&self, current: Transform) -> bool {
        !self.was_teleported && is_glide(self.previous.position, current.position)
    }

    /// Where it is drawn, if it only glides: no ancestor has a transform, and it is neither turned nor scaled.
    #[inline]
    pub fn plain_position(&self, current: &Transform, step_fraction: f32) -> Option<Vec2> {
        let is_plain = is_upright_and_unscaled(&self.previous)
            & is_upright_and_unscaled(current)
            & (self.anchor == NO_ANCHOR)
            & self.glides_to(*current);
        is_plain.then(|| current.position + (self.previous.position - current.position) * (1.0 - step_fraction))
    }

    #[inline]
    pub fn drawn_position(&self, current: &Transform, step_fraction: f32) -> Vec2 {
        let between = current.position + (self.previous.position - current.position) * (1.0 - step_fraction);
        if self.glides_to(*current) { between } else { current.position }
    }

    #[inline]
    pub fn drawn(&self, current: Transform, step_fraction: f32) -> Transform {
        if self.glides_to(current) { current.blend_from(self.previous, step_fraction) } else { current }
    }
}

/// A change to a transform.
#[derive(Clone, Copy)]
pub(crate) enum Move {
    Whole(Transform),
    Position(Vec2),
}

impl Move {
    pub(super) fn applied_to(self, transform: Transform) -> Transform {
        match self {
            Self::Whole(whole) => whole,
            Self::Position(position) => Transform { position, ..transform },
        }
    }
}

/// The last time that a look-up lent a component to be changed.
#[derive(Clone, Copy, Default)]
struct Loan {
    /// As it was at the start.
    transform: Transform,
    was_read: bool,
}

/// None of it is in a snapshot: each step makes it anew.
#[derive(Default)]
pub(crate) struct Motion {
    /// By entry. It stays empty in a game with no transform.
    pub(super) tracks: RefCell<Vec<Track>>,
    /// The entry of the component whose hook is running, and its transform when that began.
    running: Cell<Option<(u32, Transform)>>,
    /// The same for the hooks that are waiting for it to return.
    outer: RefCell<Vec<Option<(u32, Transform)>>>,
    /// By entry.
    loans: RefCell<Vec<Loan>>,
    has_read_loans: Cell<bool>,
    /// The moves that wait for a component in use, oldest first.
    pub(super) waiting: RefCell<Vec<(AnyHandle, Move)>>,
    pub(super) dragged: RefCell<Vec<AnyHandle>>,
    pub(super) are_anchors_stale: Cell<bool>,
}

/// Lasts for one loop over components that have transforms.
pub(crate) struct Lending<'a>(&'a Motion);

impl Lending<'_> {
    #[inline]
    pub fn lend(&self, entry: u32, transform: Transform) {
        self.0.running.set(Some((entry, transform)));
    }
}

impl Drop for Lending<'_> {
    fn drop(&mut self) {
        self.0.running.set(self.0.outer.borrow_mut().pop().flatten());
    }
}

impl Motion {
    pub fn begin_lending(&self) -> Lending<'_> {
        self.outer.borrow_mut().push(self.running.take());
        Lending(self)
    }

    pub(super) fn is_lending(&self) -> bool {
        !self.outer.borrow().is_empty()
    }

    pub(super) fn lent(&self, entry: u32) -> Option<Transform> {
        let outer = self.outer.borrow();
        let mut all = outer.iter().copied().chain([self.running.get()]).flatten();
        all.find(|(lent, _)| *lent == entry).map(|(_, transform)| transform)
    }

    /// True if the transform was read during the loan before, and has changed since that began.
    #[inline]
    pub fn begin_loan(&self, entry: u32, transform: Transform) -> bool {
        let mut loans = self.loans.borrow_mut();
        if loans.len() <= entry as usize {
            loans.resize(entry as usize + 1, Loan::default());
        }
        let last = std::mem::replace(&mut loans[entry as usize], Loan { transform, was_read: false });
        last.was_read && last.transform != transform
    }

    pub(super) fn loaned(&self, entry: u32) -> Transform {
        self.loans.borrow().get(entry as usize).map_or_else(|| self.track(entry).previous, |loan| loan.transform)
    }

    pub fn was_read(&self, entry: u32) -> bool {
        self.loans.borrow().get(entry as usize).is_some_and(|loan| loan.was_read)
    }

    /// True if it is the first read during this loan.
    pub(super) fn note_read(&self, entry: u32) -> bool {
        self.has_read_loans.set(true);
        self.loans.borrow_mut().get_mut(entry as usize).is_some_and(|loan| !std::mem::replace(&mut loan.was_read, true))
    }

    /// Reads from outside any hook have had no check, and must not count against a step's moves.
    pub(super) fn forget_reads(&mut self) {
        if self.has_read_loans.take() {
            self.loans.get_mut().clear();
        }
    }

    pub(super) fn track(&self, entry: u32) -> Track {
        self.tracks.borrow().get(entry as usize).copied().unwrap_or_default()
    }

    pub(super) fn set_track(&self, entry: u32, track: Track) {
        let mut tracks = self.tracks.borrow_mut();
        if tracks.len() <= entry as usize {
            tracks.resize(entry as usize + 1, Track::default());
        }
        tracks[entry as usize] = track;
    }

    pub fn teleport(&self, entry: u32) {
        self.tracks.borrow_mut().get_mut(entry as usize).into_iter().for_each(|track| track.was_teleported = true);
    }

    pub fn drag(&self, handle: AnyHandle) {
        self.teleport(handle.entry);
        let mut dragged = self.dragged.borrow_mut();
        if !dragged.contains(&handle) {
            dragged.push(handle);
            self.are_anchors_stale.set(true);
        }
    }

    /// Frees the entry for another component.
    #[inline]
    pub(super) fn forget(&self, entry: u32) {
        self.tracks.borrow_mut().get_mut(entry as usize).into_iter().for_each(|track| *track = Track::default());
        if let Some(loan) = self.loans.borrow_mut().get_mut(entry as usize) {
            loan.was_read = false;
        }
    }
}
