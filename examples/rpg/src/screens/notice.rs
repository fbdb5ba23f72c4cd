use engine::{prelude::*, translation::Translations, ui::*};

/// A line at the top of the screen that says how a save or a load went. It outlasts the load.
#[startup(transient)]
#[derive(Default)]
pub struct Notice {
    /// The message's id, and the time for which it stays.
    shown: Option<(&'static str, Timer)>,
}

impl Notice {
    pub fn show(&mut self, id: &'static str) {
        self.shown = Some((id, Timer::once(2.0)));
    }
}

#[hooks]
impl Notice {
    fn update(&mut self, ui: &Ui, texts: &Translations, time: &GameTime) {
        self.shown.take_if(|(_, timer)| timer.advance(time));
        if let Some((id, _)) = self.shown {
            ui.label(texts.get(id)).class("hud").anchor(Anchor::Top).margin(26.0);
        }
    }
}
