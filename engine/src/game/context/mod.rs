//! The [`Context`]: its state here, and each of its jobs in a file of its own.

mod components;
mod dispatch;
mod lifecycle;
mod providers;
pub mod reflect;
mod report;
mod services;

pub(super) use dispatch::{Group, OwnerId};

use super::{
    Game, GameTime,
    discovery::{Planned, Unsupplied},
    events::EventQueue,
    hooks::Injectable,
};
use crate::{
    Error, Result,
    components::{AppendOnly, Store},
    registry::{Discovered, Registration, Registry, Scope},
    services::{Caller, Container},
    type_name::TypeName,
};
use lifecycle::ComponentType;
use providers::{Provider, Stage};
use std::{
    any::{Any, TypeId},
    cell::{Cell, RefCell},
    rc::Rc,
};

/// The game has the first slot among the services.
const GAME: usize = 0;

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
    pub(super) scope: Scope,
    container: Container,
    /// By slot, which is also the order of their hooks.
    providers: Vec<Provider>,
    unsupplied: Unsupplied,
    as_game: AsGame,
    /// How far the services that exist are to be started.
    stage: Cell<Stage>,
    /// The slots whose constructors are running, outermost first.
    building: RefCell<Vec<usize>>,
    /// Shared only with the `This` of a running hook.
    store: Rc<Store>,
    /// By column.
    types: AppendOnly<ComponentType>,
    update_order: Vec<usize>,
    pub(super) events: EventQueue,
    pub(super) time: GameTime,
    running: Cell<Caller>,
    paused: Cell<bool>,
    time_scale: Cell<f32>,
    pub(super) step_forced: Cell<bool>,
    pub(super) reporter: report::Reporter,
    exiting: Cell<bool>,
    error: RefCell<Option<Error>>,
}

/// Views the game's slot as a `dyn Game`.
#[derive(Clone, Copy)]
pub(super) struct AsGame(fn(&dyn Any) -> Option<&dyn Game>, fn(&mut dyn Any) -> Option<&mut dyn Game>);

impl AsGame {
    pub fn of<G: Game>() -> Self {
        Self(|boxed| Some(&**boxed.downcast_ref::<Box<G>>()?), |boxed| Some(&mut **boxed.downcast_mut::<Box<G>>()?))
    }
}

impl Context {
    /// The game comes first in `planned`.
    pub(super) fn new(scope: Scope, mut planned: Vec<Planned>, unsupplied: Unsupplied, as_game: AsGame) -> Self {
        let mut container = Container::new(planned.iter().map(|planned| planned.plan.key));
        container.alias(TypeId::of::<dyn Game>(), GAME);
        for (slot, planned) in planned.iter_mut().enumerate() {
            if let Some(value) = planned.plan.value.take() {
                container.fill(slot, value);
            }
        }
        Self {
            scope,
            providers: planned
                .into_iter()
                .enumerate()
                .map(|(slot, it)| Provider::new(it, container.is_filled(slot)))
                .collect(),
            container,
            unsupplied,
            as_game,
            stage: Cell::new(Stage::Built),
            building: RefCell::default(),
            store: Rc::default(),
            types: AppendOnly::default(),
            update_order: Vec::new(),
            events: EventQueue::default(),
            time: GameTime::default(),
            running: Cell::new(Caller { owner: TypeName::of::<Self>(), hook: "get_service" }),
            paused: Cell::new(false),
            time_scale: Cell::new(1.0),
            step_forced: Cell::new(false),
            reporter: report::Reporter::default(),
            exiting: Cell::new(false),
            error: RefCell::default(),
        }
    }

    /// Ends the game. The calling hook finishes, and no other runs but `unload_content`.
    pub fn exit(&self) {
        self.exiting.set(true);
        self.store.interrupted.set(true);
    }

    /// From the next step on, `paused_update` runs in place of `update` and `late_update`.
    pub fn pause(&self) {
        self.paused.set(true);
    }

    /// Ends a pause, from the next step on.
    pub fn resume(&self) {
        self.paused.set(false);
    }

    /// Whether [`pause`](Self::pause) was called last, rather than [`resume`](Self::resume).
    pub fn is_paused(&self) -> bool {
        self.paused.get()
    }

    /// From the next frame on, game time passes this many times as fast as real time, from 0 to 100. Steps keep their
    /// length and come more or less often, so the game plays the same. At 0 none runs, nor does input advance: for a
    /// pause that a key ends, use [`pause`](Self::pause).
    ///
    /// A frame still covers 0.25 s at most, which is a scale of 15 at 60 frames a second. With `variable_timestep` it is
    /// the step's length that is scaled.
    pub fn set_time_scale(&self, scale: f32) {
        self.time_scale.set(if scale > 0.0 { scale.min(100.0) } else { 0.0 });
    }

    /// How many times as fast as real time game time passes.
    pub fn time_scale(&self) -> f32 {
        self.time_scale.get()
    }

    /// Makes the next frame run a step, even at a time scale of 0.
    pub fn force_step(&self) {
        self.step_forced.set(true);
    }

    /// Hands a value to every `#[event]` method for its type, just before the next step.
    pub fn emit<E: Any>(&self, event: E) {
        self.events.push(event);
    }

    /// Calls a function or closure with its parameters injected, as a hook's are. Fails if one cannot be had.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// fn wants_out(cx: &Context) -> engine::Result<bool> {
    ///     cx.call(|keys: &Keyboard| keys.is_down(Key::Escape))
    /// }
    /// ```
    pub fn call<M, F: Injectable<M>>(&self, function: F) -> Result<F::Output> {
        function.call_with(self)
    }

    /// As `call`, from outside any hook.
    pub(crate) fn call_from<Outside, M, F: Injectable<M>>(&self, function: F) -> Result<F::Output> {
        self.attempt_and_settle(Caller { owner: TypeName::of::<Outside>(), hook: "call" }, || self.call(function))
    }

    /// The time, as `&GameTime` would give it to the running hook.
    #[inline]
    pub fn time(&self) -> GameTime {
        self.time
    }

    /// The entries of a registry that apply to this game, in the same order on every build and platform.
    pub fn registrations<T>(&self, registry: &Registry<T>) -> Vec<&'static Registration<T>> {
        registry.select(&self.scope)
    }

    /// Every registration that applies to this game, as `ENGINE_LIST=1` prints them.
    pub fn discovered(&self) -> Vec<Discovered> {
        super::discovery::list(&self.scope)
    }

    #[inline]
    pub(crate) fn store(&self) -> &Rc<Store> {
        &self.store
    }

    pub(crate) fn is_exiting(&self) -> bool {
        self.exiting.get()
    }

    /// Ends the game with the error. Only the first is returned from `run`, so later ones are logged.
    pub(crate) fn fail(&self, error: Error) {
        self.exit();
        match &mut *self.error.borrow_mut() {
            Some(_) => log::error!("{error}"),
            first => *first = Some(error),
        }
    }

    pub(crate) fn cancel_exit(&self) {
        self.exiting.set(self.has_failed());
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.error.borrow().is_some()
    }

    pub(super) fn take_outcome(&self) -> Result {
        self.error.take().map_or(Ok(()), Err)
    }

    /// Lets new components into the walks. It needs `&mut`, so it cannot happen under a hook.
    pub(super) fn tidy(&mut self, for_drawing: bool) {
        let store = Rc::get_mut(&mut self.store).expect("no hook is running");
        store.tidy();
        if for_drawing {
            store.sort_for_drawing();
        }
        if self.update_order.len() < self.types.len() {
            self.update_order.extend(self.update_order.len()..self.types.len());
            self.update_order.sort_unstable_by_key(|&column| (self.types[column].update_order, column));
        }
    }
}

impl Drop for Context {
    /// Components, the game, then the services, last first.
    fn drop(&mut self) {
        self.events = EventQueue::default();
        self.store = Rc::default();
        [GAME].into_iter().chain((GAME + 1..self.providers.len()).rev()).for_each(|slot| self.container.empty(slot));
    }
}

impl std::fmt::Debug for Context {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Context").field("time", &self.time).field("paused", &self.is_paused()).finish_non_exhaustive()
    }
}
