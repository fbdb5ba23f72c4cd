//! Names a place inside a stored value, for messages.

use std::fmt;

/// It is displayed as `bag[2].name`.
#[derive(Clone, Copy)]
pub(super) enum Path<'a> {
    Root,
    Key(&'a Path<'a>, &'a str),
    Index(&'a Path<'a>, usize),
}

/// One part of a path.
#[derive(Debug)]
pub(crate) enum Step {
    Key(String),
    Index(usize),
}

/// A path that outlasts the reading.
#[derive(Debug, Default)]
pub(crate) struct Place(pub Vec<Step>);

impl Path<'_> {
    pub fn to_place(self) -> Place {
        let (parent, step) = match self {
            Self::Root => return Place::default(),
            Self::Key(parent, key) => (parent, Step::Key(key.into())),
            Self::Index(parent, index) => (parent, Step::Index(index)),
        };
        let mut place = parent.to_place();
        place.0.push(step);
        place
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.to_place().fmt(f)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const MAX_CHARS: usize = 80;
        let mut text = String::new();
        for (number, step) in self.0.iter().enumerate() {
            match step {
                Step::Key(key) if number == 0 => text += key,
                Step::Key(key) => text += &format!(".{key}"),
                Step::Index(index) => text += &format!("[{index}]"),
            }
        }
        let ending = if text.chars().nth(MAX_CHARS).is_some() { "..." } else { "" };
        write!(f, "{text:.MAX_CHARS$}{ending}")
    }
}

/// A cause, and the innermost place that it is known to concern.
#[derive(Debug)]
pub(crate) struct Located(pub Box<Problem>);

/// Boxed, since serde's code for each field of each type passes it on.
#[derive(Debug)]
pub(crate) struct Problem {
    pub cause: String,
    pub place: Option<Place>,
}

impl Located {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self(Box::new(Problem { cause: cause.to_string(), place: None }))
    }

    pub(super) fn at(mut self, path: &Path<'_>) -> Self {
        self.0.place.get_or_insert_with(|| path.to_place());
        self
    }

    /// For the way out of a value: puts a step in front of the place.
    pub(super) fn inside(mut self, step: Step) -> Self {
        self.0.place.get_or_insert_default().0.insert(0, step);
        self
    }
}

impl fmt::Display for Located {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0.place {
            Some(place) if !place.0.is_empty() => write!(f, "{place}: {}", self.0.cause),
            _ => f.write_str(&self.0.cause),
        }
    }
}

impl std::error::Error for Located {}
