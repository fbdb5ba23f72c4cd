//! A crowd of skeletons, as skeletons.js has it.

use crate::stage;
use engine::{prelude::*, skeletons::*};
use std::{hint::black_box, time::Duration};
use timing::compare;

pub fn run(rig: &str, animation: &str) -> engine::Result {
    let test = stage();
    let mut skeleton = Skeleton::new(test.service::<Content>().load(std::path::absolute(rig)?)?)?;
    skeleton.play(animation)?;
    let mut crowd = vec![skeleton; 500];
    for (number, skeleton) in crowd.iter_mut().enumerate() {
        skeleton.advance_by(Duration::from_millis(7 * number as u64), test.cx());
    }
    let mut pose_all = || {
        for skeleton in &mut crowd {
            skeleton.advance_by(Duration::from_secs(1) / 60, test.cx());
            skeleton.pose().for_each_piece(|piece| _ = black_box(piece));
        }
    };
    compare(&format!("Posing 500 of {rig}"), 2, &mut [("the engine", &mut pose_all)]);
    Ok(())
}
