//! The game in the README.

use engine::prelude::*;

#[game(id = "chase", title = "Chase")]
struct Chase {
    position: Vec2,
}

#[hooks]
impl Chase {
    fn update(&mut self, mouse: &Mouse, time: &GameTime) {
        self.position = self.position.move_towards(mouse.position(), 300.0 * time.delta_seconds());
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(self.position, 20.0, Color::ORANGE);
        canvas.text("Move the mouse", vec2(16.0, 16.0));
    }
}

fn main() -> engine::Result {
    Chase { position: Vec2::ZERO }.run()
}
