//! Where each character of laid-out text lies.

use super::layout::{Layout, Placed};
use crate::graphics::Rect;
use glam::Vec2;
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

/// What a reader sees as one character (a grapheme), and its place. See
/// [`DrawText::characters`](crate::graphics::DrawText::characters).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedCharacter {
    /// Its byte range in the text.
    pub bytes: Range<usize>,
    /// Its box: as wide as its advance, and as high as its line.
    pub bounds: Rect,
    /// The line that it is on, from 0.
    pub line: usize,
    /// Whether it is read from right to left.
    pub right_to_left: bool,
}

impl Layout {
    /// Every character in the order of the text, and last an empty one where a caret at the end would be. A line break
    /// has no width. The layout has to be a detailed one.
    pub fn characters(&self, text: &str, out: &mut Vec<PlacedCharacter>) {
        out.clear();
        for (row, line) in self.lines.iter().enumerate() {
            let first = out.len();
            self.placed[line.placed.clone()].iter().for_each(|placed| self.add_characters(text, placed, row, out));
            out[first..].sort_unstable_by_key(|character| character.bytes.start);
            let end = line.text.end;
            if self.lines.get(row + 1).is_none_or(|next| next.text.start > end) {
                let (x, right_to_left) = match out[first..].last() {
                    Some(last) if last.right_to_left => (last.bounds.top_left().x, true),
                    Some(last) => (last.bounds.bottom_right().x, false),
                    None => (line.area.top_left().x, line.right_to_left),
                };
                let bytes = end..text.len().min(end + 1);
                out.push(PlacedCharacter { bytes, bounds: line.slice(x, x), line: row, right_to_left });
            }
        }
    }

    /// As [`characters`](Self::characters), without the caret's, for text whose box starts at `top_left`.
    pub(in crate::graphics) fn characters_from(&self, text: &str, top_left: Vec2) -> Vec<PlacedCharacter> {
        let mut characters = Vec::new();
        self.characters(text, &mut characters);
        characters.pop();
        for character in &mut characters {
            character.bounds = character.bounds.translated(top_left);
        }
        characters
    }

    fn add_characters(&self, text: &str, placed: &Placed, row: usize, out: &mut Vec<PlacedCharacter>) {
        let line = &self.lines[row];
        let right_to_left = placed.piece.kind.level % 2 == 1;
        // The characters of a ligature share its width.
        self.for_each_cluster(placed, |bytes, left, right| {
            let Some(cluster) = text.get(bytes.clone()) else { return };
            let count = cluster.graphemes(true).count();
            for (index, (at, grapheme)) in cluster.grapheme_indices(true).enumerate() {
                let place = if right_to_left { count - 1 - index } else { index };
                let [from, to] = [place, place + 1].map(|edge| left + (right - left) * edge as f32 / count as f32);
                let bytes = bytes.start + at..bytes.start + at + grapheme.len();
                out.push(PlacedCharacter { bytes, bounds: line.slice(from, to), line: row, right_to_left });
            }
        });
    }

    /// Visits the bytes of each letter with its marks, or of each ligature, with its left and right edge.
    pub(super) fn for_each_cluster(&self, placed: &Placed, mut visit: impl FnMut(Range<usize>, f32, f32)) {
        let Placed { piece, origin } = placed;
        let right_to_left = piece.kind.level % 2 == 1;
        let mut add = |bytes: Range<usize>, left: f32, right: f32| visit(bytes, origin.x + left, origin.x + right);
        let (em, width) = (self.size * self.pieces.stretches[piece.kind.stretch].scale, piece.width * self.size);
        // From left to right. Marks come after their letter in reading order, and the letter has the pen's place.
        let clusters = self.pieces.glyphs[piece.glyphs.clone()].chunk_by(|a, b| a.cluster == b.cluster);
        let mut clusters = clusters.map(|glyphs| {
            let letter = glyphs[if right_to_left { glyphs.len() - 1 } else { 0 }];
            (piece.text.start + letter.cluster as usize, letter.position.x * em)
        });
        let (mut rest, mut left) = (piece.text.clone(), 0.0);
        let mut start = clusters.next().map_or(rest.start, |(start, _)| start);
        for (next, right) in clusters {
            if right_to_left {
                add(start..rest.end, left, right);
                rest.end = start;
            } else {
                add(rest.start..next, left, right);
                rest.start = next;
            }
            (start, left) = (next, right);
        }
        add(rest, left, width);
    }
}
