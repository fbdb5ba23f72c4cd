//! When the game is saved, and which save is loaded.
//!
//! There are two slots. Only the player writes the first, so nothing that the game does can spoil it. The second always
//! has the latest state, and "Continue" goes on from it.

use crate::{
    controls::Action,
    hero::Hero,
    leaving::Leaving,
    screens::{Ending, Fainted, Notice},
};
use engine::{
    order,
    prelude::*,
    snapshots::{Timeline, TimelineEvent},
};

/// The slot that "Save" writes and "Load" reads.
pub(crate) const PLAYERS_SAVE: &str = "journey";
/// The slot that is written on entering an area, on leaving the game, and with each of the player's saves.
pub(crate) const AUTOSAVE: &str = "autosave";

/// Takes requests to save and load. It comes after the scenes, so that it judges the state that a file would hold.
#[startup(order = order::SCENES + 1, transient)]
#[derive(Default)]
pub(crate) struct Saves {
    is_save_wanted: bool,
    is_autosave_wanted: bool,
    is_loading: bool,
    /// Whether the player's save is being loaded because the autosave could not be.
    is_falling_back: bool,
}

/// Whether a slot has a file.
pub(crate) fn is_filled(slot: &str, storage: &Storage) -> bool {
    storage.snapshot_slots().iter().any(|filled| filled == slot)
}

/// Whether there is a game to save. The village behind the title screen has no hero.
pub(crate) fn is_under_way(cx: &Context) -> bool {
    cx.get_component::<Hero>().is_some()
}

/// Whether the game is in a state that a player would want to come back to.
fn is_worth_saving(cx: &Context) -> bool {
    is_under_way(cx) && cx.get_component::<Fainted>().is_none()
}

impl Saves {
    /// Saves for the player, at the end of this step or of the fade that is running.
    pub fn save(&mut self) {
        self.is_save_wanted = true;
    }

    /// Writes the autosave at the end of this step.
    pub fn autosave(&mut self) {
        self.is_autosave_wanted = true;
    }

    /// Goes back to the player's save.
    pub fn load(&mut self, timeline: &Timeline) {
        self.start_loading(PLAYERS_SAVE, timeline);
    }

    /// Goes on from where the player last was.
    pub fn load_latest(&mut self, storage: &Storage, timeline: &Timeline) {
        let slot = if is_filled(AUTOSAVE, storage) { AUTOSAVE } else { PLAYERS_SAVE };
        self.start_loading(slot, timeline);
    }

    fn start_loading(&mut self, slot: &str, timeline: &Timeline) {
        // A save that is still waiting was meant for the state that the load replaces.
        *self = Self { is_loading: true, ..Self::default() };
        timeline.load(slot);
    }
}

#[hooks]
impl Saves {
    fn update(&mut self, input: &Bindings<Action>, leaving: &Leaving, cx: &Context) -> engine::Result {
        cx.call(|storage: &Storage, timeline: &Timeline, notice: &mut Notice| {
            if input.was_pressed(Action::QuickSave) {
                if is_worth_saving(cx) { self.save() } else { notice.show("cannot-save-now") }
            } else if input.was_pressed(Action::QuickLoad) && !leaving.has_begun() {
                if is_under_way(cx) { self.load(timeline) } else { self.load_latest(storage, timeline) }
            }
        })
    }

    fn late_update(&mut self, scenes: &Scenes, timeline: &Timeline, notice: &mut Notice, cx: &Context) {
        if self.is_loading {
            return;
        }
        // A save in mid-fade would hold whatever the fade leads to, which may be the title screen.
        if self.is_save_wanted && scenes.transition_cover() == 0.0 {
            self.is_save_wanted = false;
            if is_worth_saving(cx) {
                timeline.save(PLAYERS_SAVE);
                self.autosave();
            } else {
                notice.show("cannot-save-now");
            }
        }
        if std::mem::take(&mut self.is_autosave_wanted) && is_under_way(cx) {
            timeline.save(AUTOSAVE);
        }
    }

    /// A browser's tab or a phone's app may be closed unseen after this.
    #[event]
    fn save_when_unattended(&mut self, change: &FocusChanged, leaving: &Leaving) {
        if !change.focused && !leaving.has_begun() {
            self.autosave();
        }
    }

    /// Closes the menus that were open when the file was written.
    fn restored(&self, scenes: &Scenes) {
        if !self.is_loading {
            return;
        }
        let has_outcome = scenes.find::<Fainted>().is_some() || scenes.find::<Ending>().is_some();
        let kept = if has_outcome { 2 } else { 1 };
        for _ in kept..scenes.depth() {
            scenes.pop();
        }
    }

    #[event]
    fn report(&mut self, outcome: &TimelineEvent, timeline: &Timeline, notice: &mut Notice) {
        match outcome {
            TimelineEvent::Saved { slot } if slot == PLAYERS_SAVE => notice.show("saved"),
            TimelineEvent::NotSaved { .. } => notice.show("not-saved"),
            TimelineEvent::Loaded { .. } => {
                notice.show(if self.is_falling_back { "older-loaded" } else { "loaded" });
                *self = Self::default();
            }
            TimelineEvent::NotLoaded { slot, .. } if slot == AUTOSAVE => {
                self.load(timeline);
                self.is_falling_back = true;
            }
            TimelineEvent::NotLoaded { .. } => {
                notice.show("not-loaded");
                *self = Self::default();
            }
            _ => {}
        }
    }
}
