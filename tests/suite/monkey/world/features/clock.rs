//! Pauses, and time that runs slower or faster.

use super::common::*;

pub fn add(cx: &Context) -> Result {
    cx.add_component(Timekeeper);
    Ok(())
}

#[component]
struct Timekeeper;

#[hooks]
impl Timekeeper {
    fn update(&self, random: &Random, scenes: &Scenes, cx: &Context) {
        match next_change(random, 40, 10) {
            Some(0) => {
                cx.pause();
                // Outside any scene, no transition can keep it from ending the pause.
                scenes.keep(cx.add_component(Intermission { steps_left: random.range(2..12) }));
            }
            Some(1) => cx.set_time_scale(*random.pick(&[0.6, 1.7]).unwrap()),
            Some(_) => cx.set_time_scale(1.0),
            None => {}
        }
    }
}

#[component]
struct Intermission {
    steps_left: u32,
}

#[hooks]
impl Intermission {
    fn paused_update(&mut self, this: &This, cx: &Context) {
        self.steps_left -= 1;
        if self.steps_left == 0 {
            cx.resume();
            this.remove();
        }
    }
}
