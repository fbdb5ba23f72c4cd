//! Pictures that a tool has packed into one, for sprite sheets and for the fonts of libGDX skins.

pub mod libgdx;

use super::{Image, image::unpremultiply};
use glam::{UVec2, uvec2};

/// Where a packer has put a picture in a page.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PackedArea {
    /// Its top left corner in the page.
    pub corner: UVec2,
    /// When it is upright.
    pub size: UVec2,
    /// How often the packer turned it clockwise.
    pub quarter_turns: u8,
}

impl PackedArea {
    /// Whether all of it is inside the page.
    pub fn lies_in(self, page: &Image) -> bool {
        let size = if self.quarter_turns % 2 == 1 { uvec2(self.size.y, self.size.x) } else { self.size };
        self.corner.saturating_add(size).cmple(page.size()).all()
    }

    /// It must lie in the page, and fit in `upright` at `place`.
    pub fn copy_upright(self, page: &Image, upright: &mut Image, place: UVec2) {
        let width = upright.width();
        let pixels = upright.rgba_mut().as_chunks_mut().0;
        for y in 0..self.size.y {
            for x in 0..self.size.x {
                let back = self.size - 1 - uvec2(x, y);
                let turned = match self.quarter_turns {
                    0 => uvec2(x, y),
                    1 => uvec2(back.y, x),
                    2 => back,
                    _ => uvec2(y, back.x),
                };
                let from = self.corner + turned;
                pixels[((place.y + y) * width + place.x + x) as usize] =
                    page.pixels()[(from.y * page.width() + from.x) as usize];
            }
        }
    }
}

/// For a page whose colours the packer has multiplied by their alpha.
pub fn straighten_alpha(page: &mut Image) {
    for pixel in page.rgba_mut().as_chunks_mut().0 {
        *pixel = unpremultiply(*pixel);
    }
}
