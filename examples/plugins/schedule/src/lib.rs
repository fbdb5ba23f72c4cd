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

/// It keeps only plain data, so that games which use it can take snapshots.
#[startup]
#[derive(Default)]
struct Scheduler {
    timers: std::collections::BTreeMap<String, Timer>,
}

#[hooks]
impl Scheduler {
    fn update(&mut self, time: &GameTime, cx: &Context) -> engine::Result {
        for task in cx.registrations(&TASKS) {
            let timer = self.timers.entry(task.to_string()).or_insert_with(|| Timer::repeating(task.seconds));
            if timer.advance(time) {
                (task.run)(cx).map_err(|error| error.context(task))?;
            }
        }
        Ok(())
    }
}
