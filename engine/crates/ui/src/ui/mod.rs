//! Widgets that work by mouse, touch, keys and gamepad.
//!
//! Declare them on the [`Ui`] service in `update` or `paused_update`, in every step in which they should be seen. The
//! engine lays them out at the end of the step, paints them, and tests the next step's input against that layout.
//!
//! ```
//! use engine::{prelude::*, testing::TestGame, ui::*};
//!
//! #[game]
//! #[derive(Default)]
//! struct Setup {
//!     volume: f32,
//!     name: String,
//!     done: bool,
//! }
//!
//! #[hooks]
//! impl Setup {
//!     fn update(&mut self, ui: &Ui) {
//!         ui.panel("options").centered().gap(8.0).show(|ui| {
//!             ui.slider("Volume", &mut self.volume, 0.0..=1.0);
//!             ui.text_field("Name", &mut self.name);
//!             self.done |= ui.button("Done").pressed();
//!         });
//!     }
//! }
//!
//! fn main() {
//!     let mut test = TestGame::start(Setup::default());
//!     test.step().click_widget("Name").steps(2).type_text("Zoë").steps(2);
//!     test.click_widget("Done").steps(2);
//!     assert!(test.game().done && test.game().name == "Zoë");
//! }
//! ```

mod arrangement;
mod caption;
mod clipping;
mod devices;
mod draft;
mod editor;
mod element;
mod feedback;
mod finish;
mod focus;
mod info;
mod input;
pub mod kind;
mod layout;
mod letting_go;
mod memory;
mod paint;
#[cfg(all(feature = "storage", not(target_family = "wasm")))]
pub(crate) mod passing;
mod password;
mod placing;
mod response;
mod role;
#[cfg(all(feature = "accessibility", not(target_family = "wasm")))]
mod screen_reader;
mod service;
mod spans;
#[cfg(feature = "storage")]
pub(crate) mod stored;
mod style;
mod text_cache;
mod theme;
mod tree;
mod widgets;

pub use arrangement::{Alignment, Anchor, Length};
pub use caption::Caption;
pub use element::Element;
pub use info::WidgetInfo;
pub use memory::InputDevice;
pub use password::Password;
pub use role::Role;
pub use service::Ui;
pub use style::{Look, Style, WidgetState};
pub use theme::Theme;
pub use widgets::{Declarer, SliderValue};
