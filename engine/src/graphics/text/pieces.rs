//! Cuts a paragraph into the pieces that are shaped on their own: each has one face and one direction, and a line
//! can break only between two.

use super::face::{Face, Glyph};
use std::{ops::Range, rc::Rc};
use unicode_bidi::{BidiClass, ParagraphBidiInfo, bidi_class};

const SPACES_IN_A_TAB: f32 = 4.0;

/// Measured in ems.
#[derive(Clone)]
pub(super) struct Piece {
    pub glyphs: Range<usize>,
    pub width: f32,
    pub face: usize,
    /// Odd where the text runs from right to left.
    pub level: u8,
    pub is_space: bool,
    pub break_before: bool,
}

#[derive(Default)]
pub(super) struct Pieces {
    pub faces: Vec<Rc<Face>>,
    /// Of the last paragraph.
    pub list: Vec<Piece>,
    /// Of every paragraph.
    pub glyphs: Vec<Glyph>,
    /// Where the word that is being cut can be.
    cuts: Vec<usize>,
}

impl Pieces {
    /// Replaces the list, and tells whether the paragraph runs from right to left.
    pub fn cut(&mut self, text: &str, wrap: Option<f32>) -> bool {
        self.list.clear();
        if wrap.is_none() && self.faces[0].covers_plainly(text) {
            self.add_plain(text);
            return false;
        }

        let reorders = |c| {
            matches!(bidi_class(c), BidiClass::R | BidiClass::AL | BidiClass::RLO | BidiClass::RLE | BidiClass::RLI)
        };
        let bidi = (!text.is_ascii() && text.chars().any(reorders)).then(|| ParagraphBidiInfo::new(text, None));
        let mut breaks = unicode_linebreak::linebreaks(text).map(|(at, _)| at).peekable();
        let mut open: Option<(usize, usize, u8, bool)> = None;
        let mut after_space = false;
        for (at, character) in text.char_indices() {
            let can_break = breaks.next_if_eq(&at).is_some();
            let level = bidi.as_ref().map_or(0, |bidi| bidi.levels[at].number());
            let face = self.face_for(character, open.filter(|_| !after_space).map(|open| open.1));
            let is_space = character == ' ' || character.is_control();
            // Without wrapping, a chance to break is no reason to lose kerning.
            let ends = (can_break && wrap.is_some()) || is_space || after_space;
            if let Some((start, face, level, can_break)) =
                open.take_if(|open| ends || (open.1, open.2) != (face, level))
            {
                self.add_fitting(&text[start..at], face, level, can_break, wrap);
            }
            open.get_or_insert((at, face, level, can_break));
            after_space = is_space;
        }
        if let Some((start, face, level, can_break)) = open {
            self.add_fitting(&text[start..], face, level, can_break, wrap);
        }
        bidi.is_some_and(|bidi| bidi.paragraph_level.is_rtl())
    }

    /// Printable ASCII that is not wrapped is one piece, though each word is still shaped on its own.
    fn add_plain(&mut self, text: &str) {
        let (first_glyph, space, mut start, mut width) = (self.glyphs.len(), self.space_width(), 0, 0.0);
        for word in text.as_bytes().split(|&byte| byte == b' ') {
            let (first_of_word, end) = (self.glyphs.len(), start + word.len());
            let own_width =
                if word.is_empty() { 0.0 } else { self.faces[0].shape(&text[start..end], false, &mut self.glyphs) };
            self.glyphs[first_of_word..].iter_mut().for_each(|glyph| glyph.position.x += width);
            (start, width) = (end + 1, width + own_width + space);
        }
        let (glyphs, width) = (first_glyph..self.glyphs.len(), width - space);
        self.list.push(Piece { glyphs, width, face: 0, level: 0, is_space: false, break_before: false });
    }

    fn face_for(&self, character: char, current: Option<usize>) -> usize {
        match current {
            Some(face) if clings(character) => face,
            _ => self.faces.iter().position(|face| face.has(character)).unwrap_or(0),
        }
    }

    /// Adds a piece, cut between characters if it is wider than a whole line.
    fn add_fitting(&mut self, text: &str, face: usize, level: u8, mut break_before: bool, wrap: Option<f32>) {
        let limit = wrap.unwrap_or(f32::INFINITY);
        let first_glyph = self.glyphs.len();
        self.add(text, face, level, break_before);
        if self.list.pop_if(|piece| piece.width > limit && !piece.is_space).is_none() {
            return;
        }
        self.glyphs.truncate(first_glyph);
        let mut cuts = std::mem::take(&mut self.cuts);
        cuts.extend(text.char_indices().skip(1).filter(|&(_, c)| !clings(c)).map(|(at, _)| at).chain([text.len()]));
        let (mut start, mut ends, mut count) = (0, &cuts[..], 1);
        while !ends.is_empty() {
            let first_glyph = self.glyphs.len();
            // A line is about as long as the one before, so few lengths have to be shaped.
            count = most_that_fit(ends.len(), count, |count| {
                let width = self.faces[face].shape(&text[start..ends[count - 1]], level % 2 == 1, &mut self.glyphs);
                self.glyphs.truncate(first_glyph);
                width <= limit
            });
            self.add(&text[start..ends[count - 1]], face, level, break_before);
            (start, ends, break_before) = (ends[count - 1], &ends[count..], true);
        }
        cuts.clear();
        self.cuts = cuts;
    }

    #[inline]
    fn add(&mut self, text: &str, face: usize, level: u8, break_before: bool) {
        let first_glyph = self.glyphs.len();
        let (width, is_space) = match text {
            "" => return,
            " " => (self.space_width(), true),
            "\t" => (self.space_width() * SPACES_IN_A_TAB, true),
            _ if text.starts_with(char::is_control) => (0.0, true),
            _ => (self.faces[face].shape(text, level % 2 == 1, &mut self.glyphs), false),
        };
        self.list.push(Piece { glyphs: first_glyph..self.glyphs.len(), width, face, level, is_space, break_before });
    }

    fn space_width(&self) -> f32 {
        self.faces.iter().find(|face| face.has(' ')).unwrap_or(&self.faces[0]).space_width()
    }
}

/// From 1 to `all`. It searches outwards from `guess`, in steps that double.
fn most_that_fit(all: usize, guess: usize, mut fits: impl FnMut(usize) -> bool) -> usize {
    let (mut fitting, mut too_many, mut next, mut step) = (1, all + 1, guess, 1);
    while too_many - fitting > 1 {
        let count = if (fitting + 1..too_many).contains(&next) {
            next
        } else {
            (fitting + step).min(fitting.midpoint(too_many))
        };
        if fits(count) {
            (fitting, next) = (count, count + step);
        } else {
            (too_many, next) = (count, count.saturating_sub(step));
        }
        step = (step * 2).min(all);
    }
    fitting
}

/// Whether a character belongs to the one before it, as accents and joiners do.
fn clings(character: char) -> bool {
    !character.is_ascii() && matches!(bidi_class(character), BidiClass::NSM | BidiClass::BN)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_search_finds_every_length_from_every_guess_and_a_good_guess_costs_two_tries() {
        for (most, guess) in (0..40).flat_map(|most| (1..45).map(move |guess| (most, guess))) {
            let mut tries = 0;
            let found = super::most_that_fit(30, guess, |count| {
                tries += 1;
                count <= most
            });
            assert!(
                found == most.clamp(1, 30) && tries <= if guess == found { 2 } else { 10 },
                "{most} from {guess}: {tries}"
            );
        }
    }
}
