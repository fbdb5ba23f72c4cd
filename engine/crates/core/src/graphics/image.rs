use super::Color;
use crate::{Error, Result};
use glam::UVec2;
use std::fmt;

/// Pixels in ordinary memory: four bytes each (red, green, blue, straight alpha), top row first.
///
/// Unlike a [`Texture`](super::Texture), an image can be sent between threads.
///
/// ```
/// # use engine::prelude::*;
/// let checks = Image::from_fn((8, 8), |x, y| if (x + y) % 2 == 0 { Color::WHITE } else { Color::BLACK })?;
/// assert_eq!(Image::decode(&checks.encode_png()?)?, checks);
/// # Ok::<(), engine::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    size: UVec2,
    rgba: Vec<u8>,
}

impl Image {
    /// The most pixels that an image can have on a side.
    pub const MAX_SIDE: u32 = 16_384;

    /// An image of one colour.
    ///
    /// # Errors
    ///
    /// If a side is 0 or longer than [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn new(size: impl Into<UVec2>, color: Color) -> Result<Self> {
        let (width, height) = size.into().into();
        let pixels = Self::checked_area(width, height)?;
        Self::from_rgba((width, height), color.to_rgba8().repeat(pixels))
    }

    /// An image with the colour that `paint` gives for each x and y.
    ///
    /// # Errors
    ///
    /// If a side is 0 or longer than [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn from_fn(size: impl Into<UVec2>, mut paint: impl FnMut(u32, u32) -> Color) -> Result<Self> {
        let (width, height) = size.into().into();
        let pixels = Self::checked_area(width, height)? as u32;
        let rgba: Vec<u8> = (0..pixels).flat_map(|i| paint(i % width, i / width).to_rgba8()).collect();
        Self::from_rgba((width, height), rgba)
    }

    /// An image from four bytes a pixel: red, green, blue and alpha.
    ///
    /// # Errors
    ///
    /// If a side is 0 or longer than [`MAX_SIDE`](Self::MAX_SIDE), or if the number of bytes does not match the size.
    pub fn from_rgba(size: impl Into<UVec2>, rgba: impl Into<Vec<u8>>) -> Result<Self> {
        let (width, height) = size.into().into();
        let (wanted, rgba) = (Self::checked_area(width, height)? * 4, rgba.into());
        if rgba.len() != wanted {
            return Err(Error::invalid(format!(
                "an image of {width} x {height} takes {wanted} bytes (red, green, blue and alpha), not {}",
                rgba.len()
            )));
        }
        Ok(Self { size: UVec2::new(width, height), rgba })
    }

    pub(crate) fn checked_area(width: u32, height: u32) -> Result<usize> {
        if [width, height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side)) {
            return Ok(width as usize * height as usize);
        }
        Err(Error::invalid(format!("the image is {width} x {height}; each side must be 1 to {}", Self::MAX_SIDE)))
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.size.x
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.size.y
    }

    /// The width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// All the bytes.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// All the bytes, to change.
    pub fn rgba_mut(&mut self) -> &mut [u8] {
        &mut self.rgba
    }

    /// The colour of one pixel, or `None` outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Option<Color> {
        let [r, g, b, a] = self.pixels()[self.index(x, y)?];
        Some(Color::rgba8(r, g, b, a))
    }

    /// Changes one pixel. Outside the image it does nothing.
    pub fn set_pixel(&mut self, x: u32, y: u32, color: Color) {
        if let Some(index) = self.index(x, y) {
            self.rgba.as_chunks_mut().0[index] = color.to_rgba8();
        }
    }

    pub(crate) fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }

    pub(crate) fn rows(&self) -> std::slice::ChunksExact<'_, [u8; 4]> {
        self.pixels().chunks_exact(self.size.x as usize)
    }

    fn index(&self, x: u32, y: u32) -> Option<usize> {
        (x < self.size.x && y < self.size.y).then(|| (y * self.size.x + x) as usize)
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Image({} x {})", self.size.x, self.size.y)
    }
}

pub(crate) fn premultiply([r, g, b, a]: [u8; 4]) -> [u8; 4] {
    let scale = |part: u8| ((part as u32 * a as u32 + 127) / 255) as u8;
    [scale(r), scale(g), scale(b), a]
}

pub(crate) fn unpremultiply([r, g, b, a]: [u8; 4]) -> [u8; 4] {
    let scale = |part: u8| (part as u32 * 255 + a as u32 / 2).checked_div(a as u32).unwrap_or(0).min(255) as u8;
    [scale(r), scale(g), scale(b), a]
}
