//! Clipping that does not end the batch, so that a UI with many scrolling areas is still one draw call.

use super::Batch;
use crate::graphics::{
    quad::{CUT_RANGE, Quad, WIDE_BATCH_CAPACITY, mode},
    view::PixelRect,
};
use glam::{IVec2, Vec2};

#[derive(Default)]
pub(super) struct Cutting {
    area: Option<PixelRect>,
    /// The waiting quads before this one have been cut already.
    settled: usize,
    /// The buffer that is not in use: the wide one, or the usual one.
    spare: Vec<Quad>,
}

enum Fate {
    Kept,
    Dropped,
    Cut,
    /// Only the scissor can cut it.
    Scissored,
}

fn fate(quad: &Quad, area: PixelRect) -> Fate {
    let far = quad.origin + quad.across + quad.down;
    let is_skewed = quad.mode & (mode::RAMP | mode::STRIP) != 0;
    let fourth = if is_skewed { Vec2::from_slice(&quad.data) } else { far };
    let corners = [quad.origin + quad.across, quad.origin + quad.down, fourth];
    let (min, max) = corners.iter().fold((quad.origin, quad.origin), |(min, max), &at| (min.min(at), max.max(at)));
    let (from, to) = (area.min.as_vec2(), area.max.as_vec2());
    if (min.cmpge(from) & max.cmple(to)).all() {
        Fate::Kept
    } else if !min.max(from).cmplt(max.min(to)).all() {
        Fate::Dropped
    } else if !is_skewed && quad.across.y == 0.0 && quad.down.x == 0.0 && area.max.max_element() < CUT_RANGE {
        Fate::Cut
    } else {
        Fate::Scissored
    }
}

impl Batch {
    /// Changes between the usual buffer and one that holds a whole UI.
    pub fn swap_width(&mut self) {
        self.flush();
        if self.cutting.spare.capacity() == 0 {
            self.cutting.spare = Vec::with_capacity(WIDE_BATCH_CAPACITY);
        }
        std::mem::swap(&mut self.quads, &mut self.cutting.spare);
    }

    /// Hides what lies outside `area` of the quads that follow.
    pub fn set_cut(&mut self, area: Option<PixelRect>) {
        let area = area.map(|area| PixelRect { min: area.min.max(IVec2::ZERO), max: area.max.max(IVec2::ZERO) });
        if area != self.cutting.area {
            self.settle();
            self.cutting.area = area;
        }
    }

    /// For a batch that is about to be drawn and emptied.
    pub(super) fn settle_all(&mut self) {
        self.settle();
        self.cutting.settled = 0;
    }

    fn settle(&mut self) {
        if let Some(area) = self.cutting.area {
            let (first, mut needs_scissor) = (self.cutting.settled, false);
            let mut kept = first;
            for index in first..self.quads.len() {
                let mut quad = self.quads[index];
                match fate(&quad, area) {
                    Fate::Kept => {}
                    Fate::Dropped => continue,
                    Fate::Cut => {
                        [quad.across.y, quad.down.x] = (area.min + area.max * CUT_RANGE).as_vec2().to_array();
                        quad.mode |= mode::CUT;
                        self.modes |= mode::CUT;
                    }
                    Fate::Scissored => needs_scissor = true,
                }
                self.quads[kept] = quad;
                kept += 1;
            }
            self.quads.truncate(kept);
            if needs_scissor {
                self.draw(0..first);
                let clip = self.state.clip;
                self.state.clip = area.within(clip);
                self.draw(first..kept);
                self.state.clip = clip;
                self.quads.clear();
            }
        }
        self.cutting.settled = self.quads.len();
    }
}
