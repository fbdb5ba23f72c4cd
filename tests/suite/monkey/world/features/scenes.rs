//! Overlays, scenes that hide the room, and transitions into a new room.

use super::{super::WholeRoom, common::*};

const BLINDS: &str = "uniform float cover; vec4 effect(vec2 uv, vec4 tint) { return tint * step(uv.x, cover); }";

pub fn add(cx: &Context) -> Result {
    cx.add_component(StageHand);
    Ok(())
}

#[component]
struct StageHand;

#[hooks]
impl StageHand {
    fn update(&self, random: &Random, scenes: &Scenes) {
        let curtain = Curtain(Timer::once(random.range(0.1..0.5)));
        match next_change(random, 80, 8) {
            Some(0..3) => scenes.push_overlay(curtain),
            Some(3) => scenes.push(curtain),
            Some(4 | 5) => scenes.transition(Transition::wipe(0.3, Vec2::X)).push_overlay(curtain),
            Some(6) => scenes.transition(Transition::shader(0.3, &Shader::new(BLINDS))).push(curtain),
            Some(_) => scenes.transition(Transition::fade(0.5)).replace_all(WholeRoom),
            None => {}
        }
    }
}

#[component(layer = "screen")]
struct Curtain(Timer);

#[hooks]
impl Curtain {
    fn update(&mut self, time: &GameTime, random: &Random, scenes: &Scenes) {
        if !self.0.advance(time) {
            return;
        }
        if random.chance(0.3) { scenes.transition(Transition::fade(0.2)).pop() } else { scenes.pop() }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(Rect::new(20.0, 100.0, 150.0 * self.0.fraction(), 10.0), Color::RED);
    }
}
