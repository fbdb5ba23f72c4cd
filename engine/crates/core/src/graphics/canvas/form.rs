//! The options that say which part of a texture a sprite shows, and how large.

use crate::graphics::Rect;
use glam::{BVec4A, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles, vec4};

/// The shape of a sprite.
// Flags rather than `Option`s: the compiler works on an absent value too, and stray bits can make that slow.
#[derive(Clone, Copy)]
pub struct Form {
    /// The part of the texture, if `has_source`.
    pub source: Rect,
    /// The size that it is stretched to, if `has_size`.
    pub size: Vec2,
    /// What its size is multiplied by.
    pub scale: Vec2,
    /// The point that it turns round, in its own units.
    pub origin: Vec2,
    /// Added to the origin, as a share of its size.
    pub anchor: Vec2,
    /// How far it is turned, in radians.
    pub angle: f32,
    /// Whether `source` counts.
    pub has_source: bool,
    /// Whether `size` counts.
    pub has_size: bool,
    /// Whether left and right are swapped.
    pub flip_x: bool,
    /// Whether top and bottom are swapped.
    pub flip_y: bool,
}

impl Form {
    /// The whole texture, as it is.
    pub const PLAIN: Self = Self {
        source: Rect::new(0.0, 0.0, 1.0, 1.0),
        size: Vec2::ONE,
        scale: Vec2::ONE,
        origin: Vec2::ZERO,
        anchor: Vec2::ZERO,
        angle: 0.0,
        has_source: false,
        has_size: false,
        flip_x: false,
        flip_y: false,
    };

    /// Moves and scales a part of a sprite that is `extent` large, so that the origin is at zero.
    #[inline(always)]
    pub(crate) fn place(&self, part: Vec4, extent: Vec2) -> Vec4 {
        let scale = if self.has_size { self.scale * self.size / extent } else { self.scale };
        (part - (self.origin + self.anchor * extent).xyxy()) * scale.xyxy()
    }

    /// The form that puts the source where it lies in a larger picture that has this form.
    #[inline]
    pub(crate) fn trimmed(self, offset: Vec2, whole: Vec2) -> Self {
        let offset = Vec2::select([self.flip_x, self.flip_y].into(), whole - offset - self.source.size(), offset);
        let scale = if self.has_size { self.scale * self.size / whole } else { self.scale };
        Self { scale, has_size: false, origin: self.origin + self.anchor * whole - offset, anchor: Vec2::ZERO, ..self }
    }

    /// Two pairs of corners: of what is drawn, from the position, and of what it shows, in a texture of the size
    /// `whole`. A flip swaps the second pair. `None` if it shows nothing.
    #[inline(always)]
    pub(crate) fn corners(&self, whole: Vec2, repeats: bool) -> Option<(Vec4, Vec4)> {
        let extent = if self.has_source { self.source.size() } else { whole };
        let mut part = vec4(0.0, 0.0, extent.x, extent.y);
        let mut shown = part;
        if self.has_source {
            let wanted = part + self.source.top_left().xyxy();
            // Past the texture's edge lies the atlas's next picture.
            shown = if repeats { wanted } else { wanted.max(Vec4::ZERO).min(whole.xyxy()) };
            let cut = shown - wanted;
            part += Vec4::select(self.flipped(), -cut.zwxy(), cut);
            if !shown.xy().cmplt(shown.zw()).all() {
                return None;
            }
        }
        Some((self.place(part, extent), Vec4::select(self.flipped(), shown.zwxy(), shown)))
    }

    #[inline(always)]
    fn flipped(&self) -> BVec4A {
        BVec4A::new(self.flip_x, self.flip_y, self.flip_x, self.flip_y)
    }
}
