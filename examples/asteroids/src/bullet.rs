//! What the ship and the saucer fire.

use crate::{
    rock::Rock,
    saucer::{self, Saucer},
    sounds::Noise,
    space::Body,
};
use engine::prelude::*;

pub(crate) const SPEED: f32 = 620.0;

/// Who fired a bullet.
#[stored]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    /// It harms rocks and saucers.
    Ship,
    /// It harms the ship, and is slow enough to dodge.
    Saucer,
}

/// A bullet.
#[component(draw_order = 1)]
pub struct Bullet {
    /// Where it is.
    pub body: Body,
    /// Who fired it.
    pub side: Side,
    seconds_left: f32,
}

impl Bullet {
    /// Fired in a direction from something that moves at `carried`.
    pub fn new(side: Side, position: Vec2, direction: Vec2, carried: Vec2) -> Self {
        let (speed, seconds_left) = if side == Side::Ship { (SPEED, 0.9) } else { (260.0, 2.2) };
        Self { body: Body { position, velocity: carried + direction * speed, radius: 3.0 }, side, seconds_left }
    }

    fn strikes(&self, cx: &Context) -> bool {
        if let Some(mut rock) = cx.components_mut::<Rock>().find(|rock| rock.body.touches(&self.body)) {
            rock.struck = true;
        } else if let Some(mut saucer) = cx.components_mut::<Saucer>().find(|saucer| saucer.body.touches(&self.body)) {
            saucer.struck = true;
        } else {
            return false;
        }
        true
    }
}

#[hooks]
impl Bullet {
    fn initialize(&self, cx: &Context) {
        cx.emit(Noise::Shot(self.body.position));
    }

    fn update(&mut self, time: &GameTime, cx: &Context, this: &This) {
        self.body.drift(time);
        self.seconds_left -= time.delta_seconds();
        if self.seconds_left <= 0.0 || (self.side == Side::Ship && self.strikes(cx)) {
            this.remove();
        }
    }

    fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        let color = if self.side == Side::Ship { Color::hex(0xfff6c8) } else { saucer::COLOR };
        self.body.draw(canvas, time, |canvas| {
            canvas.line(-self.body.velocity * 0.018, Vec2::ZERO, color).thickness(3.0).round_ends();
        });
    }
}
