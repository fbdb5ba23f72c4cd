use super::{Notice, OptionsScreen, Question};
use crate::{
    controls::Action,
    leaving::{Destination, Leaving},
    saves::{PLAYERS_SAVE, Saves, is_filled},
};
use engine::{prelude::*, snapshots::Timeline, translation::Translations};

/// The menu over an area, which stands still meanwhile.
#[component]
pub struct Pause;

#[hooks]
impl Pause {
    fn update(
        &self,
        ui: &Ui,
        texts: &Translations,
        scenes: &Scenes,
        input: &Bindings<Action>,
        cx: &Context,
    ) -> engine::Result {
        let menu = ui.modal("pause").try_show(|ui| {
            ui.heading(texts.get("paused")).text_align(Align::Center);
            if ui.button(texts.get("resume")).pressed() {
                scenes.pop();
            }
            if ui.button(texts.get("save")).pressed() {
                scenes.pop();
                cx.get_service_mut::<Saves>()?.save();
            }
            if ui.button(texts.get("load")).pressed() {
                cx.call(ask_to_load)?;
            }
            if ui.button(texts.get("options")).pressed() {
                scenes.push_overlay(OptionsScreen::default());
            }
            if ui.button(texts.get("to-title")).pressed() {
                cx.call(|leaving: &mut Leaving, timeline: &Timeline| {
                    leaving.save_and_go(Destination::Title, timeline)
                })?;
            }
            Ok(())
        })?;
        if menu.gap(3.0).dismissed() || input.was_pressed(Action::Pause) {
            scenes.pop();
        }
        Ok(())
    }
}

fn ask_to_load(storage: &Storage, scenes: &Scenes, notice: &mut Notice) {
    if is_filled(PLAYERS_SAVE, storage) {
        scenes.push_overlay(Question::Load);
    } else {
        notice.show("not-loaded");
    }
}
