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

cfg_select! {
    windows => {
        mod windows;
        use windows as system;
    }
    target_vendor = "apple" => {
        mod macos;
        use macos as system;
    }
    _ => {
        mod freedesktop;
        use freedesktop as system;
    }
}

pub use link::Link;
pub use service::Links;
