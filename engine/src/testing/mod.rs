//! Runs a real game inside an ordinary `#[test]`: with no display, on a scripted clock, in parallel with others.

mod player;
mod test_game;

pub use test_game::{TestGame, TestSetup};
