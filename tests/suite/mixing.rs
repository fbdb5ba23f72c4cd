//! The limiter, ducking, limits on voices and varied pitch, in the mixed samples.

use crate::{
    audio::{hertz, level_after, listening, roughness, steady},
    support::*,
};
use std::f32::consts::TAU;

fn tone(hertz: f32, level: f32, seconds: f32) -> Sound {
    let samples = (0..(seconds * 48_000.0) as usize).map(|at| [level * (TAU * hertz * at as f32 / 48_000.0).sin(); 2]);
    Sound::from_samples(48_000, samples).unwrap()
}

fn peak(samples: &[[f32; 2]]) -> f32 {
    samples.iter().map(|sample| sample[0].abs()).fold(0.0, f32::max)
}

#[test]
fn twenty_hits_at_once_do_not_clip_and_the_mix_comes_back_to_its_level() {
    for frequency in [60.0, 440.0, 3000.0] {
        let mut test = listening();
        let hit = tone(frequency, 0.8, 0.5);
        (0..20).for_each(|_| _ = test.service::<Audio>().play(&hit));
        let samples = test.steps(29).take_samples_mixed();
        assert!((0.9..0.98).contains(&peak(&samples)), "{}", peak(&samples));
        assert!(roughness(&samples[1000..], frequency) < 0.002, "{}", roughness(&samples[1000..], frequency));

        test.service::<Audio>().play(&steady(3.0));
        assert_eq!(level_after(&mut test, 90), [50, 50]);
    }
}

#[test]
fn the_limiter_comes_after_the_volume_and_leaves_a_mix_that_fits_as_it_is() {
    let mut test = listening();
    let full = tone(440.0, 1.0, 0.5);
    test.service::<Audio>().play(&full);
    let samples = test.steps(30).take_samples_mixed();
    assert!(samples.iter().zip(full.to_samples()).all(|(mixed, own)| (mixed[0] - own[0]).abs() < 1e-4));

    test.service::<Audio>().set_volume(4.0);
    test.service::<Audio>().play(&full);
    assert!(roughness(&test.steps(29).take_samples_mixed()[2000..], 440.0) < 0.002);
}

#[test]
fn a_bus_is_ducked_while_another_is_heard_and_that_follows_a_rewind() {
    let mut test = listening();
    let word = steady(0.5);
    test.service::<Audio>().play(&steady(1.0)).bus("band").looped().pan(-1.0);
    let undisturbed = test.step().snapshot();
    test.service::<Audio>().set_bus_ducking("band", "speech", 0.2);
    test.service::<Audio>().set_bus_ducking("band", "blasts", 0.5);
    let left_during_a_word = |test: &mut TestGame<Empty>, bus: &str| {
        assert_eq!(level_after(test, 90)[0], 71);
        test.service::<Audio>().play(&word).bus(bus).pan(1.0);
        level_after(test, 10)[0]
    };
    assert_eq!(left_during_a_word(&mut test, "speech"), 14);
    assert_eq!(level_after(&mut test, 30), [14, 0], "it stays down between two words");
    assert_eq!(left_during_a_word(&mut test, "blasts"), 35);
    test.service::<Audio>().set_bus_volume("blasts", 0.0);
    assert_eq!(left_during_a_word(&mut test, "blasts"), 71);
    assert_eq!(left_during_a_word(test.restore(&undisturbed), "speech"), 71);
}

#[test]
fn a_limit_stops_the_oldest_voices_of_that_sound_alone() {
    let mut test = listening();
    let hit = steady(9.0);
    test.service::<Audio>().play(&steady(8.0)).volume(0.02).limit(1);
    (0..1000).for_each(|_| _ = test.service::<Audio>().play(&hit).volume(0.1).limit(3));
    assert_eq!(level_after(&mut test, 2), [16, 16]);
    (0..2).for_each(|_| _ = test.service::<Audio>().play(&hit).volume(0.4).limit(3));
    test.service::<Audio>().play(&hit).limit(0);
    assert_eq!(level_after(&mut test, 2), [46, 46]);

    let voices = [(); 3].map(|()| test.step().service::<Audio>().play(&hit).volume(0.2).limit(2).start());
    assert_eq!(voices.each_ref().map(Voice::is_playing), [false, true, true]);
    assert_eq!(level_after(&mut test, 2), [21, 21]);
}

#[test]
fn a_varied_pitch_keeps_to_its_range_and_is_the_same_after_a_rewind() {
    let mut test = listening();
    let beep = tone(2000.0, 0.5, 0.2);
    let pitches = |test: &mut TestGame<Empty>| {
        Vec::from_iter((0..12).map(|_| {
            let _voice = test.service::<Audio>().play(&beep).vary_pitch(0.2).start();
            hertz(&test.steps(20).take_samples_mixed()[..7200], 48_000.0)
        }))
    };
    let start = test.step().snapshot();
    test.take_samples_mixed();
    let first = pitches(&mut test);
    assert!(first.iter().all(|hertz| (1590.0..2410.0).contains(hertz)), "{first:?}");
    assert!(first.array_windows().all(|[one, next]| (one - next).abs() > 100.0), "{first:?}");
    assert_eq!(pitches(test.restore(&start)), first);
}
