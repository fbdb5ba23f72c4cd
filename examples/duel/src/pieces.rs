//! What is on the pitch.

use crate::{Action, Control, computer, look};
use engine::{netplay::Players, physics::*, prelude::*, scene::Transform};

#[component]
pub struct Bumper {
    #[transform]
    pub at: Transform,
    #[body]
    pub body: Body,
    pub side: usize,
    control: Control,
    facing: Vec2,
    /// From 0 just after a dash, to 1 when the next is ready.
    pub charge: f32,
}

impl Bumper {
    pub const RADIUS: f32 = 24.0;
    const THRUST: f32 = 1500.0;
    const DASH: f32 = 560.0;
    const SECONDS_TO_CHARGE: f32 = 1.1;

    pub fn new(side: usize, control: Control, position: Vec2) -> Self {
        let body =
            Body::dynamic(Shape::circle(Self::RADIUS)).with_mass(3.0).with_damping(4.2).with_bounce(0.5).upright();
        let facing = Vec2::X * crate::pitch::forward(side);
        Self { at: Transform::at(position), body, side, control, facing, charge: 1.0 }
    }
}

#[hooks]
impl Bumper {
    fn update(&mut self, players: &Players<Action>, time: &GameTime, random: &Random, cx: &Context) {
        let player = if let Control::Player(number) = self.control { players.get(number) } else { None };
        // The computer also takes over from a player who has left.
        let (steer, dashes) = match player.filter(|player| player.is_present()) {
            Some(player) => (player.vector(Action::Steer), player.was_pressed(Action::Dash)),
            None => computer::decide(self, random, cx),
        };
        self.facing = steer.try_normalize().unwrap_or(self.facing);
        self.body.velocity += steer.clamp_length_max(1.0) * Self::THRUST * time.delta_seconds();
        self.charge = (self.charge + time.delta_seconds() / Self::SECONDS_TO_CHARGE).min(1.0);
        if dashes && self.charge == 1.0 {
            (self.body.velocity, self.charge) = (self.body.velocity + self.facing * Self::DASH, 0.0);
            let mut exhaust = look::sparks(look::SIDES[self.side]).direction((-self.facing).to_angle(), 0.9);
            exhaust.burst(self.at.position, 24, random);
            cx.add_component(exhaust);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        look::draw_bumper(look::SIDES[self.side], self.facing, self.charge, canvas);
    }
}

#[component]
pub struct Ball {
    #[transform]
    pub at: Transform,
    #[body]
    pub body: Body,
    trail: Vec<Vec2>,
}

impl Ball {
    pub const RADIUS: f32 = 13.0;

    pub fn new(position: Vec2) -> Self {
        let body =
            Body::dynamic(Shape::circle(Self::RADIUS)).with_mass(0.6).with_damping(0.55).with_bounce(0.92).upright();
        Self { at: Transform::at(position), body: body.bullet(), trail: Vec::new() }
    }
}

#[hooks]
impl Ball {
    fn update(&mut self) {
        self.body.velocity = self.body.velocity.clamp_length_max(1000.0);
        self.trail.insert(0, self.at.position);
        self.trail.truncate(14);
    }

    fn draw(&self, canvas: &mut Canvas) {
        look::draw_ball(self.trail.iter().map(|&place| place - self.at.position), canvas);
    }
}

/// A loose block, to hide the goal behind or to shoot at the other player.
#[component]
pub struct Puck {
    #[transform]
    at: Transform,
    #[body]
    body: Body,
}

impl Puck {
    const SIZE: Vec2 = Vec2::splat(30.0);

    pub fn new(position: Vec2) -> Self {
        let mut body = Body::dynamic(Shape::rect(Self::SIZE)).with_mass(1.5).with_damping(2.0).with_bounce(0.6);
        body.angular_damping = 1.5;
        Self { at: Transform::at(position).with_rotation(std::f32::consts::FRAC_PI_4), body }
    }
}

#[hooks]
impl Puck {
    fn draw(&self, canvas: &mut Canvas) {
        look::draw_puck(Self::SIZE, canvas);
    }
}

#[component]
pub struct Wall {
    #[transform]
    at: Transform,
    #[body]
    body: Body,
}

impl Wall {
    /// A thick one behind a stretch of the rim, so that nothing is squeezed through it.
    pub fn outside(from: Vec2, to: Vec2) -> Self {
        let away = -(to - from).normalize().perp() * 40.0;
        let body = Body::fixed(Shape::polygon([from, to, to + away, from + away])).with_bounce(0.8).with_friction(0.0);
        Self { at: Transform::default(), body }
    }
}
