//! Mixing a sixtieth of a second.

use crate::{beside, idle_game};
use engine::prelude::*;
use kira::{
    AudioManager, AudioManagerSettings, Frame,
    backend::{Backend, Renderer},
    sound::static_sound::StaticSoundData,
    track::MainTrackBuilder,
};

const RATE: u32 = 48_000;

/// Mixes when it is asked to.
struct Silent(Option<Renderer>);

impl Backend for Silent {
    type Settings = ();
    type Error = ();

    fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
        Ok((Self(None), RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0 = Some(renderer);
        Ok(())
    }
}

pub fn time() {
    let samples = Vec::from_iter((0..44_100).map(|at| (at as f32 * 0.05).sin() * 0.004));
    for count in [4, 200] {
        let main_track_builder = MainTrackBuilder::new().sound_capacity(count);
        let mut kira =
            AudioManager::<Silent>::new(AudioManagerSettings { main_track_builder, ..Default::default() }).unwrap();
        let frames = samples.iter().map(|&sample| Frame::from_mono(sample)).collect();
        let theirs = StaticSoundData { sample_rate: 44_100, frames, settings: Default::default(), slice: None };
        let (mut game, ours) = (idle_game(), Sound::from_samples(44_100, samples.iter().map(|&it| [it; 2])).unwrap());
        for pitch in (0..count).map(|voice| 0.8 + voice as f32 / 400.0) {
            kira.play(theirs.loop_region(..).playback_rate(f64::from(pitch))).unwrap();
            game.service::<Audio>().play(&ours).looped().pitch(pitch);
        }
        assert_eq!(game.step().sounding().len(), count);
        let (renderer, mut mixed) = (kira.backend_mut().0.as_mut().unwrap(), [0.0; 2 * RATE as usize / 60]);
        let mix = || {
            renderer.on_start_processing();
            renderer.process(&mut mixed, 2);
        };
        beside(&format!("{count} voices"), "kira", mix, || game.step().take_samples_mixed());
    }
}
