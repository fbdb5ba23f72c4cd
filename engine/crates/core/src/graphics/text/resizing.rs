//! Tells text whose size is being animated from text that stays as it is.
//!
//! The first is drawn from a few sizes of glyph, a little reduced, so that it is not rasterised in each frame. Text has no
//! identity, so the sign is that new sizes keep appearing.

use super::MAX_RASTER_SIZE;
use rustc_hash::FxHashMap;

/// A size that has lasted this many frames has settled. A display may show one step in several frames.
const FRAMES_TO_SETTLE: u64 = 8;

#[derive(Default)]
pub(in crate::graphics) struct Resizing {
    frame: u64,
    /// Those of this frame and the last, by their bits.
    sizes: FxHashMap<u32, Sighting>,
    /// Each recent frame that had a new size.
    changes: Vec<u64>,
}

struct Sighting {
    settles_at: u64,
    last_frame: u64,
}

impl Resizing {
    /// Whether text of this size in pixels is on its way to another size.
    pub fn is_passing(&mut self, size: f32) -> bool {
        let (frame, changes) = (self.frame, &mut self.changes);
        let sighting = self.sizes.entry(size.to_bits()).or_insert_with(|| {
            if changes.last() != Some(&frame) {
                changes.push(frame);
            }
            // One change, or two, is a new label or a new window size.
            let is_animated = changes.len() > 2;
            Sighting { settles_at: if is_animated { frame + FRAMES_TO_SETTLE } else { frame }, last_frame: frame }
        });
        sighting.last_frame = frame;
        frame < sighting.settles_at
    }

    pub fn end_frame(&mut self) {
        if !self.sizes.is_empty() {
            self.sizes.retain(|_, sighting| sighting.last_frame == self.frame);
        }
        self.changes.retain(|&frame| self.frame - frame < 2 * FRAMES_TO_SETTLE);
        self.frame += 1;
    }

    /// The next size up, of four in each doubling.
    pub fn raster_size(size: f32) -> f32 {
        const DROPPED_BITS: u32 = (1 << (f32::MANTISSA_DIGITS - 3)) - 1;
        f32::from_bits((size.max(1.0).to_bits() + DROPPED_BITS) & !DROPPED_BITS).min(MAX_RASTER_SIZE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_size_that_keeps_changing_is_passing() {
        for frames_in_a_step in [1, 4] {
            let mut resizing = Resizing::default();
            for frame in 0..100 {
                let step = (frame / frames_in_a_step).min(10);
                let is_moving = step >= 2 && frame < 10 * frames_in_a_step + FRAMES_TO_SETTLE;
                assert_eq!(resizing.is_passing(20.1 + step as f32), is_moving, "{frame}");
                assert!(!resizing.is_passing(13.3), "a label beside it");
                resizing.end_frame();
            }
            assert_eq!((resizing.sizes.len(), resizing.changes.len()), (2, 0));
        }
    }

    #[test]
    fn glyphs_are_reduced_by_a_fifth_at_most() {
        for size in (10..5000).map(|tenths| tenths as f32 / 10.0) {
            assert!((1.0..=1.25).contains(&(Resizing::raster_size(size) / size)), "{size}");
        }
    }
}
