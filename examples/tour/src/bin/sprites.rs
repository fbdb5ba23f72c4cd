//! A texture whole, in part, turned and tinted, and stretched as a panel.

use engine::prelude::*;

#[game(size = (640, 360), filter = Filter::Nearest, clear_color = Color::hex(0x405070))]
struct Sprites;

#[hooks]
impl Sprites {
    fn draw(&self, canvas: &mut Canvas, content: &Content, time: &GameTime) -> engine::Result {
        let (tiles, panel) = (content.load("tiles.png")?, content.load("panel.png")?);
        let grass = Rect::new(0.0, 0.0, 16.0, 16.0);
        canvas.sprite(&tiles, vec2(20.0, 20.0)).scale(3.0);
        canvas.sprite(&tiles, vec2(100.0, 200.0)).source(grass).centered().scale(6.0).rotation(time.total_seconds());
        canvas.sprite(&tiles, vec2(200.0, 152.0)).source(grass).scale(6.0).flip_y(true).tint(Color::CYAN);
        canvas
            .nine_slice(&panel, Rect::new(4.0, 4.0, 4.0, 4.0), Rect::new(340.0, 120.0, 260.0, 160.0))
            .border_scale(4.0);
        Ok(())
    }
}

fn main() -> engine::Result {
    Sprites.run()
}
