//! Takes away from a failure's input whatever it does not need.

use super::{
    Disturbance, Monkey, Rig,
    finding::Failure,
    script::Case,
    session::{Session, Stop},
    trial, watchdog,
};
use engine::Game;
use std::{
    cell::Cell,
    ops::Range,
    panic,
    sync::{Arc, Mutex, Once, PoisonError},
    time::{Duration, Instant},
};

/// The test has failed by now, so only the length of the replay depends on this.
const TIME_LIMIT: Duration = Duration::from_secs(30);
/// How often to try a fault that may depend on chance, such as the order of a `HashMap`.
const TRIES: usize = 4;

/// A shorter input may hang. The best failure so far then stands.
pub(super) fn shrink<G: Game>(monkey: &Monkey<G>, failure: Failure) -> Failure {
    let best = Arc::new(Mutex::new(failure.clone()));
    let shared = best.clone();
    let _ = watchdog::watch(monkey.duplicate(), move |rig| {
        silence_panics();
        rig.is_shrinking.set(true);
        Shrinker { rig, best: failure, shared, deadline: Instant::now() + TIME_LIMIT }.run();
    });
    best.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

/// Keeps this thread's panics from being printed. The first has been, and hundreds like it would bury the report.
pub(super) fn silence_panics() {
    thread_local! {
        static IS_SILENT: Cell<bool> = const { Cell::new(false) };
    }
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_SILENT.get() {
                print(info);
            }
        }));
    });
    IS_SILENT.set(true);
}

/// Plays a case in a fresh game.
fn play<G: Game>(rig: &Rig<G>, case: &Case) -> Option<Failure> {
    let play = || {
        let start = case.disturbance.map_or(case.frames.len(), |(_, start)| start);
        let mut session = Session::start(rig)?;
        let outcome = session.play_all(&case.frames[..start]).and_then(|()| match case.disturbance {
            Some((disturbance, _)) => trial::run(&mut session, disturbance, case.frames[start..].into()).map(drop),
            None => Ok(()),
        });
        match outcome {
            Ok(()) | Err(Stop::Exited) => Ok(session.finish()?),
            found => found,
        }
    };
    rig.progress().trial = None;
    match play() {
        Err(Stop::Found(finding)) => Some(rig.failure(finding)),
        _ => None,
    }
}

struct Shrinker<'a, G> {
    rig: &'a Rig<G>,
    best: Failure,
    shared: Arc<Mutex<Failure>>,
    deadline: Instant,
}

impl<G: Game> Shrinker<'_, G> {
    fn run(&mut self) {
        let whole = self.best.case.clone();
        let undisturbed = Case { disturbance: None, ..whole.clone() };
        let is_plain = whole.disturbance.is_some() && self.attempt(&undisturbed);
        if !is_plain && !(0..TRIES).any(|_| self.attempt(&whole)) {
            return;
        }
        // The second run of a trial starts with a rewind, which may be all that it takes.
        if let Some((Disturbance::Pause | Disturbance::Resize | Disturbance::Save, start)) = self.best.case.disturbance
            && self.rig.monkey.disturbances.contains(&Disturbance::Rewind)
        {
            self.attempt(&Case { disturbance: Some((Disturbance::Rewind, start)), ..self.best.case.clone() });
        }
        // Most differences show in the first step.
        if let Some((_, start)) = self.best.case.disturbance
            && start < self.best.case.frames.len()
        {
            self.attempt(&without_frames(&self.best.case, start + 1..self.best.case.frames.len()));
        }
        // Rough cuts come first, since each one makes all later tries shorter.
        self.cut_into(8);
        self.cut_into(64);
        while self.cut_into(usize::MAX) {}
        if self.best.finding.kind.is_difference() {
            self.rig.keeps_values.set(true);
            let shortest = self.best.case.clone();
            let _ = (0..TRIES).any(|_| self.attempt(&shortest));
        }
    }

    /// Tries to do without each of up to this many parts. True if that has made the case smaller.
    fn cut_into(&mut self, parts: usize) -> bool {
        let size = self.size();
        self.remove_runs(parts, |case| case.frames.iter().map(Vec::len).sum(), without_events);
        self.remove_runs(parts, |case| case.frames.len(), without_frames);
        self.size() < size
    }

    fn size(&self) -> usize {
        self.best.case.frames.iter().map(|events| 1 + events.len()).sum()
    }

    /// Tries to do without ever shorter runs of frames or events, from the end to the start.
    fn remove_runs(&mut self, parts: usize, count: fn(&Case) -> usize, without: fn(&Case, Range<usize>) -> Case) {
        let mut length = count(&self.best.case).next_power_of_two();
        let mut refused = None;
        while length > count(&self.best.case) / parts {
            let mut end = count(&self.best.case);
            while end > 0 && Instant::now() < self.deadline {
                let start = end.saturating_sub(length);
                let shorter = without(&self.best.case, start..end);
                // Within a stretch without input, every cut gives the same case.
                let is_gone = refused.as_ref() != Some(&shorter) && self.attempt(&shorter);
                refused = Some(shorter);
                // A press and its release need not lie on either side of an even place.
                let next = if length == 2 && !is_gone { end - 1 } else { start };
                end = next.min(count(&self.best.case));
            }
            length /= 2;
        }
    }

    /// Whether the case has the same fault. It is then the best one.
    fn attempt(&mut self, case: &Case) -> bool {
        let Some(failure) = play(self.rig, case) else { return false };
        let is_same = failure.finding.is_like(&self.best.finding);
        if is_same {
            self.best = Failure { is_reproduced: true, ..failure };
            self.shared.lock().unwrap_or_else(PoisonError::into_inner).clone_from(&self.best);
        }
        is_same
    }
}

fn without_frames(case: &Case, gone: Range<usize>) -> Case {
    let mut case = case.clone();
    case.frames.drain(gone.clone());
    if let Some((_, start)) = &mut case.disturbance {
        *start -= gone.end.min(*start) - gone.start.min(*start);
    }
    case
}

fn without_events(case: &Case, gone: Range<usize>) -> Case {
    let mut case = case.clone();
    let mut places = 0..;
    for events in &mut case.frames {
        events.retain(|_| places.next().is_some_and(|place| !gone.contains(&place)));
    }
    case
}
