//! Turns the bytes of a file into text: UTF-8, or UTF-16 if a byte order mark says so.

use crate::{Error, Result};
use std::borrow::Cow;

/// Every text format is read through this. The caller names the file.
///
/// # Errors
///
/// If the bytes are not text.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, encoding, has_errors) = decode_lossily(bytes);
    if let Some(place) = text.find('\0') {
        return Err(Error::invalid(format!(
            "line {} has a zero byte (it may be UTF-16 without a byte order mark, or no text); save the file as UTF-8",
            line_at(&text, place)
        )));
    }
    if has_errors {
        let line = line_at(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default());
        let cause = if encoding == "UTF-8" { "it may be Windows-1252" } else { "it may be cut short" };
        return Err(Error::invalid(format!("line {line} is not valid {encoding} ({cause}); save the file as UTF-8")));
    }
    Ok(text)
}

/// With U+FFFD for bytes that are not valid. It serves to tell what kind of file this is, never to load one.
pub(crate) fn preview(bytes: &[u8]) -> Cow<'_, str> {
    decode_lossily(bytes).0
}

/// Gives the encoding's name too, and whether anything was replaced. `encoding_rs` does the same, but links the tables
/// of every other encoding, which are 135 kB of a download.
fn decode_lossily(bytes: &[u8]) -> (Cow<'_, str>, &'static str, bool) {
    let (rest, name, unit): (_, _, fn([u8; 2]) -> u16) = match bytes {
        [0xff, 0xfe, rest @ ..] => (rest, "UTF-16LE", u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => (rest, "UTF-16BE", u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            let text = String::from_utf8_lossy(rest);
            let has_errors = matches!(text, Cow::Owned(_));
            return (text, "UTF-8", has_errors);
        }
    };
    // Half a unit at the end counts as a lone surrogate.
    let units = Vec::from_iter(rest.chunks(2).map(|pair| pair.try_into().map_or(0xd800, unit)));
    (String::from_utf16_lossy(&units).into(), name, String::from_utf16(&units).is_err())
}

/// The number of the line that a byte is in, from 1.
pub fn line_at(text: &str, place: usize) -> usize {
    text.as_bytes()[..place.min(text.len())].iter().filter(|&&byte| byte == b'\n').count() + 1
}

/// Turns CRLF and a lone CR into LF.
pub fn with_line_feeds<'a>(text: impl Into<Cow<'a, str>>) -> Cow<'a, str> {
    let text = text.into();
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn each_form_of_unicode_gives_the_same_text() {
        for bytes in [&b"Zo\xc3\xab"[..], b"\xef\xbb\xbfZo\xc3\xab", b"\xff\xfeZ\0o\0\xeb\0", b"\xfe\xff\0Z\0o\0\xeb"] {
            assert_eq!(decode(bytes).unwrap(), "Zoë");
        }
    }

    #[test]
    fn another_encoding_is_not_guessed_at() {
        let error = |bytes| decode(bytes).unwrap_err().to_string();
        assert_eq!(
            error(b"one\nZo\xeb\x92s"),
            "line 2 is not valid UTF-8 (it may be Windows-1252); save the file as UTF-8"
        );
        assert!(error(b"\xff\xfeZ\0o").contains("not valid UTF-16LE"));
        assert!(error(b"Z\0o\0\xeb\0").contains("UTF-16 without a byte order mark"));
    }
}
