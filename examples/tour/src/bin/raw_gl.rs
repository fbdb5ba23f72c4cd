//! OpenGL calls of your own between two calls to the canvas.

use engine::{
    glow::{self, HasContext},
    prelude::*,
};

#[game(size = (640, 360))]
struct Raw;

#[hooks]
impl Raw {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(vec2(200.0, 180.0), 120.0, Color::ORANGE);
        // SAFETY: these calls only set state and clear, on the context that the canvas lends.
        canvas.with_gl(|gl| unsafe {
            gl.enable(glow::SCISSOR_TEST);
            gl.scissor(200, 120, 340, 120);
            gl.clear_color(0.1, 0.3, 0.6, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
        });
        canvas.text("Cleared by glow", vec2(370.0, 180.0)).centered().size(32.0);
    }
}

fn main() -> engine::Result {
    Raw.run()
}
