//! Which animations are playing, how far they are, and how they fade into each other.

use crate::timer::{SLACK, duration_of};
use std::time::Duration;

/// Beyond this, the oldest of the animations that are fading is dropped.
const MOST_LAYERS: usize = 8;
/// No more rounds than this report their events in one call.
const MOST_ROUNDS: u64 = 1000;

/// How long an animation is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Length {
    /// Of one round.
    pub seconds: f64,
    /// `None` if it loops for ever.
    pub rounds: Option<u32>,
}

impl Length {
    /// That of an animation which a reload has taken away.
    pub const OVER: Self = Self { seconds: 0.0, rounds: Some(1) };

    /// The time within a round. After the last round, it stays at that one's end.
    pub fn within_round(self, time: Duration) -> f32 {
        if self.has_ended(time) || self.seconds <= 0.0 {
            return self.seconds as f32;
        }
        let rounds = (reached(time) / self.seconds).floor();
        (time.as_secs_f64() - rounds * self.seconds).max(0.0) as f32
    }

    /// Whether its last round is over.
    pub fn has_ended(self, time: Duration) -> bool {
        self.rounds.is_some_and(|rounds| reached(time) >= self.seconds * f64::from(rounds))
    }

    /// Whether another round follows the one that it is in.
    pub fn goes_round_again(self, time: Duration) -> bool {
        self.rounds.is_none_or(|rounds| reached(time) < self.seconds * (f64::from(rounds) - 1.0))
    }

    fn played_through(self) -> Duration {
        Duration::try_from_secs_f64(self.seconds * f64::from(self.rounds.unwrap_or(1))).unwrap_or(Duration::MAX)
    }
}

/// Six steps fall a few nanoseconds short of a tenth of a second.
fn reached(time: Duration) -> f64 {
    time.saturating_add(SLACK).as_secs_f64()
}

/// One animation that is playing.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Layer {
    /// By name, so that it survives the asset being reloaded.
    pub name: String,
    /// Since its start.
    pub time: Duration,
    /// Its time after the last `advance`, once there has been one.
    pub last_time: Option<Duration>,
    fade: Duration,
}

impl Layer {
    /// How much of it shows over the layers beneath it, at a time of its own.
    pub fn weight_at(&self, time: Duration) -> f32 {
        if time.saturating_add(SLACK) >= self.fade { 1.0 } else { time.div_duration_f32(self.fade) }
    }
}

/// The animation that is playing, over those that it is fading from.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Playback(Vec<Layer>);

impl Playback {
    /// The oldest first.
    pub fn layers(&self) -> &[Layer] {
        &self.0
    }

    /// The name of the newest.
    pub fn playing(&self) -> Option<&str> {
        self.0.last().map(|layer| &*layer.name)
    }

    /// Plays another over those that are playing.
    pub fn start(&mut self, name: &str, fade_seconds: f32) {
        if self.0.len() >= MOST_LAYERS {
            self.0.remove(0);
        }
        self.0.push(Layer {
            name: name.into(),
            time: Duration::ZERO,
            last_time: None,
            fade: duration_of(fade_seconds),
        });
        self.drop_covered();
    }

    /// Lets time pass. Call [`settle`](Self::settle) after looking at what that has brought.
    pub fn advance_by(&mut self, time: Duration) {
        for layer in &mut self.0 {
            layer.time = layer.time.saturating_add(time);
        }
    }

    /// Notes that all has been dealt with up to now.
    pub fn settle(&mut self) {
        for layer in &mut self.0 {
            layer.last_time = Some(layer.time);
        }
        self.drop_covered();
    }

    fn drop_covered(&mut self) {
        let covering = self.0.iter().rposition(|layer| layer.weight_at(layer.time) >= 1.0);
        self.0.drain(..covering.unwrap_or(0));
    }

    /// Whether the newest, which has this length, had ended or gone round once when it last settled.
    pub fn has_played_through(&self, length: Length) -> bool {
        let time = self.0.last().and_then(|layer| layer.last_time);
        time.is_some_and(|time| time.saturating_add(SLACK) >= length.played_through())
    }

    /// Takes the newest as far as that. Its events are still to come.
    pub fn skip(&mut self, length: Length) {
        if let Some(layer) = self.0.last_mut() {
            layer.time = layer.time.max(length.played_through());
        }
    }

    /// Those of the newest's events that it has passed since it last settled. They are sorted by their seconds.
    pub fn passed_events<E: Clone>(&self, length: Length, events: &[(f32, E)]) -> Vec<E> {
        let Some(layer) = self.0.last().filter(|_| !events.is_empty()) else { return Vec::new() };
        let (from, to) = (layer.last_time.map_or(-1.0, reached), reached(layer.time));
        let round_at = |time: f64| if length.seconds > 0.0 { (time / length.seconds) as u64 } else { 0 };
        let last_round = round_at(to).min(length.rounds.map_or(u64::MAX, |rounds| u64::from(rounds.max(1)) - 1));
        let mut passed = Vec::new();
        for round in round_at(from).saturating_sub(1).max(last_round.saturating_sub(MOST_ROUNDS))..=last_round {
            for (seconds, event) in events {
                let time = round as f64 * length.seconds + f64::from(*seconds).min(length.seconds);
                if from < time && time <= to {
                    passed.push(event.clone());
                }
            }
        }
        passed
    }
}
