//! Each gamepad's sticks and buttons. The south button makes it rumble.

use engine::prelude::*;

#[game(size = (640, 360))]
struct Pads;

#[hooks]
impl Pads {
    fn update(&self, pads: &Gamepads) {
        for pad in pads.iter().filter(|pad| pad.was_pressed(GamepadButton::South)) {
            pad.rumble(0.8, 0.4, 0.2);
        }
    }

    fn draw(&self, canvas: &mut Canvas, pads: &Gamepads) {
        canvas.text(format_args!("{} gamepads are plugged in", pads.iter().len()), vec2(20.0, 20.0));
        for pad in pads {
            canvas.translate(vec2(0.0, 90.0));
            for (stick, middle) in [(Stick::Left, vec2(60.0, 20.0)), (Stick::Right, vec2(140.0, 20.0))] {
                canvas.circle(middle, 34.0, Color::GRAY).outline(2.0);
                canvas.circle(middle + pad.stick(stick) * 26.0, 8.0, Color::CYAN);
            }
            let down: Vec<_> = GamepadButton::ALL.iter().filter(|&&button| pad.is_down(button)).collect();
            canvas.text(format_args!("{}\n{down:?}", pad.name()), vec2(200.0, -4.0));
        }
    }
}

fn main() -> engine::Result {
    Pads.run()
}
