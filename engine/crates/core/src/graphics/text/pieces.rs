//! Cuts a paragraph into the pieces that are shaped on their own: each has one face, one script and one direction,
//! and a line can break only between two.

use super::{
    Font,
    composition::composed_start,
    face::Face,
    glyph::Glyph,
    isolation::{has_right_to_left, is_direction_mark},
};
use harfrust::Script;
use std::{ops::Range, rc::Rc};
use unicode_bidi::{BidiClass, ParagraphBidiInfo, bidi_class};
use unicode_properties::{EmojiStatus, UnicodeEmoji};
use unicode_segmentation::UnicodeSegmentation;

const SPACES_IN_A_TAB: f32 = 4.0;

/// Measured in the ems of the whole text.
#[derive(Clone)]
pub(super) struct Piece {
    /// Its bytes, in the whole text.
    pub text: Range<usize>,
    pub glyphs: Range<usize>,
    pub width: f32,
    pub kind: Kind,
    pub is_space: bool,
    pub break_before: bool,
    /// Whether it was cut from the piece before only because the two are wider than a line.
    pub continues_word: bool,
}

/// What all the characters of a piece share.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Kind {
    pub stretch: usize,
    pub face: usize,
    /// Odd where the text runs from right to left.
    pub level: u8,
}

/// A part of the text in one font and size.
#[derive(Clone)]
pub(super) struct Stretch {
    pub end: usize,
    pub faces: Range<usize>,
    pub scale: f32,
    /// The width in its own ems of the icon that it is.
    pub icon: Option<f32>,
}

#[derive(Default)]
pub(super) struct Pieces {
    pub faces: Vec<Rc<Face>>,
    /// They cover the text. The first font's faces are the first in `faces`.
    pub stretches: Vec<Stretch>,
    /// Of the last paragraph.
    pub list: Vec<Piece>,
    /// Of every paragraph.
    pub glyphs: Vec<Glyph>,
    /// Where the word that is being cut can be.
    cuts: Vec<usize>,
    /// Where a line can break between words with no space, in the paragraph that is being cut.
    word_breaks: Vec<usize>,
}

impl Pieces {
    /// Adds a font's faces unless they are there already, and tells where they are.
    pub fn add_font(&mut self, font: &Font, is_bold: bool) -> Range<usize> {
        let end = self.faces.len();
        if is_bold {
            self.faces.extend(font.bold_faces());
        } else {
            self.faces.extend(font.faces());
        }
        let (earlier, added) = self.faces.split_at(end);
        let count = added.len();
        let first = earlier.windows(count).position(|faces| faces.iter().zip(added).all(|(a, b)| Rc::ptr_eq(a, b)));
        let Some(first) = first else { return end..end + count };
        self.faces.truncate(end);
        first..first + count
    }

    /// Replaces the list with the pieces of a paragraph, and tells whether that runs from right to left.
    pub fn cut(&mut self, whole: &str, paragraph: Range<usize>, wrap: Option<f32>) -> bool {
        self.list.clear();
        let (text, offset) = (&whole[paragraph.clone()], paragraph.start);
        let is_ascii = text.is_ascii();
        let bidi = has_right_to_left(text).then(|| ParagraphBidiInfo::new(text, None));
        let mut breaks = unicode_linebreak::linebreaks(text).map(|(at, _)| at).peekable();
        self.word_breaks.clear();
        #[cfg(feature = "word-breaks")]
        if wrap.is_some() && !is_ascii {
            super::word_breaks::find(text, &mut self.word_breaks);
        }
        let mut open: Option<(usize, Kind, bool)> = None;
        let (mut stands_alone, mut previous) = (false, ' ');
        let mut stretch = self.stretches.partition_point(|stretch| stretch.end <= offset);
        let mut script = None;
        let mut composed_until = 0;
        for (at, character) in text.char_indices() {
            while self.stretches[stretch].end <= offset + at {
                stretch += 1;
            }
            let can_break = breaks.next_if_eq(&at).is_some() || self.word_breaks.binary_search(&at).is_ok();
            let level = bidi.as_ref().map_or(0, |bidi| bidi.levels[at].number());
            let is_attached = !stands_alone && (at < composed_until || clings(previous, character));
            let mut face = open.filter(|open| is_attached && open.1.stretch == stretch).map(|open| open.1.face);
            let mut changes_script = false;
            if face.is_none() && !is_ascii {
                if let Some((composed, length)) = composed_start(&text[at..]) {
                    face = self.face_for_composed(composed, &text[at..at + length], stretch);
                    composed_until = at + length;
                }
                if let Some(own) = script_of(character) {
                    changes_script = script.replace(own).is_some_and(|before| before != own);
                }
            }
            let face = face.unwrap_or_else(|| self.face_for(character, &text[at + character.len_utf8()..], stretch));
            let (kind, is_space) = (Kind { stretch, face, level }, character == ' ' || is_unseen(character));
            // Without wrapping, a chance to break is no reason to lose kerning.
            let ends = (can_break && wrap.is_some()) || is_space || stands_alone || changes_script;
            if let Some((start, kind, can_break)) = open.take_if(|open| ends || open.1 != kind) {
                self.add_fitting(whole, start..offset + at, kind, can_break, wrap);
            }
            open.get_or_insert((offset + at, kind, can_break));
            (stands_alone, previous) = (is_space, character);
        }
        if let Some((start, kind, can_break)) = open {
            self.add_fitting(whole, start..paragraph.end, kind, can_break, wrap);
        }
        bidi.is_some_and(|bidi| bidi.paragraph_level.is_rtl())
    }

    /// Printable ASCII in one font that is not wrapped is one piece, though each word is still shaped on its own.
    pub fn cut_plainly(&mut self, whole: &str, paragraph: Range<usize>) {
        let (first_glyph, space, mut start, mut width) = (self.glyphs.len(), self.faces[0].space_width(), 0, 0.0);
        let text = &whole[paragraph.clone()];
        for word in text.as_bytes().split(|&byte| byte == b' ') {
            let (first_of_word, end) = (self.glyphs.len(), start + word.len());
            let own_width =
                if word.is_empty() { 0.0 } else { self.faces[0].shape(&text[start..end], false, &mut self.glyphs) };
            for glyph in &mut self.glyphs[first_of_word..] {
                glyph.position.x += width;
                glyph.cluster += start as u32;
            }
            (start, width) = (end + 1, width + own_width + space);
        }
        let (glyphs, width, kind) = (first_glyph..self.glyphs.len(), width - space, Kind::default());
        self.list.clear();
        self.list.push(Piece {
            text: paragraph,
            glyphs,
            width,
            kind,
            is_space: false,
            break_before: false,
            continues_word: false,
        });
    }

    /// The first face that can show a letter with its marks, in one glyph or in parts.
    fn face_for_composed(&self, composed: char, parts: &str, stretch: usize) -> Option<usize> {
        self.stretches[stretch].faces.clone().find(|&face| {
            let face = &self.faces[face];
            face.has(composed) || parts.chars().all(|part| face.has(part))
        })
    }

    /// An emoji font also has digits and signs, and a text font some emoji, so each is asked first for its own kind.
    fn face_for(&self, character: char, rest: &str, stretch: usize) -> usize {
        let faces = self.stretches[stretch].faces.clone();
        let wants_color = rest.starts_with('\u{fe0f}') || !character.is_ascii() && is_emoji(character, rest);
        let mut able = faces.clone().filter(|&face| self.faces[face].has(character));
        let fitting = able
            .clone()
            .find(|&face| self.faces[face].is_colored == wants_color || face == faces.start && !wants_color);
        fitting.or_else(|| able.next()).unwrap_or(faces.start)
    }

    /// Adds a piece, cut between characters if it is wider than a whole line.
    fn add_fitting(&mut self, whole: &str, text: Range<usize>, kind: Kind, mut break_before: bool, wrap: Option<f32>) {
        let limit = wrap.unwrap_or(f32::INFINITY);
        let first_glyph = self.glyphs.len();
        self.add(whole, text.clone(), kind, break_before);
        if self.list.pop_if(|piece| piece.width > limit && !piece.is_space).is_none() {
            return;
        }
        self.glyphs.truncate(first_glyph);
        let mut cuts = std::mem::take(&mut self.cuts);
        cuts.extend(whole[text.clone()].grapheme_indices(true).map(|(at, grapheme)| text.start + at + grapheme.len()));
        let (mut start, mut ends, mut count) = (text.start, &cuts[..], 1);
        while !ends.is_empty() {
            let first_glyph = self.glyphs.len();
            // A line is about as long as the one before, so few lengths have to be shaped.
            count = most_that_fit(ends.len(), count, |count| {
                let width =
                    self.faces[kind.face].shape(&whole[start..ends[count - 1]], kind.level % 2 == 1, &mut self.glyphs);
                self.glyphs.truncate(first_glyph);
                width * self.stretches[kind.stretch].scale <= limit
            });
            self.add(whole, start..ends[count - 1], kind, break_before);
            if let Some(piece) = self.list.last_mut() {
                piece.continues_word = start > text.start;
            }
            (start, ends, break_before) = (ends[count - 1], &ends[count..], true);
        }
        cuts.clear();
        self.cuts = cuts;
    }

    #[inline]
    fn add(&mut self, whole: &str, text: Range<usize>, kind: Kind, break_before: bool) {
        let (first_glyph, stretch) = (self.glyphs.len(), &self.stretches[kind.stretch]);
        let space_width = || {
            let faces = &self.faces[stretch.faces.clone()];
            faces.iter().find(|face| face.has(' ')).unwrap_or(&faces[0]).space_width()
        };
        let (width, is_space) = match (&whole[text.clone()], stretch.icon) {
            (_, Some(width)) => (width, false),
            (" ", _) => (space_width(), true),
            ("\t", _) => (space_width() * SPACES_IN_A_TAB, true),
            (word, _) if word.starts_with(is_unseen) => (0.0, true),
            (word, _) => (self.faces[kind.face].shape(word, kind.level % 2 == 1, &mut self.glyphs), false),
        };
        let (glyphs, width) = (first_glyph..self.glyphs.len(), width * stretch.scale);
        self.list.push(Piece { text, glyphs, width, kind, is_space, break_before, continues_word: false });
    }
}

/// From 1 to `all`. It searches outwards from `guess`, in steps that double.
pub(super) fn most_that_fit(all: usize, guess: usize, mut fits: impl FnMut(usize) -> bool) -> usize {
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

fn is_unseen(character: char) -> bool {
    character.is_control() || is_direction_mark(character)
}

/// `None` for digits, punctuation and accents, which go with any script.
fn script_of(character: char) -> Option<Script> {
    if character.is_ascii() {
        return character.is_ascii_alphabetic().then_some(Script::LATIN);
    }
    let script = harfrust::unicode::script(character.into());
    (![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(&script)).then_some(script)
}

/// Whether a character belongs to the one before it, as accents, joiners and the parts of an emoji do.
fn clings(previous: char, character: char) -> bool {
    !character.is_ascii()
        && (previous == '\u{200d}' && character.is_emoji_char()
            || is_skin_tone(character)
            || matches!(bidi_class(character), BidiClass::NSM | BidiClass::BN))
}

fn is_skin_tone(character: char) -> bool {
    ('\u{1f3fb}'..='\u{1f3ff}').contains(&character)
}

/// Whether it is shown as a picture with no selector asking for that.
fn is_emoji(character: char, rest: &str) -> bool {
    use EmojiStatus::*;
    let is_picture = matches!(
        character.emoji_status(),
        EmojiPresentation
            | EmojiPresentationAndModifierBase
            | EmojiPresentationAndEmojiComponent
            | EmojiPresentationAndModifierAndEmojiComponent
    );
    is_picture && !rest.starts_with('\u{fe0e}') || rest.starts_with(is_skin_tone)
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
