//! Cut-scenes and scripted moves, as data that a snapshot can hold half-way through.
//!
//! ```
//! use engine::{prelude::*, scene::*, sequences::*};
//!
//! fn greeting(elder: AnyHandle, camera: Handle<CameraRig>, gate: Vec2) -> Sequence<String> {
//!     Sequence::new()
//!         .together([Sequence::new().walk(elder, gate, 40.0), Sequence::new().pan(camera, gate, 1.5)])
//!         .wait(0.5)
//!         .say("Nobody has come this way in years.".to_owned())
//! }
//! ```

use crate::{AnyHandle, Context, GameTime, Handle, kit::Ease, scene::CameraRig};
use glam::Vec2;
use std::collections::VecDeque;

/// Steps that follow one another. Keep it in a field, and [`advance`](Self::advance) it in an update.
///
/// `T` is the game's own type for lines and cues. A step whose component is gone, or whose numbers make no sense, ends
/// at once.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sequence<T = ()> {
    steps: VecDeque<Step<T>>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Step<T> {
    Wait {
        seconds: f32,
    },
    Walk {
        who: AnyHandle,
        to: Vec2,
        speed: f32,
    },
    Pan {
        camera: Handle<CameraRig>,
        from: Option<Vec2>,
        to: Vec2,
        seconds: f32,
        elapsed: f32,
    },
    Follow {
        camera: Handle<CameraRig>,
        target: AnyHandle,
    },
    /// With no seconds, it waits for `proceed`.
    Say {
        line: T,
        seconds: Option<f32>,
    },
    Cue(T),
    Together(Vec<Sequence<T>>),
}

impl<T> Default for Sequence<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Sequence<T> {
    /// An empty sequence, which counts as finished.
    pub const fn new() -> Self {
        Self { steps: VecDeque::new() }
    }

    fn with(mut self, step: Step<T>) -> Self {
        self.steps.push_back(step);
        self
    }

    /// Adds a step that does nothing for a while.
    #[must_use]
    pub fn wait(self, seconds: f32) -> Self {
        self.with(Step::Wait { seconds })
    }

    /// Adds a step that moves a component's transform straight to a point of the world, at `speed` units a second.
    #[must_use]
    pub fn walk(self, who: impl Into<AnyHandle>, to: Vec2, speed: f32) -> Self {
        self.with(Step::Walk { who: who.into(), to, speed })
    }

    /// Adds a step that walks to one point after another, such as those of a [`Path`](crate::navigation::Path).
    #[must_use]
    pub fn walk_along(self, who: impl Into<AnyHandle>, points: &[Vec2], speed: f32) -> Self {
        let who = who.into();
        points.iter().fold(self, |sequence, &point| sequence.walk(who, point, speed))
    }

    /// Adds a step that moves a camera gently to a point. The camera stops following its target.
    #[must_use]
    pub fn pan(self, camera: Handle<CameraRig>, to: Vec2, seconds: f32) -> Self {
        self.with(Step::Pan { camera, from: None, to, seconds, elapsed: 0.0 })
    }

    /// Adds a step that gives a camera a target to follow.
    #[must_use]
    pub fn follow(self, camera: Handle<CameraRig>, target: impl Into<AnyHandle>) -> Self {
        self.with(Step::Follow { camera, target: target.into() })
    }

    /// Adds a step that makes `line` the [`current_line`](Self::current_line), until the game calls [`proceed`](Self::proceed).
    #[must_use]
    pub fn say(self, line: T) -> Self {
        self.with(Step::Say { line, seconds: None })
    }

    /// As [`say`](Self::say), but it goes on by itself after a while.
    #[must_use]
    pub fn say_for(self, line: T, seconds: f32) -> Self {
        self.with(Step::Say { line, seconds: Some(seconds) })
    }

    /// Adds a step that hands the game a value to act on, such as to open a gate, and goes straight on.
    #[must_use]
    pub fn cue(self, cue: T) -> Self {
        self.with(Step::Cue(cue))
    }

    /// Adds a step that runs several sequences at once, until all are finished.
    #[must_use]
    pub fn together(self, sequences: impl IntoIterator<Item = Self>) -> Self {
        self.with(Step::Together(sequences.into_iter().collect()))
    }

    /// Appends the steps of another sequence.
    #[must_use]
    pub fn then(mut self, next: Self) -> Self {
        self.steps.extend(next.steps);
        self
    }

    /// Runs it for one step of the game, and gives the cues that it came to.
    pub fn advance(&mut self, time: &GameTime, cx: &Context) -> Vec<T> {
        let mut cues = Vec::new();
        self.run(time.delta_seconds(), &mut cues, cx);
        cues
    }

    /// Jumps to the end: everything is where it would have got to. It gives the cues that were left, but no lines.
    pub fn skip(&mut self, cx: &Context) -> Vec<T> {
        let mut cues = Vec::new();
        self.run(f32::INFINITY, &mut cues, cx);
        cues
    }

    /// Drops the steps that are left. Everything stays where it is.
    pub fn cancel(&mut self) {
        self.steps.clear();
    }

    /// Whether no step is left.
    pub fn is_finished(&self) -> bool {
        self.steps.is_empty()
    }

    /// What is being said, for the game to draw. Of several at once, it is the first.
    pub fn current_line(&self) -> Option<&T> {
        match self.steps.front()? {
            Step::Say { line, .. } => Some(line),
            Step::Together(sequences) => sequences.iter().find_map(Self::current_line),
            _ => None,
        }
    }

    /// Ends the [`current_line`](Self::current_line), if there is one.
    pub fn proceed(&mut self) {
        match self.steps.front_mut() {
            Some(Step::Say { .. }) => _ = self.steps.pop_front(),
            Some(Step::Together(sequences)) => {
                sequences.iter_mut().filter(|it| it.current_line().is_some()).take(1).for_each(Self::proceed)
            }
            _ => {}
        }
    }

    /// If it has finished, gives the seconds that it did not need.
    fn run(&mut self, mut seconds: f32, cues: &mut Vec<T>, cx: &Context) -> Option<f32> {
        while let Some(step) = self.steps.front_mut() {
            seconds = step.run(seconds, cues, cx)?;
            if let Some(Step::Cue(cue)) = self.steps.pop_front() {
                cues.push(cue);
            }
        }
        Some(seconds)
    }
}

/// Takes what it can of `needed` out of `available`, and gives what is left if that was enough.
fn spend(needed: &mut f32, available: f32) -> Option<f32> {
    let left = available - if needed.is_finite() { needed.max(0.0) } else { 0.0 };
    *needed = -left;
    // Sixty steps of a sixtieth do not add up to exactly one.
    (left >= -1e-4).then_some(left.max(0.0))
}

impl<T> Step<T> {
    fn run(&mut self, available: f32, cues: &mut Vec<T>, cx: &Context) -> Option<f32> {
        let is_skipping = available.is_infinite();
        match self {
            Self::Wait { seconds } | Self::Say { seconds: Some(seconds), .. } => spend(seconds, available),
            Self::Say { seconds: None, .. } => is_skipping.then_some(available),
            Self::Cue(_) => Some(available),
            Self::Walk { who, to, speed } => {
                let Some(mut transform) = cx.transform(*who).filter(|_| to.is_finite()) else { return Some(available) };
                let parent = cx.parent(*who).and_then(|parent| cx.world_transform(parent)).unwrap_or_default();
                let from = parent.to_world(transform.position);
                let left = spend(&mut (from.distance(*to) / *speed), available);
                transform.position =
                    parent.to_local(if left.is_some() { *to } else { from.move_towards(*to, *speed * available) });
                cx.set_transform(*who, transform);
                if is_skipping {
                    cx.teleport(*who);
                }
                left
            }
            Self::Pan { camera, from, to, seconds, elapsed } => {
                let Some(mut camera) = cx.get_mut(*camera).filter(|_| to.is_finite()) else { return Some(available) };
                let (from, left) =
                    (*from.get_or_insert(camera.camera().position), spend(&mut (*seconds - *elapsed), available));
                *elapsed += available;
                camera.hold_at(if left.is_some() {
                    *to
                } else {
                    from.lerp(*to, Ease::SineInOut.apply(*elapsed / *seconds))
                });
                left
            }
            Self::Follow { camera, target } => {
                if let Some(mut camera) = cx.get_mut(*camera) {
                    camera.target = Some(*target);
                    if is_skipping {
                        camera.cut();
                    }
                }
                Some(available)
            }
            Self::Together(sequences) => {
                let left = Vec::from_iter(sequences.iter_mut().map(|sequence| sequence.run(available, cues, cx)));
                left.into_iter().try_fold(available, |least, left| Some(least.min(left?)))
            }
        }
    }
}
