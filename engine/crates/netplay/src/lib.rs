//! Multiplayer: on one machine, or over the network with rollback.
//!
//! Each machine runs the whole game, and only input is sent. A player's own input counts at once, and that of the others is
//! guessed. When a guess turns out wrong, the engine goes back to that step and simulates again.
//!
//! ```no_run
//! use engine::{netplay::*, prelude::*};
//!
//! #[derive(Actions, Clone, Copy)]
//! enum Action {
//!     #[bind(Binding::WASD)]
//!     Walk,
//! }
//!
//! #[game]
//! #[derive(Default)]
//! struct Tag {
//!     places: [Vec2; 2],
//! }
//!
//! #[hooks]
//! impl Tag {
//!     fn configure(&mut self, services: &mut Services) {
//!         services.add_players::<Action>();
//!     }
//!
//!     fn initialize(&self, netplay: &Netplay) -> engine::Result {
//!         match std::env::args().nth(1) {
//!             Some(address) => netplay.join(&address),
//!             None => netplay.host("0.0.0.0:7777", 2),
//!         }
//!     }
//!
//!     fn update(&mut self, players: &Players<Action>) {
//!         for (place, player) in self.places.iter_mut().zip(players.iter()) {
//!             *place += 3.0 * player.vector(Action::Walk);
//!         }
//!     }
//! }
//!
//! fn main() -> engine::Result {
//!     Tag::default().run()
//! }
//! ```

#![warn(missing_docs, clippy::missing_errors_doc)]
#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "what only a desktop needs is left to the linker"))]

// The attributes expand to paths that start with `::engine`.
extern crate engine_core as engine;

mod checksum;
mod director;
mod input;
mod link;
mod players;
pub mod plugin;
mod predictor;
mod report;
mod service;
mod session;
mod transport;
mod wire;

pub use players::{Player, Players};
pub use report::{NetEvent, NetStats, NetStatus, Refusal};
pub use service::{AddPlayers, Netplay};
pub use transport::Transport;
pub use wire::MAX_PACKET_BYTES;
