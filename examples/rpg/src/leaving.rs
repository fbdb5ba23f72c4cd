//! Leaving a game that is under way. It is saved first, and if that fails the player is asked.

use crate::{
    saves::{AUTOSAVE, is_under_way},
    screens::{Question, Title},
};
use engine::{
    prelude::*,
    scene::Transition,
    snapshots::{Timeline, TimelineEvent},
};

/// Where the player wants to go.
#[stored]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Destination {
    /// The title screen.
    Title,
    /// Out of the program.
    Desktop,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Staying,
    Saving(Destination),
    Going(Destination),
    FadingToTitle,
}

/// The one way out of a game.
#[startup(transient)]
#[derive(Default)]
pub(crate) struct Leaving {
    stage: Stage,
}

impl Leaving {
    /// Writes the autosave, and leaves once that has worked.
    pub fn save_and_go(&mut self, destination: Destination, timeline: &Timeline) {
        timeline.save(AUTOSAVE);
        self.stage = Stage::Saving(destination);
    }

    /// Leaves at the end of this step.
    pub fn go(&mut self, destination: Destination) {
        self.stage = Stage::Going(destination);
    }

    pub fn has_begun(&self) -> bool {
        self.stage != Stage::Staying
    }
}

#[hooks]
impl Leaving {
    /// It comes after the menus' updates, so that no change of theirs follows the one to the title screen.
    fn late_update(&mut self, scenes: &Scenes, cx: &Context) {
        match self.stage {
            Stage::Going(Destination::Desktop) => cx.exit(),
            Stage::Going(Destination::Title) => {
                scenes.transition(Transition::fade(0.8)).replace_all(Title::default());
                self.stage = Stage::FadingToTitle;
            }
            Stage::FadingToTitle if !is_under_way(cx) => self.stage = Stage::Staying,
            _ => {}
        }
    }

    #[event]
    fn close(&mut self, request: &CloseRequested, timeline: &Timeline, cx: &Context) {
        let is_settled = matches!(self.stage, Stage::Going(_) | Stage::FadingToTitle);
        let was_warned = cx.components::<Question>().any(|it| *it == Question::LeaveUnsaved(Destination::Desktop));
        if is_under_way(cx) && !is_settled && !was_warned {
            request.hold();
            self.save_and_go(Destination::Desktop, timeline);
        }
    }

    #[event]
    fn follow_save(&mut self, outcome: &TimelineEvent, scenes: &Scenes) {
        let Stage::Saving(destination) = self.stage else { return };
        match outcome {
            TimelineEvent::Saved { slot } if slot == AUTOSAVE => self.go(destination),
            TimelineEvent::NotSaved { slot, .. } if slot == AUTOSAVE => {
                scenes.push_overlay(Question::LeaveUnsaved(destination));
                self.stage = Stage::Staying;
            }
            _ => {}
        }
    }
}
