//! What drives or inspects a game from outside: tests, host programs, Dear ImGui, the inspector and live code.

#[cfg(not(target_family = "wasm"))]
pub mod hosting;
#[cfg(all(feature = "imgui", not(target_family = "wasm")))]
pub mod imgui;
#[cfg(all(feature = "inspector", not(target_family = "wasm")))]
mod inspector;
#[cfg(all(feature = "storage", feature = "text", not(target_family = "wasm")))]
mod live;
pub mod testing;
