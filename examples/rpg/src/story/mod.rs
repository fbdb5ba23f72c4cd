//! Plays the talks and cut-scenes.

mod dialogue;
pub(crate) mod script;

use crate::{
    area::{Area, VILLAGE},
    art::Sounds,
    combat::shake,
    controls::Action,
    items::Item,
    progress::Progress,
    screens::Ending,
};
use engine::{prelude::*, sequences::Sequence};

/// What a scene says or asks for.
#[stored]
#[derive(Clone)]
pub(crate) enum Beat {
    /// The id of a message. Its first word is who speaks.
    Line(String),
    /// The same, with a potion for sale.
    Offer(String),
    Found(Item),
    Give(Item),
    Mark(String),
    GoHome,
    LightHearth,
    End,
}

/// The scene that is playing in the area. It updates last, so that the press which ends it does nothing else.
#[component(update_order = 1)]
#[derive(Default)]
pub struct Story {
    scene: Sequence<Beat>,
    /// How many characters of the line have been typed out.
    typed: f32,
    has_begun: bool,
}

impl Story {
    /// Whether a scene has taken over.
    pub fn is_playing(cx: &Context) -> bool {
        cx.get_component::<Self>().is_some_and(|story| !story.scene.is_finished())
    }

    pub(crate) fn play(scene: Sequence<Beat>, cx: &Context) {
        if let Some(mut story) = cx.get_component_mut::<Self>() {
            (story.scene, story.typed) = (std::mem::take(&mut story.scene).then(scene), 0.0);
        }
    }

    fn act(cue: Beat, cx: &Context) -> engine::Result {
        cx.call(|progress: &mut Progress, audio: &Audio, sounds: &Sounds, scenes: &Scenes| match &cue {
            Beat::Give(item) => {
                progress.bag.add(*item);
                audio.play(&sounds.chime);
            }
            Beat::Mark(flag) => progress.mark(flag),
            Beat::LightHearth => {
                progress.bag.take(Item::Ember);
                progress.mark("hearth");
                audio.play(&sounds.kindle).pitch(0.7);
                shake(3.0, 0.6, cx);
            }
            Beat::End => scenes.push_overlay(Ending),
            _ => {}
        })?;
        if matches!(cue, Beat::GoHome) { Area::enter(VILLAGE, "", cx) } else { Ok(()) }
    }
}

#[hooks]
impl Story {
    fn update(&mut self, input: &Bindings<Action>, time: &GameTime, cx: &Context) -> engine::Result {
        if let Some(area) = cx.get_component::<Area>().filter(|_| !std::mem::replace(&mut self.has_begun, true)) {
            self.scene = script::arrival(&area.place, &*cx.get_service()?, cx).unwrap_or_default();
        }
        if let Some(line) = self.scene.current_line() {
            self.typed += 55.0 * time.delta_seconds();
            if dialogue::show(line, &mut self.typed, input, cx)? {
                self.scene.proceed();
                self.typed = 0.0;
            }
        }
        let cues = if input.was_pressed(Action::Pause) { self.scene.skip(cx) } else { self.scene.advance(time, cx) };
        cues.into_iter().try_for_each(|cue| Self::act(cue, cx))
    }
}
