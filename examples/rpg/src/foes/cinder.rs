use super::prey;
use crate::{area::Ways, hero::Hero};
use engine::prelude::*;

/// A ball of fire that a slinger or the king throws. It flies straight until it meets a wall.
#[component(layer = "glow")]
pub struct Cinder {
    /// Its middle.
    #[transform]
    pub at: Transform,
    pub(super) velocity: Vec2,
}

#[hooks]
impl Cinder {
    fn update(&mut self, ways: &Ways, time: &GameTime, this: &This, cx: &Context) {
        let next = self.at.position + self.velocity * time.delta_seconds();
        if ways.grid.cost(ways.grid.cell_at(next)).is_none() || prey(cx).is_none() {
            this.remove();
        }
        self.at.position = next;
        Hero::harm_near(next, 7.0, cx);
    }

    fn draw(&self, canvas: &mut Canvas) {
        let behind = -self.velocity.normalize_or_zero();
        for (lag, radius, color) in
            [(6.0, 1.5, 0xc7402b), (3.0, 2.5, 0xc7402b), (0.0, 3.5, 0xf08a2c), (0.0, 2.0, 0xfff0a8)]
        {
            canvas.circle(behind * lag, radius, Color::hex(color));
        }
    }
}
