//! The pitch, and the rules.

use crate::{
    Action, Ball, Bumper, SCREEN, look,
    pieces::{Puck, Wall},
    sounds::Sounds,
};
use engine::{netplay::Players, physics::*, prelude::*};

pub const MIDDLE: Vec2 = vec2(SCREEN.x / 2.0, 300.0);
/// From the middle to a goal line, and to a side.
pub const REACH: Vec2 = vec2(410.0, 215.0);
pub const HALF_GOAL: f32 = 78.0;
const GOALS_TO_WIN: u32 = 5;

/// Who steers a bumper.
#[stored]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Player(usize),
    Computer,
}

#[component(draw_order = -1)]
pub struct Pitch {
    pub controls: [Control; 2],
    pub score: [u32; 2],
    /// The side that has just scored, until the next kick-off.
    pub scorer: Option<usize>,
    celebration: Timer,
}

impl Pitch {
    pub fn new(controls: [Control; 2]) -> Self {
        Self { controls, score: [0; 2], scorer: None, celebration: Timer::once(0.0) }
    }

    pub fn winner(&self) -> Option<usize> {
        self.score.iter().position(|&goals| goals >= GOALS_TO_WIN)
    }

    fn kick_off(&mut self, random: &Random, cx: &Context, this: &This) {
        if self.winner().is_some() {
            self.score = [0; 2];
        }
        cx.remove_components::<Ball>();
        cx.remove_components::<Bumper>();
        cx.remove_components::<Puck>();
        // Whoever let the goal in is nearer to the ball.
        let shift = self.scorer.take().map_or(0.0, |side| 70.0 * forward(side));
        cx.add_child(this.handle(), Ball::new(MIDDLE + vec2(shift, random.range(-30.0..30.0))));
        for (side, control) in self.controls.into_iter().enumerate() {
            cx.add_child(this.handle(), Bumper::new(side, control, MIDDLE - Vec2::X * 290.0 * forward(side)));
        }
        for place in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
            cx.add_child(this.handle(), Puck::new(MIDDLE + Vec2::from(place) * vec2(150.0, 120.0)));
        }
    }
}

/// Along x, towards the goal that a side shoots at.
pub fn forward(side: usize) -> f32 {
    if side == 0 { 1.0 } else { -1.0 }
}

/// The rim, clockwise, with cut corners and a pocket behind each goal.
pub fn rim() -> Vec<Vec2> {
    let quarter =
        [(REACH.x - 70.0, -REACH.y), (REACH.x, 70.0 - REACH.y), (REACH.x, -HALF_GOAL), (REACH.x + 46.0, -HALF_GOAL)];
    let right = quarter.map(Vec2::from).into_iter().chain(quarter.into_iter().rev().map(|(x, y)| vec2(x, -y)));
    right.clone().chain(right.map(|corner| -corner)).map(|corner| MIDDLE + corner).collect()
}

#[hooks]
impl Pitch {
    fn initialize(&mut self, random: &Random, cx: &Context, this: &This) {
        let corners = rim();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            cx.add_child(this.handle(), Wall::outside(from, to));
        }
        self.kick_off(random, cx, this);
    }

    fn update(&mut self, time: &GameTime, random: &Random, cx: &Context, this: &This) -> engine::Result {
        if self.scorer.is_some() {
            if self.celebration.advance(time) {
                self.kick_off(random, cx, this);
            }
            return Ok(());
        }
        let Some(ball) = cx.get_component::<Ball>().map(|ball| ball.at.position) else { return Ok(()) };
        let Some(side) = (0..2).find(|&side| (ball - MIDDLE).x * forward(side) > REACH.x + Ball::RADIUS) else {
            return Ok(());
        };
        self.score[side] += 1;
        (self.scorer, self.celebration) = (Some(side), Timer::once(if self.winner().is_some() { 4.0 } else { 1.6 }));
        engine::log::info!("score: {} to {}", self.score[0], self.score[1]);
        cx.remove_components::<Ball>();
        let mut confetti = look::sparks(look::SIDES[side]).speed(60.0..520.0).lifetime(0.5..1.3);
        confetti.burst(ball, 140, random);
        cx.add_component(confetti);
        cx.call(|sounds: &Sounds, audio: &Audio, players: &Players<Action>| {
            audio.play(&sounds.goal).volume(self.volume());
            (0..players.count()).for_each(|player| players.rumble(player, 0.7, 0.4, 0.3));
        })
    }

    #[event]
    fn hit(&self, contact: &ContactStarted, sounds: &Sounds, audio: &Audio) {
        let force = (contact.speed() / 600.0).min(1.0);
        if force > 0.1 {
            audio.play(&sounds.knock).volume(force * self.volume()).pitch(0.8 + 0.6 * force);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        look::draw_pitch(self, canvas);
    }
}

impl Pitch {
    /// The game behind the menu is quiet.
    fn volume(&self) -> f32 {
        if self.controls == [Control::Computer; 2] { 0.15 } else { 0.8 }
    }
}
