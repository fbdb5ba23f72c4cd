//! [Dear ImGui](https://github.com/ocornut/imgui), for tools and debugging. Ask for `&Ui` in `end_frame`:
//!
//! ```
//! use engine::{imgui::Ui, prelude::*};
//!
//! #[game]
//! struct Tuning {
//!     gravity: f32,
//! }
//!
//! #[hooks]
//! impl Tuning {
//!     fn end_frame(&mut self, ui: &Ui) {
//!         ui.window("Tuning").build(|| {
//!             ui.slider("Gravity", 0.0, 20.0, &mut self.gravity);
//!         });
//!     }
//! }
//! ```

mod backend;
mod input;
mod service;

pub use dear_imgui_rs::{self, Condition};
pub use service::{ImGui, Ui};
