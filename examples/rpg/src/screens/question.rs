use crate::{
    area::{Area, VILLAGE},
    leaving::{Destination, Leaving},
    saves::Saves,
};
use engine::{prelude::*, snapshots::Timeline, translation::Translations};

/// Asks before something that costs progress. The harmless answer has the focus.
#[component]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    /// Whether to start again, although there is a save.
    NewGame,
    /// Whether to go back to the player's save.
    Load,
    /// Whether to leave, although saving has failed.
    LeaveUnsaved(Destination),
}

impl Question {
    /// The ids of the question, and of the answer that agrees.
    fn messages(self) -> (&'static str, &'static str) {
        match self {
            Self::NewGame => ("ask-new-game", "start-again"),
            Self::Load => ("ask-load", "go-back"),
            Self::LeaveUnsaved(_) => ("ask-leave-unsaved", "leave-anyway"),
        }
    }

    fn agree(self, cx: &Context) -> engine::Result {
        match self {
            Self::NewGame => Area::enter(VILLAGE, "", cx),
            Self::Load => cx.call(|saves: &mut Saves, timeline: &Timeline, scenes: &Scenes| {
                scenes.pop();
                saves.load(timeline);
            }),
            Self::LeaveUnsaved(destination) => cx.call(|leaving: &mut Leaving| leaving.go(destination)),
        }
    }
}

#[hooks]
impl Question {
    fn update(&self, ui: &Ui, texts: &Translations, scenes: &Scenes, cx: &Context) -> engine::Result {
        let (question, agreement) = self.messages();
        let mut agrees = false;
        let mut cancels = false;
        let dialog = ui.modal("question").width(240.0).gap(8.0).show(|ui| {
            ui.label(texts.get(question)).text_align(Align::Center);
            ui.row().show(|ui| {
                agrees = ui.button(texts.get(agreement)).grow(1.0).pressed();
                cancels = ui.button(texts.get("cancel")).grow(1.0).autofocus().pressed();
            });
        });
        if cancels || dialog.dismissed() {
            scenes.pop();
        } else if agrees {
            self.agree(cx)?;
        }
        Ok(())
    }
}
