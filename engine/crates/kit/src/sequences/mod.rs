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

mod playing;
mod walking;

use crate::CameraRig;
use engine::{AnyHandle, Context, GameTime, Handle};
use glam::Vec2;
use std::collections::VecDeque;
use walking::Leg;

/// Steps that follow one another. Keep it in a field, and [`advance`](Self::advance) it in an update.
///
/// `T` is the game's own type for lines and cues. A step whose component is gone, or whose numbers make no sense, ends
/// at once.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sequence<T = ()> {
    steps: VecDeque<Step<T>>,
}

/// Times are `f64`, so that thousands of short steps add up to what one skip does.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Step<T> {
    Wait {
        seconds: f64,
    },
    Walk {
        who: AnyHandle,
        to: Vec2,
        speed: f32,
        /// `None` until the walk starts.
        #[cfg_attr(feature = "serde", serde(default))]
        leg: Option<Leg>,
    },
    Pan {
        camera: Handle<CameraRig>,
        from: Option<Vec2>,
        to: Vec2,
        seconds: f64,
        elapsed: f64,
    },
    Follow {
        camera: Handle<CameraRig>,
        target: AnyHandle,
    },
    /// With no seconds, it waits for `proceed`.
    Say {
        line: T,
        seconds: Option<f64>,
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
        self.with(Step::Wait { seconds: duration(seconds) })
    }

    /// Adds a step that moves a component's transform straight to a point of the world, at `speed` units a second.
    ///
    /// It arrives on time even if something else moves the component meanwhile, as gravity or a wall does.
    #[must_use]
    pub fn walk(self, who: impl Into<AnyHandle>, to: Vec2, speed: f32) -> Self {
        self.with(Step::Walk { who: who.into(), to, speed, leg: None })
    }

    /// Adds a step that walks to one point after another, such as those of a `navigation::Path`.
    #[must_use]
    pub fn walk_along(self, who: impl Into<AnyHandle>, points: &[Vec2], speed: f32) -> Self {
        let who = who.into();
        points.iter().fold(self, |sequence, &point| sequence.walk(who, point, speed))
    }

    /// Adds a step that moves a camera gently to a point. The camera stops following its target.
    #[must_use]
    pub fn pan(self, camera: Handle<CameraRig>, to: Vec2, seconds: f32) -> Self {
        self.with(Step::Pan { camera, from: None, to, seconds: duration(seconds), elapsed: 0.0 })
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
        self.with(Step::Say { line, seconds: Some(duration(seconds)) })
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
        self.play(time.elapsed().as_secs_f64(), cx)
    }

    /// Jumps to the end: everything is where it would have got to. It gives the cues that were left, in the order in
    /// which playing would, but no lines. A line that waits for [`proceed`](Self::proceed) takes no time.
    pub fn skip(&mut self, cx: &Context) -> Vec<T> {
        self.play(f64::INFINITY, cx)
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
}

/// A time that makes no sense counts as none.
fn duration(seconds: f32) -> f64 {
    if seconds.is_finite() { seconds.max(0.0).into() } else { 0.0 }
}
