//! Uses the attribute that the plugin guide builds, since only its expansion names the engine.

use schedule::{engine::prelude::*, every};

#[every(2.0)]
fn rest(_: &GameTime) {}

#[every(0.5)]
fn work(_: &Context) -> schedule::engine::Result {
    Ok(())
}

fn main() {}
