//! What drives or inspects a game from outside: tests, host programs, Dear ImGui and the inspector.

pub mod hosting;
#[cfg(feature = "imgui")]
pub mod imgui;
#[cfg(feature = "inspector")]
mod inspector;
pub mod testing;
