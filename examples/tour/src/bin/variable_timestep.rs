//! One update a frame with the real time. 1, 2 and 3 cap the frame rate; the needle turns 180° a second at each.

use engine::prelude::*;

#[game(size = (640, 360), variable_timestep, vsync = false, frame_cap = 60)]
struct Turning(f32);

#[hooks]
impl Turning {
    fn update(&mut self, time: &GameTime, keys: &Keyboard, window: &mut Window) {
        self.0 += std::f32::consts::PI * time.delta_seconds();
        for (key, cap) in [(Key::Digit1, 20), (Key::Digit2, 60), (Key::Digit3, 240)] {
            if keys.was_pressed(key) {
                window.set_frame_cap(cap);
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        let middle = canvas.size() / 2.0;
        canvas.line(middle, middle + Vec2::from_angle(self.0) * 140.0, Color::YELLOW).thickness(6.0).round_ends();
        canvas.text(format_args!("{:.1} ms", time.delta_seconds() * 1000.0), vec2(20.0, 20.0));
    }
}

fn main() -> engine::Result {
    Turning(0.0).run()
}
