//! What should be sounding.

use super::{
    bus::VOICES_ON_A_BUS,
    bus_settings::{BusChange, BusSettings, Buses},
    course::Beat,
    link::Link,
    listener::LAST_SECONDS,
    playing::{Controls, Playing},
};
use engine::{Context, plugin::Stepping};
use std::rc::Rc;

/// The loops, the music, and the other sounds that have a `Voice`, in the order that they started.
#[derive(Clone, Default)]
pub(super) struct Score {
    /// One that has ended stays until the step does.
    pub voices: Vec<Playing>,
    pub buses: Buses,
    /// How many of its voices have had their pitch varied.
    pub variations: u64,
}

impl Score {
    pub fn find(&self, link: &Rc<Link>) -> Option<&Playing> {
        self.voices.iter().find(|voice| voice.has(link))
    }

    pub fn music(&self) -> Option<&Playing> {
        self.voices.iter().find(|voice| voice.controls.is_current_music && voice.is_playing())
    }

    pub fn leader(&self) -> Option<&Playing> {
        self.voices.iter().rfind(|voice| voice.is_leading())
    }

    pub fn bus(&self, name: &str) -> BusSettings {
        self.buses.get(name).cloned().unwrap_or_default()
    }

    pub fn change_bus(&mut self, name: &str, change: &BusChange) {
        let settings = self.bus(name).with(change);
        if settings == BusSettings::default() {
            self.buses.remove(name);
        } else if settings != self.bus(name) {
            self.buses.insert(name.into(), settings);
        }
    }

    pub fn has_room_on(&self, bus: &str) -> bool {
        self.voices.len() < VOICES_ON_A_BUS
            || self.voices.iter().filter(|voice| *voice.bus == *bus && voice.is_playing()).count() < VOICES_ON_A_BUS
    }

    /// `change` is told whether the voice stands still. It is not called for one that has ended.
    pub fn change(&mut self, link: &Rc<Link>, change: impl FnOnce(&mut Playing, bool)) -> Option<&Playing> {
        let voice = self.voices.iter_mut().find(|voice| voice.has(link) && voice.is_playing())?;
        let is_held = is_held(voice, &self.buses) || voice.controls.cue.is_some();
        change(voice, is_held);
        Some(voice)
    }

    /// Keeps the voices that wait for a beat true to the music, after the game has changed that or one of them. `leader` is
    /// the music that was heard before the change. Gives the voices that it has changed, the music first.
    pub fn settle_cues(&mut self, leader: &Rc<Link>, before: &Controls, had_successor: bool) -> Vec<Playing> {
        let Some(place) = self.voices.iter().position(|voice| voice.has(leader)) else { return Vec::new() };
        let (leader, others) = self.voices[place..].split_first_mut().expect("it was found there");
        let mut changed = Vec::new();
        let now = leader.controls;
        let is_moved =
            (now.seeks, now.pitch, now.loudness.is_paused) != (before.seeks, before.pitch, before.loudness.is_paused);
        let is_ending = now.loudness.is_fading_out() && now.loudness.seconds_until_fade_out().is_none();
        let mut has_successor = false;
        for voice in others.iter_mut().filter(|voice| voice.is_playing()) {
            let Some(cue) = &mut voice.controls.cue else { continue };
            has_successor |= cue.replaces_music;
            if is_ending && cue.replaces_music {
                voice.controls.loudness.stop();
            } else if is_ending || is_moved {
                cue.seconds = leader.until_next(cue.unit).unwrap_or(cue.seconds).max(f64::EPSILON);
                cue.is_held = now.loudness.is_paused && !is_ending;
                cue.changes = cue.changes.wrapping_add(1);
                if cue.replaces_music {
                    leader.controls.loudness.move_fade_out_to(cue.seconds);
                }
            } else {
                continue;
            }
            changed.push(voice.clone());
        }
        // The change has been called off.
        let goes_on = had_successor && !has_successor && !is_ending;
        if goes_on {
            leader.controls.loudness.cancel_fade_out();
            leader.controls.is_current_music = true;
        }
        if goes_on || !changed.is_empty() {
            changed.insert(0, leader.clone());
        }
        changed
    }

    /// Those that the next seconds hold.
    pub fn beats(&self, seconds: f64) -> impl Iterator<Item = Beat> {
        let has_beats = |voice: &&Playing| voice.controls.tempo.is_some() && !is_held(voice, &self.buses);
        self.voices.iter().filter(has_beats).flat_map(move |voice| voice.beats(seconds))
    }

    /// Lets time pass for the voices that are not paused.
    pub fn advance(&mut self, seconds: f64) {
        for voice in self.voices.iter_mut().filter(|voice| !is_held(voice, &self.buses)) {
            voice.advance(seconds);
        }
    }

    /// Fades out the voices whose component is gone. The mixer does the same by itself.
    pub fn end_those_left_behind(&mut self, cx: &Context) {
        for voice in &mut self.voices {
            if voice.controls.place.is_some_and(|place| place.is_gone(cx)) {
                let is_held = is_held(voice, &self.buses);
                voice.controls.loudness.end_within(LAST_SECONDS, is_held);
            }
        }
    }

    /// An entry is used again once its component is gone, so this has to follow soon after a voice has started.
    pub fn look_up_starters(&mut self, cx: &Context) {
        for voice in self.voices.iter_mut().filter(|voice| voice.starter.is_none()) {
            voice.starter = voice.controls.starter.map(|entry| cx.handle_of_entry(entry));
        }
    }
}

fn is_held(voice: &Playing, buses: &Buses) -> bool {
    voice.controls.loudness.is_paused || buses.get(&*voice.bus).is_some_and(|bus| bus.is_paused)
}
