//! Keeps a value, such as a player's name, from changing the direction or the shape of the text around it.

use std::borrow::Cow;
use unicode_bidi::{BidiClass, Direction, bidi_class};
use unicode_segmentation::UnicodeSegmentation;

const FIRST_STRONG_ISOLATE: char = '\u{2068}';
const POP_ISOLATE: char = '\u{2069}';
const LEFT_TO_RIGHT_MARK: char = '\u{200e}';
const RIGHT_TO_LEFT_MARK: char = '\u{200f}';
/// What Unicode shows a combining mark on where it has no letter.
const DOTTED_CIRCLE: char = '\u{25cc}';
/// A Korean syllable joins all that a Latin letter does, and loose parts of syllables too.
const SYLLABLE: char = '가';

/// What matters about the text that a value is put into.
#[derive(Clone, Copy)]
pub struct Surroundings {
    is_right_to_left: bool,
    /// Whether any of it is read from right to left.
    has_right_to_left: bool,
}

impl Surroundings {
    /// Text that is read from right to left.
    pub const RIGHT_TO_LEFT: Self = Self { is_right_to_left: true, has_right_to_left: true };

    /// From the parts of a text that are not values.
    pub fn of<'a>(parts: impl Iterator<Item = &'a str> + Clone) -> Self {
        let has_right_to_left = parts.clone().any(has_right_to_left);
        let mut directions = parts.map(unicode_bidi::get_base_direction_full);
        let is_right_to_left =
            has_right_to_left && directions.find(|direction| *direction != Direction::Mixed) == Some(Direction::Rtl);
        Self { is_right_to_left, has_right_to_left }
    }

    /// The value, between Unicode's isolation marks if it could have an effect on the text `before` and `after` it.
    pub fn isolate<'a>(self, before: &str, value: &'a str, after: &str) -> Cow<'a, str> {
        let starts_paragraph = before.is_empty() || before.ends_with('\n');
        let ends_paragraph = after.is_empty() || after.starts_with('\n');
        if (starts_paragraph && ends_paragraph) || !(self.has_right_to_left || reaches_out(value)) {
            return value.into();
        }
        // Isolation ends with the paragraph, so each line has its own, and a mark that keeps the direction of the rest.
        let direction = if self.is_right_to_left { RIGHT_TO_LEFT_MARK } else { LEFT_TO_RIGHT_MARK };
        let mut isolated = String::from(FIRST_STRONG_ISOLATE);
        let mut open = 1;
        let mut has_letter = false;
        for character in value.chars() {
            match bidi_class(character) {
                BidiClass::B => {
                    isolated.extend(std::iter::repeat_n(POP_ISOLATE, open));
                    isolated.extend([direction, character, direction, FIRST_STRONG_ISOLATE]);
                    open = 1;
                    has_letter = false;
                    continue;
                }
                BidiClass::PDI if open == 1 => continue,
                BidiClass::PDI => open -= 1,
                BidiClass::FSI | BidiClass::LRI | BidiClass::RLI => open += 1,
                // It takes no room, so it would be drawn over the text before the value.
                BidiClass::NSM if !has_letter && !is_unseen_mark(character) => {
                    isolated.push(DOTTED_CIRCLE);
                    has_letter = true;
                }
                BidiClass::NSM | BidiClass::BN | BidiClass::WS | BidiClass::S => {}
                _ => has_letter |= !is_direction_mark(character),
            }
            isolated.push(character);
        }
        isolated.extend(std::iter::repeat_n(POP_ISOLATE, open));
        isolated.into()
    }
}

pub(super) fn has_right_to_left(text: &str) -> bool {
    use BidiClass::*;
    !text.is_ascii() && text.chars().any(|character| matches!(bidi_class(character), R | AL | RLO | RLE | RLI))
}

/// Whether a value can change even text that is all read from left to right.
fn reaches_out(value: &str) -> bool {
    use BidiClass::*;
    let steers = |character| matches!(bidi_class(character), AN | LRE | LRO | PDF | LRI | FSI | PDI);
    !value.is_ascii()
        && (has_right_to_left(value) || value.contains(steers) || joins_backwards(value) || joins_forwards(value))
}

/// Whether its start can become part of the character before it, as an accent, a skin tone or half a flag does.
fn joins_backwards(value: &str) -> bool {
    let is_unseen = |character: char| character.is_whitespace() || is_direction_mark(character);
    value.trim_start_matches(is_unseen).starts_with(|first| {
        matches!(bidi_class(first), BidiClass::NSM | BidiClass::BN)
            || is_one_character(&[SYLLABLE, first])
            || is_half_a_flag(first)
    })
}

/// Whether its end can take in the character after it, as a joiner, half a flag or an Indic half consonant does.
fn joins_forwards(value: &str) -> bool {
    let mut backwards = value.chars().rev();
    let Some(last) = backwards.next() else { return false };
    match bidi_class(last) {
        BidiClass::BN => true,
        BidiClass::NSM => {
            let letter = backwards.find(|&other| bidi_class(other) != BidiClass::NSM);
            letter.is_some_and(|letter| is_one_character(&[letter, last, letter]))
        }
        _ => is_one_character(&[last, SYLLABLE]) || is_half_a_flag(last),
    }
}

fn is_half_a_flag(character: char) -> bool {
    ('\u{1f1e6}'..='\u{1f1ff}').contains(&character)
}

/// Whether a reader sees up to three code points as one character.
fn is_one_character(parts: &[char]) -> bool {
    let mut bytes = [0; 12];
    let mut length = 0;
    for part in parts {
        length += part.encode_utf8(&mut bytes[length..]).len();
    }
    str::from_utf8(&bytes[..length]).is_ok_and(|text| text.graphemes(true).count() == 1)
}

/// Variation selectors and the grapheme joiner, which are combining marks with no shape.
fn is_unseen_mark(character: char) -> bool {
    matches!(character, '\u{34f}' | '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

/// Whether it only steers the direction of other characters, and is not seen itself.
pub(super) fn is_direction_mark(character: char) -> bool {
    matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
