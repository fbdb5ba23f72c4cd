use super::{
    Canvas,
    sprite::{TIE_BREAK, WHOLE_PIXELS},
};
use crate::graphics::{
    Align, Color, Filter, Font, Rect,
    quad::{Quad, mode},
    text::{GlyphCache, Layout, MAX_RASTER_SIZE, SUBPIXEL_STEPS, Style},
};
use glam::{Vec2, vec2};
use std::fmt::{Display, Write};

#[derive(Default)]
pub(super) struct Typesetter {
    text: String,
    layout: Layout,
    glyphs: GlyphCache,
    built_in: Option<Font>,
}

impl Typesetter {
    pub fn end_frame(&mut self) {
        self.glyphs.end_frame();
    }
}

impl Canvas {
    /// Draws text with its top left corner at `position`: white, 20 pixels to the em and in the built-in font unless
    /// told otherwise. It takes anything that can be displayed; `format_args!` allocates nothing.
    pub fn text(&mut self, text: impl Display, position: Vec2) -> DrawText<'_> {
        self.text.text.clear();
        // Only the value's own `Display` can fail, and then what it wrote is drawn.
        let _ = write!(self.text.text, "{text}");
        DrawText {
            canvas: self,
            position,
            font: None,
            style: Style::new(20.0),
            color: Color::WHITE,
            anchor: Vec2::ZERO,
            visible: true,
        }
    }
}

/// The options of [`Canvas::text`]. The text is drawn when this is dropped.
pub struct DrawText<'a> {
    canvas: &'a mut Canvas,
    position: Vec2,
    font: Option<&'a Font>,
    style: Style,
    color: Color,
    anchor: Vec2,
    visible: bool,
}

impl<'a> DrawText<'a> {
    /// The font.
    pub fn font(mut self, font: &'a Font) -> Self {
        self.font = Some(font);
        self
    }

    /// The size, in pixels to the em.
    pub fn size(mut self, size: f32) -> Self {
        self.style.size = size;
        self
    }

    /// The colour.
    pub fn color(mut self, color: Color) -> Self {
        self.color = color;
        self
    }

    /// Breaks lines so that none is wider than this, which becomes the width of the text's box.
    pub fn wrap(mut self, width: f32) -> Self {
        self.style.wrap = Some(width);
        self
    }

    /// Where each line lies in the text's box. The box is as wide as the longest line, unless it wraps.
    pub fn align(mut self, align: Align) -> Self {
        self.style.align = align;
        self
    }

    /// Multiplies the font's own distance between lines.
    pub fn line_spacing(mut self, factor: f32) -> Self {
        self.style.line_spacing = factor;
        self
    }

    /// The point of the text's box that lies at the position, as a fraction of its size: (1, 0) is the top right.
    pub fn anchor(mut self, anchor: Vec2) -> Self {
        self.anchor = anchor;
        self
    }

    /// Centres the box on the position, and each line in the box.
    pub fn centered(self) -> Self {
        self.anchor(Vec2::splat(0.5)).align(Align::Center)
    }

    /// Gives the box that the text would fill, and draws nothing.
    pub fn measure(mut self) -> Rect {
        self.visible = false;
        self.lay_out()
    }

    fn lay_out(&mut self) -> Rect {
        let Typesetter { text, layout, built_in, .. } = &mut self.canvas.text;
        let size = layout.set(text, self.font.unwrap_or_else(|| built_in.get_or_insert_default()), &self.style);
        Rect::from_top_left(self.position - size * self.anchor, size)
    }
}

impl Drop for DrawText<'_> {
    fn drop(&mut self) {
        let pixel_size = self.style.size * self.canvas.state.scale;
        if !(self.visible && pixel_size.is_finite() && pixel_size > 0.0) {
            return;
        }
        let top_left = self.lay_out().top_left();
        let Canvas { batch, state, text: Typesetter { layout, glyphs, .. }, .. } = &mut *self.canvas;
        let (matrix, axes) = (state.matrix, state.matrix.matrix2);

        // Glyphs are rasterised at the size that they have on the screen, and upright ones sit on its pixels.
        let raster_size = GlyphCache::raster_size(pixel_size);
        let even = axes.x_axis.x > 0.0 && (axes.x_axis.x - axes.y_axis.y).abs() < axes.x_axis.x * 0.01;
        let on_pixels = state.upright && even && pixel_size <= MAX_RASTER_SIZE;
        let is_pixel_art = on_pixels && batch.default_filter == Filter::Nearest;
        let per_texel = axes * (self.style.size / raster_size);
        let color = self.color.packed();
        let mode = mode::TEXTURED
            | if color == [255; 4] { 0 } else { mode::TINTED }
            | if on_pixels { 0 } else { mode::LINEAR };
        let reach = Rect::from_corners(state.clip.min.as_vec2(), state.clip.max.as_vec2()).grown(pixel_size * 4.0);
        let (per_em, nearest, furthest) = (axes * self.style.size, reach.top_left(), reach.bottom_right());
        for run in layout.runs() {
            let (strike, start) =
                (glyphs.strike(run.face, raster_size), matrix.transform_point2(top_left + run.origin));
            // A pixel font stays sharp only if it starts on a pixel. Any other is better off between them.
            let start = if is_pixel_art && run.has_whole_steps(pixel_size) {
                (start + state.snap + TIE_BREAK).round()
            } else {
                start
            };
            let pens = run.glyphs.iter().map(|glyph| (glyph.id, start + per_em * glyph.position));
            let pens = pens.filter(|(_, pen)| (pen.cmpge(nearest) & pen.cmplt(furthest)).all());
            if on_pixels {
                for (glyph, pen) in pens {
                    let (steps, row) = (round_near_screen(pen.x * SUBPIXEL_STEPS as f32), round_near_screen(pen.y));
                    let phase = steps.rem_euclid(SUBPIXEL_STEPS) as u8;
                    let Some(image) = glyphs.image(batch, strike, run.face, glyph, phase) else { continue };
                    let origin = vec2(steps.div_euclid(SUBPIXEL_STEPS) as f32, row as f32) + image.offset;
                    let (across, down) = (vec2(image.size.x, 0.0), vec2(0.0, image.size.y));
                    batch.push(Quad { origin, color, mode, across, down, data: image.uv(false) });
                }
                continue;
            }
            for (glyph, pen) in pens {
                let Some(image) = glyphs.image(batch, strike, run.face, glyph, 0) else { continue };
                // With the empty border, so that a turned edge is smooth.
                let (origin, size) = (pen + per_texel * (image.offset - 0.5), image.size + 1.0);
                let (across, down) = (per_texel.x_axis * size.x, per_texel.y_axis * size.y);
                batch.push(Quad { origin, color, mode, across, down, data: image.uv(true) });
            }
        }
    }
}

/// Several times as fast as `round` and `as`, for a number within four million. Halves go up.
#[inline(always)]
fn round_near_screen(number: f32) -> i32 {
    (number + TIE_BREAK + WHOLE_PIXELS).to_bits() as i32 - WHOLE_PIXELS.to_bits() as i32
}

opaque_debug!(DrawText<'a>);
