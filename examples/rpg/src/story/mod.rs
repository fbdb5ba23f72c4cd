//! Plays the talks and cut-scenes.

mod dialogue;
mod old_saves;
mod plot;

pub(crate) use plot::Plot;

use crate::{
    area::{Area, VILLAGE},
    controls::Action,
};
use engine::{prelude::*, scripts::*};

/// The scene that is playing in the area. It updates last, so that the press which ends it does nothing else.
#[component(update_order = 1)]
#[derive(Default)]
pub struct Story {
    script: ScriptHandle,
    /// How many characters of the line have been typed out.
    typed: f32,
    has_begun: bool,
    scene: old_saves::Scene,
}

impl Story {
    /// Whether a scene has taken over.
    pub fn is_playing(cx: &Context) -> bool {
        cx.get_component::<Self>().is_some_and(|story| story.script.is_running(cx))
    }

    pub(crate) fn play(scene: Script<Plot, impl Ending>, cx: &Context) -> ScriptHandle {
        let script = cx.start(scene);
        cx.for_each_mut(|story: &mut Self, _| (story.script, story.typed) = (script, 0.0));
        script
    }
}

#[hooks]
impl Story {
    fn update(&mut self, input: &Bindings<Action>, time: &GameTime, cx: &Context) -> engine::Result {
        let is_new = !std::mem::replace(&mut self.has_begun, true);
        if is_new && cx.get_component::<Area>().is_some_and(|area| area.place == VILLAGE) {
            self.script = cx.start(Plot::come_home());
        }
        if input.was_pressed(Action::Pause) {
            self.script.skip(cx);
        }
        if let Some(line) = Line::current(cx) {
            self.typed += 55.0 * time.delta_seconds();
            dialogue::show(&line, &mut self.typed, input, cx)?;
        }
        old_saves::finish(&mut self.scene, cx)
    }
}
