//! Breaks pieces into lines, and places them.

use super::{
    Font,
    face::Face,
    glyph::Glyph,
    pieces::{Piece, Pieces, Stretch},
    rich::Span,
};
use crate::graphics::Rect;
use glam::{Vec2, vec2};
use std::{ops::Range, rc::Rc};
use unicode_bidi::{Direction, get_base_direction};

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

/// How text is laid out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub struct Style {
    /// The size of the font.
    pub size: f32,
    /// The width at which lines wrap.
    pub wrap: Option<f32>,
    /// How lines are aligned.
    pub align: Align,
    /// What the distance between lines is multiplied by.
    pub line_spacing: f32,
    /// Whether all of it is bold.
    pub is_bold: bool,
    /// The box that the text shrinks to fit. Either side may be infinite.
    pub fit: Option<Vec2>,
    /// Whether [`Layout::characters`] will be asked.
    pub is_detailed: bool,
}

impl Style {
    pub(crate) const DEFAULT_SIZE: f32 = 20.0;

    /// Plain text of this size, which does not wrap.
    pub fn new(size: f32) -> Self {
        Self { size, wrap: None, align: Align::Start, line_spacing: 1.0, is_bold: false, fit: None, is_detailed: false }
    }
}

/// Laid-out text. It keeps its buffers from one text to the next.
#[derive(Default)]
pub struct Layout {
    pub(super) pieces: Pieces,
    pub(super) placed: Vec<Placed>,
    pub(super) lines: Vec<Line>,
    pub(super) size: f32,
    /// Whether a line ends inside a word, for want of room.
    pub(super) breaks_a_word: bool,
}

pub(super) struct Placed {
    pub piece: Piece,
    pub origin: Vec2,
}

pub(super) struct Line {
    pub placed: Range<usize>,
    pub text: Range<usize>,
    pub area: Rect,
    pub right_to_left: bool,
    /// The side of [`Align::Start`]. A paragraph with no letters keeps that of the one before it.
    starts_at_right: bool,
    /// How much further than the text's own font its spans reach up and down.
    excess: Vec2,
}

impl Line {
    pub fn slice(&self, left: f32, right: f32) -> Rect {
        Rect::from_corners(vec2(left, self.area.top()), vec2(right, self.area.bottom()))
    }
}

pub(in crate::graphics) struct Run<'a> {
    /// The start of its baseline, from the top left of the box.
    pub origin: Vec2,
    pub face: &'a Rc<Face>,
    pub glyphs: &'a [Glyph],
    pub size: f32,
    pub first_byte: usize,
    /// In its own ems.
    width: f32,
}

/// The share of an icon's height that hangs below the baseline.
const ICON_DESCENT: f32 = 0.15;

impl Run<'_> {
    /// Whether each glyph is a whole number of pixels wide, as in a pixel font at a multiple of its own size.
    pub fn has_whole_steps(&self, pixels_per_em: f32) -> bool {
        let mut ends =
            self.glyphs.iter().map(|glyph| glyph.position.x).chain([self.width]).map(|ems| ems * pixels_per_em);
        ends.all(|pixels| (pixels - pixels.round()).abs() < 0.05)
    }
}

impl Layout {
    /// Lays the text out, and gives the size of its box. The spans cover the text, or there are none.
    #[inline]
    pub fn set(&mut self, text: &str, spans: &[Span], font: &Font, style: &Style) -> Vec2 {
        match style.fit {
            Some(room) => self.set_within(room, text, spans, font, style),
            None => self.set_at_size(text, spans, font, style),
        }
    }

    pub(super) fn set_at_size(&mut self, text: &str, spans: &[Span], font: &Font, style: &Style) -> Vec2 {
        self.set_stretches(spans, font, style.is_bold);
        self.breaks_a_word = false;
        self.pieces.glyphs.clear();
        self.placed.clear();
        self.lines.clear();
        self.size = style.size;
        // A hair more, so that text wrapped at its own measured width stays on one line.
        let limit = style.wrap.map(|width| width / style.size + 1e-3);
        let may_be_plain = limit.is_none() && !style.is_detailed && spans.is_empty();
        let mut first_byte = 0;
        let mut starts_at_right = false;
        for paragraph in text.split('\n') {
            let bytes = first_byte..first_byte + paragraph.len();
            let right_to_left = if may_be_plain && self.pieces.faces[0].covers_plainly(paragraph) {
                self.pieces.cut_plainly(text, bytes.clone());
                false
            } else {
                self.pieces.cut(text, bytes.clone(), limit)
            };
            starts_at_right = right_to_left || starts_at_right && get_base_direction(paragraph) == Direction::Mixed;
            let mut start = 0;
            loop {
                let end =
                    limit.map_or(self.pieces.list.len(), |limit| start + fitting(&self.pieces.list[start..], limit));
                let next = self.pieces.list.get(end);
                let last_byte = next.map_or(bytes.end, |next| next.text.start);
                self.breaks_a_word |= next.is_some_and(|next| next.continues_word || !next.break_before);
                self.add_line(start..end, first_byte..last_byte, right_to_left, starts_at_right, style);
                (start, first_byte) = (end, last_byte);
                if start == self.pieces.list.len() {
                    break;
                }
            }
            first_byte += 1;
        }
        self.place_lines(style)
    }

    /// Spans that differ only in colour or effect stay one stretch, so that letters still join and kern across them.
    fn set_stretches(&mut self, spans: &[Span], font: &Font, is_bold: bool) {
        let pieces = &mut self.pieces;
        pieces.faces.clear();
        pieces.stretches.clear();
        let own = pieces.add_font(font, is_bold);
        let plain = Stretch { end: usize::MAX, faces: own.clone(), scale: 1.0, icon: None };
        for span in spans {
            let faces = match (&span.style.font, span.style.is_bold) {
                (None, false) => own.clone(),
                (other, is_span_bold) => pieces.add_font(other.as_ref().unwrap_or(font), is_bold || is_span_bold),
            };
            let icon = span.icon.as_ref().map(|icon| icon.source.size().x / icon.source.size().y);
            let stretch = Stretch { end: span.end, faces, scale: span.style.scale.unwrap_or(1.0), icon };
            match pieces.stretches.last_mut() {
                Some(last)
                    if (&last.faces, last.scale) == (&stretch.faces, stretch.scale) && last.icon.or(icon).is_none() =>
                {
                    last.end = span.end;
                }
                _ => pieces.stretches.push(stretch),
            }
        }
        pieces.stretches.push(plain);
    }

    fn add_line(
        &mut self,
        range: Range<usize>,
        text: Range<usize>,
        right_to_left: bool,
        starts_at_right: bool,
        style: &Style,
    ) {
        let Pieces { list, stretches, faces, .. } = &mut self.pieces;
        let pieces = &mut list[range];
        let end = match style.wrap {
            Some(_) => pieces.iter().rposition(|piece| !piece.is_space).map_or(0, |last| last + 1),
            None => pieces.len(),
        };
        let (pieces, hanging) = pieces.split_at_mut(end);
        // Rule L2 of the Unicode bidirectional algorithm.
        for level in (1..=pieces.iter().map(|piece| piece.kind.level).max().unwrap_or(0)).rev() {
            pieces.split_mut(|piece| piece.kind.level < level).for_each(<[Piece]>::reverse);
        }
        let (first, mut pen, mut excess) = (self.placed.len(), 0.0, Vec2::ZERO);
        let reach = |face: &Face| vec2(face.ascent, face.line_height - face.ascent);
        for piece in pieces {
            // An underline or a link goes on across a space.
            if !piece.is_space || style.is_detailed || stretches.len() > 1 {
                self.placed.push(Placed { origin: vec2(pen, 0.0), piece: piece.clone() });
            }
            pen += piece.width * style.size;
            if stretches.len() > 1 {
                let stretch = &stretches[piece.kind.stretch];
                let own = if stretch.icon.is_some() {
                    vec2(1.0 - ICON_DESCENT, ICON_DESCENT)
                } else {
                    reach(&faces[stretch.faces.start])
                };
                excess = excess.max((own * stretch.scale - reach(&faces[0])) * style.size);
            }
        }
        // Spaces at a break hang past the end of the line, where only a caret shows them.
        let mut beyond = 0.0;
        for piece in hanging.iter().filter(|_| style.is_detailed) {
            let width = piece.width * style.size;
            let left = if right_to_left { -beyond - width } else { pen + beyond };
            self.placed.push(Placed { origin: vec2(left, 0.0), piece: piece.clone() });
            beyond += width;
        }
        let area = Rect::from_top_left(Vec2::ZERO, vec2(pen, 0.0));
        self.lines.push(Line { placed: first..self.placed.len(), text, area, right_to_left, starts_at_right, excess });
    }

    fn place_lines(&mut self, style: &Style) -> Vec2 {
        let (ascent, height) =
            (self.pieces.faces[0].ascent * style.size, self.pieces.faces[0].line_height * style.size);
        let (width, mut excess) = (style.wrap.unwrap_or_else(|| self.widest_line()), 0.0);
        for (row, line) in self.lines.iter_mut().enumerate() {
            let share = match style.align {
                Align::Start => f32::from(line.starts_at_right),
                Align::Left => 0.0,
                Align::Center => 0.5,
                Align::Right => 1.0,
            };
            let size = vec2(line.area.size().x, height + line.excess.element_sum());
            let top_left = vec2((width - size.x) * share, row as f32 * height * style.line_spacing + excess);
            let shift = top_left + vec2(0.0, ascent + line.excess.x);
            self.placed[line.placed.clone()].iter_mut().for_each(|placed| placed.origin += shift);
            line.area = Rect::from_top_left(top_left, size);
            excess += line.excess.element_sum();
        }
        vec2(width, height * (1.0 + (self.lines.len() - 1) as f32 * style.line_spacing) + excess)
    }

    /// Whether the first paragraph is read from right to left.
    pub fn is_right_to_left(&self) -> bool {
        self.lines.first().is_some_and(|line| line.right_to_left)
    }

    /// In pixels to the em, after any shrinking.
    pub(crate) fn size(&self) -> f32 {
        self.size
    }

    pub(crate) fn widest_line(&self) -> f32 {
        self.lines
            .iter()
            .map(|line| line.area.size().x)
            .fold(0.0, |widest, width| if width > widest { width } else { widest })
    }

    pub(in crate::graphics) fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        self.placed.iter().filter(|placed| !placed.piece.glyphs.is_empty()).map(|Placed { piece, origin }| {
            let scale = self.pieces.stretches[piece.kind.stretch].scale;
            Run {
                origin: *origin,
                face: &self.pieces.faces[piece.kind.face],
                glyphs: &self.pieces.glyphs[piece.glyphs.clone()],
                size: self.size * scale,
                first_byte: piece.text.start,
                width: piece.width / scale,
            }
        })
    }

    /// The first byte and the place of each icon.
    pub(in crate::graphics) fn icons(&self) -> impl Iterator<Item = (usize, Rect)> {
        self.placed.iter().filter_map(|Placed { piece, origin }| {
            let stretch = &self.pieces.stretches[piece.kind.stretch];
            let size = vec2(stretch.icon?, 1.0) * stretch.scale * self.size;
            Some((piece.text.start, Rect::from_top_left(*origin - vec2(0.0, size.y * (1.0 - ICON_DESCENT)), size)))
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
