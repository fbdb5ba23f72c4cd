//! The game's own saves, loads, rewinds and checkpoints.
//!
//! The monkey can compare little in a run that uses them, so only some games do.

use super::{super::Everything, common::*};
use engine::snapshots::{Timeline, TimelineEvent};

pub fn add(cx: &Context) -> Result {
    cx.add_component(Traveller { has_saved: false });
    Ok(())
}

#[component]
struct Traveller {
    has_saved: bool,
}

#[hooks]
impl Traveller {
    fn update(&mut self, game: &Everything, keys: &Keyboard, timeline: &Timeline) {
        if !game.travels {
            return;
        }
        if keys.was_pressed(Key::F5) {
            self.has_saved = true;
            timeline.save("quick");
        } else if keys.was_pressed(Key::F9) && self.has_saved {
            timeline.load("quick");
        } else if keys.was_pressed(Key::R) {
            timeline.rewind(20);
        } else if keys.was_pressed(Key::C) {
            timeline.checkpoint();
        } else if keys.was_pressed(Key::Z) && timeline.can_undo() {
            timeline.undo();
        }
    }

    #[event]
    fn expect_success(&self, event: &TimelineEvent) {
        use TimelineEvent::*;
        assert!(matches!(event, Saved { .. } | Loaded { .. } | Rewound { .. } | Restored), "{event:?}");
    }
}
