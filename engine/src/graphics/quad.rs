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

/// One instance of the vertex shader, in the destination's pixels. `gl/glsl/quad.vert` reads it.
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
    /// A piece of a thick line: `data` holds the fourth corner and half the thickness.
    pub const STRIP: u32 = 128;
    /// An upright quad that ends at a box. `across.y` and `down.x` hold its columns and rows, as `from + to * CUT_RANGE`.
    pub const CUT: u32 = 256;
    pub const SHAPES: u32 = BOX | RAMP | STRIP;
}

/// How far an anti-aliased edge reaches to each side, in pixels.
pub(crate) const FEATHER: f32 = 0.5;
/// The thickness of an outline that fills its shape.
pub(crate) const FILLED: f32 = 1e7;

/// 192 KiB of quads: it stays in the processor's cache, and 100,000 sprites are still only 25 draw calls.
pub(crate) const BATCH_CAPACITY: usize = 4096;
/// For a UI, which is one draw call.
#[cfg(feature = "ui")]
pub(crate) const WIDE_BATCH_CAPACITY: usize = 8 * BATCH_CAPACITY;
/// A float holds two whole numbers below this exactly.
pub(crate) const CUT_RANGE: i32 = 4096;
