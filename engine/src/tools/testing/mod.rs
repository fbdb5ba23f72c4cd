//! Runs a real game inside an ordinary `#[test]`: with no display, on a scripted clock, in parallel with others.

#[cfg(feature = "netplay")]
mod network;
mod picture;
mod player;
mod rewinding;
mod setup;
mod test_game;
#[cfg(feature = "ui")]
mod widgets;

#[cfg(feature = "netplay")]
pub use network::{TestNetwork, TestSocket};
pub use picture::{Tolerance, compare_picture};
pub use rewinding::Snapshot;
pub use setup::TestSetup;
pub use test_game::TestGame;
