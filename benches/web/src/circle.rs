//! The least that a game with the default features downloads: it draws a shape.

use engine::prelude::*;

#[game(id = "circle")]
struct Circle {
    position: Vec2,
}

#[hooks]
impl Circle {
    fn update(&mut self, mouse: &Mouse) {
        self.position = mouse.position();
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(self.position, 20.0, Color::ORANGE);
    }
}

fn main() -> engine::Result {
    Circle { position: Vec2::ZERO }.run()
}
