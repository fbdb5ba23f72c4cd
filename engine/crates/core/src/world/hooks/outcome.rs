use crate::{Error, Result};

/// What a hook may return: `()`, or a `Result` of `()` whose error is an [`Error`], any standard error, or text.
#[diagnostic::on_unimplemented(
    message = "a hook cannot return `{Self}`",
    label = "return nothing, or `engine::Result`",
    note = "a method that returns a value is a helper: move it to a plain `impl` block"
)]
pub trait Outcome {
    /// Converts the hook's return value to the engine's `Result`.
    ///
    /// # Errors
    ///
    /// If the hook returned an error.
    fn into_result(self) -> Result;
}

impl Outcome for () {
    #[inline]
    fn into_result(self) -> Result {
        Ok(())
    }
}

impl<E: Into<Box<dyn std::error::Error>>> Outcome for Result<(), E> {
    #[inline]
    fn into_result(self) -> Result {
        self.map_err(|error| Error::from_boxed(error.into()))
    }
}

/// What a `new` hook may return: a `T`, or a `Result` of one.
#[diagnostic::on_unimplemented(
    message = "the `new` hook of `{T}` cannot return `{Self}`",
    label = "return `Self` or `engine::Result<Self>`"
)]
pub trait Built<T> {
    /// Converts the hook's return value to the engine's `Result`.
    ///
    /// # Errors
    ///
    /// If the hook returned an error.
    fn into_built(self) -> Result<T>;
}

impl<T> Built<T> for T {
    fn into_built(self) -> Result<T> {
        Ok(self)
    }
}

impl<T, E: Into<Box<dyn std::error::Error>>> Built<T> for Result<T, E> {
    fn into_built(self) -> Result<T> {
        self.map_err(|error| Error::from_boxed(error.into()))
    }
}
