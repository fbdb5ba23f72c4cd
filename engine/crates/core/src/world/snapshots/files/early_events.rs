//! An event that is not `#[stored]` cannot wait in a file. It is delivered before the file is written, so that its effect
//! is there instead.

use crate::world::{Context, snapshots::whole::saved_world::SavedWorld};
use crate::{
    Error, Result,
    base::type_name::TypeName,
    world::{
        event_queue::{SavedEvents, SharedEvent},
        events::{BeforeSave, ReadyToSave},
        snapshots::record::StoredType,
    },
};
use std::collections::VecDeque;

/// How many such events in a row may each cause the next.
const LONGEST_CHAIN: usize = 64;

impl Context {
    fn must_go_early(&self, (event, _): &SharedEvent, types: &[StoredType]) -> bool {
        let id = (**event).type_id();
        types.iter().all(|stored| stored.id != id) && self.has_handler_for(id)
    }

    /// A component gets events only once it is in the loops, and it may have been added in this step or by a handler.
    fn announce_save(&mut self) {
        self.world.apply_changes();
        self.deliver_mail();
        self.raise(&BeforeSave);
        self.deliver_mail();
        self.world.apply_changes();
        self.raise(&ReadyToSave);
    }

    /// What was sent from outside a step stays out of the file, and goes on waiting.
    pub(crate) fn snapshot_for_a_file(&mut self, types: &[StoredType]) -> Result<SavedWorld> {
        let (from_outside, own): (VecDeque<_>, _) =
            self.world.mail.take().into_iter().partition(|it| it.is_from_outside);
        self.world.mail.replace(own);
        let saved = self.snapshot_after_early_events(types);
        self.world.mail.get_mut().extend(from_outside);
        saved
    }

    fn snapshot_after_early_events(&mut self, types: &[StoredType]) -> Result<SavedWorld> {
        let waiting = self.world.events.save().simulated;
        if !waiting.iter().any(|event| self.must_go_early(event, types)) {
            self.announce_save();
            return self.snapshot();
        }
        let before = self.snapshot()?;
        let delivered = self.deliver_early(types);
        // The other machines of a match deliver them in the next step, so this one must do so again.
        let before = (delivered.is_err() || self.refuse_in_match().is_err()).then_some(before);
        let saved = delivered.and_then(|exits| {
            self.announce_save();
            if exits {
                self.exit();
            }
            self.snapshot()
        });
        before.map_or(Ok(()), |before| self.restore(&before)).and(saved)
    }

    /// Events keep their order, so the stored ones ahead of such an event go with it. True if a handler asked to exit.
    fn deliver_early(&mut self, types: &[StoredType]) -> Result<bool> {
        let SavedEvents { simulated: mut waiting, from_outside } = self.world.events.save();
        let mut exits = false;
        for round in 0.. {
            let Some(last) = waiting.iter().rposition(|event| self.must_go_early(event, types)) else { break };
            if round == LONGEST_CHAIN {
                let name = TypeName(waiting[last].1);
                return Err(Error::invalid(format!(
                    "each `{name}` event causes another; put `#[stored]` on that type"
                )));
            }
            self.world.events.restore(&[], &[]);
            self.world.apply_changes();
            for (event, _) in waiting.drain(..=last) {
                self.raise(&*event);
                exits |= self.is_exiting();
                self.cancel_exit();
            }
            if self.has_failed() {
                return Err(Error::msg("the handler of a waiting event failed"));
            }
            waiting.append(&mut self.world.events.save().from_outside);
        }
        self.world.events.restore(&waiting, &from_outside);
        Ok(exits)
    }
}
