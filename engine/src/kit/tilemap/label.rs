//! Draws Tiled's text objects.

use crate::graphics::{Align, Canvas, Color, DrawText, Rect};
use glam::{Affine2, Mat2, Vec2, vec2};
use std::sync::Arc;

/// How far the top of an italic letter leans to the right, for each pixel of its height.
const SLANT: f32 = 0.2;
/// These three are in ems.
const LINE_THICKNESS: f32 = 0.06;
const UNDERLINE_DROP: f32 = 1.03;
const STRIKE_DROP: f32 = 0.64;

#[derive(Clone)]
pub(super) struct Label {
    pub text: Arc<str>,
    pub size: f32,
    pub color: Color,
    pub wraps: bool,
    pub align: Align,
    /// Where it lies in its box, from 0 at the top to 1 at the bottom.
    pub drop: f32,
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_underlined: bool,
    pub is_struck_out: bool,
}

impl Label {
    pub fn draw(&self, canvas: &mut Canvas, view: Rect, area: Rect, angle: f32, opacity: f32) {
        // Text can run out of its box, by an em or so for each character.
        let reach = area.size().max_element() + self.text.len() as f32 * self.size * 1.2;
        if !view.overlaps(area.grown(reach)) {
            return;
        }
        canvas.scope(|canvas| {
            let center = area.center();
            if angle != 0.0 {
                canvas.transform(Affine2::from_angle_translation(angle, center) * Affine2::from_translation(-center));
            }
            self.draw_upright(canvas, area, self.color.with_alpha(self.color.a * opacity));
        });
    }

    fn draw_upright(&self, canvas: &mut Canvas, area: Rect, color: Color) {
        if !(self.is_italic || self.is_underlined || self.is_struck_out) {
            self.in_box(canvas, area, color);
            return;
        }
        let characters = self.in_box(canvas, area, color).characters();
        for line in characters.chunk_by(|one, other| one.line == other.line) {
            let start = line[0].bytes.start;
            let text = self.text[start..line[line.len() - 1].bytes.end].trim_end();
            let shown = line.iter().filter(|character| character.bytes.start < start + text.len());
            let Some(bounds) = shown.map(|character| character.bounds).reduce(Rect::union) else { continue };
            self.draw_line(canvas, text, bounds, color);
        }
    }

    fn draw_line(&self, canvas: &mut Canvas, text: &str, bounds: Rect, color: Color) {
        canvas.scope(|canvas| {
            if self.is_italic {
                let lean = Mat2::from_cols(Vec2::X, vec2(-SLANT, 1.0));
                canvas.transform(Affine2::from_mat2_translation(lean, Vec2::X * SLANT * (bounds.y + self.size)));
            }
            self.styled(canvas, text, bounds.top_left(), color);
        });
        for (is_drawn, drop) in [(self.is_underlined, UNDERLINE_DROP), (self.is_struck_out, STRIKE_DROP)] {
            if is_drawn {
                let thickness = (self.size * LINE_THICKNESS).max(1.0);
                canvas.rect(Rect::new(bounds.x, (bounds.y + drop * self.size).round(), bounds.w, thickness), color);
            }
        }
    }

    fn in_box<'a>(&self, canvas: &'a mut Canvas, area: Rect, color: Color) -> DrawText<'a> {
        let across = match self.align {
            Align::Center => 0.5,
            Align::Right => 1.0,
            _ => 0.0,
        };
        let anchor = vec2(across, self.drop);
        let text = self.styled(canvas, &self.text, area.top_left() + anchor * area.size(), color);
        let text = text.align(self.align).anchor(anchor);
        if self.wraps && area.w > 0.0 { text.wrap(area.w) } else { text }
    }

    fn styled<'a>(&self, canvas: &'a mut Canvas, text: &str, position: Vec2, color: Color) -> DrawText<'a> {
        let text = canvas.text(text, position).size(self.size).color(color);
        if self.is_bold { text.bold() } else { text }
    }
}
