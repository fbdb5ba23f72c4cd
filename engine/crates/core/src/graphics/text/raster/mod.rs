//! Turns a glyph of any kind into pixels.

#[cfg(feature = "emoji")]
mod layers;
mod outline;

use super::{
    bitmap::BitmapFace,
    face::{DecodePicture, Face, Glyphs},
};
use crate::{Error, graphics::image::premultiply};
use glam::{IVec2, UVec2, Vec2, Vec4, ivec2, uvec2, vec2};
use harfrust::{GlyphId, font::glyph::bitmap::Pixels};

/// Larger glyphs are not drawn. At the largest raster size this is nearly four ems, and with a border it fits a page
/// of the atlas.
const MAX_SIDE: f32 = 2000.0;

#[derive(Default)]
pub(super) struct Raster {
    outlines: outline::OutlineRaster,
    pub picture: Picture,
}

/// A glyph's pixels, premultiplied, with an empty one all round.
#[derive(Default)]
pub(super) struct Picture {
    /// From the pen.
    pub top_left: Vec2,
    pub size: UVec2,
    pub pixels: Vec<[u8; 4]>,
    /// Whether the colour of the text leaves it as it is.
    pub keeps_color: bool,
}

impl Raster {
    /// Fills `picture`. `None` for a glyph with nothing to draw.
    pub fn draw(&mut self, face: &Face, glyph: u32, size: f32, shift: f32) -> Option<()> {
        self.draw_as_designed(face, glyph, size, shift)?;
        if face.thickening > 0.0 {
            self.picture.thicken(face.thickening * size)?;
        }
        Some(())
    }

    fn draw_as_designed(&mut self, face: &Face, glyph: u32, size: f32, shift: f32) -> Option<()> {
        let font = match &face.glyphs {
            Glyphs::OpenType(font, _) => font,
            Glyphs::Bitmap(bitmap) => return self.picture.copy_glyph(bitmap, glyph, size),
        };
        let glyph = GlyphId::new(glyph);
        if face.is_colored {
            #[cfg(feature = "emoji")]
            let layered = layers::draw(font, glyph, size, shift, &mut self.picture);
            #[cfg(not(feature = "emoji"))]
            let layered = None;
            if layered.or_else(|| self.picture.copy_embedded(face.decode_picture?, font, glyph, size, shift)).is_some()
            {
                self.picture.keeps_color = true;
                return Some(());
            }
        }
        let is_loaded = self.outlines.load(font, glyph) || self.outlines.load(face.whole_font()?, glyph);
        is_loaded.then(|| self.outlines.draw(font, size, shift, &mut self.picture))?
    }
}

impl Picture {
    /// Becomes empty, and large enough for what lies between two points.
    fn cover(&mut self, min: Vec2, max: Vec2) -> Option<()> {
        self.top_left = min.floor() - 1.0;
        let extent = max.ceil() + 1.0 - self.top_left;
        (extent.cmpgt(Vec2::splat(2.0)).all() && extent.cmple(Vec2::splat(MAX_SIDE)).all()).then(|| {
            (self.size, self.keeps_color) = (extent.as_uvec2(), false);
            self.pixels.clear();
            self.pixels.resize(self.size.element_product() as usize, [0; 4]);
        })
    }

    fn copy_glyph(&mut self, face: &BitmapFace, glyph: u32, size: f32) -> Option<()> {
        let (glyph, scale) = (face.glyphs.get(&glyph)?, size / face.size);
        let (page, min) = (&face.pages[glyph.page], (glyph.offset - vec2(0.0, face.base)) * scale);
        self.resample(glyph.size, min, min + glyph.size.as_vec2() * scale, 0.0, |at| {
            let pixel = page.pixels()[((glyph.corner.y + at.y) * page.width() + glyph.corner.x + at.x) as usize];
            glyph.channel.map_or_else(|| premultiply(pixel), |channel| [pixel[channel]; 4])
        })
    }

    fn copy_embedded(
        &mut self,
        decode: DecodePicture,
        font: &harfrust::Font,
        glyph: GlyphId,
        size: f32,
        shift: f32,
    ) -> Option<()> {
        let bitmap = font.bitmap_strikes().select_bitmap(glyph, Some(size))?;
        let Pixels::Png(file) = bitmap.pixels() else { return None };
        let (image, extents, scale) =
            (Error::decoding(|| decode(file)).ok()?, bitmap.extents(), size / font.units_per_em() as f32);
        let min = vec2(extents.x_bearing * scale + shift, -extents.y_bearing * scale);
        let max = min + vec2(extents.width, extents.height).abs() * scale;
        self.resample(image.size(), min, max, 1.0, |at| {
            premultiply(image.pixels()[(at.y * image.width() + at.x) as usize])
        })
    }

    /// Each pixel is the average of the source under it, or of `least_reach` texels if that is more, which smooths.
    fn resample(
        &mut self,
        source: UVec2,
        min: Vec2,
        max: Vec2,
        least_reach: f32,
        read: impl Fn(UVec2) -> [u8; 4],
    ) -> Option<()> {
        self.cover(min, max)?;
        let per_pixel = source.as_vec2() / (max - min);
        let reach = per_pixel.max(Vec2::splat(least_reach));
        for (x, y) in (1..self.size.y - 1).flat_map(|y| (1..self.size.x - 1).map(move |x| (x, y))) {
            let from = (self.top_left + uvec2(x, y).as_vec2() + 0.5 - min) * per_pixel - reach * 0.5;
            let (to, mut sum) = (from + reach, Vec4::ZERO);
            let (first, end) = (from.as_uvec2(), to.ceil().as_uvec2().min(source));
            for texel in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| uvec2(x, y))) {
                let shared = (texel.as_vec2() + 1.0).min(to) - texel.as_vec2().max(from);
                sum += Vec4::from_array(read(texel).map(f32::from)) * shared.element_product();
            }
            self.pixels[(y * self.size.x + x) as usize] =
                (sum / reach.element_product()).to_array().map(|value| (value + 0.5) as u8);
        }
        Some(())
    }

    /// Each stroke becomes `amount` pixels wider, towards the right.
    fn thicken(&mut self, amount: f32) -> Option<()> {
        let old = std::mem::take(&mut self.pixels);
        let old_width = self.size.x as usize;
        // The margin keeps a rounding error from adding a column.
        let columns = (amount - 1e-3).ceil().max(1.0);
        self.cover(self.top_left + 1.0, self.top_left + self.size.as_vec2() - 1.0 + vec2(columns, 0.0))?;
        for (row, old_row) in self.pixels.chunks_mut(self.size.x as usize).zip(old.chunks(old_width)) {
            row[..old_width].copy_from_slice(old_row);
            for column in 0..columns as usize {
                let share = (amount - column as f32).min(1.0);
                for x in (1..row.len()).rev() {
                    let left = row[x - 1];
                    for (own, left) in row[x].iter_mut().zip(left) {
                        *own += (f32::from(left.saturating_sub(*own)) * share + 0.5) as u8;
                    }
                }
            }
        }
        Some(())
    }

    /// Becomes its own silhouette, `radius` pixels larger all round. Pixel art gets square corners and no soft edge.
    pub fn grow(&mut self, radius: f32, is_blocky: bool) -> Option<()> {
        let (old, size, reach) = (std::mem::take(&mut self.pixels), self.size.as_ivec2(), radius.ceil() as i32);
        let margin = Vec2::splat(reach as f32 - 1.0);
        self.cover(self.top_left - margin, self.top_left + size.as_vec2() + margin)?;
        let offsets = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| ivec2(x, y)));
        let brush = Vec::from_iter(offsets.map(|offset| {
            let distance = if is_blocky { offset.abs().max_element() as f32 } else { offset.as_vec2().length() };
            (offset, (radius + 1.0 - distance).clamp(0.0, 1.0))
        }));
        for (index, pixel) in (0..).zip(&old).filter(|(_, pixel)| pixel[3] > 0) {
            let center = ivec2(index % size.x, index / size.x) + IVec2::splat(reach);
            for &(offset, weight) in &brush {
                let at = (center + offset).as_uvec2();
                let grown = &mut self.pixels[(at.y * self.size.x + at.x) as usize];
                *grown = [grown[3].max((f32::from(pixel[3]) * weight) as u8); 4];
            }
        }
        Some(())
    }
}
