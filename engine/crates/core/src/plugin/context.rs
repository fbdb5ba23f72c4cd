//! What a plugin can ask of the [`Context`], beside what a game can.

use super::{RunningHook, SavedWorld, Visits, graphics::CameraView, type_name::TypeName};
use crate::{
    __private::forward, AnyHandle, Component, Context, Error, Handle, Ref, RefMut, Result, Service, This,
    graphics::Canvas, hooks::Injectable, input::InputEvent, scene::Transform, world::snapshots::tracked::TrackedValues,
};
use glam::Vec2;
use std::{any::Any, cell::Cell, ops::Range, rc::Rc};

/// Takes part in a step: its events, its input, its errors and the hook that is running.
#[forward(Context)]
pub trait Stepping {
    /// Hands a value to every `#[event]` method for its type at once. A component that is in use misses it.
    fn raise(&self, event: &dyn Any);

    /// Whether anything in the running game handles the event.
    fn has_handler<E: Any>(&self) -> bool;

    /// Whether any event has been emitted and waits for the next step.
    fn has_waiting_events(&self) -> bool;

    /// The hit-stop that has been asked for in this step so far.
    fn coming_hit_stop(&self) -> std::time::Duration;

    /// What the devices took in for the step under way.
    fn step_input(&self) -> &[InputEvent];

    /// Keeps one of [`step_input`](Self::step_input) from being raised as an event. Give the places in rising order.
    fn hide_input(&self, place: usize);

    /// Ends the game with the error, as if a hook had returned it.
    fn fail(&self, error: Error);

    /// Whether an error has ended the game.
    fn has_failed(&self) -> bool;

    /// Takes back an `exit`, unless an error has ended the game.
    fn cancel_exit(&self);

    /// Lets the game go on after the error that ended it.
    #[cfg(all(feature = "storage", feature = "text"))]
    fn take_error(&self) -> Option<Error>;

    /// As [`Context::call_as_hook`], from outside any hook. Messages name `Outside` as the caller.
    ///
    /// # Errors
    ///
    /// If a parameter cannot be injected, or if the function panics.
    fn call_from<Outside, M, F: Injectable<M>>(&self, function: F) -> Result<F::Output>;

    /// Borrows a service without building it.
    fn built_service<S: Service>(&self) -> Option<Ref<'_, S>>;

    /// One of the services that the loop adds itself, such as the `Window`. It panics if a hook holds that.
    fn built_in<S: Service>(&self) -> RefMut<'_, S>;

    /// Lets a service tell which hook is calling it.
    fn running_hook(&self) -> RunningHook;

    /// Holds the [index](HandleNumbers::index) of the component whose hook is running.
    fn running_component(&self) -> &Rc<Cell<Option<u32>>>;

    /// The handle of the component with this [index](HandleNumbers::index). It is stale if there is none.
    fn handle_of_entry(&self, entry: u32) -> AnyHandle;

    /// As [`Context::has_component`], but one that is still starting counts.
    fn exists(&self, handle: AnyHandle) -> bool;

    /// Changes a component now, or when the running hook returns if it is in use or has not started.
    fn change_when_free<C: Component>(&self, handle: Handle<C>, change: impl Fn(&mut C) + 'static);

    /// The list that a [`Tracked`](super::Tracked) value joins when it is changed.
    fn tracked_values(&self) -> &TrackedValues;
}

/// Runs the game's code at times of the plugin's choice, as scripts do.
#[forward(Context)]
pub trait Scheduling {
    /// Runs `work` as a hook of this name. An error or a panic in it ends the game.
    fn visit_as_hook(&self, owner: TypeName, hook: &'static str, work: &mut dyn FnMut(&Visits<'_>) -> Result);

    /// From now on, gives `hear` each event after its handlers, with the component that it was sent to, if it was sent.
    fn overhear_events(&self, hear: impl Fn(&Context, &dyn Any, Option<AnyHandle>) + 'static);

    /// A number that changes whenever a component is enabled or disabled, other than by time travel.
    fn enabled_version(&self) -> u64;

    /// Whether a component or one of its parts is borrowed.
    fn is_in_use(&self, handle: AnyHandle) -> bool;

    /// The game's one value of this type, which a [`This`] can [reach](Deferring::attachment) too. Snapshots do not see it.
    fn attachment<T: Any + Default>(&self) -> Rc<T>;
}

/// Reaches the game from a hook that has only a [`This`].
#[forward(This)]
pub trait Deferring {
    /// As [`Scheduling::attachment`].
    fn attachment<T: Any + Default>(&self) -> Rc<T>;

    /// Calls `try_work` when the running hook returns, and after each outer one until it gives true.
    fn when_hook_returns(&self, try_work: impl Fn(&Context) -> bool + 'static);
}

/// Moves components and follows them, whatever their types.
#[forward(Context)]
pub trait Placing {
    /// As [`Context::transform`], for a caller that can do with where a borrowed component was.
    fn last_known_transform(&self, handle: AnyHandle) -> Option<Transform>;

    /// As [`Context::set_transform`], but a rotation or scale that the component gives itself meanwhile is kept.
    fn set_position(&self, handle: AnyHandle, position: Vec2);

    /// Whether the component or an ancestor has been teleported in this step.
    fn has_jumped(&self, handle: AnyHandle) -> bool;
}

/// Adds cameras and overlays to the default pass. Each call holds for one frame, so make it in `configure_render_graph`.
#[forward(Context)]
pub trait Views {
    /// Shows the world through a camera: what has the owner's draw level, or all if that has none.
    fn add_view(&self, owner: AnyHandle, view: CameraView);

    /// Has `draw` called between two draw levels, with the [ranks](Self::rank_of) that it lies over.
    fn draw_between_levels(&self, draw: fn(&Context, &mut Canvas, Range<u32>));

    /// How many draw levels lie below a component's own. `None` if it has none, or there is only one.
    fn rank_of(&self, handle: AnyHandle) -> Option<u32>;
}

/// Copies the world in memory, and puts it back. These need `&mut`, so they cannot happen under a hook.
#[forward(Context)]
pub trait TimeTravel {
    /// Copies the world.
    ///
    /// # Errors
    ///
    /// If a field cannot be copied.
    fn snapshot(&mut self) -> Result<SavedWorld>;

    /// Puts everything back, the devices too, but not the `#[player]` fields. Then the `restored` hooks run.
    ///
    /// # Errors
    ///
    /// If the snapshot is of another run, or a service of it cannot be built.
    fn restore(&mut self, saved: &SavedWorld) -> Result;

    /// As [`restore`](Self::restore), with no `restored` hook.
    ///
    /// # Errors
    ///
    /// As for [`restore`](Self::restore).
    fn restore_quietly(&mut self, saved: &SavedWorld) -> Result;

    /// Puts the world back, and leaves what is the player's as it is.
    ///
    /// # Errors
    ///
    /// As for [`restore`](Self::restore).
    fn travel_to(&mut self, saved: &SavedWorld) -> Result;

    /// After a restore, puts back what belongs to the present: the devices, the `#[player]` fields, real time, and
    /// events from outside.
    ///
    /// # Errors
    ///
    /// If a device cannot be built.
    fn keep_surroundings(&mut self, present: &SavedWorld) -> Result;

    /// Puts the `#[player]` fields back, so that steps can run again exactly as they ran.
    ///
    /// # Errors
    ///
    /// If one of their services is in use.
    fn restore_player_fields(&self, saved: &SavedWorld) -> Result;

    /// Runs every `restored` hook.
    fn run_restored_hooks(&self);
}

/// The numbers in a handle.
pub trait HandleNumbers {
    /// A small number that no other living component has, for a plugin's own arrays. It is used again after a removal.
    fn index(self) -> usize;

    /// Counts the components from 1, in the order added.
    fn serial(self) -> u64;
}

impl HandleNumbers for AnyHandle {
    #[inline]
    fn index(self) -> usize {
        self.entry as usize
    }

    #[inline]
    fn serial(self) -> u64 {
        self.serial
    }
}

/// What a component's hook can ask about its ancestors.
#[forward(This)]
pub trait Ancestry {
    /// Its parent first.
    fn ancestors(&self) -> impl Iterator<Item = AnyHandle>;

    /// Whether it or an ancestor has been teleported in this step. `own` is its transform now.
    fn has_jumped(&self, own: Transform) -> bool;
}
