//! What drives or inspects a game from outside: tests, host programs, Dear ImGui, the inspector and live code.

pub mod hosting;
#[cfg(feature = "imgui")]
pub mod imgui;
#[cfg(feature = "inspector")]
mod inspector;
#[cfg(all(feature = "storage", feature = "text"))]
mod live;
pub mod testing;
