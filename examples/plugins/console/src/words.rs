use engine::{Error, Result};
use std::{fmt::Display, str::FromStr};

/// The arguments of a command line that are still to be read. Quotes keep words together.
pub struct Words {
    words: std::vec::IntoIter<String>,
    usage: String,
}

impl Words {
    pub(crate) fn new(words: std::vec::IntoIter<String>, usage: String) -> Self {
        Self { words, usage }
    }

    fn mistake(&self, what: impl Display) -> Error {
        Error::msg(format!("{what}. Usage: {}", self.usage))
    }

    /// The next word as a `T`, if there is one.
    pub fn optional<T: FromStr<Err: Display>>(&mut self, name: &str) -> Result<Option<T>> {
        let Some(word) = self.words.next() else { return Ok(None) };
        word.parse().map(Some).map_err(|cause| self.mistake(format_args!("`{name}` cannot be {word:?}: {cause}")))
    }

    /// The next word as a `T`.
    pub fn required<T: FromStr<Err: Display>>(&mut self, name: &str) -> Result<T> {
        self.optional(name)?.ok_or_else(|| self.mistake(format_args!("`{name}` is missing")))
    }

    /// Fails if a word is left.
    pub fn finish(&mut self) -> Result {
        self.words.next().map_or(Ok(()), |extra| Err(self.mistake(format_args!("{extra:?} is one word too many"))))
    }
}
