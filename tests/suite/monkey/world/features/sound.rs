//! Music that follows the game, loops that belong to components, and single sounds.

use super::{characters::Avatar, common::*};

pub fn add(cx: &Context) -> Result {
    let content = cx.get_service::<Content>()?;
    let tracks = [content.load("calm.wav")?, content.load("tense.wav")?];
    let hum = content.load("hum.wav")?;
    drop(content);
    cx.add_component(Conductor { tracks, track: 0, hum });
    Ok(())
}

#[component]
struct Conductor {
    tracks: [Music; 2],
    track: usize,
    hum: Sound,
}

#[hooks]
impl Conductor {
    fn update(&mut self, random: &Random, audio: &Audio, cx: &Context) {
        match (next_change(random, 15, 6), any::<Hummer>(cx, random)) {
            (Some(0), _) => self.track = 1 - self.track,
            (Some(1), _) if cx.handles::<Hummer>().count() < 2 => {
                cx.add_component(Hummer { hum: self.hum.clone(), voice: Voice::default() });
            }
            (Some(2), Some(hummer)) => _ = cx.remove_component(hummer),
            (Some(3), Some(hummer)) => cx.get(hummer).unwrap().voice.set_volume(random.unit()),
            (Some(4), _) if random.chance(0.2) && let Some(avatar) = any::<Avatar>(cx, random) => {
                audio.play(&self.hum).follow(avatar).looped();
            }
            (Some(_), _) => _ = audio.play(&self.hum).at(anywhere(random)),
            (None, _) => {}
        }
        audio.set_music(&self.tracks[self.track], 0.2);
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
