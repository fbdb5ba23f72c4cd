//! The game's text in the player's language, from [Fluent](https://projectfluent.org) files.
//!
//! ```
//! use engine::{prelude::*, testing::TestGame, translation::Translations, ui::Ui};
//!
//! #[game]
//! struct Shop;
//!
//! #[hooks]
//! impl Shop {
//!     fn configure(&mut self, services: &mut Services) {
//!         let english = "coins = { $count ->\n [one] One coin\n *[other] { $count } coins\n }";
//!         services.add(Translations::new().text("en", english).text("de", "coins = { $count } Münzen"));
//!     }
//!
//!     fn update(&self, ui: &Ui, texts: &Translations) {
//!         ui.label(texts.get("coins").arg("count", 1));
//!     }
//! }
//!
//! fn main() {
//!     let mut test = TestGame::start(Shop);
//!     assert_eq!(test.step().widget("coins").text, "One coin");
//!     assert_eq!(test.service::<Translations>().missing_messages(), []);
//! }
//! ```

mod arguments;
pub(crate) mod catalog;
mod file;
mod language;
pub(crate) mod message;
mod number;
mod parts;
mod plural;
mod resolver;
mod service;
mod system;
mod tag;

pub use arguments::Argument;
pub use message::Message;
pub use service::{MissingMessage, Translations};
