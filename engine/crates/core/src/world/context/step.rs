//! One step of the simulation. Its only input is what waits in the `InputQueue`: the runner has gathered that before.

use super::{Context, dispatch::Owners};
use crate::{
    BeforeStep, CloseRequested, InputAdvanced,
    base::type_name::TypeName,
    input::{Gamepads, InputEvent, InputQueue, Keyboard, Mouse, Touches},
    platform::Window,
    world::{
        Action, Clock, GameThread, InputOffered, PhysicsPhase, StepEnding, hooks::HookKind, phases::Work,
        services::Caller,
    },
};
use std::time::Duration;

impl Context {
    pub(crate) fn step(&mut self) {
        self.simulate(None);
    }

    /// Runs a step with the clock and the input that it had before.
    pub(crate) fn step_again(&mut self, clock: &Clock, input: &[InputEvent]) {
        self.world.clock.restore(clock);
        self.simulate(Some(input));
    }

    /// What the devices took in for the last step.
    pub(crate) fn step_input(&self) -> &[InputEvent] {
        &self.step_input
    }

    /// Keeps one of this step's inputs from being raised as an event. They are given in order.
    pub(crate) fn hide_input(&self, place: usize) {
        self.hidden_input.borrow_mut().push(place);
    }

    pub(crate) fn has_events_from_outside(&self) -> bool {
        self.world.events.has_any_from_outside() || !self.world.mail.borrow().is_empty()
    }

    /// The phases of a step, in order.
    fn simulate(&mut self, input: Option<&[InputEvent]>) {
        // What was put off outside any hook, as by a test that held a service.
        self.run_deferred(0);
        self.raise(&BeforeStep);
        self.try_complete_startup();
        let paused = self.is_paused();
        self.advance_clock(paused);
        self.world.apply_changes();
        self.world.components_mut().remember_transforms();
        if let Some(input) = input {
            self.built_in::<InputQueue>().replace_waiting(input);
        }
        self.advance_devices();
        for &work in &*self.phases {
            self.run_phase(work, paused);
            if !matches!(work, Work::OfferInput) {
                self.deliver_mail();
            }
        }
        self.world.end_step();
    }

    fn run_phase(&self, work: Work, paused: bool) {
        match work {
            Work::OfferInput => self.raise_to_services(&InputOffered { is_paused: paused }),
            Work::DeliverEvents => {
                // Bindings, and whatever else is derived from the devices, handle this event.
                self.raise(&InputAdvanced);
                self.deliver_events();
            }
            Work::Update if paused => self.run_hooks(HookKind::PausedUpdate, Owners::OUTSIDE_IN),
            Work::Update => self.run_hooks(HookKind::Update, Owners::OUTSIDE_IN),
            Work::End => self.raise_to_services(&StepEnding { is_paused: paused }),
            Work::Physics | Work::LateUpdate | Work::Plugin { runs_when_paused: false, .. } if paused => {}
            Work::Physics => self.raise_to_services(&PhysicsPhase),
            Work::LateUpdate => self.run_hooks(HookKind::LateUpdate, Owners::INSIDE_OUT),
            Work::Plugin { raise, .. } => raise(&|event| self.raise_to_enabled(event)),
        }
    }

    fn advance_clock(&mut self, paused: bool) {
        self.world.time.set(self.world.clock.step(paused));
    }

    /// Moves as much of the waiting input into the devices as one step can show.
    fn advance_devices(&mut self) {
        let mut seen = std::mem::take(&mut self.step_input);
        seen.clear();
        self.hidden_input.get_mut().clear();
        {
            let (mut keyboard, mut mouse) = (self.built_in::<Keyboard>(), self.built_in::<Mouse>());
            let (mut gamepads, mut queue) = (self.built_in::<Gamepads>(), self.built_in::<InputQueue>());
            keyboard.begin_step();
            mouse.begin_step();
            gamepads.begin_step();
            let mut touches = self.built_in::<Touches>();
            touches.begin_step();
            let mut take =
                |event: &_| keyboard.take(event) && mouse.take(event) && gamepads.take(event) && touches.take(event);
            seen.extend(std::iter::from_fn(|| queue.pop_if(&mut take)));
            touches.measure(self.time().real_elapsed().as_secs_f32(), || self.built_in::<Window>().zoom());
        }
        self.step_input = seen;
    }

    /// This step's input, then what was emitted before it. What the handlers emit waits for the next step.
    fn deliver_events(&self) {
        let waiting = self.world.events.len();
        let shown = self
            .step_input
            .iter()
            .enumerate()
            .filter(|(place, _)| self.hidden_input.borrow().binary_search(place).is_err());
        shown.for_each(|(_, event)| self.raise(event));
        self.world.events.deliver(waiting, &|event| {
            self.raise(event);
            if event.downcast_ref::<CloseRequested>().is_some_and(|request| !request.is_held()) {
                self.exit();
            }
        });
    }

    /// Runs what other threads have posted, and gives the number of steps in a frame of this real time.
    pub(crate) fn begin_frame(&mut self, real_time: Duration, posted: impl Iterator<Item = Action>) -> u32 {
        self.world.time.set(self.world.clock.standing());
        let caller = Caller { owner: TypeName::of::<GameThread>(), hook: "post" };
        for action in posted.take_while(|_| !self.is_exiting()) {
            if let Err(error) = self.call_and_run_deferred(caller, || action(self)) {
                log::error!("{error}");
            }
        }
        self.world.clock.begin_frame(real_time, self.world.time_scale.get(), self.world.step_forced.take())
    }
}
