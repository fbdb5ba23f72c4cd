//! `#[every(2.0)]` on a function calls it every two seconds of game time.

use engine::prelude::*;

pub use engine;
pub use schedule_macros::every;

/// A function to call, and how often.
pub struct Task {
    /// The time between two calls.
    pub seconds: f32,
    /// Calls it with its parameters injected.
    pub run: fn(&Context) -> engine::Result,
}

/// Every function marked `#[every]`.
#[engine::registry]
pub static TASKS: [Task];

#[startup]
struct Scheduler(Vec<(&'static engine::Registration<Task>, Timer)>);

#[hooks]
impl Scheduler {
    fn new(cx: &Context) -> Self {
        Self(cx.registrations(&TASKS).into_iter().map(|task| (task, Timer::repeating(task.seconds))).collect())
    }

    fn update(&mut self, time: &GameTime, cx: &Context) -> engine::Result {
        for (task, timer) in &mut self.0 {
            if timer.advance(time) {
                (task.run)(cx).map_err(|error| error.context(task))?;
            }
        }
        Ok(())
    }
}
