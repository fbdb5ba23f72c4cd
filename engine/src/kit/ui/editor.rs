//! The text, caret and history of the field that is being edited.

use super::tree::Id;
use std::{fmt, ops::Range};
use unicode_segmentation::UnicodeSegmentation;

/// In characters, where the game sets no limit.
pub(super) const DEFAULT_MAX_LENGTH: usize = 4096;
/// One character can carry any number of accents, so there is a limit in bytes too.
const MOST_BYTES_A_CHARACTER: usize = 64;
const MAX_UNDO_STEPS: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Editor {
    pub field: Id,
    pub now: Revision,
    /// What an input method has so far. It is shown at the caret, and is not yet part of the text.
    pub composition: String,
    pub max_length: usize,
    undo: Vec<Revision>,
    redo: Vec<Revision>,
    /// The next edit joins the last one's undo step if it is of this kind.
    run: Option<EditKind>,
    /// Whether the text has changed since the game had it.
    pub is_dirty: bool,
    /// How many units of the text lie left of the box.
    pub scroll: f32,
    /// Since the caret last moved.
    pub idle_seconds: f32,
    pub has_keyboard: bool,
    pub is_shifted: bool,
    pub shows_signs: bool,
}

/// Places are in bytes, and always between two graphemes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Revision {
    pub text: String,
    pub caret: usize,
    /// The other end of the selection.
    pub anchor: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum EditKind {
    Typing,
    Erasing,
    Pasting,
}

impl Editor {
    pub fn new(field: Id, text: &str, max_length: usize) -> Self {
        let now = Revision { text: text.to_owned(), caret: text.len(), anchor: text.len() };
        Self { field, now, max_length, is_shifted: text.is_empty(), ..Self::default() }
    }

    /// Gives the game what the player did, or else takes what the game did. True for the first.
    pub fn exchange(&mut self, text: &mut String) -> bool {
        let is_dirty = std::mem::take(&mut self.is_dirty);
        if *text == self.now.text {
            return false;
        }
        if is_dirty {
            text.clone_from(&self.now.text);
        } else {
            // A game that filters what is typed changes the text before the caret, so the distance from the end stays.
            let caret = text.len().saturating_sub(self.now.text.len() - self.now.caret);
            self.now.text.clone_from(text);
            self.move_to(self.boundary_from(caret), false);
        }
        is_dirty
    }

    pub fn selection(&self) -> Range<usize> {
        self.now.caret.min(self.now.anchor)..self.now.caret.max(self.now.anchor)
    }

    pub fn move_to(&mut self, place: usize, extends: bool) {
        (self.now.caret, self.run, self.idle_seconds) = (place, None, 0.0);
        if !extends {
            self.now.anchor = place;
        }
    }

    pub fn select(&mut self, bytes: Range<usize>) {
        self.move_to(bytes.start, false);
        self.move_to(bytes.end, true);
    }

    pub fn boundary_from(&self, place: usize) -> usize {
        self.now.text.grapheme_indices(true).map(|(at, _)| at).find(|&at| at >= place).unwrap_or(self.now.text.len())
    }

    /// The place one character or word from the caret, in the order of the text.
    pub fn neighbor(&self, is_forward: bool, by_word: bool) -> usize {
        let (before, after) = self.now.text.split_at(self.now.caret);
        let place = match (is_forward, by_word) {
            (true, false) => before.len() + after.graphemes(true).next().map_or(0, str::len),
            (false, false) => before.grapheme_indices(true).next_back().map_or(0, |(at, _)| at),
            (true, true) => {
                before.len() + after.unicode_word_indices().next().map_or(after.len(), |(at, word)| at + word.len())
            }
            (false, true) => before.unicode_word_indices().next_back().map_or(0, |(at, _)| at),
        };
        self.boundary_from(place)
    }

    pub fn word_at(&self, place: usize) -> Range<usize> {
        let words = self.now.text.split_word_bound_indices().take_while(|(at, _)| *at <= place);
        words.last().map_or(0..0, |(at, word)| self.boundary_from(at)..self.boundary_from(at + word.len()))
    }

    pub fn erase(&mut self, is_forward: bool, by_word: bool) {
        let (selection, other) = (self.selection(), self.neighbor(is_forward, by_word));
        let bytes = if selection.is_empty() { other.min(selection.start)..other.max(selection.end) } else { selection };
        self.replace(bytes, "", EditKind::Erasing);
    }

    /// Replaces the selection with as much of the text as there is room for, on one line.
    pub fn insert(&mut self, text: &str, kind: EditKind) {
        let (selection, own) = (self.selection(), &self.now.text);
        let (before, after) = (&own[..selection.start], &own[selection.end..]);
        let most_bytes =
            self.max_length.saturating_mul(MOST_BYTES_A_CHARACTER).saturating_sub(before.len() + after.len());
        let text = text[..text.floor_char_boundary(most_bytes)].trim_end_matches(['\r', '\n']);
        let spaced = text.replace("\r\n", " ").replace(['\n', '\r', '\t'], " ");
        // An accent joins the letter before it, and so needs no room.
        let mut joined = before.to_owned();
        joined.extend(spaced.chars().filter(|character| !character.is_control()));
        let room = self.max_length.saturating_sub(after.graphemes(true).count());
        let end = joined.grapheme_indices(true).nth(room).map_or(joined.len(), |(at, _)| at).max(before.len());
        // A word and the space after it are undone together.
        self.run.take_if(|_| before.ends_with(' ') && text != " ");
        if end > selection.start {
            self.replace(selection.clone(), &joined[selection.start..end], kind);
        }
    }

    pub fn replace(&mut self, bytes: Range<usize>, text: &str, kind: EditKind) {
        if bytes.is_empty() && text.is_empty() {
            return;
        }
        if self.run != Some(kind) || kind == EditKind::Pasting {
            self.undo.drain(..self.undo.len().saturating_sub(MAX_UNDO_STEPS - 1));
            self.undo.push(self.now.clone());
        }
        self.redo.clear();
        self.now.text.replace_range(bytes.clone(), text);
        self.move_to(self.boundary_from(bytes.start + text.len()), false);
        (self.run, self.is_dirty) = (Some(kind), true);
    }

    pub fn undo(&mut self, is_redo: bool) {
        let (from, to) = if is_redo { (&mut self.redo, &mut self.undo) } else { (&mut self.undo, &mut self.redo) };
        if let Some(revision) = from.pop() {
            to.push(std::mem::replace(&mut self.now, revision));
            (self.run, self.is_dirty, self.idle_seconds) = (None, true, 0.0);
        }
    }

    /// The bytes of the composition in the text as it is shown. The caret is at their end.
    pub fn composing(&self) -> Range<usize> {
        self.now.caret..self.now.caret + self.composition.len()
    }
}

/// The text as it is shown.
impl fmt::Display for Editor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (before, after) = self.now.text.split_at(self.now.caret);
        write!(f, "{before}{}{after}", self.composition)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn any_edits_keep_the_caret_between_graphemes_and_the_length_in_bounds_and_can_be_undone() {
        let pieces = ["a", " ", "\u{301}", "👩", "\u{200d}", "🚀", "🇩", "🇪", "שלום", "two\r\nlines", "\0"];
        let random = Random::with_seed(7);
        for _ in 0..200 {
            let mut editor = Editor::new(0, "start", 12);
            for _ in 0..40 {
                let [one, other] = [(); 2].map(|()| random.range(0..2) == 0);
                match random.range(0..5) {
                    0 => editor.erase(one, other),
                    1 => editor.move_to(editor.neighbor(one, other), random.range(0..2) == 0),
                    2 => editor.select(editor.word_at(editor.now.caret)),
                    _ => editor.insert(random.pick(&pieces).unwrap(), EditKind::Typing),
                }
                let Revision { text, caret, anchor } = &editor.now;
                assert_eq!([*caret, *anchor].map(|place| editor.boundary_from(place)), [*caret, *anchor], "{text:?}");
                assert!(text.graphemes(true).count() <= 12 && !text.contains(char::is_control), "{text:?}");
            }
            let last = editor.now.text.clone();
            (0..40).for_each(|_| editor.undo(false));
            assert_eq!(editor.now.text, "start");
            (0..40).for_each(|_| editor.undo(true));
            assert_eq!(editor.now.text, last);
        }
    }
}
