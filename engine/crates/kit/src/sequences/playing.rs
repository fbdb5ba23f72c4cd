//! Plays a sequence. Time passes for all branches together, from the end of one step to the next. So things happen in
//! one order, whether the time comes in sixtieths of a second or all at once.

use super::{
    Sequence, Step,
    walking::{self, Leg},
};
use crate::CameraRig;
use engine::{AnyHandle, Context, plugin::Stepping};
use engine_animation::Ease;
use glam::Vec2;

/// Steps that end within this many seconds end together. Sixty steps of a sixtieth do not add up to exactly one.
const MOMENT: f64 = 1e-4;

impl<T> Sequence<T> {
    /// Gives the cues that it came to. An infinite time skips.
    pub(super) fn play(&mut self, mut available: f64, cx: &Context) -> Vec<T> {
        let is_skipping = available.is_infinite();
        let mut cues = Vec::new();
        let mut walkers = Vec::new();
        self.visit_walks(cx, Leg::resume_at);
        self.end_due_steps(is_skipping, &mut cues, cx);
        while available > 0.0 && !self.is_finished() {
            let mut until_next_end = f64::INFINITY;
            self.visit_running(&mut |step| until_next_end = until_next_end.min(step.seconds_left()));
            let seconds = if until_next_end <= available + MOMENT { until_next_end } else { available };
            self.visit_running(&mut |step| step.advance(seconds, &mut walkers, cx));
            walking::put_all(&mut walkers, cx);
            self.end_due_steps(is_skipping, &mut cues, cx);
            available -= seconds;
        }
        self.visit_walks(cx, |leg, position| leg.last_seen = position);
        cues
    }

    /// Visits the first step of each branch.
    fn visit_running(&mut self, visit: &mut dyn FnMut(&mut Step<T>)) {
        match self.steps.front_mut() {
            Some(Step::Together(branches)) => {
                for branch in branches {
                    branch.visit_running(visit);
                }
            }
            Some(step) => visit(step),
            None => {}
        }
    }

    /// Visits each walk that is under way, with its walker's position.
    fn visit_walks(&mut self, cx: &Context, visit: impl Fn(&mut Leg, Vec2)) {
        self.visit_running(&mut |step| {
            if let Step::Walk { who, leg: Some(leg), .. } = step
                && let Some(position) = walking::position_of(*who, cx)
            {
                visit(leg, position);
            }
        });
    }

    /// Goes on until each branch is finished, or is at a step that needs time.
    fn end_due_steps(&mut self, is_skipping: bool, cues: &mut Vec<T>, cx: &Context) {
        while let Some(step) = self.steps.front_mut() {
            if !step.try_end(is_skipping, cues, cx) {
                return;
            }
            if let Some(Step::Cue(cue)) = self.steps.pop_front() {
                cues.push(cue);
            }
        }
    }
}

impl<T> Step<T> {
    /// Infinite for a step that time does not end.
    fn seconds_left(&self) -> f64 {
        let seconds = match self {
            Self::Wait { seconds } | Self::Say { seconds: Some(seconds), .. } => *seconds,
            Self::Walk { leg: Some(leg), .. } => leg.seconds_left,
            Self::Pan { seconds, elapsed, .. } => seconds - elapsed,
            _ => return f64::INFINITY,
        };
        if seconds.is_finite() { seconds } else { 0.0 }
    }

    fn is_due(&self) -> bool {
        self.seconds_left() <= MOMENT
    }

    /// Starts the step if it is new, and ends it if its time is up. True if it has ended.
    fn try_end(&mut self, is_skipping: bool, cues: &mut Vec<T>, cx: &Context) -> bool {
        match *self {
            Self::Wait { .. } | Self::Say { seconds: Some(_), .. } => self.is_due(),
            Self::Say { seconds: None, .. } => is_skipping,
            Self::Cue(_) => true,
            Self::Walk { who, to, speed, ref mut leg } => {
                let Some(from) = walking::position_of(who, cx).filter(|_| to.is_finite()) else { return true };
                leg.get_or_insert_with(|| Leg::new(from, to, speed));
                if !self.is_due() {
                    return false;
                }
                walking::put(who, to, cx);
                if is_skipping {
                    cx.teleport(who);
                }
                true
            }
            Self::Pan { camera, ref mut from, to, .. } => {
                if !(cx.exists(camera.into()) && to.is_finite()) {
                    return true;
                }
                if from.is_none() {
                    *from = cx.get(camera).map(|rig| rig.camera().position);
                }
                if !self.is_due() {
                    return false;
                }
                cx.change_when_free(camera, move |rig| rig.hold_at(to));
                true
            }
            Self::Follow { camera, target } => {
                cx.change_when_free(camera, move |rig: &mut CameraRig| {
                    rig.target = Some(target);
                    if is_skipping {
                        rig.cut();
                    }
                });
                true
            }
            Self::Together(ref mut branches) => {
                for branch in &mut *branches {
                    branch.end_due_steps(is_skipping, cues, cx);
                }
                branches.iter().all(Sequence::is_finished)
            }
        }
    }

    /// Lets time pass, and notes where a walker has got to.
    fn advance(&mut self, passed: f64, walkers: &mut Vec<(AnyHandle, Vec2)>, cx: &Context) {
        match self {
            Self::Wait { seconds } | Self::Say { seconds: Some(seconds), .. } => *seconds -= passed,
            Self::Walk { who, to, leg: Some(leg), .. } => walkers.push((*who, leg.advance(passed, *to))),
            Self::Pan { camera, from, to, seconds, elapsed } => {
                *elapsed += passed;
                if let Some(from) = from {
                    let point = from.lerp(*to, Ease::SineInOut.apply((*elapsed / *seconds) as f32));
                    cx.change_when_free(*camera, move |rig| rig.hold_at(point));
                }
            }
            _ => {}
        }
    }
}
