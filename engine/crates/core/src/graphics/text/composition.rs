//! Finds the one character that stands for a letter and its marks, as "é" does for "e" and U+0301.

use harfrust::unicode::{self, Decomposed};

/// No character is composed of more.
const MOST_PARTS: usize = 4;
/// Nothing below this combines with what comes before it.
const FIRST_MARK: char = '\u{300}';

/// The longest start of the text, of two characters or more, that one character stands for: that character, and the
/// length of the start in bytes.
#[inline]
pub(super) fn composed_start(text: &str) -> Option<(char, usize)> {
    let mut characters = text.chars();
    let first = characters.next()?;
    let second = characters.next().filter(|&second| second >= FIRST_MARK)?;
    if unicode::combining_class(second.into()) == 0 && unicode::compose(first.into(), second.into()).is_none() {
        return None;
    }
    let mut longest = None;
    for (at, character) in text.char_indices().take(MOST_PARTS).skip(1) {
        let end = at + character.len_utf8();
        if let Some(composed) = compose(&text[..end]) {
            longest = Some((composed, end));
        }
    }
    longest
}

/// The marks may come in any order, and some may be part of the letter already.
fn compose(text: &str) -> Option<char> {
    let mut characters = text.chars().map(u32::from);
    let mut letter = characters.next()?;
    let mut marks = [0; 2 * MOST_PARTS];
    let mut count = 0;
    while let Some(Decomposed::Pair(base, mark)) = unicode::decompose(letter) {
        letter = base;
        *marks.get_mut(count)? = mark;
        count += 1;
    }
    marks[..count].reverse();
    for mark in characters {
        *marks.get_mut(count)? = mark;
        count += 1;
    }
    for run in marks[..count].split_mut(|&mark| unicode::combining_class(mark) == 0) {
        run.sort_by_key(|&mark| unicode::combining_class(mark));
    }
    char::from_u32(marks[..count].iter().try_fold(letter, |letter, &mark| unicode::compose(letter, mark))?)
}
