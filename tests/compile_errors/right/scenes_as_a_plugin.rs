//! `Scenes` compiles outside the engine, so it uses nothing but the public API.

#![allow(unexpected_cfgs, reason = "the file names the engine's features")]

use engine::*;

#[allow(dead_code)]
#[path = "../../../engine/src/kit/scenes.rs"]
mod scenes;
#[allow(dead_code)]
#[path = "../../../engine/src/kit/transition.rs"]
mod transition;

fn main() {}
