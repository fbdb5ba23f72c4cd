//! The rules of the match.

use engine::prelude::*;

/// The size of the court, which is also the game's virtual resolution.
pub const SIZE: Vec2 = vec2(960.0, 540.0);
/// The first to have this many points wins.
pub const WINNING_SCORE: u8 = 7;
const PADDLE: Vec2 = vec2(14.0, 88.0);
const BALL: f32 = 14.0;
const PADDLE_SPEED: f32 = 480.0;
const SERVE_SPEED: f32 = 400.0;
/// Less than a paddle and a ball are wide in one step, so that the ball cannot pass through.
const TOP_SPEED: f32 = 1100.0;

/// A player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    /// The host.
    Left,
    /// The guest or the computer.
    Right,
}

/// All that the guest needs to show the match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Court {
    /// The ball's middle.
    pub ball: Vec2,
    /// In pixels a second.
    pub velocity: Vec2,
    /// The height of each paddle's middle.
    pub paddles: [f32; 2],
    /// Each player's points.
    pub score: [u8; 2],
    /// The seconds until the ball moves.
    pub wait: f32,
}

impl Default for Court {
    fn default() -> Self {
        Self {
            ball: SIZE / 2.0,
            velocity: vec2(-SERVE_SPEED, 170.0),
            paddles: [SIZE.y / 2.0; 2],
            score: [0; 2],
            wait: 1.5,
        }
    }
}

impl Court {
    pub(crate) fn paddle(&self, side: Side) -> Rect {
        Rect::from_center(vec2([40.0, SIZE.x - 40.0][side as usize], self.paddles[side as usize]), PADDLE)
    }

    pub(crate) fn ball(&self) -> Rect {
        Rect::from_center(self.ball, Vec2::splat(BALL))
    }

    pub(crate) fn winner(&self) -> Option<Side> {
        [Side::Left, Side::Right].into_iter().find(|&side| self.score[side as usize] >= WINNING_SCORE)
    }

    pub(crate) fn steer(&mut self, side: Side, push: f32, seconds: f32) {
        let y = &mut self.paddles[side as usize];
        *y = (*y + push * PADDLE_SPEED * seconds).clamp(PADDLE.y / 2.0, SIZE.y - PADDLE.y / 2.0);
    }

    /// Moves a paddle towards `target`, at up to `effort` times a player's speed.
    pub(crate) fn follow(&mut self, side: Side, target: f32, effort: f32, seconds: f32) {
        let push = (target - self.paddles[side as usize]) / (PADDLE_SPEED * seconds);
        self.steer(side, push.clamp(-effort, effort), seconds);
    }

    pub(crate) fn computer_target(&self) -> f32 {
        if self.velocity.x > 0.0 { self.ball.y } else { SIZE.y / 2.0 }
    }

    pub(crate) fn play(&mut self, seconds: f32, random: &Random) {
        self.wait = (self.wait - seconds).max(0.0);
        if self.wait > 0.0 {
            return;
        }
        if self.winner().is_some() {
            *self = Self { paddles: self.paddles, ..Self::default() };
            return;
        }
        self.ball += self.velocity * seconds;
        if !(BALL / 2.0..SIZE.y - BALL / 2.0).contains(&self.ball.y) {
            self.velocity.y = self.velocity.y.copysign(SIZE.y / 2.0 - self.ball.y);
        }
        let (receiver, away) = if self.velocity.x < 0.0 { (Side::Left, 1.0) } else { (Side::Right, -1.0) };
        if self.ball().overlaps(self.paddle(receiver)) {
            // The further from the paddle's middle, the steeper the return.
            let angle = (self.ball.y - self.paddles[receiver as usize]) / PADDLE.y * 1.7;
            self.velocity = Vec2::from_angle(angle) * vec2(away, 1.0) * (self.velocity.length() * 1.06).min(TOP_SPEED);
        } else if !(-BALL..SIZE.x + BALL).contains(&self.ball.x) {
            self.score[1 - receiver as usize] += 1;
            self.ball = SIZE / 2.0;
            self.velocity = Vec2::from_angle(random.range(-0.5..0.5)) * -away * SERVE_SPEED;
            self.wait = if self.winner().is_some() { 4.0 } else { 1.0 };
        }
    }
}
