//! An Aseprite file's tags as animations. Hold Right to run.

use engine::prelude::*;

#[game(size = (640, 360), filter = Filter::Nearest, clear_color = Color::hex(0x8cc4c8))]
struct Stage;

#[component(auto)]
struct Fox(Animator);

#[hooks]
impl Fox {
    fn new(content: &Content) -> engine::Result<Self> {
        Ok(Self(Animator::new(content.load("hero.aseprite")?)))
    }

    fn update(&mut self, keys: &Keyboard, time: &GameTime) -> engine::Result {
        self.0.advance(time);
        self.0.play(if keys.is_down(Key::Right) { "run" } else { "idle" })
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.0.draw(canvas, vec2(320.0, 120.0)).centered().scale(10.0);
        canvas.sprite(self.0.sheet().texture(), vec2(320.0, 285.0)).centered().scale(2.0);
    }
}

fn main() -> engine::Result {
    Stage.run()
}
