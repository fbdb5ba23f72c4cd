//! A script that has its arguments, and waiting for it from another.

use crate::{
    machine::{
        Call, Definition,
        turn::{Request, Turn},
    },
    waits::{Anyone, OwnedBy, Polled, Wait, Waiting},
};
use engine::{__private::Annotated, AnyHandle, Component, Handle};
use serde::{Deserialize, Serialize};
use std::{any::Any, fmt, marker::PhantomData};

/// What calling a `#[script]` function of the type `C` gives. It does nothing until it is started or awaited, and returns an `R`.
#[must_use = "a script does nothing until it is started or awaited"]
pub struct Script<C, R = ()> {
    pub(crate) call: Call,
    types: PhantomData<fn() -> (C, R)>,
}

/// A component's script, with the component that is to run it. Awaiting it gives `None` if that is removed first, or
/// has its scripts cancelled.
#[must_use = "a script does nothing until it is started or awaited"]
pub struct ScriptOn<R = ()> {
    pub(crate) call: Call,
    pub(crate) owner: AnyHandle,
    output: PhantomData<fn() -> R>,
}

impl<C, R> Script<C, R> {
    #[doc(hidden)]
    pub fn __new(definition: &'static Definition, arguments: &mut [Option<Box<dyn Any>>]) -> Self {
        Self { call: Call::new(definition, arguments), types: PhantomData }
    }

    /// The same, going on while the game is paused, as that of a pause menu must. So do the scripts that it awaits.
    pub fn also_when_paused(mut self) -> Self {
        self.call.runs_when_paused = true;
        self
    }
}

impl<C: Component, R> Script<C, R> {
    /// Says which component is to run it.
    pub fn on(self, component: Handle<C>) -> ScriptOn<R> {
        ScriptOn { call: self.call, owner: component.into(), output: PhantomData }
    }
}

impl Call {
    fn new(definition: &'static Definition, arguments: &mut [Option<Box<dyn Any>>]) -> Self {
        let frame = (definition.new_frame)();
        for (number, argument) in arguments.iter_mut().filter_map(Option::take).enumerate() {
            frame.slot(number).fill(argument);
        }
        Self { definition, frame, runs_when_paused: false }
    }
}

impl<C, R> fmt::Debug for Script<C, R> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Script({})", self.call.definition)
    }
}

impl<R> fmt::Debug for ScriptOn<R> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Script({} on {:?})", self.call.definition, self.owner)
    }
}

/// `MAY_VANISH` is for a script of another component.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Calling<R, const MAY_VANISH: bool> {
    id: u64,
    #[serde(skip)]
    output: PhantomData<fn() -> R>,
}

impl<R, const MAY_VANISH: bool> Clone for Calling<R, MAY_VANISH> {
    fn clone(&self) -> Self {
        Self { id: self.id, output: PhantomData }
    }
}

impl<C: Annotated, R: Any> Wait for Script<C, R> {
    type Output = R;
    type State = Calling<R, false>;
    type Owners = OwnedBy<C::Kind, C>;

    fn begin(self, turn: &mut Turn<'_>) -> Self::State {
        Calling { id: turn.call(self.call, turn.owner), output: PhantomData }
    }
}

impl<R: Any> Waiting for Calling<R, false> {
    type Output = R;

    fn give_up(&self, turn: &mut Turn<'_>) {
        turn.requests.push(Request::Cancel(self.id));
    }
}

impl<R: Any, Lent> Polled<Lent> for Calling<R, false> {
    fn poll(&mut self, _: Lent, turn: &mut Turn<'_>) -> Option<R> {
        turn.output_of(self.id)
    }
}

impl<R: Any> Wait for ScriptOn<R> {
    type Output = Option<R>;
    type State = Calling<R, true>;
    type Owners = Anyone;

    fn begin(self, turn: &mut Turn<'_>) -> Self::State {
        Calling { id: turn.call(self.call, self.owner), output: PhantomData }
    }
}

impl<R: Any> Waiting for Calling<R, true> {
    type Output = Option<R>;

    fn give_up(&self, turn: &mut Turn<'_>) {
        turn.requests.push(Request::Cancel(self.id));
    }
}

impl<R: Any, Lent> Polled<Lent> for Calling<R, true> {
    fn poll(&mut self, _: Lent, turn: &mut Turn<'_>) -> Option<Option<R>> {
        match turn.output_of(self.id) {
            None if turn.is_running(self.id) => turn.look_in_next_step(),
            output => Some(output),
        }
    }
}
