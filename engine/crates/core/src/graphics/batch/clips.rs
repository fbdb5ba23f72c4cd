//! The clips of one batch. Each quad names one.

use crate::graphics::{quad::MAX_CLIPS, view::PixelRect};

/// A scope mostly returns to a clip that was set a moment ago, or to the first.
const SEARCHED: usize = 4;

pub(super) struct Clips {
    areas: Vec<PixelRect>,
    /// How many quads were waiting when the last area was added. If no more are, nothing names it.
    added_at: Option<usize>,
}

impl Clips {
    pub fn new(area: PixelRect) -> Self {
        let mut clips = Self { areas: Vec::with_capacity(MAX_CLIPS), added_at: None };
        clips.restart(area);
        clips
    }

    /// For an empty batch. The area has the number 0.
    pub fn restart(&mut self, area: PixelRect) {
        self.areas.clear();
        self.areas.push(area);
        self.added_at = Some(0);
    }

    /// The areas that the waiting quads name.
    pub fn in_use(&self, waiting: usize) -> &[PixelRect] {
        &self.areas[..self.areas.len() - usize::from(self.added_at == Some(waiting))]
    }

    /// Some of the waiting quads have gone.
    pub fn note_dropped(&mut self, were_waiting: usize, waiting: usize) {
        self.added_at = (self.added_at == Some(were_waiting)).then_some(waiting);
    }

    /// `None` if there is no room for it.
    pub fn number_of(&mut self, area: PixelRect, waiting: usize) -> Option<usize> {
        let count = self.in_use(waiting).len();
        self.areas.truncate(count);
        let mut searched = (0..count).rev().take(SEARCHED).chain(0..count.min(1));
        let known = searched.find(|&number| self.areas[number] == area);
        let is_added = known.is_none() && count < MAX_CLIPS;
        self.areas.extend(is_added.then_some(area));
        self.added_at = is_added.then_some(waiting);
        known.or(is_added.then_some(count))
    }
}
