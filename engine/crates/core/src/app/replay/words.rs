//! A line of a replay is words with spaces between them.

use glam::{UVec2, Vec2};
use std::{
    fmt::{self, Write},
    str::FromStr,
};

/// Any text as one word: `%`, spaces and control characters become `%XX`, and no text at all is `%`.
pub(super) struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.0.is_empty() {
            return f.write_char('%');
        }
        self.0.chars().try_for_each(|character| match character {
            '\0'..=' ' | '%' | '\x7f' => write!(f, "%{:02X}", character as u8),
            _ => f.write_char(character),
        })
    }
}

/// Each method gives `None` if the next word is missing or of another kind.
pub(super) struct Words<'a>(std::str::SplitAsciiWhitespace<'a>);

impl<'a> Words<'a> {
    pub fn new(line: &'a str) -> Self {
        Self(line.split_ascii_whitespace())
    }

    pub fn word(&mut self) -> Option<&'a str> {
        self.0.next()
    }

    /// `value`, if no word is left.
    pub fn ending_with<T>(mut self, value: T) -> Option<T> {
        self.word().is_none().then_some(value)
    }

    pub fn is_empty(&self) -> bool {
        self.0.clone().next().is_none()
    }

    pub fn parse<T: FromStr>(&mut self) -> Option<T> {
        self.word()?.parse().ok()
    }

    pub fn number(&mut self) -> Option<f32> {
        self.parse().filter(|number: &f32| number.is_finite())
    }

    pub fn vector(&mut self) -> Option<Vec2> {
        Some(Vec2::new(self.number()?, self.number()?))
    }

    pub fn size(&mut self) -> Option<UVec2> {
        Some(UVec2::new(self.parse()?, self.parse()?))
    }

    /// A window's size in pixels, and its scale factor.
    pub fn surface(&mut self) -> Option<(UVec2, f32)> {
        let surface = (self.size()?, self.number()?);
        (surface.0.max_element() <= 1 << 16 && (1.0 / 64.0..=64.0).contains(&surface.1)).then_some(surface)
    }

    /// The one of `all` that is written so in code.
    pub fn variant<T: fmt::Debug + Copy>(&mut self, all: &[T]) -> Option<T> {
        let (word, mut name) = (self.word()?, String::new());
        all.iter().copied().find(|variant| {
            name.clear();
            write!(name, "{variant:?}").is_ok() && name.eq_ignore_ascii_case(word)
        })
    }

    pub fn text(&mut self) -> Option<String> {
        let word = self.word()?;
        let mut parts = word.split('%');
        let mut text = String::from(parts.next()?);
        for part in parts.filter(|_| word != "%") {
            let (code, rest) = part.split_at_checked(2)?;
            text.push(u8::from_str_radix(code, 16).ok().filter(u8::is_ascii)?.into());
            text.push_str(rest);
        }
        Some(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_comes_back_from_one_word() {
        for text in ["", "%", " ", "%20", "a b\r\n\tc", "Zoë\u{a0}\u{85}😀\0"] {
            let word = Escaped(text).to_string();
            let mut words = Words::new(&word);
            assert_eq!((words.text().as_deref(), words.word()), (Some(text), None));
        }
    }
}
