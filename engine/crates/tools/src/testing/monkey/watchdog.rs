//! Runs the monkey's work on a thread of its own, and gives it up when a step does not return.

use super::{
    Disturbance, FaultKind, Monkey, Rig,
    fault::{Failure, Finding},
    script::{Case, Frame, Script},
};
use engine::Game;
use std::{
    panic,
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
    thread,
    time::Duration,
};

/// Work that is no step may take this many times as long as one.
const SLOW_WORK: u32 = 6;
/// A game's main thread has half of this.
const STACK_BYTES: usize = 16 << 20;

/// How far the playing thread has come.
#[derive(Default)]
pub(super) struct Progress {
    /// It includes the frame that is running.
    pub script: Script,
    /// The trial under way: what it does, after how many frames, and the frames that it then plays.
    pub trial: Option<(Disturbance, usize, Arc<[Frame]>)>,
    /// Whether that trial is past the run that it leaves alone.
    pub has_first_run_ended: bool,
    /// It grows whenever a piece of work begins.
    pub beats: u64,
    pub is_slow_work: bool,
    pub is_given_up: bool,
}

impl Progress {
    pub fn case(&self) -> Case {
        let mut frames = self.script.to_frames();
        match &self.trial {
            Some((disturbance, start, segment)) if frames.len() >= *start => {
                frames.truncate(*start);
                frames.extend_from_slice(segment);
                Case { frames, disturbance: Some((*disturbance, *start)) }
            }
            _ => Case { frames, disturbance: None },
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct SharedProgress(Arc<Mutex<Progress>>);

impl SharedProgress {
    pub fn lock(&self) -> MutexGuard<'_, Progress> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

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
