//! Each card is drawn as one picture: masked, faded, outlined, glowing, blurred and tilted. Hold P for a pause menu over a blur.

use engine::prelude::*;

const CARD: Rect = Rect::new(-55.0, -72.0, 110.0, 144.0);
const SHADOW: Color = Color::rgba(0.0, 0.0, 0.0, 0.6);

#[game(size = (640, 360), clear_color = Color::hex(0x27504a))]
struct Table;

#[hooks]
impl Table {
    fn draw(&self, canvas: &mut Canvas, time: &GameTime, keys: &Keyboard) {
        for x in (0..640).step_by(40) {
            canvas.rect(Rect::new(x as f32, 0.0, 20.0, 360.0), Color::hex(0x2e5d56));
        }
        let sway = (time.total_seconds() * 2.0).sin();
        for number in 0..6_u8 {
            canvas.scope(|canvas| {
                canvas.translate(vec2(140.0 + f32::from(number % 3) * 180.0, 94.0 + f32::from(number / 3) * 172.0));
                canvas.rotate(0.05 * sway);
                let card = canvas.group().mask(|canvas| _ = canvas.rect(CARD, Color::WHITE).rounded(14.0));
                let (name, card) = match number {
                    0 => ("shadow", card.shadow(vec2(4.0, 7.0), 5.0, SHADOW)),
                    1 => ("opacity", card.opacity(0.5)),
                    2 => ("outline", card.outline(4.0, Color::WHITE)),
                    3 => ("glow", card.glow(8.0, Color::YELLOW)),
                    4 => ("blur", card.blur(2.0)),
                    _ => ("tilt", card.tilt(CARD, vec2(0.9 * sway, 0.3))),
                };
                card.show(|canvas| draw_face(canvas, name));
            });
        }
        if keys.is_down(Key::P) {
            canvas.blur_behind(canvas.visible_area(), 10.0);
            canvas.text("Paused", canvas.size() / 2.0).size(64.0).centered();
        }
    }
}

/// The hills reach past the card's edge, and the mask cuts them.
fn draw_face(canvas: &mut Canvas, name: &str) {
    let sky = Gradient::linear(vec2(0.0, -72.0), vec2(0.0, 20.0), Color::hex(0x3a3f8f), Color::hex(0xf2a33c));
    canvas.rect(CARD, Color::WHITE).gradient(&sky);
    canvas.circle(vec2(14.0, -8.0), 20.0, Color::hex(0xfff0b8));
    canvas.ellipse(vec2(-40.0, 50.0), vec2(80.0, 55.0), Color::hex(0x6a3d63));
    canvas.ellipse(vec2(40.0, 75.0), vec2(110.0, 55.0), Color::hex(0x2f2447));
    canvas.text(name, vec2(0.0, 50.0)).size(20.0).centered();
}

fn main() -> engine::Result {
    Table.run()
}
