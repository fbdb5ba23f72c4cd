//! Commands for the console, which the key left of 1 opens. A game that uses one sets no record.

use crate::{
    rock::{Rock, Size},
    score::Score,
    ship::Ship,
};
use console::command;
use engine::prelude::*;

/// Adds large rocks, up to 500.
#[command]
fn spawn(count: u32, cx: &Context, window: &Window, random: &Random, score: &mut Score) {
    score.counts = false;
    for _ in 0..count.min(500) {
        cx.add_component(Rock::new(Size::Large, random.point_in(window.bounds()), 1.0, random));
    }
    log::info!("rocks: {}", cx.components::<Rock>().count());
}

/// Shields the ship, for a minute unless told otherwise.
#[command]
fn shield(seconds: Option<f32>, cx: &Context, score: &mut Score) {
    score.counts = false;
    cx.components_mut::<Ship>().for_each(|mut ship| ship.shield = seconds.unwrap_or(60.0));
}

/// Sets how strongly things glow. 0 is not at all.
#[command]
fn bloom(strength: f32, settings: &mut screen_fx::FxSettings) {
    settings.bloom = strength;
}
