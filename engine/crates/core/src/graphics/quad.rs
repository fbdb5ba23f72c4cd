//! The one primitive that the canvas draws.

use glam::Vec2;

/// How what is drawn combines with what is already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Blend {
    /// Covers it, as far as it is opaque.
    #[default]
    Alpha,
    /// Adds light: for glows and sparks.
    Add,
    /// Takes light away.
    Subtract,
    /// Darkens: for shadows and light maps.
    Multiply,
    /// Lightens, without burning out as adding does.
    Screen,
    /// Overwrites the pixels, alpha included.
    Replace,
}

/// One instance of the vertex shader, in the destination's pixels. `gl/glsl/streamed.vert` reads it.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Quad {
    pub origin: Vec2,
    /// Premultiplied.
    pub color: [u8; 4],
    /// Bits of [`mode`].
    pub mode: u32,
    /// From the origin to the two corners next to it.
    pub across: Vec2,
    pub down: Vec2,
    /// What these mean depends on the mode.
    pub data: [f32; 4],
}

impl Quad {
    /// Two corners of a box that holds it.
    #[inline]
    pub fn bounds(&self) -> [Vec2; 2] {
        let Self { origin, across, down, mode, data, .. } = *self;
        let far = if mode & mode::FOUR_CORNERS != 0 { Vec2::from_slice(&data) } else { origin + across + down };
        let corners = [origin + across, origin + down, far];
        [corners.into_iter().fold(origin, Vec2::min), corners.into_iter().fold(origin, Vec2::max)]
    }

    /// Any four corners, the origin first and then the one across from it. `values` fill the rest of `data`.
    #[inline]
    pub fn with_corners(corners: [Vec2; 4], color: [u8; 4], mode: u32, values: [f32; 2]) -> Self {
        // On a grid, the shader's `origin + side` is exactly the corner that the neighbouring piece has.
        let [origin, beside, opposite, below] = corners.map(|corner| corner + SUBPIXELS - SUBPIXELS);
        let data = [opposite.x, opposite.y, values[0], values[1]];
        Self { origin, color, mode, across: beside - origin, down: below - origin, data }
    }

    #[inline]
    pub fn moved_by(mut self, pixels: Vec2) -> Self {
        self.origin += pixels;
        if self.mode & mode::FOUR_CORNERS != 0 {
            self.data[0] += pixels.x;
            self.data[1] += pixels.y;
        }
        self
    }
}

/// One packed colour, tinted by another.
#[inline]
pub(crate) fn multiplied(color: [u8; 4], tint: [u8; 4]) -> [u8; 4] {
    std::array::from_fn(|part| ((u32::from(color[part]) * u32::from(tint[part]) + 127) / 255) as u8)
}

/// Each coordinate gets 16 bits. A float holds 24 exactly, so the third corner's are spread over the four low bytes.
#[inline]
pub(crate) fn pack_triangle(corners: [Vec2; 3]) -> [f32; 4] {
    let [first, second, third] = corners.map(|corner| corner.to_array().map(|part| (part * 65535.0 + 0.5) as u16));
    let (high, low) = ([first, second], third.map(u16::to_be_bytes));
    std::array::from_fn(|at| (u32::from(high[at / 2][at % 2]) << 8 | u32::from(low[at / 2][at % 2])) as f32)
}

/// What few quads have. It goes in a stream of its own, and only with a batch in which one does.
///
/// The modes in [`mode::TWO_COLORS`] have their own use for its fields.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Extra {
    /// A colour, and how far the quad's own are mixed towards it.
    pub flash: [u8; 4],
    /// Multiplies the tint, past white.
    pub brightness: [f32; 3],
    /// For an effect to read.
    pub values: [f32; 4],
}

impl Extra {
    pub const NONE: Self = Self { flash: [0; 4], brightness: [1.0; 3], values: [0.0; 4] };
}

/// What a quad is and needs. A batch ORs these, and is drawn by the cheapest shader that covers them all.
pub(crate) mod mode {
    /// `data` holds the texture coordinates of the origin and of the opposite corner.
    pub const TEXTURED: u32 = 1;
    pub const TINTED: u32 = 2;
    /// A quad that lies exactly on pixels needs neither filter, and joins a batch of either.
    pub const NEAREST: u32 = 4;
    pub const LINEAR: u32 = 8;
    /// Filtering must not reach past the texture coordinates, into a sheet's next cell.
    pub const CLAMPED: u32 = 16;
    /// A rounded box: `data` holds half its size, the corner radius and the thickness of its outline.
    pub const BOX: u32 = 32;
    /// Any four corners: `data` holds the fourth, then the coverage on the origin's side and on the far one.
    pub const RAMP: u32 = 64;
    /// A piece of a thick line: `data` holds the fourth corner, then half the thickness at the origin and across from it.
    pub const STRIP: u32 = 128;
    /// It adds light. With no alpha, a premultiplied colour does that under the usual blend function.
    pub const ADDED: u32 = 256;
    /// It has an [`Extra`](super::Extra).
    pub const EXTRA: u32 = 512;
    /// Only the origin and the two corners next to it. `data` holds their texture coordinates, [packed](super::pack_triangle).
    pub const TRIANGLE: u32 = 1024;
    /// It shows a gradient between two of its stops, whose colours are its own and the extra's `flash`. `values` is a matrix
    /// from pixels to the gradient's coordinates, and `brightness` has those of the origin, and the places of the stops.
    pub const GRADIENT: u32 = 1 << 11;
    /// With `GRADIENT`: what counts is the distance from the gradient's origin, and not the x.
    pub const RADIAL: u32 = 1 << 20;
    /// With `GRADIENT` and `BOX`: `values` holds a colour for each corner, and `brightness` their opacities.
    pub const CORNERS: u32 = 1 << 21;
    /// Its colour turns into the extra's `flash` on the way across. `data` starts with the fourth corner, `values` holds
    /// the texture coordinates, and `brightness` says how far away the other corners are if the origin is at 1.
    pub const WARPED: u32 = 1 << 22;
    pub const SHAPES: u32 = BOX | RAMP | STRIP;
    pub const FOUR_CORNERS: u32 = RAMP | STRIP | WARPED;
    pub const TWO_COLORS: u32 = GRADIENT | WARPED;

    /// Where the slot of its texture lies: four bits, then their complement.
    pub const SLOT_SHIFT: u32 = 12;
    pub const SLOT_BITS: u32 = 0xff << SLOT_SHIFT;
    /// Where the number of its clip lies.
    pub const CLIP_SHIFT: u32 = 23;

    pub const fn for_slot(slot: usize) -> u32 {
        (slot as u32 | (15 - slot as u32) << 4) << SLOT_SHIFT
    }

    #[inline(always)]
    pub const fn slot(mode: u32) -> usize {
        (mode >> SLOT_SHIFT & 15) as usize
    }

    /// Of modes that have been ORed: two slots differ in some bit, which is then set in both halves.
    pub const fn has_several_slots(modes: u32) -> bool {
        modes >> SLOT_SHIFT & modes >> (SLOT_SHIFT + 4) & 15 != 0
    }

    pub const fn clip(mode: u32) -> usize {
        (mode >> CLIP_SHIFT) as usize
    }
}

/// Adding this and taking it away again rounds to a 256th of a pixel.
pub(crate) const SUBPIXELS: f32 = (3 << 14) as f32;
/// How far an anti-aliased edge reaches to each side, in pixels.
pub(crate) const FEATHER: f32 = 0.5;
/// The thickness of an outline that fills its shape.
pub(crate) const FILLED: f32 = 1e7;

/// A gradient's stops lie at so many places. Two of those fit in a float, and tenths and quarters are among them.
pub(crate) const STOP_STEPS: f32 = 4000.0;

/// 192 KiB of quads: it stays in the processor's cache, and 100,000 sprites are still only 25 draw calls.
pub(crate) const BATCH_CAPACITY: usize = 4096;
/// For a UI, which is one draw call.
pub(crate) const WIDE_BATCH_CAPACITY: usize = 8 * BATCH_CAPACITY;
/// The textures of one batch: the least that OpenGL guarantees a fragment shader.
pub(crate) const SLOTS: usize = 16;
/// The clips of one batch. Two share a vector, and with the other uniforms they fit in the 256 that OpenGL guarantees.
pub(crate) const MAX_CLIPS: usize = 448;
/// Makes halves round the same way, where rounding to even would change a sprite's width.
pub(crate) const TIE_BREAK: f32 = 1.0 / 1024.0;
/// In texels. Turned pixel art stays this far inside its part of a sheet, so that it reads none of the next.
pub(crate) const INSET: f32 = 1.0 / 64.0;

#[cfg(test)]
mod tests {
    use super::{SLOTS, mode::*};

    #[test]
    fn ored_modes_tell_whether_their_slots_differ() {
        for (one, other) in (0..SLOTS).flat_map(|one| (0..SLOTS).map(move |other| (one, other))) {
            assert_eq!(slot(for_slot(one) | ADDED | 447 << CLIP_SHIFT), one);
            assert_eq!(has_several_slots(for_slot(one) | for_slot(other) | BOX | 447 << CLIP_SHIFT), one != other);
        }
    }
}
