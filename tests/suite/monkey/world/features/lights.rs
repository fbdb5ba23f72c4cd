//! Lights with shadows, and the effects on the whole screen.

use super::common::*;
use engine::effects::ScreenEffects;

pub fn add(cx: &Context) -> Result {
    cx.add_component(Lamplighter { lamp: Tween::new(ROOM.center(), Vec2::splat(30.0), 1.0), is_night: true });
    Ok(())
}

#[component]
struct Lamplighter {
    lamp: Tween<Vec2>,
    is_night: bool,
}

#[hooks]
impl Lamplighter {
    fn update(&mut self, random: &Random, time: &GameTime, effects: &mut ScreenEffects) {
        self.lamp.advance(time);
        match next_change(random, 40, 4) {
            Some(0) => self.is_night = !self.is_night,
            Some(1) => self.lamp.retarget(anywhere(random)),
            Some(2) => effects.vignette = if random.chance(0.3) { 0.5 } else { 0.0 },
            Some(_) => effects.bloom = if random.chance(0.2) { 0.5 } else { 0.0 },
            None => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        if self.is_night {
            canvas.ambient_light(Color::hex(0x808080));
            canvas.light(self.lamp.value(), 90.0, Color::WHITE);
            canvas.shadow_circle(vec2(110.0, 50.0), 6.0);
        }
    }
}
