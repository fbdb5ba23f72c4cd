use super::{Tolerance, compare_picture};
use engine::{
    Component, Context, Error, Game, Ref, RefMut, Result, Service,
    graphics::{Graphics, Image},
    plugin::{
        Stepping,
        host::Runner,
        platform::{App, Headless, Next, Platform},
        type_name::TypeName,
    },
};
use glam::Vec2;
use std::{collections::BTreeMap, marker::PhantomData, path::Path, time::Duration};

/// A game that a test drives frame by frame.
///
/// A failure in the game is a panic here, which fails the test; the `try_` methods return it instead.
///
/// ```
/// use engine::{prelude::*, testing::TestGame};
///
/// #[game]
/// struct Counter(u32);
///
/// #[hooks]
/// impl Counter {
///     fn update(&mut self, keys: &Keyboard) {
///         self.0 += u32::from(keys.was_pressed(Key::Space));
///     }
/// }
///
/// let mut test = TestGame::start(Counter(0));
/// test.tap(Key::Space).steps(10);
/// assert_eq!(test.game().0, 1);
/// ```
pub struct TestGame<G> {
    pub(super) runner: Runner,
    pub(super) platform: Headless,
    has_ended: bool,
    wait: Duration,
    /// What whole nanoseconds left over of the steps so far, times the rate.
    pub(super) part_step: u32,
    /// Where each that is down is.
    pub(super) fingers: BTreeMap<u32, Vec2>,
    game: PhantomData<G>,
}

#[track_caller]
pub(super) fn expect<T>(outcome: Result<T>) -> T {
    match outcome {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}

impl<G: Game> TestGame<G> {
    pub(super) fn launch(mut runner: Runner, draws: bool) -> Result<Self> {
        let mut platform = Headless::new(runner.settings().size, draws)?;
        platform.scripted_time = Some(Duration::ZERO);
        runner.start(&mut platform)?;
        let mut test = Self {
            runner,
            platform,
            has_ended: false,
            wait: Duration::ZERO,
            part_step: 0,
            fingers: BTreeMap::new(),
            game: PhantomData,
        };
        if test.runner.context().is_some_and(Context::is_exiting) {
            test.stop()?;
        }
        Ok(test)
    }

    pub(super) fn play_replay(&mut self) -> Result {
        while self.runner.tick(&mut self.platform) != Next::Exit {}
        self.runner.leave_replay();
        if self.runner.context().is_some_and(Context::has_failed) { self.stop() } else { Ok(()) }
    }

    /// Runs one frame that lasts one step.
    #[track_caller]
    pub fn step(&mut self) -> &mut Self {
        self.steps(1)
    }

    /// Runs frames that last one step each. Once the game has ended, it does nothing.
    #[track_caller]
    pub fn steps(&mut self, count: u64) -> &mut Self {
        expect(self.try_steps(count));
        self
    }

    /// As [`steps`](Self::steps), but returns an error instead of failing the test.
    ///
    /// # Errors
    ///
    /// If the game ends with an error in one of the steps.
    pub fn try_steps(&mut self, count: u64) -> Result {
        (0..count).try_for_each(|_| {
            let time = self.next_step_time();
            self.try_frame(time)
        })
    }

    /// Rounded up, so that the time of n steps has always passed after n frames.
    pub(super) fn next_step_time(&mut self) -> Duration {
        let rate = self.runner.settings().update_rate;
        let nanos = (1_000_000_000 - self.part_step).div_ceil(rate);
        self.part_step = nanos * rate + self.part_step - 1_000_000_000;
        Duration::from_nanos(nanos.into())
    }

    /// Runs steps until `done` holds, which it may at once, and gives their number.
    ///
    /// # Panics
    ///
    /// If it does not hold after `limit` steps.
    #[track_caller]
    pub fn run_until(&mut self, limit: u64, mut done: impl FnMut(&mut Self) -> bool) -> u64 {
        for steps in 0..limit {
            if done(self) {
                return steps;
            }
            self.step();
        }
        assert!(done(self), "the condition does not hold after {limit} steps");
        limit
    }

    /// Lets this much time pass and runs one frame, with as many steps as the loop owes by then.
    #[track_caller]
    pub fn frame(&mut self, time: Duration) -> &mut Self {
        expect(self.try_frame(time));
        self
    }

    /// As [`frame`](Self::frame), but returns an error instead of failing the test.
    ///
    /// # Errors
    ///
    /// If the game ends with an error in the frame.
    pub fn try_frame(&mut self, time: Duration) -> Result {
        if self.run_frame(time) { Ok(()) } else { self.stop() }
    }

    /// False if the game has exited or failed. It is not shut down yet.
    pub(super) fn run_frame(&mut self, time: Duration) -> bool {
        let now = self.platform.now() + time;
        self.platform.scripted_time = Some(now);
        self.runner.skip_frame_limit();
        loop {
            match self.runner.tick(&mut self.platform) {
                Next::Step => {}
                Next::Frame(due) => {
                    self.wait = due.saturating_sub(now);
                    return true;
                }
                Next::Exit => return false,
            }
        }
    }

    /// How long the loop would have slept after the last frame.
    #[doc(hidden)]
    pub fn sleep_after_frame(&self) -> Duration {
        self.wait
    }

    /// How many frames have been drawn to their end.
    #[doc(hidden)]
    pub fn frames_presented(&self) -> u64 {
        self.platform.frames_presented
    }

    /// Whether the game has exited and shut down. Nothing of it can be read then.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Shuts the game down, as dropping this does.
    ///
    /// # Errors
    ///
    /// If the game has failed or fails while shutting down, with the error that [`run`](engine::run) would return.
    pub fn finish(mut self) -> Result {
        self.stop()
    }

    /// The context, to find, add and remove components.
    #[track_caller]
    pub fn cx(&self) -> &Context {
        expect(self.platform.activate());
        self.runner.context().expect("the game has ended")
    }

    /// Calls a function with injected parameters, as if from a hook between two frames.
    #[track_caller]
    pub fn call<M, F: engine::hooks::Injectable<M>>(&mut self, function: F) -> F::Output {
        expect(self.cx().call_from::<Self, _, _>(function))
    }

    /// The game.
    #[track_caller]
    pub fn game(&self) -> Ref<'_, G> {
        self.service()
    }

    /// The game, to change.
    #[track_caller]
    pub fn game_mut(&self) -> RefMut<'_, G> {
        self.service_mut()
    }

    /// A service.
    #[track_caller]
    pub fn service<S: Service + ?Sized>(&self) -> Ref<'_, S> {
        expect(self.cx().get_service())
    }

    /// A service, to change.
    #[track_caller]
    pub fn service_mut<S: Service + ?Sized>(&self) -> RefMut<'_, S> {
        expect(self.cx().get_service_mut())
    }

    /// The first component of a type.
    #[track_caller]
    pub fn component<C: Component>(&self) -> Ref<'_, C> {
        expect(self.cx().get_component().ok_or_else(|| unavailable::<C>(self.cx())))
    }

    /// The first component of a type, to change.
    #[track_caller]
    pub fn component_mut<C: Component>(&self) -> RefMut<'_, C> {
        expect(self.cx().get_component_mut().ok_or_else(|| unavailable::<C>(self.cx())))
    }

    /// Fails the test unless the last frame is like a stored picture, within the default [`Tolerance`]. See
    /// [`compare_picture`].
    #[track_caller]
    pub fn assert_picture(&self, path: impl AsRef<Path>) {
        self.assert_picture_within(path, Tolerance::default());
    }

    /// As [`assert_picture`](Self::assert_picture), with a tolerance of your own.
    #[track_caller]
    pub fn assert_picture_within(&self, path: impl AsRef<Path>, tolerance: Tolerance) {
        expect(compare_picture(&self.screenshot(), path, tolerance));
    }

    /// The last frame.
    #[track_caller]
    pub fn screenshot(&self) -> Image {
        expect(self.service::<Graphics>().read_screen())
    }
}

fn unavailable<C: Component>(cx: &Context) -> Error {
    let name = TypeName::of::<C>();
    Error::msg(match cx.handles::<C>().next() {
        Some(_) => format!("the test still borrows every `{name}`; drop that borrow first"),
        None => format!("the game has no `{name}` now; if a scene or an input is to add one, run a step first"),
    })
}

impl<G> TestGame<G> {
    pub(super) fn stop(&mut self) -> Result {
        self.has_ended = true;
        self.runner.stop(&mut self.platform)
    }
}

impl<G> Drop for TestGame<G> {
    fn drop(&mut self) {
        let outcome = self.stop();
        if !std::thread::panicking() {
            expect(outcome);
        }
    }
}

engine::plugin::opaque_debug!(TestGame<G>);
