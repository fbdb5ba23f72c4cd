use super::{OptionsScreen, Question};
use crate::{
    area::{Area, VILLAGE},
    progress::Progress,
    saves::{AUTOSAVE, PLAYERS_SAVE, Saves},
};
use engine::{prelude::*, scene::CameraRig, snapshots::Timeline, translation::Translations, ui::*};

/// The first screen. The village goes about its evening behind it.
#[component]
#[derive(Default)]
pub struct Title {
    has_save: bool,
}

#[hooks]
impl Title {
    fn initialize(&mut self, storage: &Storage, content: &Content, cx: &Context) -> engine::Result {
        self.has_save = storage.snapshot_slots().iter().any(|slot| slot == PLAYERS_SAVE || slot == AUTOSAVE);
        *cx.get_service_mut()? = Progress::default();
        cx.add_component(Area::load(VILLAGE, None, content)?);
        Ok(())
    }

    fn update(&self, ui: &Ui, texts: &Translations, scenes: &Scenes, time: &GameTime, cx: &Context) -> engine::Result {
        let drift = vec2(350.0 + 130.0 * (time.total_seconds() * 0.08).sin(), 170.0);
        cx.for_each_mut(|camera: &mut CameraRig, _| camera.focus = drift);
        ui.column().anchor(Anchor::Top).offset(vec2(0.0, 18.0)).align(Alignment::Center).gap(0.0).show(|ui| {
            ui.markup("[wave]Emberwick[/]").class("logo");
            ui.label(texts.get("subtitle")).class("hud");
        });
        ui.panel("title").anchor(Anchor::Bottom).margin(12.0).width(120.0).try_show(|ui| {
            if self.has_save && ui.button(texts.get("continue")).pressed() {
                cx.call(|saves: &mut Saves, storage: &Storage, timeline: &Timeline| {
                    saves.load_latest(storage, timeline)
                })?;
            }
            if ui.button(texts.get("new-game")).pressed() {
                if self.has_save {
                    scenes.push_overlay(Question::NewGame);
                } else {
                    Area::enter(VILLAGE, "", cx)?;
                }
            }
            if ui.button(texts.get("options")).pressed() {
                scenes.push_overlay(OptionsScreen::default());
            }
            if cfg!(not(target_family = "wasm")) && ui.button(texts.get("quit")).pressed() {
                cx.exit();
            }
            Ok(())
        })?;
        Ok(())
    }
}
