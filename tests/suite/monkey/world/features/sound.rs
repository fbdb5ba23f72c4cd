//! Music that follows the game, loops that belong to components, and single sounds.

use super::{characters::Avatar, common::*};

pub fn add(cx: &Context) -> Result {
    let content = cx.get_service::<Content>()?;
    let tracks = [content.load("calm.wav")?, content.load("tense.wav")?];
    let hum = content.load("hum.wav")?;
    drop(content);
    cx.add_component(Conductor { tracks, track: 0, hum, call: Voice::default(), heard: 0.0 });
    Ok(())
}

#[component]
struct Conductor {
    tracks: [Music; 2],
    track: usize,
    hum: Sound,
    /// A sound that plays once.
    call: Voice,
    /// Adds up how far the voices have said that they are.
    heard: f32,
}

#[hooks]
impl Conductor {
    fn update(&mut self, random: &Random, audio: &Audio, cx: &Context) {
        match (next_change(random, 7, 19), any::<Hummer>(cx, random)) {
            (Some(0), _) => self.track = 1 - self.track,
            (Some(1), _) if cx.handles::<Hummer>().count() < 2 => {
                cx.add_component(Hummer { hum: self.hum.clone(), voice: Voice::default() });
            }
            (Some(2), Some(hummer)) => _ = cx.remove_component(hummer),
            (Some(3), Some(hummer)) => cx.get(hummer).unwrap().voice.set_volume(random.unit()),
            (Some(4), _) if random.chance(0.2) && let Some(avatar) = any::<Avatar>(cx, random) => {
                audio.play(&self.hum).follow(avatar).looped();
            }
            (Some(5), Some(hummer)) => cx.get(hummer).unwrap().change(random),
            (Some(6), _) => self.call = audio.play(&self.hum).pitch(random.range(0.5..2.0)).start(),
            (Some(7), _) => audio.set_bus_paused(Audio::EFFECTS, random.chance(0.2)),
            (Some(8), _) => audio.set_bus_low_pass(Audio::MUSIC, random.chance(0.3).then_some(500.0)),
            (Some(9), _) => audio.music().fade_to(random.unit(), 0.3),
            (Some(10), _) if cx.handles::<Buzzer>().count() == 0 => {
                cx.add_component(Buzzer { hum: self.hum.clone(), voice: Voice::default() });
            }
            (Some(11), _) => cx.remove_components::<Buzzer>(),
            (Some(12), _) if cx.handles::<Crackler>().count() == 0 => {
                cx.add_component(Crackler { hum: self.hum.clone(), voice: Voice::default() });
            }
            (Some(13), _) => audio.music().seek(random.range(0.0..0.5_f32).into()),
            (Some(14), _) => audio.music().fade_layer(&self.tracks[1 - self.track], random.unit(), 0.2),
            (Some(15), _) => audio.set_bus_ducking(Audio::MUSIC, Audio::EFFECTS, random.range(0.2..1.4)),
            (Some(16), _) => self.call = audio.play(&self.hum).vary_pitch(0.2).limit(2).on_next_beat().start(),
            (Some(17), _) => {
                self.track = 1 - self.track;
                let play = audio.play_music(&self.tracks[self.track]).layer(&self.tracks[1 - self.track], 0.5);
                play.loop_between(0.1..).tempo(600.0, 2).on_next_bar();
            }
            (Some(_), _) => _ = audio.play(&self.hum).at(anywhere(random)),
            (None, _) => {}
        }
        audio.set_music(&self.tracks[self.track], 0.2);
        self.heard += (self.call.position() + audio.music().position()).as_secs_f32();
    }

    #[event]
    fn keep_time(&mut self, beat: &engine::audio::Beat) {
        self.heard += (beat.bar + beat.in_bar) as f32;
    }
}

#[component]
struct Hummer {
    hum: Sound,
    voice: Voice,
}

#[hooks]
impl Hummer {
    fn initialize(&mut self, audio: &Audio) {
        self.voice = audio.play(&self.hum).looped().start();
    }

    fn removed(&self) {
        self.voice.stop();
    }
}

impl Hummer {
    fn change(&self, random: &Random) {
        match random.range(0..5) {
            0 => self.voice.pause(),
            1 => self.voice.resume(),
            2 => self.voice.set_pitch(random.range(0.5..2.0)),
            3 => self.voice.fade_to(random.unit(), 0.4),
            _ => self.voice.fade_out(0.4),
        }
    }
}

/// It keeps its voice out of snapshots, and starts it again after each.
#[component]
struct Buzzer {
    hum: Sound,
    #[transient]
    voice: Voice,
}

#[hooks]
impl Buzzer {
    fn initialize(&mut self, audio: &Audio) {
        self.voice = audio.play(&self.hum).bus("buzz").looped().start();
    }

    fn restored(&mut self, audio: &Audio) {
        self.voice.stop();
        self.initialize(audio);
    }

    fn removed(&self) {
        self.voice.stop();
    }
}

/// It keeps its voice out of snapshots, and starts it in any update that finds it silent.
#[component]
struct Crackler {
    hum: Sound,
    #[transient]
    voice: Voice,
}

#[hooks]
impl Crackler {
    fn update(&mut self, audio: &Audio, this: &This) {
        if !self.voice.is_playing() {
            self.voice = audio.play(&self.hum).bus("crackle").follow(this.handle()).looped().start();
        }
    }
}
