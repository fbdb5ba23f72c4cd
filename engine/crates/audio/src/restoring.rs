//! Puts a snapshot's score in place of the world's, and reunites its sounds with the voices that the game has.
//!
//! A `Voice` in a transient field is not in a snapshot, though its sound is. If the field has lost it, the sound is *lost*.
//! A game then starts the sound again, and gets the lost one, which goes on as it was. One that nobody asks for ends.

use super::{link::Link, playing::Playing, score::Score};
use engine::{Context, plugin::Stepping};
use std::rc::Rc;

/// The voices of the last restore, as they were then, until the next step.
#[derive(Default)]
pub(super) struct Restored {
    /// Those that no `restored` hook has started again.
    unclaimed: Vec<Playing>,
    /// The rest of the world may be restored after the score, so which voices are lost shows only afterwards.
    is_unsettled: bool,
}

/// For a snapshot.
pub(super) fn copy(score: &Score) -> Score {
    let mut copy = score.clone();
    copy.voices.retain(Playing::is_playing);
    for voice in &mut copy.voices {
        voice.was_transient = voice.link.is_transient();
    }
    copy
}

impl Restored {
    pub fn install(&mut self, mut saved: Score, live: &mut Score) {
        let mut undone = std::mem::take(&mut live.voices);
        undone.retain(|voice| saved.find(&voice.link).is_none());
        for voice in saved.voices.iter_mut().filter(|voice| is_without_voice(voice)) {
            // A transient field that has survived goes on controlling its like.
            let is_stand_in = |other: &Playing| {
                other.link.is_held_transiently()
                    && other.controls.starter == voice.controls.starter
                    && other.is_like(voice)
            };
            if let Some(place) = undone.iter().position(is_stand_in) {
                voice.link = undone.remove(place).link;
            }
        }
        undone.iter().for_each(|voice| voice.link.is_undone.set(true));
        saved.voices.iter().for_each(|voice| voice.link.is_undone.set(false));
        self.unclaimed.clone_from(&saved.voices);
        self.is_unsettled = true;
        *live = saved;
    }

    pub fn settle(&mut self, score: &Score) {
        if std::mem::take(&mut self.is_unsettled) {
            score.voices.iter().for_each(|voice| voice.link.is_lost.set(is_without_voice(voice)));
        }
    }

    pub fn begin_step(&mut self, score: &Score) {
        self.settle(score);
        self.unclaimed.clear();
    }

    /// Gives the sound that `wanted` would only double. A `restored` hook also gets one that it has just stopped.
    pub fn claim(&mut self, wanted: &Playing, is_restored_hook: bool, score: &mut Score) -> Option<Rc<Link>> {
        self.settle(score);
        let is_like = |voice: &Playing| !voice.controls.loudness.is_fading_out() && voice.is_like(wanted);
        let is_its_own = |voice: &Playing| voice.controls.starter == wanted.controls.starter && is_like(voice);
        let link = if is_restored_hook {
            let is_free =
                |voice: &Playing| (voice.link.is_lost.get() || voice.controls.is_current_music) && is_like(voice);
            let place =
                self.unclaimed.iter().position(is_its_own).or_else(|| self.unclaimed.iter().position(is_free))?;
            let restored = self.unclaimed.remove(place);
            let voice = score.voices.iter_mut().find(|voice| voice.has(&restored.link))?;
            *voice = restored;
            voice.link.clone()
        } else {
            let lost = || score.voices.iter().filter(|voice| voice.link.is_lost.get() && !voice.is_music());
            let is_free = |voice: &&Playing| voice.controls.starter.is_none() && is_like(voice);
            lost().find(|voice| is_its_own(voice)).or_else(|| lost().find(is_free))?.link.clone()
        };
        link.is_lost.set(false);
        Some(link)
    }
}

fn is_without_voice(voice: &Playing) -> bool {
    voice.was_transient && !voice.link.is_copied.get() && voice.link.originals.get() == 0
}

/// A scene that is uncovered in this step gets its first update only in the next.
pub(super) fn note_disabled_starters(score: &Score, cx: &Context) {
    for voice in score.voices.iter().filter(|voice| voice.link.is_lost.get()) {
        voice.link.is_starter_disabled.set(has_disabled_starter(voice, cx));
    }
}

fn has_disabled_starter(voice: &Playing, cx: &Context) -> bool {
    voice.starter.is_some_and(|starter| cx.exists(starter) && !cx.is_enabled(starter))
}

/// Whether a loop is lost, and the game has had its chance to ask for it. Nothing could ever stop it.
pub(super) fn is_abandoned(voice: &Playing, has_updated: bool, cx: &Context) -> bool {
    if !voice.link.is_lost.get() || voice.is_music() || !voice.controls.is_looped {
        return false;
    }
    if voice.controls.is_from_the_start {
        voice.starter.is_some_and(|starter| !cx.exists(starter))
    } else {
        let could_ask = !voice.link.is_starter_disabled.get() && !has_disabled_starter(voice, cx);
        has_updated && could_ask && !voice.controls.loudness.is_fading_out()
    }
}
