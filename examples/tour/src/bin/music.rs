//! The disc beats with the music. Space goes to the other speed on the next bar; B rings a bell on the next beat, which ducks the music.

use engine::{audio::Beat, prelude::*};

const BEATS_PER_MINUTE: f64 = 150.0;

#[game(size = (640, 360), clear_color = Color::hex(0x1d2033))]
#[derive(Default)]
struct Club {
    is_fast: bool,
    beat_in_bar: u32,
}

#[hooks]
impl Club {
    fn load_content(&self, content: &Content, audio: &Audio) -> engine::Result {
        audio.set_bus_ducking(Audio::MUSIC, "bells", 0.3);
        self.play_theme(content, audio)
    }

    fn update(&mut self, keys: &Keyboard, content: &Content, audio: &Audio) -> engine::Result {
        if keys.was_pressed(Key::Space) {
            self.is_fast = !self.is_fast;
            self.play_theme(content, audio)?;
        }
        if keys.was_pressed(Key::B) {
            audio.play(&content.load("coin.wav")?).bus("bells").on_next_beat().vary_pitch(0.1).limit(2);
        }
        Ok(())
    }

    #[event]
    fn count(&mut self, beat: &Beat) {
        self.beat_in_bar = beat.in_bar;
    }

    fn draw(&self, canvas: &mut Canvas, audio: &Audio) {
        let since_beat = audio.music().beat().unwrap_or(0.0).fract() as f32;
        canvas.circle(vec2(320.0, 150.0), 100.0 - 25.0 * since_beat, Color::hex(0xe2504c));
        for beat in 0..4 {
            let color = if beat == self.beat_in_bar { Color::WHITE } else { Color::hex(0x4a5070) };
            canvas.circle(vec2(245.0 + 50.0 * beat as f32, 300.0), 14.0, color);
        }
    }
}

impl Club {
    fn play_theme(&self, content: &Content, audio: &Audio) -> engine::Result {
        let pitch = if self.is_fast { 1.25 } else { 1.0 };
        audio.play_music(&content.load("theme.ogg")?).looped().tempo(BEATS_PER_MINUTE, 4).pitch(pitch).on_next_bar();
        Ok(())
    }
}

fn main() -> engine::Result {
    Club::default().run()
}
