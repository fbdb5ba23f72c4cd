//! Runs a real game inside an ordinary `#[test]`: with no display, on a scripted clock, in parallel with other tests.
//!
//! ```
//! use engine::{prelude::*, testing::TestGame};
//!
//! #[game]
//! struct Jumper {
//!     jumps: u32,
//! }
//!
//! #[hooks]
//! impl Jumper {
//!     fn update(&mut self, keys: &Keyboard) {
//!         self.jumps += u32::from(keys.was_pressed(Key::Space));
//!     }
//! }
//!
//! // Mark this `#[test]`.
//! fn space_jumps_once() {
//!     let mut test = TestGame::setup(Jumper { jumps: 0 }).without_drawing().start();
//!     test.tap(Key::Space).steps(10);
//!     assert_eq!(test.game().jumps, 1);
//! }
//! # fn main() {}
//! ```

#[cfg(not(target_family = "wasm"))]
mod monkey;
#[cfg(feature = "netplay")]
mod network;
mod picture;
mod player;
mod rewinding;
mod setup;
#[cfg(feature = "audio")]
mod sound;
mod test_game;
#[cfg(feature = "ui")]
mod widgets;

#[cfg(not(target_family = "wasm"))]
pub use monkey::{Disturbance, Fault, FaultKind, Monkey, MonkeyReport};
#[cfg(feature = "netplay")]
pub use network::{TestNetwork, TestSocket};
pub use picture::{Tolerance, compare_picture};
pub use rewinding::Snapshot;
pub use setup::TestSetup;
pub use test_game::TestGame;
