//! Taking input before the game sees it, and asking what the game listens for.

pub use crate::{
    input::{
        notes::{PasswordEntry, PasswordQuestion},
        questions::{Listener, Question, Questions},
    },
    io::bindings::rebinding::cancels_rebinding,
};
