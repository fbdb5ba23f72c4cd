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

#[cfg_attr(target_family = "wasm", path = "web.rs")]
mod instance;
mod link;
mod service;

#[cfg(not(target_family = "wasm"))]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(target_vendor = "apple", path = "macos.rs")]
#[cfg_attr(not(any(windows, target_vendor = "apple")), path = "freedesktop.rs")]
mod system;

#[cfg(target_family = "wasm")]
use instance as system;
pub use link::Link;
pub use service::Links;
