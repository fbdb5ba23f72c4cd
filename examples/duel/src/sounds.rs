//! The two sounds, which are made when the game starts.

use engine::prelude::*;
use std::f32::consts::TAU;

const RATE: u32 = 24_000;

#[service(transient)]
pub struct Sounds {
    pub knock: Sound,
    pub goal: Sound,
}

#[hooks]
impl Sounds {
    fn new() -> engine::Result<Self> {
        let bell = |hertz: f32, decay: f32, time: f32| {
            (TAU * hertz * time).sin() * (-decay * time).exp() * f32::from(time >= 0.0)
        };
        let chord = [523.0, 659.0, 784.0, 1047.0];
        Ok(Self {
            knock: sound(0.15, |time| 0.6 * bell(210.0, 35.0, time) + 0.3 * bell(640.0, 70.0, time))?,
            goal: sound(1.2, |time| {
                (0..).zip(chord).map(|(note, hertz)| 0.25 * bell(hertz, 5.0, time - 0.08 * note as f32)).sum()
            })?,
        })
    }
}

fn sound(seconds: f32, wave: impl Fn(f32) -> f32) -> engine::Result<Sound> {
    Sound::from_samples(RATE, (0..(seconds * RATE as f32) as u32).map(|sample| [wave(sample as f32 / RATE as f32); 2]))
}
