//! Turns a glyph's outline into coverage.

use super::Picture;
use ab_glyph_rasterizer::{Point, Rasterizer, point};
use glam::{Vec2, vec2};
use harfrust::{
    GlyphId,
    font::glyph::outline::{DrawMemory, DrawOptions, PathElement},
};

pub(super) struct OutlineRaster {
    outline: Vec<PathElement>,
    rasterizer: Rasterizer,
}

impl Default for OutlineRaster {
    fn default() -> Self {
        Self { outline: Vec::new(), rasterizer: Rasterizer::new(0, 0) }
    }
}

impl OutlineRaster {
    /// False if the font has no outline for the glyph, or an empty one.
    pub fn load(&mut self, font: &harfrust::Font, glyph: GlyphId) -> bool {
        self.outline.clear();
        let outline = font.outline_glyphs().get(glyph);
        outline.is_some_and(|it| it.draw(&DrawOptions::new(), DrawMemory::default(), &mut self.outline).is_ok())
            && !self.outline.is_empty()
    }

    /// Draws the outline that was loaded.
    pub fn draw(&mut self, font: &harfrust::Font, size: f32, shift: f32, picture: &mut Picture) -> Option<()> {
        let scale = size / font.units_per_em() as f32;
        let place = |x: f32, y: f32| vec2(x * scale + shift, -y * scale);

        let (mut min, mut max) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        let mut include = |x, y| (min, max) = (min.min(place(x, y)), max.max(place(x, y)));
        for element in &self.outline {
            match *element {
                PathElement::MoveTo { x, y } | PathElement::LineTo { x, y } => include(x, y),
                PathElement::QuadTo { cx0, cy0, x, y } => _ = [include(cx0, cy0), include(x, y)],
                PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
                    _ = [include(cx0, cy0), include(cx1, cy1), include(x, y)];
                }
                PathElement::Close => {}
            }
        }
        picture.cover(min, max)?;
        let (top_left, extent) = (picture.top_left, picture.size);

        let at = |x, y| -> Point { (place(x, y) - top_left).to_array().into() };
        let (rasterizer, mut start, mut pen) = (&mut self.rasterizer, point(0.0, 0.0), point(0.0, 0.0));
        rasterizer.reset(extent.x as usize, extent.y as usize);
        for element in self.outline.iter().chain([&PathElement::Close]) {
            let from = pen;
            match *element {
                PathElement::MoveTo { x, y } => {
                    rasterizer.draw_line(from, start);
                    (start, pen) = (at(x, y), at(x, y));
                }
                PathElement::LineTo { x, y } => {
                    pen = at(x, y);
                    rasterizer.draw_line(from, pen);
                }
                PathElement::QuadTo { cx0, cy0, x, y } => {
                    pen = at(x, y);
                    rasterizer.draw_quad(from, at(cx0, cy0), pen);
                }
                PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
                    pen = at(x, y);
                    rasterizer.draw_cubic(from, at(cx0, cy0), at(cx1, cy1), pen);
                }
                PathElement::Close => {
                    pen = start;
                    rasterizer.draw_line(from, pen);
                }
            }
        }
        rasterizer.for_each_pixel(|index, coverage| picture.pixels[index] = [(coverage * 255.0 + 0.5) as u8; 4]);
        Some(())
    }
}
