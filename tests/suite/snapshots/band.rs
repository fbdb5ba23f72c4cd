//! A component that makes random calls on `Audio`, and the others that keep a loop in each way that a game may.

use crate::support::*;

const LOOPS: [&str; 2] = ["hum.wav", "buzz.wav"];
const TUNES: [&str; 2] = ["calm.wav", "victory.wav"];
const BUSES: [&str; 3] = [Audio::EFFECTS, Audio::MUSIC, "voices"];

/// Each sound but `ramp.wav` holds one level, so that the mix does not depend on how far it has got.
pub fn sound_folder() -> tempfile::TempDir {
    let folder = tempdir().unwrap();
    let write = |name: &str, samples: Vec<i16>| {
        let length = 2 * samples.len() as u32;
        let format = [16, 0x1_0001, 8000, 16_000, 0x10_0002].map(u32::to_le_bytes).concat();
        let data = Vec::from_iter(samples.into_iter().flat_map(i16::to_le_bytes));
        let parts =
            [b"RIFF", &(length + 36).to_le_bytes()[..], b"WAVEfmt ", &format, b"data", &length.to_le_bytes(), &data];
        std::fs::write(folder.path().join(name), parts.concat()).unwrap();
    };
    for (name, level) in
        [("hum.wav", 500), ("buzz.wav", 800), ("calm.wav", 1100), ("victory.wav", 1500), ("click.wav", 0)]
    {
        write(name, vec![level; 2000]);
    }
    write("ramp.wav", Vec::from_iter(0..32_000));
    folder
}

pub fn hum(audio: &Audio, content: &Content) -> Voice {
    audio.play(&content.load("hum.wav").unwrap()).looped().start()
}

/// Its voice is state.
#[component]
#[derive(Default)]
pub struct Fire(pub Voice);

#[hooks]
impl Fire {
    fn initialize(&mut self, audio: &Audio, content: &Content) {
        self.0 = hum(audio, content);
    }

    fn removed(&self) {
        self.0.stop();
    }
}

/// Its voice is transient, and only ever started once.
#[component]
#[derive(Default)]
pub struct Candle(#[transient] Voice);

#[hooks]
impl Candle {
    fn initialize(&mut self, audio: &Audio, content: &Content) {
        self.0 = hum(audio, content);
    }

    fn removed(&self) {
        self.0.stop();
    }
}

/// Its voice is transient, and started again in `restored`.
#[component]
#[derive(Default)]
pub struct Lamp(#[transient] Voice);

#[hooks]
impl Lamp {
    fn initialize(&mut self, audio: &Audio, content: &Content) {
        self.0 = hum(audio, content);
    }

    fn restored(&mut self, audio: &Audio, content: &Content) {
        self.0.stop();
        self.0 = hum(audio, content);
    }

    fn removed(&self) {
        self.0.stop();
    }
}

/// Its voice is transient, and started whenever it is silent.
#[component]
#[derive(Default)]
pub struct Torch(#[transient] Voice);

#[hooks]
impl Torch {
    fn update(&mut self, audio: &Audio, content: &Content, this: &This) -> engine::Result {
        if !self.0.is_playing() {
            self.0 = audio.play(&content.load("buzz.wav")?).looped().follow(this.handle()).start();
        }
        Ok(())
    }
}

#[component]
#[derive(Default)]
pub struct Band {
    pub steps_left: u32,
    /// Every answer of a voice leaves its mark here.
    pub trace: u64,
    voices: [Voice; 4],
    lights: Vec<AnyHandle>,
}

#[hooks]
impl Band {
    fn update(&mut self, audio: &Audio, content: &Content, random: &Random, cx: &Context) -> engine::Result {
        for voice in self.voices.iter().chain([&audio.music()]) {
            self.trace =
                self.trace.rotate_left(7) ^ (voice.position().as_nanos() as u64 * 2 + u64::from(voice.is_playing()));
        }
        self.steps_left = self.steps_left.saturating_sub(1);
        if self.steps_left == 0 || random.chance(0.5) {
            return Ok(());
        }
        let which = random.range(0..2);
        let bus = BUSES[random.range(0..3)];
        let amount = random.range(1..5) as f32 / 4.0;
        let seconds = random.range(0..3) as f32 * 0.21;
        let voice = &mut self.voices[random.range(0..4)];
        match random.range(0..16) {
            0 | 1 => {
                voice.fade_out(seconds);
                *voice =
                    audio.play(&content.load(LOOPS[which])?).looped().bus(bus).volume(amount).fade_in(seconds).start();
            }
            // This may leave a loop with no voice, which has to play on.
            2 => *voice = audio.play(&content.load("click.wav")?).pitch(amount).start(),
            3 => _ = audio.play(&content.load("click.wav")?),
            4 => audio.set_music(&content.load(TUNES[which])?, seconds),
            5 => _ = audio.play_music(&content.load(TUNES[which])?).looped().volume(amount).fade_in(seconds),
            6 => voice.fade_out(seconds),
            7 => voice.fade_to(amount, seconds),
            8 => voice.set_pitch(amount * 2.0),
            9 => voice.set_pan(amount - 0.5),
            10 => voice.pause(),
            11 => voice.resume(),
            12 => audio.set_bus_paused(bus, random.chance(0.3)),
            13 if !self.lights.is_empty() => {
                _ = cx.remove_component(self.lights.remove(random.range(0..self.lights.len())))
            }
            _ => self.lights.push(add_light(random.range(0..4), cx)),
        }
        Ok(())
    }
}

impl Band {
    pub fn playing_for(steps: u32) -> Self {
        Self { steps_left: steps, ..Self::default() }
    }
}

/// There are four kinds.
pub fn add_light(kind: u32, cx: &Context) -> AnyHandle {
    match kind {
        0 => cx.add_component(Fire::default()).into(),
        1 => cx.add_component(Candle::default()).into(),
        2 => cx.add_component(Lamp::default()).into(),
        _ => cx.add_component(Torch::default()).into(),
    }
}

/// The paths of the loops and music that the mixer is playing.
pub fn sounding<G: Game>(test: &TestGame<G>) -> Vec<String> {
    test.sounding().into_iter().map(|voice| voice.path).collect()
}
