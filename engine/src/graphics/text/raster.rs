//! Turns a glyph's outline into coverage.

use super::face::Face;
use ab_glyph_rasterizer::{Point, Rasterizer, point};
use glam::{UVec2, Vec2, vec2};
use harfrust::{
    GlyphId,
    font::glyph::outline::{DrawMemory, DrawOptions, PathElement},
};

/// Larger glyphs are not drawn. At the largest raster size this is four ems, and it fits a page of the atlas.
const MAX_SIDE: f32 = 2000.0;

pub(super) struct Raster {
    outline: Vec<PathElement>,
    rasterizer: Rasterizer,
    pub coverage: Vec<u8>,
}

impl Default for Raster {
    fn default() -> Self {
        Self { outline: Vec::new(), rasterizer: Rasterizer::new(0, 0), coverage: Vec::new() }
    }
}

impl Raster {
    /// Fills `coverage`, with an empty pixel all round, and gives its top left corner from the pen and its size.
    /// `None` for a glyph with nothing to draw.
    pub fn draw(&mut self, face: &Face, glyph: u32, size: f32, shift: f32) -> Option<(Vec2, UVec2)> {
        self.outline.clear();
        let outline = face.font.outline_glyphs().get(GlyphId::new(glyph))?;
        outline.draw(&DrawOptions::new(), DrawMemory::default(), &mut self.outline).ok()?;
        let scale = size / face.font.units_per_em() as f32;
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
        let top_left = min.floor() - 1.0;
        let extent = max.ceil() + 1.0 - top_left;
        if !(extent.cmpgt(Vec2::splat(2.0)).all() && extent.cmple(Vec2::splat(MAX_SIDE)).all()) {
            return None;
        }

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
        self.coverage.clear();
        rasterizer.for_each_pixel(|_, coverage| self.coverage.push((coverage * 255.0 + 0.5) as u8));
        Some((top_left, extent.as_uvec2()))
    }
}
