//! A drop-down console. The key left of 1 opens it, Tab completes, and Up and Down go through the history.
//!
//! ```
//! use console::command;
//! use engine::prelude::*;
//! # #[component] struct Rock;
//!
//! /// Adds some rocks.
//! #[command]
//! fn spawn(count: u32, cx: &Context) {
//!     (0..count).for_each(|_| _ = cx.add_component(Rock));
//! }
//! ```

mod commands;
mod service;
mod words;

pub use commands::{COMMANDS, Command, Reply};
pub use console_macros::command;
pub use engine;
pub use service::{Console, ConsoleSettings};
pub use words::Words;

// So that the console's own commands can use the attribute.
extern crate self as console;
