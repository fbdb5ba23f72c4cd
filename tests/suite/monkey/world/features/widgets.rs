//! A HUD that is always there, and a bag of widgets that opens now and then. It also has the player's settings.

use super::common::*;
use engine::{
    translation::Translations,
    ui::{Anchor, Theme, Ui},
};

pub fn add(cx: &Context) -> Result {
    let theme: Theme = cx.get_service::<Content>()?.load("theme.toml")?;
    let ui = cx.get_service::<Ui>()?;
    ui.set_theme(&theme);
    drop(ui);
    cx.add_component(Dashboard::default());
    Ok(())
}

#[component]
#[derive(Default)]
struct Dashboard {
    page: Option<u32>,
    presses: u32,
    level: f32,
    is_on: bool,
    choice: usize,
    name: String,
}

#[hooks]
impl Dashboard {
    fn update(&mut self, ui: &Ui, texts: &Translations, random: &Random) -> Result {
        if let Some(page) = next_change(random, 50, 8) {
            self.page = (page < 4).then_some(page);
        }
        ui.panel("hud").anchor(Anchor::TopRight).padding(1.0).pointer_only().show(|ui| {
            self.presses += u32::from(ui.button(("count", self.presses)).pressed());
        });
        let Some(page) = self.page else { return Ok(()) };
        ui.panel("bag").anchor(Anchor::TopLeft).padding(1.0).width(130.0).try_show(|ui| {
            ui.label(texts.get("title"));
            match page {
                0 => {
                    ui.slider("L", &mut self.level, 0.0..=1.0);
                    ui.toggle("On", &mut self.is_on);
                }
                1 => {
                    ui.text_field("N", &mut self.name);
                    ui.drop_down("C", &mut self.choice, &["a", "b", "c"]);
                }
                2 => {
                    ui.list("rows").height(60.0).show_items(30, 24.0, |ui, row| {
                        if ui.item((row, row)).pressed() {
                            self.choice = row % 3;
                        }
                    });
                }
                _ => {
                    if ui.button("Language").pressed() {
                        texts.set_language(if texts.language() == "en" { "de" } else { "en" })?;
                    }
                    if ui.button("Scale").pressed() {
                        ui.set_scale(if ui.scale() == 1.0 { 0.75 } else { 1.0 });
                    }
                }
            }
            Ok::<(), engine::Error>(())
        })?;
        Ok(())
    }
}
