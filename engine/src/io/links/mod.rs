//! Starting a game, or reaching a running one, by a link such as `mygame://join/abc`.
//!
//! ```no_run
//! use engine::{links::{Link, Links}, prelude::*};
//!
//! #[game(scheme = "mygame")]
//! struct MyGame;
//!
//! #[hooks]
//! impl MyGame {
//!     fn update(&self, keys: &Keyboard, links: &Links) -> engine::Result {
//!         if keys.was_pressed(Key::R) {
//!             links.register()?;
//!         }
//!         Ok(())
//!     }
//!
//!     #[event]
//!     fn opened(&mut self, link: &Link) {
//!         if let ["join", code] = link.parts()[..] {
//!             log::info!("joining {code:?}");
//!         }
//!     }
//! }
//! ```

mod instance;
mod link;
mod service;

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(target_vendor = "apple", path = "macos.rs")]
#[cfg_attr(not(any(windows, target_vendor = "apple")), path = "freedesktop.rs")]
mod system;

pub use link::Link;
pub use service::Links;
