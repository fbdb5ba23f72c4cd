//! The text, caret and history of the field that is being edited.

use super::{Role, password::stars, tree::Id};
use std::{fmt, ops::Range};
use unicode_segmentation::UnicodeSegmentation;

/// In characters, where the game sets no limit.
pub(super) const DEFAULT_MAX_LENGTH: usize = 4096;
/// One character can carry any number of accents, so there is a limit in bytes too.
const MOST_BYTES_A_CHARACTER: usize = 64;
const MAX_UNDO_STEPS: usize = 100;

#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Editor {
    pub field: Id,
    pub role: Role,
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
    /// Whether a text area has yet to scroll to the caret.
    pub has_caret_moved: bool,
    /// Where the caret was across a text area before it went up or down, so that a short line does not shift it.
    pub column: Option<f32>,
    pub has_keyboard: bool,
    pub is_shifted: bool,
    pub shows_signs: bool,
}

/// Places are in bytes, and always between two graphemes.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Revision {
    pub text: String,
    pub caret: usize,
    /// The other end of the selection.
    pub anchor: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum EditKind {
    Typing,
    Erasing,
    Pasting,
}

impl Editor {
    pub fn new(field: Id, role: Role, text: &str, max_length: usize) -> Self {
        let now = Revision { text: text.to_owned(), caret: text.len(), anchor: text.len() };
        let is_shifted = text.is_empty() && role != Role::PasswordField;
        Self { field, role, now, max_length, is_shifted, has_caret_moved: true, ..Self::default() }
    }

    pub fn is_secret(&self) -> bool {
        self.role == Role::PasswordField
    }

    /// A place of the text as a place of what is shown. They differ in a password.
    pub fn shown_place(&self, place: usize) -> usize {
        if self.is_secret() { self.now.text[..place].graphemes(true).count() } else { place }
    }

    pub fn place_of_shown(&self, shown: usize) -> usize {
        if !self.is_secret() {
            return self.boundary_from(shown);
        }
        self.now.text.grapheme_indices(true).nth(shown).map_or(self.now.text.len(), |(at, _)| at)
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

    /// Whether the places in one that was read from a file lie in its texts.
    #[cfg(feature = "storage")]
    pub fn is_sound(&self) -> bool {
        let mut revisions = self.undo.iter().chain(&self.redo).chain([&self.now]);
        revisions.all(|it| it.text.is_char_boundary(it.caret) && it.text.is_char_boundary(it.anchor))
    }

    pub fn selection(&self) -> Range<usize> {
        self.now.caret.min(self.now.anchor)..self.now.caret.max(self.now.anchor)
    }

    pub fn move_to(&mut self, place: usize, extends: bool) {
        self.now.caret = place;
        if !extends {
            self.now.anchor = place;
        }
        self.note_caret_moved();
    }

    fn note_caret_moved(&mut self) {
        self.run = None;
        self.column = None;
        self.idle_seconds = 0.0;
        self.has_caret_moved = true;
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
            // A password is one word, so that moving through it tells nothing.
            (true, true) if self.is_secret() => self.now.text.len(),
            (false, true) if self.is_secret() => 0,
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
        if self.is_secret() {
            return 0..self.now.text.len();
        }
        let words = self.now.text.split_word_bound_indices().take_while(|(at, _)| *at <= place);
        words.last().map_or(0..0, |(at, word)| self.boundary_from(at)..self.boundary_from(at + word.len()))
    }

    pub fn erase(&mut self, is_forward: bool, by_word: bool) {
        let (selection, other) = (self.selection(), self.neighbor(is_forward, by_word));
        let bytes = if selection.is_empty() { other.min(selection.start)..other.max(selection.end) } else { selection };
        self.replace(bytes, "", EditKind::Erasing);
    }

    /// Replaces the selection with as much of the text as there is room for. Only a text area keeps line breaks.
    pub fn insert(&mut self, text: &str, kind: EditKind) {
        let (selection, own) = (self.selection(), &self.now.text);
        let (before, after) = (&own[..selection.start], &own[selection.end..]);
        let most_bytes =
            self.max_length.saturating_mul(MOST_BYTES_A_CHARACTER).saturating_sub(before.len() + after.len());
        let text = &text[..text.floor_char_boundary(most_bytes)];
        let has_lines = self.role == Role::TextArea;
        let text = if has_lines { text } else { text.trim_end_matches(['\r', '\n']) };
        let line_break = if has_lines { "\n" } else { " " };
        let spaced = text.replace("\r\n", "\n").replace(['\n', '\r'], line_break).replace('\t', " ");
        // An accent joins the letter before it, and so needs no room.
        let mut joined = before.to_owned();
        joined.extend(spaced.chars().filter(|&character| character == '\n' || !character.is_control()));
        let room = self.max_length.saturating_sub(after.graphemes(true).count());
        let end = joined.grapheme_indices(true).nth(room).map_or(joined.len(), |(at, _)| at).max(before.len());
        // A word and the space after it are undone together.
        if before.ends_with([' ', '\n']) && text != " " && !self.is_secret() {
            self.run = None;
        }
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
            self.is_dirty = true;
            self.note_caret_moved();
        }
    }

    /// The bytes of the composition in the text as it is shown. The caret is at their end.
    pub fn composing(&self) -> Range<usize> {
        let caret = self.shown_place(self.now.caret);
        caret..caret + self.composition.len()
    }
}

/// The text as it is shown.
impl fmt::Display for Editor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_secret() {
            return stars(&self.now.text).fmt(f);
        }
        let (before, after) = self.now.text.split_at(self.now.caret);
        write!(f, "{before}{}{after}", self.composition)
    }
}

/// It shows no password.
impl fmt::Debug for Editor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Editor").field("text", &self.to_string()).field("selection", &self.selection()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine_kit::Random;

    #[test]
    fn any_edits_keep_the_caret_between_graphemes_and_the_length_in_bounds_and_can_be_undone() {
        let pieces = ["a", " ", "\u{301}", "👩", "\u{200d}", "🚀", "🇩", "🇪", "שלום", "two\r\nlines", "\0"];
        let random = Random::with_seed(7);
        for _ in 0..200 {
            let mut editor = Editor::new(0, Role::TextField, "start", 12);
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
