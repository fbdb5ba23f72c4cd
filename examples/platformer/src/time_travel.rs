//! The keys that save, load and turn time back.

use crate::{
    SCREEN,
    controls::Action,
    hero::Hero,
    level::Level,
    menus::{OptionsScreen, heading},
};
use engine::{ErrorKind, order, prelude::*, snapshots::*};

const SLOT: &str = "quick";
const MESSAGE_SECONDS: f32 = 1.5;

/// It is transient, since it has to outlast what it does. It comes after the scenes, to see what a save would hold.
#[startup(order = order::SCENES + 1, transient)]
#[derive(Default)]
struct TimeKeys {
    is_rewinding: bool,
    message: &'static str,
    message_seconds: f32,
}

#[hooks]
impl TimeKeys {
    fn update(&mut self, input: &Bindings<Action>, timeline: &Timeline, scenes: &Scenes, cx: &Context) {
        if timeline.is_repeating() {
            return;
        }
        // Going back in time would take that screen away before it has saved the settings.
        if scenes.is_top::<OptionsScreen>() {
            self.is_rewinding = false;
            return;
        }
        let level_age = cx.get_component::<Level>().map(|level| level.age);
        self.is_rewinding = input.is_down(Action::Rewind) && level_age.is_some();
        if let Some(age) = level_age.filter(|_| self.is_rewinding) {
            // This step and two more, but not out of the level.
            timeline.rewind(1 + age.min(2));
        } else if input.was_pressed(Action::QuickLoad) {
            timeline.load(SLOT);
        }
    }

    fn late_update(&self, input: &Bindings<Action>, timeline: &Timeline, scenes: &Scenes, cx: &Context) {
        let is_alive = cx.get_component::<Hero>().is_some_and(|hero| hero.bounds().is_some());
        let is_travelling = self.is_rewinding || input.was_pressed(Action::QuickLoad);
        if input.was_pressed(Action::QuickSave) && is_alive && !is_travelling && !scenes.is_top::<OptionsScreen>() {
            timeline.save(SLOT);
        }
    }

    #[event]
    fn report(&mut self, event: &TimelineEvent) {
        self.message = match event {
            TimelineEvent::Saved { .. } => "Saved",
            TimelineEvent::Loaded { .. } => "Loaded",
            TimelineEvent::NotSaved { .. } => "The game could not be saved",
            TimelineEvent::NotLoaded { error, .. } if error.kind() == ErrorKind::NotFound => "Nothing has been saved",
            TimelineEvent::NotLoaded { .. } => "The save could not be loaded",
            _ => return,
        };
        log::info!("{}", self.message);
        self.message_seconds = MESSAGE_SECONDS;
    }

    fn end_frame(&mut self, graphics: &Graphics, time: &GameTime) -> engine::Result {
        self.message_seconds -= time.delta_seconds();
        if !self.is_rewinding && self.message_seconds <= 0.0 {
            return Ok(());
        }
        graphics.draw_overlay(|canvas| {
            if self.is_rewinding {
                canvas.rect(Rect::from_top_left(Vec2::ZERO, SCREEN), Color::hex(0x4a3fb0).with_alpha(0.28));
                heading(canvas, "◀◀", vec2(SCREEN.x - 28.0, 18.0), 18.0, 1.0);
            } else {
                heading(canvas, self.message, vec2(SCREEN.x / 2.0, SCREEN.y - 22.0), 13.0, self.message_seconds * 3.0);
            }
        })
    }
}
