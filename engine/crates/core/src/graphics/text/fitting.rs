//! Shrinks text until it fits a box.

use super::{Font, Layout, Span, Style, pieces::most_that_fit};
use glam::Vec2;

/// Sizes are tried in steps of this many pixels.
const STEP: f32 = 0.25;
const MOST_STEPS: f32 = 1e6;
/// Text shrinks to this share of its size rather than break inside a word.
const LEAST_SHARE_FOR_WHOLE_WORDS: f32 = 0.5;
const TOLERANCE: f32 = 0.01;

impl Layout {
    /// Lays the text out at the largest size, up to the style's own, at which it fits into `room`.
    #[inline(never)]
    pub(super) fn set_within(&mut self, room: Vec2, text: &str, spans: &[Span], font: &Font, style: &Style) -> Vec2 {
        let style = Style { wrap: style.wrap.map(|width| width.min(room.x)), ..*style };
        let mut fits = |size: f32, needs_whole_words: bool| {
            let extent = self.set_at_size(text, spans, font, &Style { size, ..style });
            let is_inside = extent.y <= room.y + TOLERANCE && self.widest_line() <= room.x + TOLERANCE;
            (is_inside && !(needs_whole_words && self.breaks_a_word)).then_some(extent)
        };
        if let Some(extent) = fits(style.size, true) {
            return extent;
        }
        let needs_whole_words = fits(style.size * LEAST_SHARE_FOR_WHOLE_WORDS, true).is_some();
        let all = (style.size / STEP).clamp(1.0, MOST_STEPS) as usize;
        let steps = most_that_fit(all, all / 2, |steps| fits(steps as f32 * STEP, needs_whole_words).is_some());
        let mut size = (steps as f32 * STEP).min(style.size);
        // A bitmap font is sharp only at multiples of its own size.
        if let Some(native) = font.native_size().filter(|&native| native <= size) {
            size = (size / native).floor() * native;
        }
        self.set_at_size(text, spans, font, &Style { size, ..style })
    }
}
