//! Wrapping, alignment, measuring, markup, and text that runs from right to left.

use engine::{
    graphics::{RichText, TextStyles},
    prelude::*,
};

#[game(size = (640, 360))]
struct Letters {
    cry: RichText,
}

#[hooks]
impl Letters {
    fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        let story = "The quick brown fox finds five coins, and is off to the cave.";
        for (column, align) in [Align::Left, Align::Center, Align::Right].into_iter().enumerate() {
            canvas.text(story, vec2(20.0 + 205.0 * column as f32, 20.0)).wrap(190.0).align(align);
        }
        canvas.text("مرحبا بالعالم  ·  שלום  ·  Привет", vec2(320.0, 150.0)).centered().size(32.0).color(Color::YELLOW);
        let typed = 24.0 + 12.0 * time.total_seconds();
        canvas.rich_text(&self.cry, vec2(320.0, 215.0)).centered().size(26.0).outline(2.0, Color::BLUE).reveal(typed);
        let area = canvas.text("Measured", vec2(320.0, 300.0)).centered().size(48.0).measure();
        canvas.rect(area.grown(10.0), Color::BLUE).rounded(12.0);
        canvas.text("Measured", area.top_left()).size(48.0).shadow(vec2(2.0, 3.0), Color::BLACK);
    }
}

fn main() -> engine::Result {
    let markup = "A [rainbow][wave]rainbow[/][/], and a [scale=1.4][color=#ffb060][shake]storm[/][/][/] behind it!";
    Letters { cry: RichText::from_markup(markup, &TextStyles::new())? }.run()
}
