//! Hands out the room of a page, row after row.

use crate::graphics::view::PixelRect;
use glam::{IVec2, ivec2};

/// Between two slots, so that filtering at the edge of one finds nothing of the other.
const GUTTER: i32 = 1;

#[derive(Clone, Copy, Default)]
pub(super) struct Shelves {
    /// Where the last row goes on.
    next: IVec2,
    /// How far the slots reach.
    pub used: IVec2,
}

impl Shelves {
    pub fn take(&mut self, size: IVec2, page: IVec2) -> Option<PixelRect> {
        let min = if self.next.x + size.x <= page.x { self.next } else { ivec2(0, self.used.y) };
        let max = min + size;
        max.cmple(page).all().then(|| {
            self.next = ivec2(max.x + GUTTER, min.y);
            self.used = self.used.max(max + GUTTER).min(page);
            PixelRect { min, max }
        })
    }

    /// Two areas that hold all the slots that were taken since `earlier`, and none from before.
    pub fn taken_since(&self, earlier: &Self) -> [PixelRect; 2] {
        let beside = PixelRect { min: earlier.next, max: self.used };
        let below = PixelRect { min: ivec2(0, earlier.used.y), max: ivec2(earlier.next.x, self.used.y) };
        [beside, below]
    }
}
