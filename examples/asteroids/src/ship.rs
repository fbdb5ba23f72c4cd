//! The player's ship.

use crate::{
    autopilot,
    bullet::{Bullet, Side},
    controls::Action,
    debris,
    rock::Rock,
    saucer::Saucer,
    score::Score,
    space::{self, Body},
};
use engine::prelude::*;
use std::f32::consts::{FRAC_PI_2, PI};

pub(crate) const COLOR: Color = Color::hex(0x7df9ff);
pub(crate) const OUTLINE: [Vec2; 4] = [vec2(20.0, 0.0), vec2(-13.0, 12.0), vec2(-7.0, 0.0), vec2(-13.0, -12.0)];
const TURN_SPEED: f32 = PI;
const ACCELERATION: f32 = 380.0;
const DRAG: f32 = 0.6;
const RELOAD_SECONDS: f32 = 0.2;
const SHIELD_SECONDS: f32 = 3.0;

/// Who flies a ship.
#[stored]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pilot {
    /// The player.
    Player,
    /// The computer, behind the title.
    Computer,
}

/// What a pilot does in one step.
#[derive(Default)]
pub(crate) struct Steering {
    pub turn: f32,
    pub thrust: bool,
    pub fire: bool,
}

/// The ship.
#[component(draw_order = 2)]
pub struct Ship {
    /// Where it is.
    pub body: Body,
    /// Where it points, in radians clockwise from the right.
    pub angle: f32,
    /// For how many more seconds nothing can harm it.
    pub shield: f32,
    pilot: Pilot,
    reload: f32,
    pub(crate) thrusting: bool,
}

impl Ship {
    /// In the middle of the field, pointing up.
    pub fn new(pilot: Pilot) -> Self {
        let body = Body { position: space::SIZE / 2.0, velocity: Vec2::ZERO, radius: 11.0 };
        Self { body, angle: -FRAC_PI_2, shield: SHIELD_SECONDS, pilot, reload: 0.0, thrusting: false }
    }

    fn is_hit(&self, cx: &Context) -> bool {
        let mut hit = cx.components::<Saucer>().any(|saucer| saucer.body.touches(&self.body));
        cx.for_each_mut(|rock: &mut Rock, _| {
            rock.struck |= rock.body.touches(&self.body);
            hit |= rock.body.touches(&self.body);
        });
        hit || cx.components::<Bullet>().any(|bullet| bullet.side == Side::Saucer && bullet.body.touches(&self.body))
    }
}

#[hooks]
impl Ship {
    fn update(&mut self, input: &Bindings<Action>, time: &GameTime, cx: &Context, random: &Random) {
        let steering = match self.pilot {
            Pilot::Computer => autopilot::steer(self, cx),
            Pilot::Player => Steering {
                turn: input.axis(Action::Turn),
                thrust: input.is_down(Action::Thrust),
                fire: input.is_down(Action::Fire) || input.was_pressed(Action::Fire),
            },
        };
        let seconds = time.delta_seconds();
        self.angle += steering.turn * TURN_SPEED * seconds;
        let facing = Vec2::from_angle(self.angle);
        self.thrusting = steering.thrust;
        if steering.thrust {
            self.body.velocity += facing * ACCELERATION * seconds;
            debris::exhaust(cx, self.body.position - facing * 12.0, self.body.velocity - facing * 220.0, random);
        }
        self.body.velocity *= (-DRAG * seconds).exp();
        self.body.drift(time);
        self.shield -= seconds;
        self.reload -= seconds;
        if steering.fire && self.reload <= 0.0 {
            self.reload = RELOAD_SECONDS;
            cx.add_component(Bullet::new(Side::Ship, self.body.position + facing * 18.0, facing, self.body.velocity));
        }
    }

    fn late_update(&self, cx: &Context, this: &This, score: &mut Score, random: &Random) {
        if self.shield <= 0.0 && self.is_hit(cx) {
            debris::explode(cx, &self.body, 60, COLOR, random);
            score.ships = score.ships.saturating_sub(1);
            this.remove();
        }
    }

    fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        self.body.draw(canvas, time, |canvas| {
            if self.shield > 0.0 {
                let pulse = 0.45 + 0.2 * (time.total_seconds() * 12.0).sin();
                canvas.circle(Vec2::ZERO, 27.0, COLOR.with_alpha(pulse * self.shield.min(1.0))).outline(1.5);
            }
            canvas.rotate(self.angle);
            if self.thrusting {
                let length = 26.0 + 5.0 * (time.total_seconds() * 70.0).sin();
                canvas.polygon(&[vec2(-9.0, 5.0), vec2(-length, 0.0), vec2(-9.0, -5.0)], debris::FLAME);
            }
            space::draw_hull(canvas, &OUTLINE, COLOR);
        });
    }
}
