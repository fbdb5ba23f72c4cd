//! What shaping makes of a character.

use glam::Vec2;

/// Measured in ems, with y down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::graphics) struct Glyph {
    pub id: u32,
    /// The first byte of what it shows, from the start of its piece.
    pub cluster: u32,
    /// From the start of its piece's baseline.
    pub position: Vec2,
}
