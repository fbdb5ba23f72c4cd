//! Wrapping, alignment, measuring, and text that runs from right to left.

use engine::prelude::*;

#[game(size = (640, 360))]
struct Letters;

#[hooks]
impl Letters {
    fn draw(&self, canvas: &mut Canvas) {
        let story = "The quick brown fox finds five coins, and is off to the cave.";
        for (column, align) in [Align::Left, Align::Center, Align::Right].into_iter().enumerate() {
            canvas.text(story, vec2(20.0 + 205.0 * column as f32, 20.0)).wrap(190.0).align(align);
        }
        canvas.text("مرحبا بالعالم  ·  שלום  ·  Привет", vec2(320.0, 190.0)).centered().size(32.0).color(Color::YELLOW);
        let area = canvas.text("Measured", vec2(320.0, 290.0)).centered().size(48.0).measure();
        canvas.rect(area.grown(10.0), Color::BLUE).rounded(12.0);
        canvas.text("Measured", area.top_left()).size(48.0);
    }
}

fn main() -> engine::Result {
    Letters.run()
}
