//! Breaks pieces into lines, and places them.

use super::{
    Font,
    face::{Face, Glyph},
    pieces::{Piece, Pieces},
};
use glam::{Vec2, vec2};
use std::{ops::Range, rc::Rc};

/// Where a line of text lies in its box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Align {
    /// On the side where reading starts: left, or right for Arabic and Hebrew.
    #[default]
    Start,
    /// On the left.
    Left,
    /// In the middle.
    Center,
    /// On the right.
    Right,
}

pub(in crate::graphics) struct Style {
    pub size: f32,
    pub wrap: Option<f32>,
    pub align: Align,
    pub line_spacing: f32,
}

impl Style {
    pub fn new(size: f32) -> Self {
        Self { size, wrap: None, align: Align::Start, line_spacing: 1.0 }
    }
}

/// Laid-out text. It keeps its buffers from one text to the next.
#[derive(Default)]
pub(in crate::graphics) struct Layout {
    pieces: Pieces,
    placed: Vec<Placed>,
    lines: Vec<Line>,
}

struct Placed {
    /// In ems.
    width: f32,
    origin: Vec2,
    face: usize,
    glyphs: Range<usize>,
}

struct Line {
    placed: Range<usize>,
    width: f32,
    right_to_left: bool,
}

pub(in crate::graphics) struct Run<'a> {
    /// The start of its baseline, from the top left of the box.
    pub origin: Vec2,
    pub face: &'a Rc<Face>,
    pub glyphs: &'a [Glyph],
    /// In ems.
    width: f32,
}

impl Run<'_> {
    /// Whether each glyph is a whole number of pixels wide, as in a pixel font at a multiple of its own size.
    pub fn has_whole_steps(&self, pixels_per_em: f32) -> bool {
        let mut ends =
            self.glyphs.iter().map(|glyph| glyph.position.x).chain([self.width]).map(|ems| ems * pixels_per_em);
        ends.all(|pixels| (pixels - pixels.round()).abs() < 0.05)
    }
}

impl Layout {
    /// Lays the text out, and gives the size of its box.
    pub fn set(&mut self, text: &str, font: &Font, style: &Style) -> Vec2 {
        self.pieces.faces.clear();
        self.pieces.faces.extend(font.faces());
        self.pieces.glyphs.clear();

        self.placed.clear();
        self.lines.clear();
        // A hair more, so that text wrapped at its own measured width stays on one line.
        let limit = style.wrap.map(|width| width / style.size + 1e-3);
        for paragraph in text.split('\n') {
            let right_to_left = self.pieces.cut(paragraph, limit);
            let mut start = 0;
            loop {
                let end =
                    limit.map_or(self.pieces.list.len(), |limit| start + fitting(&self.pieces.list[start..], limit));
                self.add_line(start..end, right_to_left, style);
                start = end;
                if start == self.pieces.list.len() {
                    break;
                }
            }
        }

        let (ascent, height) = (self.pieces.faces[0].ascent * style.size, font.line_height(style.size));
        let width = style.wrap.unwrap_or_else(|| self.lines.iter().map(|line| line.width).fold(0.0, f32::max));
        for (row, line) in self.lines.iter().enumerate() {
            let share = match style.align {
                Align::Start => f32::from(line.right_to_left),
                Align::Left => 0.0,
                Align::Center => 0.5,
                Align::Right => 1.0,
            };
            let shift = vec2((width - line.width) * share, ascent + row as f32 * height * style.line_spacing);
            self.placed[line.placed.clone()].iter_mut().for_each(|placed| placed.origin += shift);
        }
        vec2(width, height * (1.0 + (self.lines.len() - 1) as f32 * style.line_spacing))
    }

    fn add_line(&mut self, range: Range<usize>, right_to_left: bool, style: &Style) {
        let mut pieces = &mut self.pieces.list[range];
        if style.wrap.is_some() {
            let end = pieces.iter().rposition(|piece| !piece.is_space).map_or(0, |last| last + 1);
            pieces = &mut pieces[..end];
        }
        // Rule L2 of the Unicode bidirectional algorithm.
        for level in (1..=pieces.iter().map(|piece| piece.level).max().unwrap_or(0)).rev() {
            pieces.split_mut(|piece| piece.level < level).for_each(<[Piece]>::reverse);
        }
        let (first, mut pen) = (self.placed.len(), 0.0);
        for piece in pieces {
            if !piece.is_space {
                self.placed.push(Placed {
                    origin: vec2(pen, 0.0),
                    face: piece.face,
                    glyphs: piece.glyphs.clone(),
                    width: piece.width,
                });
            }
            pen += piece.width * style.size;
        }
        self.lines.push(Line { placed: first..self.placed.len(), width: pen, right_to_left });
    }

    pub fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        self.placed.iter().map(|placed| Run {
            origin: placed.origin,
            face: &self.pieces.faces[placed.face],
            glyphs: &self.pieces.glyphs[placed.glyphs.clone()],
            width: placed.width,
        })
    }
}

/// How many pieces go on one line: at least one, and the spaces that follow.
fn fitting(pieces: &[Piece], limit: f32) -> usize {
    let (mut width, mut last_break) = (0.0, None);
    for (index, piece) in pieces.iter().enumerate() {
        if piece.break_before && index > 0 {
            last_break = Some(index);
        }
        width += piece.width;
        if width > limit && !piece.is_space && index > 0 {
            return last_break.unwrap_or(index);
        }
    }
    pieces.len()
}
