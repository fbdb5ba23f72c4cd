//! Tweens, springs, hit-stop, keyframes and skeletons.

mod clips;
mod hit_stop;
mod rules;
mod skeleton_files;
mod skeleton_poses;
mod skeletons;
mod tweens;

use crate::support::*;
use engine::{animation::*, skeletons::*};
use std::{fs, path::Path};

/// It has the rig `strider`.
pub const TOUR_ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/tour/assets");

fn strider(test: &TestGame<Empty>) -> Skeleton {
    Skeleton::new(test.service::<Content>().load("strider_ske.json").unwrap()).unwrap()
}

#[track_caller]
fn assert_near(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 2e-3 * expected.abs().max(1.0), "{actual} is not {expected}");
}
