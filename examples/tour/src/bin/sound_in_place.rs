//! A bee circles the listener, and a click rings a coin where the mouse is. Hold U to go under water, or C into a cave.

use engine::prelude::*;

const RANGE: f32 = 340.0;

#[game(size = (640, 360), clear_color = Color::hex(0x20283a))]
struct Garden;

#[hooks]
impl Garden {
    fn update(&self, keys: &Keyboard, mouse: &Mouse, content: &Content, audio: &Audio) -> engine::Result {
        audio.set_bus_low_pass(Audio::EFFECTS, keys.is_down(Key::U).then_some(400.0));
        audio.set_bus_reverb(Audio::EFFECTS, if keys.is_down(Key::C) { 0.5 } else { 0.0 }, 0.9);
        if mouse.was_pressed(MouseButton::Left) {
            audio.play(&content.load("coin.wav")?).at(mouse.position()).range(RANGE);
        }
        Ok(())
    }

    /// With no camera, sounds are heard from the middle of the window.
    fn draw(&self, canvas: &mut Canvas, window: &Window) {
        for ring in [0.03, 0.25, 0.5, 0.75, 1.0] {
            canvas.circle(window.size() / 2.0, ring * RANGE, Color::WHITE.with_alpha(0.06));
        }
    }
}

#[component(auto)]
#[derive(Default)]
struct Bee(#[transform] Transform);

#[hooks]
impl Bee {
    fn initialize(&self, audio: &Audio, this: &This) -> engine::Result {
        let sawtooth = Vec::from_iter((0..24_000).map(|sample| [(sample % 120) as f32 / 240.0 - 0.25; 2]));
        audio.play(&Sound::from_samples(24_000, sawtooth)?).looped().follow(this.handle()).range(RANGE);
        Ok(())
    }

    fn update(&mut self, window: &Window, time: &GameTime) {
        self.0.position = window.size() / 2.0 + Vec2::from_angle(time.total_seconds()) * vec2(240.0, 60.0);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(vec2(0.0, -10.0), 7.0, Color::WHITE.with_alpha(0.6));
        canvas.circle(Vec2::ZERO, 10.0, Color::YELLOW);
    }
}

fn main() -> engine::Result {
    Garden.run()
}
