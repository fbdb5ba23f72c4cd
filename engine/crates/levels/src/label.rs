//! Draws Tiled's text objects.

use engine::graphics::{Align, Canvas, Color, DrawText, PlacedCharacter, Rect};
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
    /// Whether the lines that wrap are spread over its box.
    pub is_justified: bool,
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
        if !(self.is_justified || self.is_italic || self.is_underlined || self.is_struck_out) {
            self.in_box(canvas, area, color);
            return;
        }
        let characters = self.in_box(canvas, area, color).characters();
        for line in characters.chunk_by(|one, other| one.line == other.line) {
            self.draw_line(canvas, line, area, color);
        }
    }

    fn draw_line(&self, canvas: &mut Canvas, line: &[PlacedCharacter], area: Rect, color: Color) {
        let is_space = |character: &PlacedCharacter| self.text[character.bytes.clone()].trim().is_empty();
        let Some(last) = line.iter().rposition(|character| !is_space(character)) else { return };
        let shown = &line[..=last];
        let mut bounds = bounds_of(shown);
        let mut pieces = vec![shown];
        let mut gap = 0.0;
        let (so_far, rest) = self.text.split_at(line[line.len() - 1].bytes.end);
        let has_wrapped = !rest.is_empty() && !so_far.ends_with('\n') && !rest.starts_with('\n');
        if self.is_justified && has_wrapped && shown.iter().any(is_space) {
            pieces = shown.split(is_space).filter(|word| !word.is_empty()).collect();
            pieces.sort_by(|one, other| one[0].bounds.x.total_cmp(&other[0].bounds.x));
            if pieces.len() > 1 {
                gap = (area.right() - bounds.right()) / (pieces.len() - 1) as f32;
                bounds.w = area.right() - bounds.x;
            }
        }
        canvas.scope(|canvas| {
            if self.is_italic {
                let lean = Mat2::from_cols(Vec2::X, vec2(-SLANT, 1.0));
                canvas.transform(Affine2::from_mat2_translation(lean, Vec2::X * SLANT * (bounds.y + self.size)));
            }
            for (index, piece) in pieces.iter().enumerate() {
                let text = &self.text[piece[0].bytes.start..piece[piece.len() - 1].bytes.end];
                self.styled(canvas, text, bounds_of(piece).top_left() + Vec2::X * gap * index as f32, color);
            }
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

fn bounds_of(characters: &[PlacedCharacter]) -> Rect {
    characters.iter().map(|character| character.bounds).reduce(Rect::union).unwrap_or_default()
}
