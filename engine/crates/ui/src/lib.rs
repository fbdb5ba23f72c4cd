//! Menus, and widgets with layout and themes.

#![warn(missing_docs, clippy::missing_errors_doc)]
#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "what only a desktop needs is left to the linker"))]

// The attributes expand to paths that start with `::engine`.
extern crate engine_core as engine;

pub mod menu;
#[cfg(feature = "ui")]
pub mod plugin;
#[cfg(feature = "ui")]
pub mod ui;
