//! Runs the monkey's work on a thread of its own, and gives it up when a step does not return.

use super::{
    FaultKind, Monkey, Rig,
    finding::{Failure, Finding},
    progress::{Progress, SharedProgress},
    script::Case,
};
use engine::Game;
use std::{panic, sync::mpsc, thread, time::Duration};

/// Work that is no step may take this many times as long as one.
const SLOW_WORK: u32 = 6;
/// A game's main thread has half of this.
const STACK_BYTES: usize = 16 << 20;

/// Gives what `work` returns, or the hang that it ran into.
pub(super) fn watch<G: Game, T: Send + 'static>(
    monkey: Monkey<G>,
    work: impl FnOnce(&Rig<G>) -> T + Send + 'static,
) -> Result<T, Failure> {
    let limit = monkey.step_limit;
    let progress = SharedProgress::default();
    let (sender, outcome) = mpsc::channel();
    let shared = progress.clone();
    let name = thread::current().name().unwrap_or("monkey").to_owned();
    let player = thread::Builder::new()
        .name(name)
        .stack_size(STACK_BYTES)
        .spawn(move || _ = sender.send(work(&Rig::new(monkey, shared))))
        .expect("the system starts a thread for the monkey");

    // Ticks are counted, and not the time, so that a process which was suspended is not taken for one that hangs.
    let tick = (limit / 10).clamp(Duration::from_millis(1), Duration::from_millis(100));
    let mut last_beat = 0;
    let mut waited = Duration::ZERO;
    loop {
        match outcome.recv_timeout(tick) {
            Err(mpsc::RecvTimeoutError::Timeout) => waited += tick,
            received => {
                player.join().unwrap_or_else(|panic| panic::resume_unwind(panic));
                return Ok(received.expect("a thread that has not panicked has sent its outcome"));
            }
        }
        let mut progress = progress.lock();
        let allowed = if progress.is_slow_work { limit.saturating_mul(SLOW_WORK) } else { limit };
        if progress.beats != last_beat {
            last_beat = progress.beats;
            waited = Duration::ZERO;
        } else if waited >= allowed {
            progress.is_given_up = true;
            return Err(hang(&progress, allowed));
        }
    }
}

fn hang(progress: &Progress, allowed: Duration) -> Failure {
    let what = if progress.is_slow_work { "starting, saving, loading or ending the game" } else { "a step" };
    let finding = Finding::new(FaultKind::Hang, format!("{what} hangs: it has not returned after {allowed:?}"));
    let disturbance = progress.case().disturbance.filter(|_| progress.has_first_run_ended || progress.is_slow_work);
    Failure::new(finding, Case { frames: progress.script.to_frames(), disturbance })
}
