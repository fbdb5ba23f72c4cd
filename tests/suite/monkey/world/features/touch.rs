//! Controls on the screen, which are turned off now and then.

use super::common::*;
use engine::kit::TouchPad;

pub fn add(cx: &Context) -> Result {
    cx.add_component(Switchman);
    Ok(())
}

#[component]
struct Switchman;

#[hooks]
impl Switchman {
    fn update(&self, random: &Random, pad: &mut TouchPad) {
        if let Some(change) = next_change(random, 30, 3) {
            pad.set_enabled(change > 0);
        }
    }
}
