//! Starting, stopping and watching scripts.

use crate::{
    machine::{
        Call,
        turn::{Roll, Turn},
    },
    schedule::{Schedule, service::Scripts},
    script::{Script, ScriptOn},
    waits::{Polled, Waiting, waits_as_it_is},
};
use engine::{
    AnyHandle, Component, Context, Result, Service, This,
    plugin::{Deferring, Scheduling, Stepping},
};
use serde::{Deserialize, Serialize};
use std::num::NonZeroU64;

/// Names a script that was started. Once that has ended, the handle names nothing, as the default one does.
///
/// Another script can await it, to wait until it has ended in any way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ScriptHandle(Option<NonZeroU64>);

impl ScriptHandle {
    fn of(id: u64) -> Self {
        Self(NonZeroU64::new(id))
    }

    fn id(self) -> u64 {
        self.0.map_or(0, NonZeroU64::get)
    }

    /// False once it has returned, has been cancelled or has lost its owner. A paused script is still running.
    pub fn is_running(self, cx: &Context) -> bool {
        cx.attachment::<Schedule>().is_running(self.id(), cx)
    }

    /// Ends it where it is, with the scripts that it awaits. One that cancels itself runs on until it next waits.
    pub fn cancel(self, cx: &Context) {
        cx.attachment::<Schedule>().list.borrow_mut().end(self.id());
    }

    /// Makes it stand still, with the scripts that it awaits.
    pub fn pause(self, cx: &Context) {
        cx.attachment::<Schedule>().list.borrow_mut().set_paused(self.id(), true);
    }

    /// Lets it go on from where it was paused.
    pub fn resume(self, cx: &Context) {
        cx.attachment::<Schedule>().list.borrow_mut().set_paused(self.id(), false);
    }

    /// Plays the rest of it at once, in its next turn. All its code runs, in the order in which it would have.
    ///
    /// Lines are passed over, sounds stop, and animations and sequences jump to their ends. It still waits for a
    /// condition or an event, and then skips on. A choice ends the skip.
    pub fn skip(self, cx: &Context) {
        cx.attachment::<Schedule>().list.borrow_mut().set_skipping(self.id(), true);
    }
}

waits_as_it_is!([] ScriptHandle => (););

impl Waiting for ScriptHandle {
    type Output = ();
}

impl<Lent> Polled<Lent> for ScriptHandle {
    fn poll(&mut self, _: Lent, turn: &mut Turn<'_>) -> Option<()> {
        if turn.is_running(self.id()) { turn.look_in_next_step() } else { Some(()) }
    }
}

/// What a script that is started can return: `()`, `Option<()>`, or an `engine::Result`, whose error ends the game.
#[diagnostic::on_unimplemented(
    message = "nothing would get the `{Self}` that this script returns",
    label = "await it from another script",
    note = "a script that is started returns nothing, `Option<()>` or `engine::Result`"
)]
pub trait Ending {}

impl Ending for () {}
impl Ending for Option<()> {}
impl Ending for Result {}

/// A script of the game or of a service, or a component's script that has been put [`on`](Script::on) one.
#[diagnostic::on_unimplemented(
    message = "`cx.start` cannot tell who is to run this",
    label = "for a component's script, add `.on(handle)`, or use `this.start`"
)]
pub trait Startable {
    /// What the script returns.
    type Output;

    #[doc(hidden)]
    fn into_call(self) -> (Call, AnyHandle);
}

#[diagnostic::do_not_recommend]
impl<S: Service, R> Startable for Script<S, R> {
    type Output = R;

    fn into_call(self) -> (Call, AnyHandle) {
        (self.call, AnyHandle::default())
    }
}

impl<R> Startable for ScriptOn<R> {
    type Output = R;

    fn into_call(self) -> (Call, AnyHandle) {
        (self.call, self.owner)
    }
}

/// What the [`Context`] can do with scripts.
pub trait StartScripts {
    /// Starts a script. It has its first turn after this step's updates, or after the next step's if those are over.
    fn start(&self, script: impl Startable<Output: Ending>) -> ScriptHandle;

    /// [Cancels](ScriptHandle::cancel) every script of a component.
    fn cancel_scripts(&self, component: impl Into<AnyHandle>);

    /// The scripts that are running, in the order started. One that is awaited is listed by itself.
    fn scripts(&self) -> Vec<ScriptStatus>;
}

/// What a component can do with its own scripts.
pub trait ComponentScripts {
    /// As [`StartScripts::start`], for a script of this component.
    fn start<C: Component, R: Ending>(&self, script: Script<C, R>) -> ScriptHandle;

    /// [Cancels](ScriptHandle::cancel) every script of this component.
    fn cancel_scripts(&self);
}

/// True, since it need not be tried again.
fn build_service(cx: &Context) -> bool {
    if !cx.attachment::<Schedule>().has_service.get()
        && let Err(error) = cx.get_service::<Scripts>()
        && !cx.is_exiting()
    {
        cx.fail(error);
    }
    true
}

fn cancel_scripts(schedule: &Schedule, component: AnyHandle) {
    schedule.list.borrow_mut().end_where(|task| task.component() == Some(component));
}

impl StartScripts for Context {
    fn start(&self, script: impl Startable<Output: Ending>) -> ScriptHandle {
        build_service(self);
        let (call, owner) = script.into_call();
        ScriptHandle::of(self.attachment::<Schedule>().list.borrow_mut().start(call, owner))
    }

    fn cancel_scripts(&self, component: impl Into<AnyHandle>) {
        cancel_scripts(&self.attachment(), component.into());
    }

    fn scripts(&self) -> Vec<ScriptStatus> {
        let schedule = self.attachment::<Schedule>();
        let list = schedule.list.borrow();
        let running = list.tasks.iter().filter(|task| !task.is_over && task.has_owners(self));
        let statuses = running.map(|task| ScriptStatus {
            handle: ScriptHandle::of(list.root_of(task.id)),
            name: task.definition.to_string(),
            component: task.component(),
            is_awaited: task.caller.is_some(),
            stands_still: task.must_stand_still(self.is_paused(), self),
            file: task.definition.file,
            line: task.definition.wait_at(task.place).map_or(task.definition.line, |wait| wait.line),
        });
        statuses.collect()
    }
}

impl ComponentScripts for This {
    fn start<C: Component, R: Ending>(&self, script: Script<C, R>) -> ScriptHandle {
        let schedule = self.attachment::<Schedule>();
        if !schedule.has_service.get() {
            self.when_hook_returns(build_service);
        }
        ScriptHandle::of(schedule.list.borrow_mut().start(script.call, self.handle()))
    }

    fn cancel_scripts(&self) {
        cancel_scripts(&self.attachment(), self.handle());
    }
}

/// A script that is running, and where it is waiting.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScriptStatus {
    /// Its own, or that of the started script which awaits it.
    pub handle: ScriptHandle,
    /// Such as `Door::open`.
    pub name: String,
    /// `None` for a script of the game or of a service.
    pub component: Option<AnyHandle>,
    /// Whether another script has called it.
    pub is_awaited: bool,
    /// Whether it or the game is paused, or its owner is disabled.
    pub stands_still: bool,
    /// Its source file.
    pub file: &'static str,
    /// That of its `.await`, or of its name if it has not begun.
    pub line: u32,
}
