//! Turns the bytes of a file into text: UTF-8, or UTF-16 if a byte order mark says so.

use crate::{Error, Result};
use std::{borrow::Cow, path::Path};

pub(crate) struct Decoded<'a> {
    /// It has U+FFFD in place of bytes that are not valid.
    pub text: Cow<'a, str>,
    is_valid: bool,
}

pub(crate) fn decode(bytes: &[u8]) -> Decoded<'_> {
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    Decoded { text, is_valid: !has_errors }
}

/// The number of the line that a byte is in, from 1.
#[cfg(any(feature = "tilemap", feature = "toml", feature = "ui"))]
pub(crate) fn line_at(text: &str, place: usize) -> usize {
    text.as_bytes()[..place.min(text.len())].iter().filter(|&&byte| byte == b'\n').count() + 1
}

impl<'a> Decoded<'a> {
    /// For a file that may be written back, where a replaced character would be lost. The caller names the file.
    pub fn strict(self) -> Result<Cow<'a, str>> {
        if self.is_valid { Ok(self.text) } else { Err(Error::invalid(self.describe_fault())) }
    }

    /// For an asset, which is still of use with a wrong character.
    pub fn or_warn(self, path: &Path) -> String {
        if !self.is_valid {
            log::warn!("{}: {}", path.display(), self.describe_fault());
        }
        self.text.into_owned()
    }

    fn describe_fault(&self) -> String {
        let before = self.text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        format!(
            "line {} is not valid UTF-8 (it may be Windows-1252); save the file as UTF-8",
            before.matches('\n').count() + 1
        )
    }
}

/// Turns CRLF and a lone CR into LF.
#[allow(dead_code, reason = "which formats are read depends on the features")]
pub(crate) fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn each_form_of_unicode_gives_the_same_text() {
        for bytes in [&b"Zo\xc3\xab"[..], b"\xef\xbb\xbfZo\xc3\xab", b"\xff\xfeZ\0o\0\xeb\0", b"\xfe\xff\0Z\0o\0\xeb"] {
            assert_eq!(decode(bytes).strict().unwrap(), "Zoë");
        }
    }

    #[test]
    fn another_encoding_is_not_guessed_at() {
        let error = decode(b"one\nZo\xeb\x92s").strict().unwrap_err();
        assert_eq!(error.to_string(), "line 2 is not valid UTF-8 (it may be Windows-1252); save the file as UTF-8");
    }
}
