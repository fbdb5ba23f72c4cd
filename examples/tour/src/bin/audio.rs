//! Music and sounds. A click plays a sound, panned and pitched by where it is; the wheel sets the music's volume.

use engine::prelude::*;

#[game(size = (640, 360))]
struct Jukebox;

#[hooks]
impl Jukebox {
    fn load_content(&self, content: &Content, audio: &Audio) -> engine::Result {
        audio.play_music(&content.load("theme.ogg")?).looped().fade_in(2.0);
        Ok(())
    }

    fn update(&self, mouse: &Mouse, window: &Window, content: &Content, audio: &Audio) -> engine::Result {
        if mouse.was_pressed(MouseButton::Left) {
            let place = mouse.position() / window.size();
            audio.play(&content.load("coin.wav")?).pan(place.x * 2.0 - 1.0).pitch(2.0 - 1.5 * place.y);
        }
        if mouse.wheel().y != 0.0 {
            audio.set_bus_volume(
                Audio::MUSIC,
                (audio.bus_volume(Audio::MUSIC) + mouse.wheel().y / 10.0).clamp(0.0, 1.0),
            );
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, audio: &Audio) {
        let (volume, seconds) = (audio.bus_volume(Audio::MUSIC), audio.music().position().as_secs_f32());
        canvas
            .text(format_args!("Click for a sound\nMusic at {seconds:.1} s, volume {volume:.1}"), vec2(20.0, 20.0))
            .size(28.0);
    }
}

fn main() -> engine::Result {
    Jukebox.run()
}
