//! Every shape, filled and outlined, with clipping and a blend mode.

use engine::prelude::*;

#[game(size = (640, 360), clear_color = Color::hex(0x181c28))]
struct Shapes;

#[hooks]
impl Shapes {
    fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        canvas.rect(Rect::new(30.0, 30.0, 120.0, 80.0), Color::ORANGE);
        canvas.rect(Rect::new(180.0, 30.0, 120.0, 80.0), Color::CYAN).rounded(20.0).outline(4.0);
        canvas.circle(vec2(380.0, 70.0), 40.0, Color::hex(0xff5c8a));
        canvas.line(vec2(470.0, 100.0), vec2(600.0, 40.0), Color::WHITE).thickness(10.0).round_ends();

        let wave: [Vec2; 59] =
            std::array::from_fn(|i| vec2(30.0 + 10.0 * i as f32, 160.0 + 20.0 * (i as f32 * 0.4).sin()));
        canvas.polyline(&wave, Color::GREEN).thickness(3.0);

        let star: [Vec2; 10] = std::array::from_fn(|i| Vec2::from_angle(i as f32 * 0.628) * [60.0, 26.0][i % 2]);
        canvas.scope(|canvas| {
            canvas.translate(vec2(140.0, 275.0));
            canvas.rotate(time.total_seconds());
            canvas.polygon(&star, Color::YELLOW);
            canvas.polygon(&star, Color::RED).outline(3.0);
        });

        canvas.clip(Rect::new(360.0, 225.0, 180.0, 100.0));
        canvas.set_blend(Blend::Add);
        for (index, color) in [Color::RED, Color::GREEN, Color::BLUE].into_iter().enumerate() {
            canvas.circle(vec2(450.0, 275.0) + Vec2::from_angle(index as f32 * 2.094) * 30.0, 50.0, color);
        }
    }
}

fn main() -> engine::Result {
    Shapes.run()
}
