//! The computer's player. It uses only the shared state, so it plays the same on every machine.

use crate::{
    Ball, Bumper,
    pitch::{MIDDLE, REACH, forward},
};
use engine::prelude::*;

/// Where it steers, and whether it dashes.
pub fn decide(bumper: &Bumper, random: &Random, cx: &Context) -> (Vec2, bool) {
    let (own, goal) = (bumper.at.position, MIDDLE + Vec2::X * REACH.x * forward(bumper.side));
    let Some(ball) = cx.get_component::<Ball>().map(|ball| ball.at.position + 0.15 * ball.body.velocity) else {
        return (Vec2::ZERO, false);
    };
    let (shot, to_ball) = ((goal - ball).normalize_or_zero(), (ball - own).normalize_or_zero());
    let aim = to_ball.dot(shot);
    // It drives through the ball when it is lined up, and otherwise goes round to get behind it.
    let around = shot.perp() * -to_ball.dot(shot.perp()).signum() * (-aim).max(0.0) * 70.0;
    let target = if aim > 0.7 { ball } else { ball - shot * 50.0 + around };
    let steer = (target - own).normalize_or_zero() + 0.5 * random.direction();
    (steer.clamp_length_max(0.8), aim > 0.85 && own.distance(ball) < 110.0 && random.chance(0.12))
}
