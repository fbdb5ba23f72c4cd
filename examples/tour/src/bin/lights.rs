//! Lights with soft shadows, bloom and a vignette. The mouse carries a lamp, and a click fades to the next room.

use engine::{effects::ScreenEffects, prelude::*, scene::*};

#[game(size = (640, 360))]
struct Cellar;

#[hooks]
impl Cellar {
    fn initialize(&self, effects: &mut ScreenEffects, scenes: &Scenes) {
        (effects.bloom, effects.vignette) = (0.5, 0.4);
        scenes.push(Room { hue: 0.07 });
    }
}

#[component]
struct Room {
    hue: f32,
}

#[hooks]
impl Room {
    fn update(&self, mouse: &Mouse, scenes: &Scenes) {
        if mouse.was_pressed(MouseButton::Left) {
            scenes.transition(Transition::fade(0.8)).replace(Room { hue: self.hue + 0.3 });
        }
    }

    fn draw(&self, canvas: &mut Canvas, mouse: &Mouse, time: &GameTime) {
        canvas.clear(Color::hex(0x9a9488));
        for place in
            (0..8).map(|index| vec2(320.0, 180.0) + Vec2::from_angle(index as f32 * 0.785 + 0.3) * vec2(130.0, 90.0))
        {
            let pillar = Rect::from_center(place, Vec2::splat(24.0));
            canvas.rect(pillar, Color::hex(0x585c70));
            canvas.shadow_rect(pillar);
        }
        canvas.ambient_light(Color::hex(0x181a2c));
        canvas.light(vec2(320.0, 180.0), 340.0, Color::hsv(self.hue, 0.7, 1.0)).intensity(1.4).softness(6.0);
        canvas.light(vec2(620.0, 340.0), 600.0, Color::hex(0x70a0ff)).cone(3.7 + time.total_seconds().sin() * 0.4, 0.5);
        canvas.light(mouse.position(), 180.0, Color::WHITE);
    }
}

#[component(auto, layer = "screen")]
#[derive(Default)]
struct Caption;

#[hooks]
impl Caption {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.text("The screen's layer is not lit", vec2(24.0, 324.0));
    }
}

fn main() -> engine::Result {
    Cellar.run()
}
