//! The values of the `#[player]` fields. They are in a snapshot only so that steps can be run again exactly.

use super::saved_world::caller;
use crate::Result;
use crate::world::context::world::World;
use std::{any::Any, rc::Rc};

/// By slot and by the field's place among its owner's: the value.
pub type PlayerState = Vec<(usize, usize, Rc<dyn Any>)>;

impl World {
    pub fn save_player_state(&self) -> Result<PlayerState> {
        let mut state = self.player_state_in_waiting.borrow().clone();
        for slot in (0..self.providers.len()).filter(|&slot| self.services.is_filled(slot)) {
            self.add_player_state_of(slot, &mut state)?;
        }
        Ok(state)
    }

    fn add_player_state_of(&self, slot: usize, state: &mut PlayerState) -> Result {
        for (place, field) in self.providers[slot].hooks().snapshots.player_fields.iter().enumerate() {
            let mut owner = self.services.borrow_keeping_state(slot, caller("snapshot"))?;
            state.push((slot, place, (field.get)(&mut *owner)));
        }
        Ok(())
    }

    /// A value waits if its service is not built.
    pub fn restore_player_state(&self, state: &PlayerState) -> Result {
        self.player_state_in_waiting.borrow_mut().clone_from(state);
        (0..self.providers.len()).try_for_each(|slot| self.hand_back_player_state(slot))
    }

    /// For a service that is about to be dropped, because it is newer than a snapshot.
    pub fn set_player_state_aside(&self, slot: usize) -> Result {
        if !self.services.is_filled(slot) {
            return Ok(());
        }
        self.add_player_state_of(slot, &mut self.player_state_in_waiting.borrow_mut())
    }

    pub fn hand_back_player_state(&self, slot: usize) -> Result {
        if !self.services.is_filled(slot) {
            return Ok(());
        }
        for (_, place, value) in self.player_state_in_waiting.borrow_mut().extract_if(.., |(owner, ..)| *owner == slot)
        {
            let mut owner = self.services.borrow_keeping_state(slot, caller("restore"))?;
            (self.providers[slot].hooks().snapshots.player_fields[place].set)(&mut *owner, &*value);
        }
        Ok(())
    }
}

impl crate::world::Context {
    pub(crate) fn player_fields(&self) -> Result<PlayerState> {
        self.world.save_player_state()
    }

    pub(crate) fn set_player_fields(&self, state: &PlayerState) -> Result {
        self.world.restore_player_state(state)
    }
}

/// For live code, whose next build is another process.
#[cfg(all(feature = "storage", feature = "text"))]
mod handover {
    use crate::world::Context;
    use crate::{Result, base::tree::Tree};
    use std::{collections::BTreeMap, rc::Rc};

    impl Context {
        fn player_field_name(&self, slot: usize, place: usize) -> String {
            let hooks = self.world.providers[slot].hooks();
            format!("{}::{}", hooks.owner, hooks.snapshots.player_fields[place].name)
        }

        /// By the name of each field that can be stored.
        pub(crate) fn export_player_state(&self) -> Result<BTreeMap<String, Tree>> {
            let mut written = BTreeMap::new();
            for (slot, place, value) in self.world.save_player_state()? {
                if let Some(codec) = self.world.providers[slot].hooks().snapshots.player_fields[place].codec {
                    written.insert(self.player_field_name(slot, place), codec.write(&*value)?);
                }
            }
            Ok(written)
        }

        /// A field whose type has changed keeps the value that it has.
        pub(crate) fn import_player_state(&self, written: &BTreeMap<String, Tree>) -> Result {
            let mut state = self.world.save_player_state()?;
            for (slot, provider) in self.registered_providers().iter().enumerate() {
                for (place, field) in provider.hooks().snapshots.player_fields.iter().enumerate() {
                    if let Some(codec) = field.codec
                        && let Some(value) = written.get(&self.player_field_name(slot, place))
                        && let Ok(value) = codec.read(value.root())
                    {
                        state.push((slot, place, Rc::from(value)));
                    }
                }
            }
            self.world.restore_player_state(&state)
        }
    }
}
