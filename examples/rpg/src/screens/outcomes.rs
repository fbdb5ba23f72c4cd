//! The screens after a defeat, and after the story's end.

use crate::{
    area::Area,
    leaving::{Destination, Leaving},
    progress::Progress,
};
use engine::{prelude::*, snapshots::Timeline, translation::Translations, ui::*};

/// The hero has lost the last heart, and comes to at the area's entrance.
#[component]
pub struct Fainted {
    /// So that a press that was meant for the sword does not close it.
    delay: Timer,
}

impl Default for Fainted {
    fn default() -> Self {
        Self { delay: Timer::once(0.8) }
    }
}

#[hooks]
impl Fainted {
    fn update(&mut self, ui: &Ui, texts: &Translations, time: &GameTime, cx: &Context) -> engine::Result {
        self.delay.advance(time);
        let mut gets_up = false;
        ui.modal("fainted").opacity(self.delay.fraction()).show(|ui| {
            ui.heading(texts.get("fainted"));
            gets_up = ui.button(texts.get("get-up")).pressed() && self.delay.is_finished();
        });
        let Some(area) = cx.get_component::<Area>().filter(|_| gets_up) else { return Ok(()) };
        cx.get_service_mut::<Progress>()?.wounds = 0;
        area.restart(cx)
    }
}

/// The hearth burns again.
#[component]
pub struct Ending;

#[hooks]
impl Ending {
    fn update(
        &self,
        ui: &Ui,
        texts: &Translations,
        progress: &Progress,
        scenes: &Scenes,
        leaving: &mut Leaving,
        timeline: &Timeline,
    ) {
        ui.panel("ending").anchor(Anchor::Bottom).margin(8.0).align(Alignment::Center).show(|ui| {
            ui.heading(texts.get("the-end"));
            let (minutes, foes) = ((progress.seconds / 60.0).ceil() as u32, progress.victories);
            ui.label(texts.get("tally").arg("minutes", minutes).arg("foes", foes));
            ui.row().show(|ui| {
                if ui.button(texts.get("stay")).pressed() {
                    scenes.pop();
                }
                if ui.button(texts.get("to-title")).pressed() {
                    leaving.save_and_go(Destination::Title, timeline);
                }
            });
        });
    }
}
