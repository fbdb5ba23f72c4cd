//! The output of one wait of a group, while the others go on.

use crate::machine::slot::Kept;
use engine::{Error, Result};
use serde::{Deserialize, Serialize};

/// The compiler picks `Held` by which of the implementations applies.
#[diagnostic::on_unimplemented(
    message = "`all` cannot keep a `{Self}` until its other waits have ended",
    note = "a type of your own needs `#[stored]` and `#[derive(Clone)]`"
)]
pub trait HeldAs<Held> {
    fn hold(self) -> Held;
    fn release(held: Held) -> Self;
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Plain<T>(T);

impl<T: Kept> HeldAs<Plain<T>> for T {
    fn hold(self) -> Plain<T> {
        Plain(self)
    }

    fn release(held: Plain<T>) -> T {
        held.0
    }
}

/// An error is kept as its message.
#[derive(Clone, Serialize, Deserialize)]
pub struct Outcome<T>(Result<T, String>);

impl<T: Kept> HeldAs<Outcome<T>> for Result<T> {
    fn hold(self) -> Outcome<T> {
        Outcome(self.map_err(|error| error.to_string()))
    }

    fn release(held: Outcome<T>) -> Self {
        held.0.map_err(Error::msg)
    }
}
