//! How it all looks. There are no pictures, only shapes.

use crate::{
    Ball, Bumper, Pitch, SCREEN,
    pitch::{HALF_GOAL, MIDDLE, REACH, forward, rim},
};
use engine::prelude::*;
use std::f32::consts::TAU;

pub const NIGHT: Color = Color::hex(0x090c1c);
pub const SIDES: [Color; 2] = [Color::hex(0x3fd8ff), Color::hex(0xff6f91)];
const NAMES: [&str; 2] = ["Blue", "Pink"];
const FLOOR: Color = Color::hex(0x141b3a);
const LINES: Color = Color::hex(0x2b3668);
const RIM: Color = Color::hex(0x8f9cf5);
const BALL: Color = Color::hex(0xffe9a8);

pub fn sparks(color: Color) -> Particles {
    Particles::new()
        .speed(80.0..320.0)
        .lifetime(0.2..0.5)
        .drag(3.0)
        .size(7.0, 1.0)
        .color(color, color.with_alpha(0.0))
        .blend(Blend::Add)
}

fn glow(center: Vec2, radius: f32, color: Color, canvas: &mut Canvas) {
    canvas.scope(|canvas| {
        canvas.set_blend(Blend::Add);
        (1..=6).for_each(|ring| _ = canvas.circle(center, radius + 3.0 * ring as f32, color.with_alpha(0.035)));
    });
}

pub fn draw_pitch(pitch: &Pitch, canvas: &mut Canvas) {
    let rim = rim();
    [(20.0, 0.04), (12.0, 0.08)]
        .into_iter()
        .for_each(|(width, alpha)| _ = canvas.polygon(&rim, RIM.with_alpha(alpha)).outline(width));
    canvas.polygon(&rim, FLOOR);
    for dot in (-9..=9).flat_map(|x| (-4..=4).map(move |y| ivec2(x, y).as_vec2())) {
        canvas.circle(MIDDLE + dot * 41.0, 1.5, LINES);
    }
    canvas.line(MIDDLE - Vec2::Y * REACH.y, MIDDLE + Vec2::Y * REACH.y, LINES).thickness(3.0);
    canvas.circle(MIDDLE, 72.0, LINES).outline(3.0);
    for (side, color) in SIDES.into_iter().enumerate() {
        let (back, is_flashing) = (-forward(side), pitch.scorer == Some(1 - side));
        let (mouth, post) = (MIDDLE + Vec2::X * REACH.x * back, Vec2::Y * HALF_GOAL);
        let area = Rect::from_corners(mouth - post * 1.5, mouth + post * 1.5 - Vec2::X * 96.0 * back);
        canvas.rect(area, color.with_alpha(0.05));
        canvas.rect(area, color.with_alpha(0.3)).outline(2.0);
        let pocket = Rect::from_corners(mouth - post, mouth + post + Vec2::X * 46.0 * back);
        canvas.rect(pocket, color.with_alpha(if is_flashing { 0.8 } else { 0.28 }));
        canvas.line(mouth - post, mouth + post, color).thickness(3.0);
        canvas.text(pitch.score[side], vec2(MIDDLE.x + 52.0 * back, 42.0)).centered().size(52.0).color(color);
        for goal in 0..5 {
            let lamp = vec2(MIDDLE.x + back * (110.0 + 22.0 * goal as f32), 42.0);
            canvas.circle(lamp, 6.0, if goal < pitch.score[side] { color } else { LINES });
        }
    }
    canvas.text(":", vec2(MIDDLE.x, 38.0)).centered().size(40.0).color(RIM);
    canvas.polygon(&rim, RIM).outline(4.0);
    if let Some(side) = pitch.scorer {
        let cheer = if pitch.winner().is_some() { format!("{} wins!", NAMES[side]) } else { "Goal!".into() };
        canvas.text(cheer, vec2(SCREEN.x / 2.0, MIDDLE.y)).centered().size(96.0).color(SIDES[side]).outline(5.0, NIGHT);
    }
}

pub fn draw_bumper(color: Color, facing: Vec2, charge: f32, canvas: &mut Canvas) {
    glow(Vec2::ZERO, Bumper::RADIUS, color, canvas);
    canvas.circle(Vec2::ZERO, Bumper::RADIUS, color);
    canvas.circle(Vec2::ZERO, Bumper::RADIUS - 5.0, NIGHT.lerp(color, 0.18));
    let arrow = [facing * 13.0, facing.perp() * 9.0 - facing * 8.0, -facing * 3.0, -facing.perp() * 9.0 - facing * 8.0];
    canvas.polygon(&arrow, if charge == 1.0 { Color::WHITE } else { color });
    if charge < 1.0 {
        let arc: [_; 24] =
            std::array::from_fn(|part| Vec2::from_angle(TAU * (charge * part as f32 / 23.0 - 0.25)) * 31.0);
        canvas.polyline(&arc, color.with_alpha(0.7)).thickness(2.5);
    }
}

pub fn draw_ball(trail: impl Iterator<Item = Vec2>, canvas: &mut Canvas) {
    for (age, place) in trail.enumerate() {
        let left = 1.0 - age as f32 / 14.0;
        canvas.circle(place, Ball::RADIUS * left, BALL.with_alpha(0.16 * left));
    }
    glow(Vec2::ZERO, Ball::RADIUS, BALL, canvas);
    canvas.circle(Vec2::ZERO, Ball::RADIUS, BALL);
    canvas.circle(vec2(-2.5, -2.5), Ball::RADIUS - 5.0, Color::WHITE);
}

pub fn draw_puck(size: Vec2, canvas: &mut Canvas) {
    let area = Rect::from_center(Vec2::ZERO, size);
    canvas.rect(area, LINES).rounded(5.0);
    canvas.rect(area, RIM).rounded(5.0).outline(2.5);
    canvas.rect(area.grown(-10.0), RIM).rounded(2.0);
}
