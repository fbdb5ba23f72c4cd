//! Takes the game's calls to the scores, and keeps the mixer in line with those.

use super::{
    bus_settings::{BusChange, BusOverrides},
    channel::Timing,
    course::{Beat, Unit},
    link::Link,
    mixer::{Follower, Mixer},
    play::PlayOptions,
    playing::{Cue, Playing, varied_pitch},
    restoring::{self, Restored},
    score::Score,
    soundtrack::real_step_length,
    source::Source,
};
use engine::{
    Context, GameInfo, hooks,
    plugin::{
        HookKind, RunningHook, Stepping,
        host::{Rehearsal, RunInfo, StepMode},
        journal,
    },
    service,
};
use std::{
    any::Any,
    cell::{Cell, RefCell, RefMut},
    rc::Rc,
    time::Duration,
};

/// Keeps the desk for the whole run, whichever other services come and go.
#[service(transient, plugin = "engine")]
pub(super) struct SharedDesk(pub Rc<Desk>);

#[hooks]
impl SharedDesk {
    fn new(info: &GameInfo, cx: &Context) -> Self {
        Self(Rc::new(Desk::new(cx.running_hook(), info.rehearsal().clone())))
    }
}

/// `Audio`, the `Soundtrack` and every `Voice` share it.
pub(super) struct Desk {
    /// The world's state.
    world: RefCell<Score>,
    restored: RefCell<Restored>,
    /// What drawing hooks and transient services have started. Time travel leaves it alone.
    local: RefCell<Score>,
    overrides: RefCell<BusOverrides>,
    /// There is one while there is an `Audio`.
    mixer: RefCell<Option<Box<dyn Follower>>>,
    /// Set while the mixer has not followed every change of the scores.
    lag: Cell<Option<Timing>>,
    /// How many voices that are not in the world's score have had their pitch varied.
    variations: Cell<u64>,
    hook: RunningHook,
    rehearsal: Rehearsal,
}

impl Desk {
    fn new(hook: RunningHook, rehearsal: Rehearsal) -> Self {
        Self {
            world: RefCell::default(),
            restored: RefCell::default(),
            local: RefCell::default(),
            overrides: RefCell::default(),
            mixer: RefCell::default(),
            lag: Cell::new(None),
            variations: Cell::new(0),
            hook,
            rehearsal,
        }
    }

    pub fn set_mixer(&self, mixer: Option<Mixer>) {
        self.mixer.replace(mixer.map(|mixer| Box::new(mixer) as _));
        self.fall_behind();
    }

    pub fn mixer(&self) -> RefMut<'_, Mixer> {
        RefMut::map(self.mixer.borrow_mut(), |mixer| {
            mixer.as_deref_mut().and_then(|it| (it as &mut dyn Any).downcast_mut()).expect("`Audio` has set it")
        })
    }

    pub fn is_silent(&self) -> bool {
        self.rehearsal.is_silent()
    }

    /// Whether the mixer is behind, or has caught up and not placed its voices since.
    pub fn needs_attention(&self) -> bool {
        self.lag.get().is_some() || self.mixer().has_moved
    }

    fn fall_behind(&self) {
        self.lag.update(|lag| lag.or(Some(Timing::Loose)));
    }

    /// Passes a change on to the mixer at once. One that may yet be undone or overtaken waits for [`Self::catch_up`].
    fn tell_mixer(&self, tell: impl FnOnce(&mut dyn Follower)) {
        match &mut *self.mixer.borrow_mut() {
            Some(mixer) if self.lag.get().is_none() && !self.is_silent() && !journal::is_open() => tell(&mut **mixer),
            _ => self.fall_behind(),
        }
    }

    /// Brings the mixer into line with the scores. It is called only where the world is at its present.
    pub fn catch_up(&self) {
        let Some(timing) = self.lag.take() else { return };
        let world = self.world.borrow();
        let local = self.local.borrow();
        let mut mixer = self.mixer();
        let has_local_music = local.music().is_some();
        let heard = world.voices.iter().filter(|voice| !(has_local_music && voice.controls.is_current_music));
        let voices = Vec::from_iter(heard.chain(&local.voices));
        for name in world.buses.keys().map(String::as_str).chain(voices.iter().map(|voice| &*voice.bus)) {
            mixer.bus(name);
        }
        mixer.set_buses(|name| self.overrides.borrow().apply(name, world.bus(name)));
        mixer.match_voices(&voices, timing);
    }

    /// Gives the link of the sound, unless it is left out or nothing needs one.
    pub fn start(self: &Rc<Self>, source: Source, options: &PlayOptions<'_>, is_controlled: bool) -> Option<Rc<Link>> {
        let mut voice = Playing::new(Link::new(self), source, options, is_controlled, &self.hook);
        let is_local = self.hook.is_outside_the_world();
        if is_local && (is_controlled || voice.is_music()) {
            // Simulated again, the step would get a silent voice, and leave the world's music alone.
            self.rehearsal.note_outside_influence();
        }
        if is_local && self.is_silent() || voice.controls.limit == Some(0) {
            return None;
        }
        voice.controls.cue = options.starts_on.and_then(|unit| self.cue_for(&voice, unit, is_local));
        if !voice.is_restored() {
            self.make_way_for(&mut voice, options, is_local);
            return self.start_one_shot(voice, is_local);
        }
        if !is_local {
            let is_restored_hook = self.hook.is_any_of(&[HookKind::Restored]);
            let claimed = self.restored.borrow_mut().claim(&voice, is_restored_hook, &mut self.world.borrow_mut());
            if claimed.is_some() {
                self.fall_behind();
                return claimed;
            }
        }
        self.make_way_for(&mut voice, options, is_local);
        if voice.is_music() {
            let seconds = options.fade_in.unwrap_or(0.0);
            self.end_music(&self.world, voice.controls.cue, seconds);
            if !self.is_silent() {
                self.end_music(&self.local, voice.controls.cue, seconds);
            }
        }
        let link = self.add(voice.clone(), is_local)?;
        self.tell_mixer(|mixer| mixer.open(&voice, true));
        Some(link)
    }

    /// `None` if it is to start at once.
    fn cue_for(&self, voice: &Playing, unit: Unit, is_local: bool) -> Option<Cue> {
        let world = self.world.borrow();
        let local = self.local.borrow();
        let music = local.leader().filter(|_| is_local).or(world.leader())?;
        let seconds = music.until_next(unit).filter(|&seconds| seconds > 0.0)?;
        // A voice of another score would not hear of it when the music goes on.
        let is_held = music.controls.loudness.is_paused && is_local == local.find(&music.link).is_some();
        Some(Cue { seconds, unit, replaces_music: voice.is_music(), is_held, changes: 0 })
    }

    /// Varies its pitch, and stops those of its score that are over its limit. The mixer stops the others.
    fn make_way_for(&self, voice: &mut Playing, options: &PlayOptions<'_>, is_local: bool) {
        let is_in_score = voice.is_restored() || voice.controls.has_voice;
        if options.pitch_variation > 0.0 {
            // Only what is in the world's score may change that, since a match may play other sounds on one machine alone.
            let count = if is_in_score && !is_local {
                let mut world = self.world.borrow_mut();
                world.variations = world.variations.wrapping_add(1);
                world.variations
            } else {
                self.variations.replace(self.variations.get() + 1)
            };
            voice.controls.pitch = varied_pitch(voice.controls.pitch, options.pitch_variation, count);
        }
        if let Some(limit) = voice.controls.limit.filter(|_| is_in_score) {
            let score = if is_local { &self.local } else { &self.world };
            let is_alike = |other: &&Playing| {
                other.is_playing() && !other.controls.loudness.is_fading_out() && other.counts_against(voice)
            };
            let links = |score: &Score| Vec::from_iter(score.voices.iter().filter(is_alike).map(|it| it.link.clone()));
            let alike = links(&score.borrow());
            for link in &alike[..alike.len().saturating_sub(usize::from(limit) - 1)] {
                self.change(link, |old, is_held| match voice.controls.cue.filter(|_| !is_held) {
                    Some(cue) => old.controls.loudness.fade_out_after(cue.seconds, 0.0),
                    None => old.controls.loudness.stop(),
                });
            }
        }
    }

    fn start_one_shot(&self, voice: Playing, is_local: bool) -> Option<Rc<Link>> {
        let is_controlled = voice.controls.has_voice;
        let settings = self.world.borrow().bus(&voice.bus);
        let is_paused_in_world = settings.is_paused;
        // A sound that plays once belongs to its moment. Kept through a pause, all would come at once.
        let is_heard = !self.overrides.borrow().apply(&voice.bus, settings).is_paused;
        if !self.is_silent() {
            journal::once(voice.source.address(), || {
                let mut mixer = self.mixer();
                if is_heard { mixer.open(&voice, is_controlled) } else { mixer.note_played(&voice) }
            });
        }
        let is_dropped = if is_local { !is_heard } else { is_paused_in_world };
        if !is_controlled || is_dropped {
            return None;
        }
        self.add(voice, is_local)
    }

    fn add(&self, voice: Playing, is_local: bool) -> Option<Rc<Link>> {
        let mut score = if is_local { self.local.borrow_mut() } else { self.world.borrow_mut() };
        score.has_room_on(&voice.bus).then(|| score.voices.push_mut(voice).link.clone())
    }

    /// That is the music that was started last, and any older one that it was waiting for.
    fn end_music(&self, score: &RefCell<Score>, cue: Option<Cue>, seconds: f32) {
        let is_to_end = |voice: &&Playing| voice.controls.is_current_music || voice.is_leading();
        let links = Vec::from_iter(score.borrow().voices.iter().filter(is_to_end).map(|voice| voice.link.clone()));
        for link in &links {
            self.change(link, |voice, is_held| {
                voice.controls.is_current_music = false;
                match cue.filter(|cue| voice.controls.cue.is_none() && (!is_held || cue.is_held)) {
                    Some(cue) => voice.controls.loudness.fade_out_after(cue.seconds, seconds),
                    None => voice.controls.loudness.fade_out(seconds, is_held),
                }
            });
        }
    }

    /// The link and the source of some music, in the score that the caller should see as playing.
    pub fn music(&self, find: fn(&Score) -> Option<&Playing>) -> Option<(Rc<Link>, Source)> {
        let of = |score: &RefCell<Score>| find(&score.borrow()).map(|voice| (voice.link.clone(), voice.source.clone()));
        // The shared side of a match must not depend on one machine's menus.
        if journal::is_open() { of(&self.world) } else { of(&self.local).or_else(|| of(&self.world)) }
    }

    /// `None` for a voice that is local, or has ended.
    #[cfg(feature = "storage")]
    pub fn world_controls(&self, link: &Rc<Link>) -> Option<super::playing::Controls> {
        self.world.borrow().find(link).filter(|voice| voice.is_playing()).map(|voice| voice.controls)
    }

    /// `None` once the voice has ended.
    pub fn read<R>(&self, link: &Rc<Link>, read: impl FnOnce(&Playing) -> R) -> Option<R> {
        let world = self.world.borrow();
        let local = self.local.borrow();
        world.find(link).or_else(|| local.find(link)).filter(|voice| voice.is_playing()).map(read)
    }

    /// `change` is told whether the voice stands still.
    pub fn change(&self, link: &Rc<Link>, change: impl FnOnce(&mut Playing, bool)) {
        let is_local = self.local.borrow().find(link).is_some();
        if is_local && (self.rehearsal.is(StepMode::Again) || self.rehearsal.is(StepMode::Ahead)) {
            return;
        }
        let mut score = if is_local { self.local.borrow_mut() } else { self.world.borrow_mut() };
        if let Some(voice) = score.change(link, change) {
            self.tell_mixer(|mixer| mixer.follow(voice));
        }
    }

    /// As `change`, for the game's own calls. Those may move the beat that other voices wait for, or call a change off.
    pub fn change_with_cues(&self, link: &Rc<Link>, change: impl FnOnce(&mut Playing, bool)) {
        let score = if self.local.borrow().find(link).is_some() { &self.local } else { &self.world };
        let has_cues = score.borrow().voices.iter().any(|voice| voice.controls.cue.is_some());
        let leader =
            has_cues.then(|| score.borrow().leader().map(|voice| (voice.link.clone(), voice.controls))).flatten();
        let had_successor = has_cues && score.borrow().music().is_some_and(|music| music.controls.cue.is_some());
        self.change(link, change);
        if let Some((leader, before)) = leader {
            let changed = score.borrow_mut().settle_cues(&leader, &before, had_successor);
            changed.iter().for_each(|voice| self.tell_mixer(|mixer| mixer.follow(voice)));
        }
    }

    pub fn change_bus(&self, name: &str, change: BusChange) {
        let is_local = self.hook.is_outside_the_world();
        let mut world = self.world.borrow_mut();
        let mut overrides = self.overrides.borrow_mut();
        if !is_local {
            world.change_bus(name, &change);
        }
        let settings = world.bus(name);
        if !self.rehearsal.is_on() {
            overrides.remove(name, &change);
            if settings.clone().with(&change) != settings {
                overrides.add(name, change);
                self.mixer().bus(name);
            }
        }
        let heard = overrides.apply(name, settings);
        self.local.borrow_mut().change_bus(name, &BusChange::Paused(heard.is_paused));
        self.tell_mixer(|mixer| mixer.set_bus(name, &heard));
    }

    pub fn has_world_voices(&self) -> bool {
        !self.world.borrow().voices.is_empty()
    }

    /// For a snapshot.
    pub fn copy_world(&self) -> Score {
        let world = self.world.borrow();
        self.restored.borrow_mut().settle(&world);
        restoring::copy(&world)
    }

    pub fn restore_world(self: &Rc<Self>, saved: Score) {
        for voice in &saved.voices {
            voice.link.desk.replace(Rc::downgrade(self));
        }
        self.restored.borrow_mut().install(saved, &mut self.world.borrow_mut());
        self.lag.set(Some(Timing::Exact));
    }

    /// After loading a file that says nothing of sound, only the loops of the components that it has removed end.
    pub fn stop_loops_of_the_removed(&self, cx: &Context) {
        self.stop_where(&self.world, |voice| has_outlived_its_starter(voice, cx));
    }

    fn stop_where(&self, score: &RefCell<Score>, should_stop: impl Fn(&Playing) -> bool) {
        for voice in score.borrow_mut().voices.iter_mut().filter(|voice| should_stop(voice)) {
            voice.controls.loudness.stop();
            self.tell_mixer(|mixer| mixer.follow(voice));
        }
    }

    /// Lets the time of one step pass for the world's sounds.
    pub fn begin_world_step(&self, cx: &Context) {
        // Each step of a match starts from a snapshot, and that must not be heard.
        if journal::is_open() {
            self.lag.set(Some(Timing::Loose));
        }
        self.restored.borrow_mut().begin_step(&self.world.borrow());
        let beats = self.advance_world(real_step_length(cx).as_secs_f64());
        self.tidy(&self.world, cx);
        restoring::note_disabled_starters(&self.world.borrow(), cx);
        announce(&beats, cx);
    }

    /// Lets the time of a hit-stop pass for them.
    pub fn play_through(&self, stop: Duration, cx: &Context) {
        announce(&self.advance_world(stop.as_secs_f64()), cx);
    }

    /// Gives the beats in that time.
    fn advance_world(&self, seconds: f64) -> Vec<Beat> {
        let mut world = self.world.borrow_mut();
        let beats = self.mixer.borrow().as_ref().map(|mixer| mixer.beats_in(&world, seconds));
        world.advance(seconds);
        beats.unwrap_or_default()
    }

    pub fn end_world_step(&self, has_updated: bool, cx: &Context) {
        self.world.borrow_mut().end_those_left_behind(cx);
        self.stop_where(&self.world, |voice| restoring::is_abandoned(voice, has_updated, cx));
        self.tidy(&self.world, cx);
        for voice in self.world.borrow().voices.iter().filter(|voice| voice.is_lasting()) {
            if voice.controls.tempo.is_some() {
                self.tell_mixer(|mixer| mixer.keep_in_time(voice));
            }
            if voice.controls.is_current_music && !voice.controls.is_looped {
                self.tell_mixer(|mixer| mixer.keep_sounding(voice));
            }
        }
    }

    /// Lets the time of one step pass for the local sounds.
    pub fn advance_local(&self, seconds: f64, cx: &Context) {
        self.local.borrow_mut().advance(seconds);
        self.local.borrow_mut().end_those_left_behind(cx);
        self.stop_where(&self.local, |voice| has_outlived_its_starter(voice, cx));
        // The world's music may have been waiting for one that has ended.
        if self.local.borrow().voices.iter().any(|voice| voice.source.is_music() && !voice.is_playing()) {
            self.fall_behind();
        }
        self.tidy(&self.local, cx);
    }

    fn tidy(&self, score: &RefCell<Score>, cx: &Context) {
        let mut score = score.borrow_mut();
        score.look_up_starters(cx);
        for ended in score.voices.extract_if(.., |voice| !voice.is_playing()) {
            self.tell_mixer(|mixer| mixer.release(&ended));
        }
    }
}

/// A paused game misses them, as it does its updates.
fn announce(beats: &[Beat], cx: &Context) {
    beats.iter().filter(|_| !cx.is_paused()).for_each(|beat| cx.raise(beat));
}

fn has_outlived_its_starter(voice: &Playing, cx: &Context) -> bool {
    voice.controls.is_looped && !voice.is_music() && voice.starter.is_some_and(|starter| !cx.exists(starter))
}
