/// A colour in sRGB with straight alpha, each part from 0 to 1. The canvas premultiplies it for you.
///
/// ```
/// # use engine::prelude::*;
/// assert_eq!(Color::hex(0xff8000).with_alpha(0.5).to_rgba8(), [255, 128, 0, 128]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Opacity.
    pub a: f32,
}

impl Color {
    /// Opaque white: as a tint, it changes nothing.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Half-way between black and white.
    pub const GRAY: Self = Self::hex(0x808080);
    /// Pure red.
    pub const RED: Self = Self::hex(0xff0000);
    /// Pure green.
    pub const GREEN: Self = Self::hex(0x00ff00);
    /// Pure blue.
    pub const BLUE: Self = Self::hex(0x0000ff);
    /// Red and green.
    pub const YELLOW: Self = Self::hex(0xffff00);
    /// Green and blue.
    pub const CYAN: Self = Self::hex(0x00ffff);
    /// Red and blue.
    pub const MAGENTA: Self = Self::hex(0xff00ff);
    /// Between red and yellow.
    pub const ORANGE: Self = Self::hex(0xff8000);
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::rgba(0.0, 0.0, 0.0, 0.0);

    /// From parts between 0 and 1.
    #[inline]
    pub const fn rgba(r: f32, g: f32, b: f32, a: f32) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from parts between 0 and 1.
    #[inline]
    pub const fn rgb(r: f32, g: f32, b: f32) -> Self {
        Self::rgba(r, g, b, 1.0)
    }

    /// From parts between 0 and 255.
    #[inline]
    pub const fn rgba8(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self::rgba(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0, a as f32 / 255.0)
    }

    /// An opaque colour from `0xRRGGBB`.
    #[inline]
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgba8(r, g, b, 255)
    }

    /// An opaque colour from a hue in turns (0 is red, 1/3 green, 1 red again), a saturation and a value.
    pub fn hsv(hue: f32, saturation: f32, value: f32) -> Self {
        let part = |offset: f32| {
            let sector = (offset + hue * 6.0).rem_euclid(6.0);
            value * (1.0 - saturation * sector.min(4.0 - sector).clamp(0.0, 1.0))
        };
        Self::rgb(part(5.0), part(3.0), part(1.0))
    }

    /// The same colour with another opacity.
    #[inline]
    #[must_use]
    pub const fn with_alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// The colour that lies the fraction `t` of the way to `other`.
    #[inline]
    #[must_use]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * t;
        Self::rgba(mix(self.r, other.r), mix(self.g, other.g), mix(self.b, other.b), mix(self.a, other.a))
    }

    /// The parts between 0 and 255.
    #[inline]
    pub fn to_rgba8(self) -> [u8; 4] {
        let bytes = (glam::vec4(self.r, self.g, self.b, self.a).max(glam::Vec4::ZERO).min(glam::Vec4::ONE) * 255.0)
            // Adding 2^23 leaves the rounded number in the low bits: four at once, where `as` goes one by one.
            + 8_388_608.0;
        bytes.to_array().map(|part| part.to_bits() as u8)
    }

    #[inline]
    pub(crate) fn premultiplied(self) -> Self {
        let alpha = glam::Vec4::splat(self.a).max(glam::Vec4::ZERO).min(glam::Vec4::ONE);
        let [r, g, b, a] = (glam::vec4(self.r, self.g, self.b, 1.0) * alpha).to_array();
        Self { r, g, b, a }
    }

    #[inline]
    pub(crate) fn packed(self) -> [u8; 4] {
        self.premultiplied().to_rgba8()
    }

    #[inline]
    pub(crate) fn is_past_white(self) -> bool {
        glam::vec4(self.r, self.g, self.b, self.a).cmpgt(glam::vec4(1.0, 1.0, 1.0, f32::INFINITY)).any()
    }

    /// For a colour that is past white: a packed one, and what to multiply its red, green and blue by.
    pub(crate) fn packed_with_brightness(self) -> ([u8; 4], [f32; 3]) {
        // At 255 times, the darkest shade of a texture is white already.
        let parts = glam::vec3(self.r, self.g, self.b).max(glam::Vec3::ZERO).min(glam::Vec3::splat(255.0));
        (Self::WHITE.with_alpha(self.a).packed(), parts.to_array())
    }
}

#[cfg(test)]
mod tests {
    use super::Color;

    #[test]
    fn every_byte_survives_the_round_trip() {
        for byte in 0..=255 {
            assert_eq!(Color::rgba8(byte, 0, 255, byte).to_rgba8(), [byte, 0, 255, byte]);
        }
    }

    #[test]
    fn parts_out_of_range_are_clamped() {
        assert_eq!(Color::rgba(-1.0, 2.0, f32::INFINITY, 1.0).to_rgba8(), [0, 255, 255, 255]);
    }

    #[test]
    fn hues_go_round() {
        let hues = [0.0, 1.0 / 6.0, 1.0 / 3.0, 2.0 / 3.0, 1.0].map(|hue| Color::hsv(hue, 1.0, 1.0).to_rgba8());
        assert_eq!(hues, [Color::RED, Color::YELLOW, Color::GREEN, Color::BLUE, Color::RED].map(Color::to_rgba8));
    }
}
