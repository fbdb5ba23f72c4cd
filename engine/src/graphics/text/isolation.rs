//! Keeps a value, such as a player's name, from changing the direction or the shape of the text around it.

use std::borrow::Cow;
use unicode_bidi::{BidiClass, Direction, bidi_class};

const FIRST_STRONG_ISOLATE: char = '\u{2068}';
const POP_ISOLATE: char = '\u{2069}';
const LEFT_TO_RIGHT_MARK: char = '\u{200e}';
const RIGHT_TO_LEFT_MARK: char = '\u{200f}';

/// What matters about the text that a value is put into.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings {
    is_right_to_left: bool,
    /// Whether any of it is read from right to left.
    has_right_to_left: bool,
}

impl Surroundings {
    #[cfg(feature = "translation")]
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
        for character in value.chars() {
            match bidi_class(character) {
                BidiClass::B => {
                    isolated.extend(std::iter::repeat_n(POP_ISOLATE, open));
                    isolated.extend([direction, character, direction, FIRST_STRONG_ISOLATE]);
                    open = 1;
                    continue;
                }
                BidiClass::PDI if open == 1 => continue,
                BidiClass::PDI => open -= 1,
                BidiClass::FSI | BidiClass::LRI | BidiClass::RLI => open += 1,
                _ => {}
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
    let joins_backwards = |character| matches!(bidi_class(character), NSM | BN);
    !value.is_ascii() && (has_right_to_left(value) || value.contains(steers) || value.starts_with(joins_backwards))
}

/// Whether it only steers the direction of other characters, and is not seen itself.
pub(super) fn is_direction_mark(character: char) -> bool {
    matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
