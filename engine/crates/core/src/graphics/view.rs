//! How the game's coordinates map to the pixels of a window or target.

use super::Rect;
use glam::{Affine2, IVec2, UVec2, Vec2, Vec4, ivec2};

const FAR: f32 = (1 << 20) as f32;
/// Adding this leaves a number, rounded, in the low bits.
const ROUNDING: f32 = (3 << 22) as f32;

/// How a virtual resolution is fitted into the window. What is left over stays black.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Scaling {
    /// As large as fits, keeping the shape.
    #[default]
    Letterbox,
    /// The largest whole multiple that fits, so that pixel art stays even. A smaller window is letterboxed.
    Integer,
}

/// A rectangle of pixels, counted from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PixelRect {
    pub(crate) min: IVec2,
    pub(crate) max: IVec2,
}

impl PixelRect {
    pub(crate) fn whole(size: UVec2) -> Self {
        Self { min: IVec2::ZERO, max: size.as_ivec2() }
    }

    /// The smallest that holds both corners, as far as they lie within a million pixels.
    #[inline]
    pub(crate) fn around(min: Vec2, max: Vec2) -> Self {
        // `floor` would be a call into the maths library for each number.
        let corners = Vec4::from((min, -max)).min(Vec4::splat(FAR)).max(Vec4::splat(-FAR));
        let nearest = corners + ROUNDING - ROUNDING;
        let floors = Vec4::select(nearest.cmpgt(corners), nearest - 1.0, nearest) + ROUNDING;
        let [left, top, right, bottom] = floors.to_array().map(|it| it.to_bits() as i32 - ROUNDING.to_bits() as i32);
        let min = ivec2(left, top);
        Self { min, max: ivec2(-right, -bottom).max(min) }
    }

    /// The one whose edges are nearest to those of an area.
    pub(crate) fn nearest(area: Rect) -> Self {
        let [min, max] = [area.top_left(), area.bottom_right()].map(|corner| corner.round().as_ivec2());
        Self { min, max }
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.min.cmpge(self.max).any()
    }

    /// The smallest around both. An empty one counts for nothing.
    #[inline]
    pub(crate) fn joined(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (_, true) => self,
            (true, false) => other,
            (false, false) => Self { min: self.min.min(other.min), max: self.max.max(other.max) },
        }
    }

    pub(crate) fn grown(self, margin: i32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub(crate) fn moved_by(self, pixels: IVec2) -> Self {
        Self { min: self.min + pixels, max: self.max + pixels }
    }

    /// With its edges moved out to multiples of `step`.
    pub(crate) fn on_grid(self, step: u32) -> Self {
        let step = IVec2::splat(step as i32);
        Self { min: self.min.div_euclid(step) * step, max: (self.max + step - 1).div_euclid(step) * step }
    }

    pub(crate) fn to_rect(self) -> Rect {
        Rect::from_corners(self.min.as_vec2(), self.max.as_vec2())
    }

    pub(crate) fn size(self) -> UVec2 {
        (self.max - self.min).as_uvec2()
    }

    #[inline]
    pub(crate) fn within(self, outer: Self) -> Self {
        let min = self.min.clamp(outer.min, outer.max);
        Self { min, max: self.max.clamp(min, outer.max) }
    }
}

/// How the game's units map to the pixels of a window or a target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The size of the whole surface.
    pub(crate) pixels: UVec2,
    /// The part of it that the game draws in.
    pub(crate) viewport: PixelRect,
    /// The size of that part in the game's units.
    pub size: Vec2,
}

impl View {
    pub(crate) fn filling(pixels: UVec2, size: Vec2) -> Self {
        Self { pixels, viewport: PixelRect::whole(pixels), size }
    }

    /// The view of a window, into which a virtual resolution may be fitted.
    pub fn of_window(pixels: UVec2, scale_factor: f32, resolution: Option<UVec2>, scaling: Scaling) -> Self {
        let pixels = pixels.max(UVec2::ONE);
        let Some(size) = resolution.map(|resolution| resolution.as_vec2()) else {
            return Self::filling(pixels, pixels.as_vec2() / scale_factor);
        };
        let fit = (pixels.as_vec2() / size).min_element();
        let scale = if scaling == Scaling::Integer && fit >= 1.0 { fit.floor() } else { fit };
        let used = (size * scale).round().as_ivec2().max(IVec2::ONE);
        let min = (pixels.as_ivec2() - used) / 2;
        Self { pixels, viewport: PixelRect { min, max: min + used }, size }
    }

    /// The same picture, with its own surface at this place on a larger one.
    pub(crate) fn placed_on(self, pixels: UVec2, corner: UVec2) -> Self {
        Self { pixels, viewport: self.viewport.moved_by(corner.as_ivec2()), size: self.size }
    }

    /// Pixels to a unit.
    pub fn scale(&self) -> Vec2 {
        self.viewport.size().as_vec2() / self.size
    }

    /// The transform from units to pixels.
    pub fn units_to_pixels(&self) -> Affine2 {
        Affine2::from_scale_angle_translation(self.scale(), 0.0, self.viewport.min.as_vec2())
    }

    /// The place of a pixel, in units.
    pub fn to_units(self, pixel: Vec2) -> Vec2 {
        (pixel - self.viewport.min.as_vec2()) / self.scale()
    }
}
