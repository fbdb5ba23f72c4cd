use crate::controls::Action;
use engine::{prelude::*, translation::Translations};

const LANGUAGES: [(&str, &str); 2] = [("en", "English"), ("de", "Deutsch")];

/// Volumes, language, full screen and controls. The engine's `Preferences` keeps them between runs.
#[component]
#[derive(Default)]
pub struct OptionsScreen {
    page: usize,
}

fn show_general(ui: &Ui, texts: &Translations, cx: &Context) -> engine::Result {
    let (audio, mut window) = (cx.get_service::<Audio>()?, cx.get_service_mut::<Window>()?);
    for bus in [Audio::MUSIC, Audio::EFFECTS] {
        let mut volume = audio.bus_volume(bus);
        if ui.slider(texts.get(bus), &mut volume, 0.0..=1.0).changed() {
            audio.set_bus_volume(bus, volume);
        }
    }
    if ui.toggle(texts.get("full-screen"), &mut (window.fullscreen() != Fullscreen::Off)).changed() {
        window.toggle_fullscreen();
    }
    let mut language = LANGUAGES.iter().position(|it| it.0 == texts.language()).unwrap_or(0);
    if ui.choice(texts.get("language"), &mut language, &LANGUAGES.map(|it| it.1)).changed() {
        texts.set_language(LANGUAGES[language].0)?;
    }
    Ok(())
}

#[hooks]
impl OptionsScreen {
    fn update(&mut self, ui: &Ui, texts: &Translations, input: &mut Bindings<Action>, cx: &Context) -> engine::Result {
        let mut is_done = false;
        let screen = ui.modal("options").size(vec2(320.0, 196.0)).gap(4.0).try_show(|ui| {
            ui.tabs("pages", &mut self.page, &[texts.get("general"), texts.get("controls")]);
            match self.page {
                0 => _ = ui.column().grow(1.0).try_show(|ui| show_general(ui, texts, cx))?,
                _ => _ = ui.controls("bindings", input).grow(1.0),
            }
            is_done = ui.button(texts.get("back")).pressed();
            Ok(())
        })?;
        if screen.dismissed() || is_done {
            cx.get_service::<Scenes>()?.pop();
        }
        Ok(())
    }
}
