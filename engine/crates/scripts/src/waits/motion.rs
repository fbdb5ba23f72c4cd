//! Waiting for something to move: tweens, springs, animations and sequences.

use super::{Anyone, Polled, Wait, Waiting, waits_as_it_is};
use crate::machine::{
    slot::Kept,
    turn::{Request, Turn, nanos_of},
};
use engine::GameTime;
use engine_animation::{Animated, Curve, Lerp, Spring, Tween, Way};
use engine_kit::sequences::Sequence;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// Moves a value from where it is to another, and waits until it is there. It takes all the options of a [`Tween`].
#[must_use = "it does nothing without `.await`"]
#[inline]
pub fn tween<T: Lerp>(value: &mut T, to: T, seconds: f32) -> Tween<T> {
    Tween::new(*value, to, seconds)
}

waits_as_it_is!([T: Lerp + Kept, C: Curve + Kept, W: Way<T> + Kept + Default] Tween<T, C, W> => (););

impl<T: Lerp + Kept, C: Curve + Kept, W: Way<T> + Kept + Default> Waiting for Tween<T, C, W> {
    type Output = ();
}

#[diagnostic::do_not_recommend]
impl<T: Lerp + Kept, C: Curve + Kept, W: Way<T> + Kept + Default> Polled<&mut T> for Tween<T, C, W> {
    #[inline]
    fn poll(&mut self, value: &mut T, turn: &mut Turn<'_>) -> Option<()> {
        self.restart();
        *value = self.advance_by(turn.time_waited());
        if !self.is_finished() {
            return turn.go_on_in_next_step();
        }
        turn.end_at(nanos_of(self.duration().unwrap_or_default()));
        Some(())
    }
}

/// Lets a spring pull a value to another, and waits until it is at rest. It takes the options of a [`Spring`].
#[must_use = "it does nothing without `.await`"]
pub fn spring<T: Lerp>(value: &mut T, to: T) -> Spring<T> {
    let mut spring = Spring::new(*value);
    spring.retarget(to);
    spring
}

waits_as_it_is!([T: Lerp + Kept] Spring<T> => (););

impl<T: Lerp + Kept> Waiting for Spring<T> {
    type Output = ();
}

#[diagnostic::do_not_recommend]
impl<T: Lerp + Kept> Polled<&mut T> for Spring<T> {
    fn poll(&mut self, value: &mut T, turn: &mut Turn<'_>) -> Option<()> {
        let mut now = *self;
        *value = now.advance_by(turn.time_waited());
        if now.is_finished() { Some(()) } else { turn.go_on_in_next_step() }
    }
}

/// Plays an animation from its start, and waits until it has ended, has gone round once, or has been replaced by another.
///
/// The owner's `update` advances it, as always. A name that is not known ends the game with an error.
pub fn animation(player: &mut impl Animated, name: &str) -> Playing {
    let _ = player;
    Playing { name: name.into(), fade_seconds: Some(0.0) }
}

/// What [`animation`] gives.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use = "it does nothing without `.await`"]
pub struct Playing {
    name: String,
    /// Until it has been started.
    fade_seconds: Option<f32>,
}

impl Playing {
    /// The same, fading in over this time.
    pub fn fade(self, seconds: f32) -> Self {
        Self { fade_seconds: Some(seconds), ..self }
    }
}

waits_as_it_is!([] Playing => (););

impl Waiting for Playing {
    type Output = ();
}

#[diagnostic::do_not_recommend]
impl<A: Animated> Polled<&mut A> for Playing {
    fn poll(&mut self, player: &mut A, turn: &mut Turn<'_>) -> Option<()> {
        if let Some(Err(error)) = self.fade_seconds.take().map(|seconds| player.start(&self.name, seconds)) {
            turn.requests.push(Request::Fail(error));
            return None;
        }
        let is_playing = player.playing() == Some(&self.name);
        if is_playing && turn.is_skipping {
            player.skip();
            if turn.waited.steps == 0 {
                return turn.go_on_in_next_step();
            }
        }
        let is_over = turn.waited.steps > 0 && (!is_playing || player.has_played_through());
        if is_over { Some(()) } else { turn.look_in_next_step() }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PlayingSequence {
    sequence: Sequence,
    steps_played: i64,
    has_ended: bool,
}

impl Wait for Sequence {
    type Output = ();
    type State = PlayingSequence;
    type Owners = Anyone;

    fn begin(self, _: &mut Turn<'_>) -> PlayingSequence {
        PlayingSequence { sequence: self, steps_played: 0, has_ended: false }
    }
}

impl Waiting for PlayingSequence {
    type Output = ();
}

impl<Lent> Polled<Lent> for PlayingSequence {
    fn poll(&mut self, _: Lent, turn: &mut Turn<'_>) -> Option<()> {
        let is_new_step = std::mem::replace(&mut self.steps_played, turn.waited.steps) < turn.waited.steps;
        let elapsed = if is_new_step { turn.cx.time().elapsed() } else { Duration::ZERO };
        // Its lines say nothing, so they do not wait.
        self.sequence.proceed();
        if turn.is_skipping {
            self.sequence.skip(turn.cx);
        } else {
            self.sequence.advance(&GameTime::new(Duration::ZERO, elapsed, 1.0), turn.cx);
        }
        if self.sequence.is_finished() && turn.waited.steps > 0 {
            if std::mem::replace(&mut self.has_ended, true) {
                return Some(());
            }
            turn.requests.push(Request::LookAgain);
        }
        turn.go_on_in_next_step()
    }
}
