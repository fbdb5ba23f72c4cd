//! Menus that work by mouse, keyboard and gamepad.
//!
//! ```
//! use engine::prelude::*;
//!
//! #[derive(Clone, Copy, PartialEq)]
//! enum Choice {
//!     Volume,
//!     Quit,
//! }
//!
//! #[component]
//! struct Title(Menu<Choice>);
//!
//! #[hooks]
//! impl Title {
//!     fn new() -> Self {
//!         Self(Menu::new(vec2(640.0, 360.0)).label("Cave").slider(Choice::Volume, "Volume", 1.0).button(Choice::Quit, "Quit"))
//!     }
//!
//!     fn update(&mut self, input: &MenuInput, cx: &Context) {
//!         match self.0.update(input) {
//!             Some(MenuEvent::Changed(Choice::Volume, volume)) => log::info!("volume {volume}"),
//!             Some(MenuEvent::Pressed(Choice::Quit) | MenuEvent::Back) => cx.exit(),
//!             _ => {}
//!         }
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas) {
//!         self.0.draw(canvas);
//!     }
//! }
//! ```

mod input;
mod list;
mod row;
mod style;
#[cfg(feature = "ui")]
mod widgets;

pub use input::MenuInput;
#[cfg(feature = "ui")]
pub(crate) use input::{FIRST_REPEAT_SECONDS, REPEAT_SECONDS, WAYS};
pub use list::{Menu, MenuEvent};
pub use row::{MenuRow, Widget};
pub use style::MenuStyle;
