//! A voice of the mixer, and how it follows one of a score.

use super::{mixed::SharedState, playing::Playing};

/// In seconds. Steps come in bursts and so do samples, which accounts for less than this.
pub(super) const USUAL_GAP: f64 = 0.08;
/// For so many steps in a row the gap must be wider, since the steps catch up after a slow frame.
const PATIENCE: u32 = 30;

/// For how many steps a channel has been off, and where it was at the first of them.
#[derive(Clone, Copy, Default)]
struct Straying {
    steps: u32,
    first_position: f64,
}

/// How closely the mixer is to follow the world.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Timing {
    /// Time has gone on as usual, or a match has corrected it. What is nearly right is left alone.
    Loose,
    /// The world has jumped.
    Exact,
}

impl Timing {
    /// The seconds by which a fade may be ahead or behind, since steps and samples come at different moments.
    fn tolerance(self) -> f64 {
        match self {
            Self::Loose => 0.1,
            Self::Exact => 0.0,
        }
    }
}

/// A voice of the mixer that may still have to be changed.
pub(super) struct Channel {
    /// What it followed last.
    pub wanted: Playing,
    pub state: SharedState,
    straying: Straying,
    /// Whether a score has it. Any other plays on to its end.
    pub is_in_score: bool,
    /// Whether it has gone on through a jump of the world, and so is at another position than its voice.
    pub is_displaced: bool,
}

impl Channel {
    pub fn new(wanted: &Playing, state: SharedState, is_in_score: bool) -> Self {
        Self { wanted: wanted.clone(), state, straying: Straying::default(), is_in_score, is_displaced: false }
    }

    pub fn follow(&mut self, wanted: &Playing, timing: Timing) {
        let mut state = self.state.lock();
        state.envelope.loudness.follow(&wanted.controls.loudness, timing.tolerance());
        let loudness = &wanted.controls.loudness;
        let ends_on_a_beat = loudness.is_stopped() || loudness.seconds_until_fade_out().is_some();
        if !ends_on_a_beat && state.splice.is_some_and(|splice| !splice.is_start) {
            state.splice = None;
        }
        for (loudness, layer) in state.layers.iter_mut().zip(&wanted.layers) {
            loudness.follow(&layer.loudness, timing.tolerance());
        }
        state.set_pitch(wanted.controls.pitch);
        if wanted.controls.place.is_none() {
            state.set_pan(wanted.controls.pan);
        }
        self.wanted.clone_from(wanted);
    }

    /// Whether it can go on as a voice of a score. One that has merely run out a little early must not start again.
    pub fn is_usable(&self, timing: Timing) -> bool {
        let state = self.state.lock();
        state.is_playing() || (timing == Timing::Loose && !state.envelope.loudness.is_stopped())
    }

    /// False if a loop or music has to start afresh, because it has been moved, or waits for a beat after a jump.
    pub fn is_in_place(&self, voice: &Playing, timing: Timing) -> bool {
        let waits = voice.controls.cue.is_some() || self.state.lock().wait > 0.0;
        let is_moved = self.wanted.controls.seeks != voice.controls.seeks;
        let is_recued = voice.controls.cue.is_some() && !self.has_cue_of(voice);
        !(voice.is_restored() && (is_moved || is_recued || waits && timing == Timing::Exact))
    }

    /// False if the voice's wait has been worked out anew.
    pub fn has_cue_of(&self, voice: &Playing) -> bool {
        let changes = |voice: &Playing| voice.controls.cue.map(|cue| cue.changes);
        changes(&self.wanted) == changes(voice)
    }

    /// For one that no score has any more.
    pub fn let_go(&mut self, timing: Timing) {
        let mut state = self.state.lock();
        let ends_by_itself = if state.wait > 0.0 {
            false
        } else if state.envelope.loudness.is_fading_out() {
            timing == Timing::Loose || !self.wanted.is_lasting()
        } else {
            !self.wanted.is_lasting()
        };
        if !ends_by_itself || state.envelope.loudness.is_paused {
            state.envelope.loudness.stop();
        }
        self.is_in_score = false;
    }

    /// Whether it has stayed apart from its voice, as it does after a rewind or a long stall. Call it once in each step.
    pub fn has_strayed(&mut self, voice: &Playing) -> bool {
        let position = self.state.lock().position;
        if voice.course().gap(position, voice.controls.position) <= USUAL_GAP {
            self.straying = Straying::default();
        } else if self.straying.steps == 0 {
            self.straying = Straying { steps: 1, first_position: position };
        } else {
            self.straying.steps += 1;
        }
        // A page does not mix until the player has touched it.
        self.straying.steps > PATIENCE && position != self.straying.first_position
    }
}
