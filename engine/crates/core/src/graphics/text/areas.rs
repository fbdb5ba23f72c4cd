//! Where the spans of laid-out text lie, for underlines, links and tooltips.

use super::{Layout, Span, SpanStyle, rich::span_at};
use crate::graphics::Rect;
use glam::{Vec2, vec2};

/// In ems.
const UNDERLINE_THICKNESS: f32 = 0.06;
const UNDERLINE_GAP: f32 = 0.1;

/// A part of one line.
#[derive(Clone, Copy)]
struct Part {
    area: Rect,
    baseline: f32,
}

/// Which of the two a span is asked for.
pub(crate) type NoteOf = fn(&SpanStyle) -> Option<&str>;

impl Layout {
    /// Visits each part of a line whose characters have the same key. `key_of` takes a byte and its distance from the left.
    fn for_each_part<K: PartialEq>(&self, key_of: impl Fn(usize, f32) -> Option<K>, mut visit: impl FnMut(K, Part)) {
        for line in &self.lines {
            let mut open: Option<(K, Part)> = None;
            for placed in &self.placed[line.placed.clone()] {
                self.for_each_cluster(placed, |bytes, left, right| {
                    // Spaces that hang past the end of the line are left out.
                    let left = left.max(line.area.left());
                    let right = right.min(line.area.right());
                    if right <= left {
                        return;
                    }
                    let key = key_of(bytes.start, left);
                    if let Some((key, part)) = open.take_if(|open| Some(&open.0) != key.as_ref()) {
                        visit(key, part);
                    }
                    let area = line.slice(left, right);
                    match &mut open {
                        Some((_, part)) => part.area = part.area.union(area),
                        None => open = key.map(|key| (key, Part { area, baseline: placed.origin.y })),
                    }
                });
            }
            if let Some((key, part)) = open {
                visit(key, part);
            }
        }
    }

    /// Visits each link or tooltip with its box, once for each line that it is on.
    pub(crate) fn for_each_note<'a>(&self, spans: &'a [Span], note_of: NoteOf, mut visit: impl FnMut(&'a str, Rect)) {
        if spans.iter().any(|span| note_of(&span.style).is_some()) {
            self.for_each_part(|byte, _| note_of(&span_at(spans, byte)?.style), |note, part| visit(note, part.area));
        }
    }

    /// Visits the box of some bytes of the text, once for each line that they are on.
    pub fn for_each_area(&self, bytes: std::ops::Range<usize>, mut visit: impl FnMut(Rect)) {
        self.for_each_part(|byte, _| bytes.contains(&byte).then_some(()), |(), part| visit(part.area));
    }

    /// The link or tooltip under a point, with its box on that line.
    pub(crate) fn note_at<'a>(&self, spans: &'a [Span], note_of: NoteOf, point: Vec2) -> Option<(&'a str, Rect)> {
        let mut found = None;
        self.for_each_note(spans, note_of, |note, area| {
            if area.contains(point) {
                found = Some((note, area));
            }
        });
        found
    }

    /// Visits each stroke under the text. `look_of` is as `pose` in painting, and a stroke ends where the look changes.
    pub(in crate::graphics) fn for_each_underline<L: PartialEq>(
        &self,
        spans: &[Span],
        look_of: impl Fn(usize, f32) -> Option<L>,
        mut visit: impl FnMut(L, Rect, f32),
    ) {
        if !spans.iter().any(|span| span.style.is_underlined) {
            return;
        }
        let in_whole_pixels = |ems: f32| match self.pieces.faces[0].native_size() {
            Some(native) => (ems * native).round().max(1.0) / native,
            None => ems,
        };
        let key_of = |byte: usize, left: f32| {
            let style = &span_at(spans, byte).filter(|span| span.style.is_underlined)?.style;
            let em = self.size * style.scale.unwrap_or(1.0);
            Some((look_of(byte, left / em)?, em))
        };
        self.for_each_part(key_of, |(look, em), part| {
            let top_left = vec2(part.area.left(), part.baseline + in_whole_pixels(UNDERLINE_GAP) * em);
            let size = vec2(part.area.size().x, in_whole_pixels(UNDERLINE_THICKNESS) * em);
            visit(look, Rect::from_top_left(top_left, size), em);
        });
    }
}
