//! What drives or inspects a game from outside: tests, host programs, Dear ImGui, the inspector and live code.

#![warn(missing_docs, clippy::missing_errors_doc)]
#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "what only a desktop needs is left to the linker"))]

// The attributes expand to paths that start with `::engine`.
extern crate engine_core as engine;

#[cfg(not(target_family = "wasm"))]
pub mod hosting;
#[cfg(all(feature = "imgui", not(target_family = "wasm")))]
pub mod imgui;
#[cfg(all(feature = "inspector", not(target_family = "wasm")))]
pub mod inspector;
#[cfg(all(feature = "storage", feature = "text", not(target_family = "wasm")))]
mod live;
pub mod testing;
