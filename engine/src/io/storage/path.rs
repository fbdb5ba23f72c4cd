//! Names a place inside a stored value, for messages.

use std::fmt;

/// It is displayed as `bag[2].name`.
#[derive(Clone, Copy)]
pub(super) enum Path<'a> {
    Root,
    Key(&'a Path<'a>, &'a str),
    Index(&'a Path<'a>, usize),
}

impl Path<'_> {
    pub fn depth(&self) -> usize {
        match self {
            Self::Root => 0,
            Self::Key(parent, _) | Self::Index(parent, _) => parent.depth() + 1,
        }
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Root => Ok(()),
            Self::Key(Self::Root, key) => f.write_str(key),
            Self::Key(parent, key) => write!(f, "{parent}.{key}"),
            Self::Index(parent, index) => write!(f, "{parent}[{index}]"),
        }
    }
}

/// A cause, and the innermost place that it is known to concern.
#[derive(Debug)]
pub(super) struct Located {
    cause: String,
    path: Option<String>,
}

impl Located {
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { cause: cause.to_string(), path: None }
    }

    pub fn at(mut self, path: &Path<'_>) -> Self {
        self.path.get_or_insert_with(|| path.to_string());
        self
    }
}

impl fmt::Display for Located {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.path.as_deref() {
            None | Some("") => f.write_str(&self.cause),
            Some(path) if path.chars().nth(80).is_some() => write!(f, "{path:.80}...: {}", self.cause),
            Some(path) => write!(f, "{path}: {}", self.cause),
        }
    }
}

impl std::error::Error for Located {}
