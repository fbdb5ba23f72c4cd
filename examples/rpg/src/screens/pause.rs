use super::{OptionsScreen, Title};
use crate::{SAVE, controls::Action};
use engine::{prelude::*, scene::Transition, snapshots::Timeline, translation::Translations, ui::*};

/// The menu over an area, which stands still meanwhile.
#[component]
pub struct Pause;

#[hooks]
impl Pause {
    fn update(&self, ui: &Ui, texts: &Translations, scenes: &Scenes, timeline: &Timeline, input: &Bindings<Action>) {
        let menu = ui.modal("pause").show(|ui| {
            ui.heading(texts.get("paused")).text_align(Align::Center);
            if ui.button(texts.get("resume")).pressed() {
                scenes.pop();
            }
            if ui.button(texts.get("save")).pressed() {
                // Both happen at the end of the step, so the menu is not in the save.
                scenes.pop();
                timeline.save(SAVE);
            }
            if ui.button(texts.get("load")).pressed() {
                timeline.load(SAVE);
            }
            if ui.button(texts.get("options")).pressed() {
                scenes.push_overlay(OptionsScreen::default());
            }
            if ui.button(texts.get("to-title")).pressed() {
                scenes.transition(Transition::fade(0.6)).replace_all(Title::default());
            }
        });
        if menu.gap(3.0).dismissed() || input.was_pressed(Action::Pause) {
            scenes.pop();
        }
    }
}
