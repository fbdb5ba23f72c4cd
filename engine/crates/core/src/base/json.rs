//! JSON as people edit it and as a save may be spelt: with comments, trailing commas, names in other letters, and `3.0`
//! for a whole number. An error names its line.

use super::lenient::Syntax;
use crate::{Error, Result};
use serde::Deserialize;
use serde_json_lenient::{self as json, de::SliceRead, error::Category};

pub(crate) fn parser(text: &str) -> json::Deserializer<SliceRead<'_>> {
    json::Deserializer::from_slice_with_options(text.as_bytes(), true, true, true, true, true)
}

/// If `T` has a `RawValue` in it, put the text through [`without_trailing_commas`] first.
///
/// # Errors
///
/// If the text is not JSON, or does not fit the type.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    let mut parser = parser(text);
    let outcome = T::deserialize(Syntax::Json.lenient(&mut parser)).and_then(|value| parser.end().map(|()| value));
    outcome.map_err(|cause| {
        let message = cause.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
        let kind = if cause.classify() == Category::Data { "" } else { "this is not valid JSON: " };
        let ending = if cause.is_eof() { "; the file is cut short" } else { advice(text, &cause) };
        Error::invalid(format!("line {}: {kind}{message}{ending}", cause.line()))
    })
}

pub(crate) fn advice(text: &str, cause: &json::Error) -> &'static str {
    let line = text.lines().nth(cause.line().wrapping_sub(1)).unwrap_or_default().as_bytes();
    let around = line.get(cause.column().wrapping_sub(3)..cause.column());
    if matches!(around, Some([b'0'..=b'9', b',', b'0'..=b'9'])) {
        " (write decimals with a point, as in 0.5)"
    } else {
        ""
    }
}

/// Puts a space in place of each, since the parser refuses them in a `RawValue`. Every byte keeps its place.
pub fn without_trailing_commas<'a>(text: impl Into<std::borrow::Cow<'a, str>>) -> std::borrow::Cow<'a, str> {
    let mut text = text.into();
    let mut comma = None;
    let mut place = 0;
    while let Some(&byte) = text.as_bytes().get(place) {
        let mut length = 1;
        match byte {
            b' ' | b'\t' | b'\n' | b'\r' => {}
            b'/' => length = comment_length(&text[place..]),
            b',' => comma = Some(place),
            b']' | b'}' if let Some(comma) = comma.take() => text.to_mut().replace_range(comma..=comma, " "),
            b'"' => {
                length = string_length(&text.as_bytes()[place..]);
                comma = None;
            }
            _ => comma = None,
        }
        place += length;
    }
    text
}

fn comment_length(rest: &str) -> usize {
    let (inside, end) = match rest.split_at_checked(2) {
        Some(("//", inside)) => (inside, "\n"),
        Some(("/*", inside)) => (inside, "*/"),
        _ => return 1,
    };
    inside.find(end).map_or(rest.len(), |length| 2 + length + end.len())
}

/// With both quotes.
fn string_length(rest: &[u8]) -> usize {
    let mut length = 1;
    while let Some(&byte) = rest.get(length) {
        length += if byte == b'\\' { 2 } else { 1 };
        if byte == b'"' {
            break;
        }
    }
    length
}

#[cfg(all(test, feature = "storage"))]
mod tests {
    #[test]
    fn only_a_comma_before_a_closing_bracket_is_blanked() {
        let text = "{\"a,]\\\",}\": [1, /* ,] */ 2, // é,}\n ], \"b\": {\"c\": 3,},}";
        let expected = "{\"a,]\\\",}\": [1, /* ,] */ 2  // é,}\n ], \"b\": {\"c\": 3 } }";
        assert_eq!(super::without_trailing_commas(text), expected);
    }
}
