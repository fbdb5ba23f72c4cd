//! Runs a world's steps from outside, as a network match does, and looks into it, as a tester does.

use super::{FieldView, SavedWorld, Side, Stepper, WorldValues, type_name::TypeName};
use crate::{
    __private::forward,
    Context, Result,
    world::{
        clock::Clock,
        context::{sides::LocalSide, survey::SavedViews},
        snapshots::whole::player_state::PlayerState,
    },
};
use std::{any::TypeId, collections::BTreeSet, rc::Rc};

/// Takes over the steps of a game. The world then has two [sides](Side).
#[forward(Context)]
pub trait Driving {
    /// Has `stepper` run the steps. The service with the given type gets a copy on each side, as the devices do.
    fn set_stepper(&self, stepper: Rc<dyn Stepper>, on_both_sides: Option<TypeId>);

    /// Runs one step, with the input that waits in the queue.
    fn step(&mut self);

    /// The clock that counts the steps.
    fn clock(&mut self) -> &mut Clock;

    /// Runs the game's `initialize` and `load_content`, and adds the `auto` components.
    fn start_game(&mut self);

    /// Goes back to a world from before the game's `initialize`, from which it has to start again.
    ///
    /// # Errors
    ///
    /// If the snapshot cannot be restored.
    fn return_to_origin(&mut self, origin: &SavedWorld) -> Result;

    /// During `work`, only the hooks of one side run.
    fn on_side(&mut self, side: Side, work: impl FnOnce(&mut Context));

    /// Copies what is this machine's own, before the shared side takes its place.
    ///
    /// # Errors
    ///
    /// If a device is in use.
    fn save_local_side(&mut self) -> Result<LocalSide>;

    /// Puts this machine's own side back.
    ///
    /// # Errors
    ///
    /// If a device cannot be built.
    fn restore_local_side(&mut self, local: &LocalSide) -> Result;

    /// At the end of a match, the events that the shared side has waiting go to both.
    fn join_sides(&mut self, shared: &SavedWorld);

    /// The values of the `#[player]` fields.
    ///
    /// # Errors
    ///
    /// If one of their services is in use.
    fn player_fields(&self) -> Result<PlayerState>;

    /// Gives the `#[player]` fields these values.
    ///
    /// # Errors
    ///
    /// If one of their services is in use.
    fn set_player_fields(&self, state: &PlayerState) -> Result;

    /// The `#[player]` fields that can be stored, by name, to hand to another process.
    ///
    /// # Errors
    ///
    /// If one cannot be written.
    #[cfg(all(feature = "storage", feature = "text"))]
    fn export_player_state(&self) -> Result<std::collections::BTreeMap<String, super::tree::Tree>>;

    /// Takes what another process exported. A field whose type has changed keeps the value that it has.
    ///
    /// # Errors
    ///
    /// If one of their services is in use.
    #[cfg(all(feature = "storage", feature = "text"))]
    fn import_player_state(&self, written: &std::collections::BTreeMap<String, super::tree::Tree>) -> Result;
}

/// Looks into a world and its snapshots without knowing their types.
#[forward(Context)]
pub trait Survey {
    /// Describes the first thing in which two snapshots differ.
    fn difference(&self, one: &SavedWorld, other: &SavedWorld) -> Option<String>;

    /// Calls `visit` with each field in the snapshot, and a way to its name.
    fn for_each_field(&self, saved: &SavedWorld, visit: impl FnMut(&FieldView<'_>, &dyn Fn() -> String));

    /// Writes out each field of a snapshot. `has_views` adds what each machine of a match may have in its own way.
    fn list_values(&self, saved: &SavedWorld, has_views: bool) -> WorldValues;

    /// The fields that no checksum can look into, among the types that the game has or has registered.
    fn unchecked_fields(&self) -> BTreeSet<String>;

    /// It grows whenever [`unchecked_fields`](Self::unchecked_fields) may have more to say.
    fn component_type_count(&self) -> usize;

    /// Visits the fields of the game and its own services: either the transient services, or all others.
    fn survey_services(&self, transient: bool, visit: &mut dyn FnMut(TypeName, &'static str, FieldView<'_>));

    /// Visits the fields of each component whose type has few, with its number among them.
    fn survey_rare_components(&self, visit: &mut dyn FnMut(usize, TypeName, &'static str, FieldView<'_>));

    /// Whether code of the game's own would run in a pause now.
    fn acts_while_paused(&self) -> bool;

    /// Copies the engine's own services that only show the world.
    ///
    /// # Errors
    ///
    /// If one is in use.
    fn save_built_in_views(&self) -> Result<SavedViews>;

    /// Puts those services back.
    ///
    /// # Errors
    ///
    /// If one is in use.
    fn restore_views(&mut self, views: &SavedViews) -> Result;
}
