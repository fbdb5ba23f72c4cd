//! The one error type of the engine.

use std::{error::Error as StdError, fmt};

/// What `run`, hooks and most fallible calls return.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Why something failed, in words that a person can act on.
///
/// `?` turns any standard error into this one, so it does not implement [`std::error::Error`] itself; it converts
/// into `Box<dyn Error>` instead. `Debug` prints the message, so that `fn main() -> engine::Result` reads well.
pub struct Error(Box<Details>);

struct Details {
    kind: ErrorKind,
    message: String,
    origin: Option<(String, &'static str)>,
    source: Option<Box<dyn StdError + Send + Sync>>,
}

/// The kinds of [`Error`] that a program may want to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// No window could be opened.
    NoDisplay,
    /// OpenGL is missing or too old, or refused something.
    Graphics,
    /// An option or an `ENGINE_` variable has a value that cannot work.
    InvalidOption,
    /// Nothing provides a service that is needed.
    MissingService,
    /// A service is in use by a hook that has not returned yet.
    BusyService,
    /// Registrations form a cycle, clash, or could not be discovered.
    Registration,
    /// The frame's passes cannot be put in an order or run.
    FrameGraph,
    /// A shader does not compile, or is used wrongly.
    Shader,
    /// A file is not there.
    NotFound,
    /// A file or value is damaged, of the wrong kind, or past a limit.
    InvalidData,
    /// The system refused to read or write.
    Io,
    /// A hook panicked.
    Panic,
    /// Anything else, such as the game's own errors.
    Other,
    /// A handle's component has been removed, or is of another type.
    MissingComponent,
    /// A handle's component is in use, or has not started yet.
    BusyComponent,
}

impl Error {
    /// An error of the given kind.
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self(Box::new(Details { kind, message: message.to_string(), origin: None, source: None }))
    }

    /// An error of the kind [`ErrorKind::Other`].
    pub fn msg(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Other, message)
    }

    pub(crate) fn invalid(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::InvalidData, message)
    }

    #[cfg(feature = "storage")]
    pub(crate) fn newer_version() -> Self {
        Self(Box::new(Details { kind: ErrorKind::InvalidData, ..*Self::from(NewerVersion).0 }))
    }

    pub(crate) fn lacking_feature(what: impl fmt::Display, feature: &str) -> Self {
        Self::invalid(format!("this is {what}; turn on the engine's `{feature}` feature"))
    }

    /// Puts `context` and a colon in front of the message.
    #[must_use]
    pub fn context(mut self, context: impl fmt::Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    /// What kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The type and the hook that the error came from, if it came from one.
    pub fn origin(&self) -> Option<(&str, &str)> {
        self.0.origin.as_ref().map(|(owner, hook)| (owner.as_str(), *hook))
    }

    /// The error that `?` converted, if it is an `E`.
    pub fn downcast_ref<E: StdError + 'static>(&self) -> Option<&E> {
        self.0.source.as_ref()?.downcast_ref()
    }

    /// Records where the error arose, unless a hook further in already did.
    pub(crate) fn with_origin(mut self, owner: &str, hook: &'static str) -> Self {
        self.0.origin.get_or_insert_with(|| (owner.to_owned(), hook));
        self
    }

    /// Takes in an error of any type, keeping the kind and origin of one that was the engine's own.
    pub(crate) fn from_boxed(error: Box<dyn StdError>) -> Self {
        match error.downcast::<Boxed>() {
            Ok(boxed) => boxed.0,
            Err(other) => Self::described(&*other),
        }
    }

    pub(crate) fn catching<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(Self::new(ErrorKind::Panic, format!("panicked: {}", text.unwrap_or("with no message"))))
        })
    }

    pub(crate) fn decoding<T>(decode: impl FnOnce() -> Result<T>) -> Result<T> {
        Self::catching(decode).map_err(|error| match error.kind() {
            ErrorKind::Panic => Self::invalid(format!("the file is damaged (its decoder {error}); export it again")),
            _ => error,
        })
    }

    fn described(error: &(dyn StdError + 'static)) -> Self {
        let mut message = error.to_string();
        for cause in std::iter::successors(error.source(), |&cause| cause.source()).map(ToString::to_string) {
            if !message.contains(&cause) {
                message = format!("{message}: {cause}");
            }
        }
        let kind = match error.downcast_ref::<std::io::Error>().map(std::io::Error::kind) {
            Some(std::io::ErrorKind::NotFound) => ErrorKind::NotFound,
            Some(_) => ErrorKind::Io,
            None => ErrorKind::Other,
        };
        Self::new(kind, message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some((owner, hook)) = self.origin() {
            write!(f, "in `{owner}::{hook}`: ")?;
        }
        f.write_str(&self.0.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        #[cfg(target_family = "wasm")]
        note_error(&self.to_string());
        fmt::Display::fmt(self, f)
    }
}

#[cfg(target_family = "wasm")]
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    /// An error that `main` returns is formatted for a stderr that a page lacks. The page shows it if no game starts.
    #[wasm_bindgen(js_namespace = enginePage, js_name = noteError)]
    fn note_error(text: &str);
}

impl<E: StdError + Send + Sync + 'static> From<E> for Error {
    fn from(source: E) -> Self {
        let mut error = Self::described(&source);
        error.0.source = Some(Box::new(source));
        error
    }
}

/// The cause for a stored file, or a part of one, that is from a later release.
#[cfg(feature = "storage")]
#[derive(Debug)]
pub(crate) struct NewerVersion;

#[cfg(feature = "storage")]
impl fmt::Display for NewerVersion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a newer version of the game wrote it; update the game")
    }
}

#[cfg(feature = "storage")]
impl StdError for NewerVersion {}

#[derive(Debug)]
struct Boxed(Error);

impl fmt::Display for Boxed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl StdError for Boxed {}

impl From<Error> for Box<dyn StdError> {
    fn from(error: Error) -> Self {
        Box::new(Boxed(error))
    }
}

impl From<Error> for Box<dyn StdError + Send + Sync> {
    fn from(error: Error) -> Self {
        Box::new(Boxed(error))
    }
}
