//! Turns laid-out text into quads.

use super::{Canvas, facing::WHOLE_PIXELS};
use crate::graphics::{
    Color, Filter, Rect,
    quad::{Quad, TIE_BREAK, mode},
    text::{
        GlyphCache, GlyphImage, Layout, MAX_RASTER_SIZE, Resizing, SUBPIXEL_STEPS, Span, span_at, visible_characters,
    },
};
use glam::{Vec2, vec2};

/// The colours that text is drawn in.
#[derive(Clone, Copy)]
pub struct TextPaint {
    /// The colour of the letters.
    pub color: Color,
    /// The width and colour of an outline.
    pub outline: Option<(f32, Color)>,
    /// The offset and colour of a shadow.
    pub shadow: Option<(Vec2, Color)>,
    /// In characters.
    pub revealed: Option<f32>,
}

impl TextPaint {
    pub(crate) fn new(color: Color) -> Self {
        Self { color, outline: None, shadow: None, revealed: None }
    }
}

/// One pass over the glyphs.
#[derive(Clone, Copy)]
struct Coat {
    top_left: Vec2,
    outline: f32,
    /// Whether emoji are tinted too.
    is_silhouette: bool,
}

impl Canvas {
    pub(crate) fn paint_text(
        &mut self,
        layout: &Layout,
        text: &str,
        spans: &[Span],
        top_left: Vec2,
        paint: &TextPaint,
    ) {
        let fill = Coat { top_left, outline: 0.0, is_silhouette: false };
        if spans.is_empty() && paint.outline.is_none() && paint.shadow.is_none() && paint.revealed.is_none() {
            let color = paint.color.packed();
            self.paint_glyphs(layout, fill, |_, _| Some((Vec2::ZERO, color)));
        } else {
            self.paint_decorated(layout, text, spans, fill, paint);
        }
    }

    #[inline(never)]
    fn paint_decorated(&mut self, layout: &Layout, text: &str, spans: &[Span], fill: Coat, paint: &TextPaint) {
        let revealed = paint.revealed.map(|count| count.max(0.0));
        let fading = revealed.and_then(|count| Some((visible_characters(text).nth(count as usize)?, count.fract())));
        let seconds = self.step_clock.0.as_secs_f64();
        let pose = |color: Color, byte: usize, place: f32| {
            let (offset, color) =
                span_at(spans, byte).map_or((Vec2::ZERO, color), |span| span.style.pose(color, byte, place, seconds));
            match fading {
                Some(((start, grapheme), share)) if byte >= start => {
                    (byte < start + grapheme.len() && share > 0.0).then(|| (offset, color.with_alpha(color.a * share)))
                }
                _ => Some((offset, color)),
            }
        };
        let outlined = Coat {
            outline: paint.outline.map_or(0.0, |(thickness, _)| thickness.max(0.0)),
            is_silhouette: true,
            ..fill
        };
        let shadow = paint.shadow.map(|(offset, color)| (Coat { top_left: fill.top_left + offset, ..outlined }, color));
        let outline = paint.outline.filter(|_| outlined.outline > 0.0).map(|(_, color)| (outlined, color));
        for (coat, ink) in [shadow, outline, Some((fill, paint.color))].into_iter().flatten() {
            let inked = |byte: usize, place: f32| {
                let (offset, color) = pose(paint.color, byte, place)?;
                Some((offset, if coat.is_silhouette { ink.with_alpha(ink.a * color.a) } else { color }))
            };
            layout.for_each_underline(spans, inked, |(offset, color), stroke, em| {
                self.paint_underline(stroke.translated(coat.top_left + offset * em), coat.outline, color);
            });
            self.paint_glyphs(layout, coat, |byte, place| {
                inked(byte, place).map(|(offset, color)| (offset, color.packed()))
            });
        }
        for (byte, area) in layout.icons() {
            let icon = span_at(spans, byte).and_then(|span| span.icon.as_ref());
            if let Some((icon, (offset, color))) = icon.zip(pose(paint.color, byte, area.top_left().x / area.size().y))
            {
                let position = fill.top_left + area.top_left() + offset * area.size().y;
                self.sprite(&icon.texture, position)
                    .source(icon.source)
                    .size(area.size())
                    .tint(Color::WHITE.with_alpha(color.a));
            }
        }
    }

    pub(crate) fn on_pixels(&self, area: Rect) -> Rect {
        if !self.state.upright {
            return area;
        }
        let (scale, shift) = (self.state.matrix.matrix2.diagonal(), self.state.matrix.translation);
        let snap = |point: Vec2| ((point * scale + shift + 0.5).floor() - shift) / scale;
        Rect::from_corners(snap(area.top_left()), snap(area.bottom_right()))
    }

    /// It is as thick wherever it lies, and at least one pixel.
    fn paint_underline(&mut self, stroke: Rect, outline: f32, color: Color) {
        let thickness = (stroke.h * self.state.scale).round().max(1.0) / self.state.scale;
        let area = self.on_pixels(Rect { h: thickness, ..stroke }.grown(outline));
        self.rect(area, color);
    }

    /// `pose` takes a glyph's first byte and how many ems along the line it is. It gives how many ems to move it, and
    /// its colour, unless it is hidden.
    #[inline(always)]
    fn paint_glyphs(&mut self, layout: &Layout, coat: Coat, pose: impl Fn(usize, f32) -> Option<(Vec2, [u8; 4])>) {
        let Canvas { batch, state, text, .. } = self;
        let (glyphs, matrix, axes) = (&mut text.glyphs, state.matrix, state.matrix.matrix2);
        let even = axes.x_axis.x > 0.0 && (axes.x_axis.x - axes.y_axis.y).abs() < axes.x_axis.x * 0.01;
        let clip = Rect::from_corners(state.clip.min.as_vec2(), state.clip.max.as_vec2());
        let ink = |color: [u8; 4], image: &GlyphImage| {
            let color = if image.keeps_color && !coat.is_silhouette { [color[3]; 4] } else { color };
            (color, image.mode | if color == [255; 4] { 0 } else { mode::TINTED })
        };
        for run in layout.runs() {
            // Glyphs are rasterised at the size that they have on the screen, and upright ones sit on its pixels.
            let pixel_size = run.size * state.scale;
            let nearest_size = GlyphCache::raster_size(pixel_size);
            let resizing = text.resizing.as_mut().filter(|_| text.is_for_one_frame && nearest_size != pixel_size);
            let is_passing = resizing.is_some_and(|it| it.is_passing(pixel_size));
            let raster_size = if is_passing { Resizing::raster_size(pixel_size) } else { nearest_size };
            let on_pixels = state.upright && even && pixel_size <= MAX_RASTER_SIZE && !is_passing;
            let strike = glyphs.strike(run.face, raster_size, coat.outline * raster_size / run.size);
            let start = matrix.transform_point2(coat.top_left + run.origin);
            // A pixel font stays sharp only if it starts on a pixel. Any other is better off between them.
            let is_bitmap = run.face.native_size().is_some();
            let start = if on_pixels
                && (is_bitmap || batch.default_filter == Filter::Nearest && run.has_whole_steps(pixel_size))
            {
                (start + state.snap + TIE_BREAK).round()
            } else {
                start
            };
            let (reach, per_em) = (clip.grown(pixel_size * 4.0), axes * run.size);
            let (nearest, furthest) = (reach.top_left(), reach.bottom_right());
            let pens = run.glyphs.iter().filter_map(|glyph| {
                let (offset, color) =
                    pose(run.first_byte + glyph.cluster as usize, run.origin.x / run.size + glyph.position.x)?;
                let pen = start + per_em * (glyph.position + offset);
                (pen.cmpge(nearest) & pen.cmplt(furthest)).all().then_some((glyph.id, pen, color))
            });
            if on_pixels {
                let coarseness = if is_bitmap { SUBPIXEL_STEPS } else { 1 };
                let steps_per_pixel = (SUBPIXEL_STEPS / coarseness) as f32;
                for (glyph, pen, color) in pens {
                    let (steps, row) =
                        (round_near_screen(pen.x * steps_per_pixel) * coarseness, round_near_screen(pen.y));
                    let phase = steps.rem_euclid(SUBPIXEL_STEPS) as u8;
                    let Some(image) = glyphs.image(batch, strike, run.face, glyph, phase) else { continue };
                    let origin = vec2(steps.div_euclid(SUBPIXEL_STEPS) as f32, row as f32) + image.offset;
                    let (across, down) = (vec2(image.size.x, 0.0), vec2(0.0, image.size.y));
                    let (color, mode) = ink(color, &image);
                    batch.push(Quad { origin, color, mode, across, down, data: image.uv(false) });
                }
                continue;
            }
            let per_texel = axes * (run.size / raster_size);
            for (glyph, pen, color) in pens {
                let Some(image) = glyphs.image(batch, strike, run.face, glyph, 0) else { continue };
                // With the empty border, so that a turned edge is smooth.
                let (origin, size) = (pen + per_texel * (image.offset - 0.5), image.size + 1.0);
                let (across, down) = (per_texel.x_axis * size.x, per_texel.y_axis * size.y);
                let (color, mode) = ink(color, &image);
                batch.push(Quad { origin, color, mode: mode | mode::LINEAR, across, down, data: image.uv(true) });
            }
        }
    }
}

/// Several times as fast as `round` and `as`, for a number within four million. Halves go up.
#[inline(always)]
fn round_near_screen(number: f32) -> i32 {
    (number + TIE_BREAK + WHOLE_PIXELS).to_bits() as i32 - WHOLE_PIXELS.to_bits() as i32
}
