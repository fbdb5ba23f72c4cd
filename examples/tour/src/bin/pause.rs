//! P pauses and resumes, and so does giving another window the focus.

use engine::prelude::*;

#[game(size = (640, 360), pause_on_focus_loss)]
struct Orbit(f32);

#[hooks]
impl Orbit {
    fn update(&mut self, keys: &Keyboard, time: &GameTime, cx: &Context) {
        self.0 += 2.0 * time.delta_seconds();
        if keys.was_pressed(Key::P) {
            cx.pause();
        }
    }

    fn paused_update(&self, keys: &Keyboard, cx: &Context) {
        if keys.was_pressed(Key::P) {
            cx.resume();
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let middle = canvas.size() / 2.0;
        canvas.circle(middle + Vec2::from_angle(self.0) * 130.0, 16.0, Color::CYAN);
        canvas.text(if cx.is_paused() { "Paused" } else { "P pauses" }, middle).centered().size(32.0);
    }
}

fn main() -> engine::Result {
    Orbit(0.0).run()
}
