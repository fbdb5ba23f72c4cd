//! The [`Context`]: its state here, and each of its jobs in a file of its own.

mod components;
pub(super) mod dispatch;
pub(super) mod hierarchy;
pub(super) mod kind;
mod lifecycle;
mod lookup;
pub(super) mod mail;
mod nearby;
mod parts;
mod postponing;
pub(super) mod providers;
mod queries;
pub mod reflect;
mod report;
pub(crate) mod running_hook;
mod services;
pub(crate) mod sides;
mod start;
mod step;
pub(crate) mod survey;
mod transforms;
pub(super) mod world;

pub(super) use dispatch::OwnerId;
pub(super) use hierarchy::Group;
pub use kind::{COMPONENT_KINDS, ComponentKind};
pub(crate) use services::Upcast;

use super::{
    Clock, GameTime, This,
    components::Store,
    discovery::{MissingManualServices, Planned},
    hooks::Injectable,
    services::{Caller, Container},
};
use crate::{
    Error, Result,
    base::{
        registry::{Discovered, Registration, Registry, Scope},
        type_name::TypeName,
    },
    input::InputEvent,
};
use providers::{Provider, Stage};
use std::{
    any::{Any, TypeId},
    cell::{Cell, RefCell},
    rc::Rc,
    time::Duration,
};
use world::{GAME, World};

/// The running game, as any hook can see it: its components, its services and its loop.
///
/// It is a shared reference that combines with any other parameter, so a hook can walk the components, add some and
/// remove some in one loop:
///
/// ```
/// # use engine::prelude::*;
/// # #[component] struct Rock { size: f32 }
/// fn split_large_rocks(cx: &Context) {
///     cx.for_each(|rock: &Rock, handle| {
///         if rock.size > 10.0 {
///             cx.remove_component(handle);
///             cx.add_component(Rock { size: rock.size / 2.0 });
///             cx.add_component(Rock { size: rock.size / 2.0 });
///         }
///     });
/// }
/// ```
pub struct Context {
    pub(crate) world: World,
    /// Its address tells this run's snapshots from another's.
    pub(crate) identity: Rc<()>,
    scope: Scope,
    unsupplied: MissingManualServices,
    /// An [`Upcast`] of the game to its trait, which a higher layer defines.
    game_upcast: Box<dyn Any>,
    /// How far the services that exist are to be started.
    stage: Cell<Stage>,
    /// The slots whose constructors are running, outermost first.
    building: RefCell<Vec<usize>>,
    /// What the devices took in for the step under way.
    step_input: Vec<InputEvent>,
    hidden_input: std::cell::RefCell<Vec<usize>>,
    /// The entry of the component whose hook is running, if that can reach a service.
    running_component: std::rc::Rc<std::cell::Cell<Option<u32>>>,
    /// The components whose `initialize` and `load_content` are under way, outermost first.
    starting: RefCell<Vec<super::AnyHandle>>,
    postponed: postponing::Postponed,
    /// The types that a look-up has been warned about.
    reported_busy: RefCell<rustc_hash::FxHashSet<TypeId>>,
    pub(crate) frame_plan: super::drawing::default_pass::FramePlan,
    pub(crate) running: Rc<Cell<Caller>>,
    /// The hooks that are waiting for the running one, outermost first, each with the entry of its component.
    outer_callers: RefCell<Vec<(Caller, Option<u32>)>>,
    open_queries: RefCell<Vec<queries::OpenQuery>>,
    indexes: RefCell<nearby::Indexes>,
    overhearers: super::components::AppendOnly<dispatch::Overhearer>,
    phases: Rc<[super::phases::Work]>,
    pub(crate) profiler: report::Profiler,
    /// Such a pause is not the game's state, and stays out of a file.
    pub(crate) is_paused_by_focus: Cell<bool>,
    sides: sides::Sides,
    /// Whether the startup is complete, so that `unload_content` may run.
    pub(crate) has_started: bool,
    exiting: Cell<bool>,
    error: RefCell<Option<Error>>,
}

impl Context {
    /// The game comes first in `planned`.
    pub(crate) fn new<G: ?Sized + 'static>(
        scope: Scope,
        mut planned: Vec<Planned>,
        unsupplied: MissingManualServices,
        game_upcast: Upcast<G>,
        clock: Clock,
    ) -> Self {
        let mut services = Container::new(planned.iter().map(|planned| planned.plan.key));
        services.alias(TypeId::of::<G>(), GAME);
        for (slot, planned) in planned.iter_mut().enumerate() {
            if let Some(value) = planned.plan.value.take() {
                services.fill(slot, value);
            }
        }
        let providers =
            planned.into_iter().enumerate().map(|(slot, it)| Provider::new(it, services.is_filled(slot))).collect();
        Self {
            world: World::new(services, providers, clock),
            identity: Rc::default(),
            scope,
            unsupplied,
            game_upcast: Box::new(game_upcast),
            stage: Cell::new(Stage::Built),
            building: RefCell::default(),
            step_input: Vec::new(),
            hidden_input: Default::default(),
            running_component: Default::default(),
            starting: RefCell::default(),
            postponed: Default::default(),
            reported_busy: RefCell::default(),
            frame_plan: Default::default(),
            running: Rc::new(Cell::new(Caller { owner: TypeName::of::<Self>(), hook: "get_service" })),
            outer_callers: RefCell::default(),
            open_queries: RefCell::default(),
            indexes: RefCell::default(),
            overhearers: Default::default(),
            phases: Rc::default(),
            profiler: report::Profiler::default(),
            is_paused_by_focus: Cell::new(false),
            sides: Default::default(),
            has_started: false,
            exiting: Cell::new(false),
            error: RefCell::default(),
        }
    }

    /// Ends the game. The calling hook finishes, and no other runs but `unload_content`. If the game is still starting
    /// up, that does not run either.
    pub fn exit(&self) {
        self.exiting.set(true);
        self.world.deferred.interrupted.set(true);
    }

    /// From the next step on, `paused_update` runs in place of `update` and `late_update`.
    pub fn pause(&self) {
        self.world.paused.set(true);
    }

    /// Ends a pause, from the next step on.
    pub fn resume(&self) {
        self.world.paused.set(false);
    }

    /// Whether [`pause`](Self::pause) was called last, rather than [`resume`](Self::resume).
    pub fn is_paused(&self) -> bool {
        self.world.paused.get()
    }

    /// From the next frame on, game time passes this many times as fast as real time, from 0 to 100. Steps keep their
    /// length and come more or less often, so the game plays the same. At 0 none runs, nor does input advance: for a
    /// pause that a key ends, use [`pause`](Self::pause).
    ///
    /// A frame still covers 0.25 s at most, which is a scale of 15 at 60 frames a second. With `variable_timestep` it is
    /// the step's length that is scaled.
    pub fn set_time_scale(&self, scale: f32) {
        self.world.time_scale.set(if scale > 0.0 { scale.min(100.0) } else { 0.0 });
    }

    /// How many times as fast as real time game time passes.
    pub fn time_scale(&self) -> f32 {
        self.world.time_scale.get()
    }

    /// Freezes the game for a moment after this step, to make a blow felt. No step runs meanwhile, so the game plays the
    /// same as without it, and what the player presses arrives afterwards.
    ///
    /// Of several calls in a step the longest counts, up to 10 seconds. A network match has no hit-stop.
    pub fn hit_stop(&self, seconds: f32) {
        let asked = Duration::try_from_secs_f32(seconds.max(0.0)).unwrap_or(Duration::MAX);
        self.world.hit_stop.update(|longest| longest.max(asked));
    }

    pub(crate) fn coming_hit_stop(&self) -> Duration {
        self.world.hit_stop.get().min(crate::world::Clock::LONGEST_STOP)
    }

    /// Makes the next frame run a step, even at a time scale of 0.
    pub fn force_step(&self) {
        self.world.step_forced.set(true);
    }

    /// Hands a value to every `#[event]` method for its type, just before the next step.
    pub fn emit<E: Any>(&self, event: E) {
        self.world.events.push(event);
    }

    /// Calls a function or closure with its parameters injected, as a hook's are.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// fn wants_out(cx: &Context) -> engine::Result<bool> {
    ///     cx.call(|keys: &Keyboard| keys.is_down(Key::Escape))
    /// }
    /// ```
    ///
    /// # Errors
    ///
    /// If a parameter cannot be injected, such as a service that is missing or in use.
    pub fn call<M, F: Injectable<M>>(&self, function: F) -> Result<F::Output> {
        function.call_with(self)
    }

    /// As [`call`](Self::call), but the function counts as a hook of its own: work that it deferred, such as the
    /// `initialize` of a component that it added, has run when this returns.
    ///
    /// # Errors
    ///
    /// If a parameter cannot be injected, or if the function panics.
    pub fn call_as_hook<M, F: Injectable<M>>(&self, function: F) -> Result<F::Output> {
        self.call_and_run_deferred(self.running.get(), || self.call(function))
    }

    /// As `call_as_hook`, from outside any hook.
    pub(crate) fn call_from<Outside, M, F: Injectable<M>>(&self, function: F) -> Result<F::Output> {
        self.call_and_run_deferred(Caller { owner: TypeName::of::<Outside>(), hook: "call" }, || self.call(function))
    }

    /// The time, as `&GameTime` would give it to the running hook.
    #[inline]
    pub fn time(&self) -> GameTime {
        self.world.time.get()
    }

    /// The entries of a registry that apply to this game, in the same order on every build and platform.
    pub fn registrations<T>(&self, registry: &Registry<T>) -> Vec<&'static Registration<T>> {
        registry.select(&self.scope)
    }

    /// Every registration that applies to this game, as `ENGINE_LIST=1` prints them.
    pub fn discovered(&self) -> Vec<Discovered> {
        super::discovery::list(&self.scope)
    }

    /// Whether the game is ending: [`exit`](Self::exit) was called, or a hook has failed.
    pub fn is_exiting(&self) -> bool {
        self.exiting.get()
    }

    pub(crate) fn clock(&mut self) -> &mut Clock {
        &mut self.world.clock
    }

    #[inline]
    pub(super) fn store(&self) -> &Store {
        &self.world.components
    }

    /// It names no component until its entry is set.
    #[inline]
    pub(super) fn this(&self) -> This {
        let World { components, deferred, attachments, .. } = &self.world;
        This { store: components.clone(), deferred: deferred.clone(), attachments: attachments.clone(), entry: 0 }
    }

    pub(crate) fn attachment<T: Any + Default>(&self) -> Rc<T> {
        self.world.attachments.get()
    }

    /// Set while a loop over components has to stop after the current one.
    #[inline]
    pub(super) fn interrupted(&self) -> &Cell<bool> {
        &self.world.deferred.interrupted
    }

    /// Ends the game with the error. Only the first is returned from `run`, so later ones are logged.
    pub(crate) fn fail(&self, error: Error) {
        self.exit();
        match &mut *self.error.borrow_mut() {
            Some(_) => log::error!("{error}"),
            first => *first = Some(error),
        }
    }

    /// As `fail`, and the error names the running hook.
    #[cold]
    fn fail_in_hook(&self, error: Error) {
        let Caller { owner, hook } = self.running.get();
        self.fail(error.with_origin(&owner.to_string(), hook));
    }

    pub(crate) fn cancel_exit(&self) {
        self.exiting.set(self.has_failed());
    }

    /// Lets the game go on after the error that ended it.
    #[cfg(all(feature = "storage", feature = "text"))]
    pub(crate) fn take_error(&self) -> Option<Error> {
        self.error.take().inspect(|_| self.exiting.set(false))
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.error.borrow().is_some()
    }
}

impl std::fmt::Debug for Context {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Context").field("time", &self.time()).field("paused", &self.is_paused()).finish_non_exhaustive()
    }
}
