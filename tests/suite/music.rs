//! Layers, loop points, seeking and beats, in the mixed samples.

use crate::{audio::listening, support::*};
use engine::audio::Beat;
use std::fs;

const RATE: usize = 48_000;
/// In samples, at 60 steps a second.
const STEP: usize = 800;

/// A WAV file of floats.
fn music_of(length: usize, sample: impl Fn(usize) -> [f32; 2]) -> Music {
    let bytes = 8 * length as u32;
    let mut file = b"RIFF".to_vec();
    file.extend((36 + bytes).to_le_bytes());
    file.extend(b"WAVEfmt ");
    file.extend([16, 0x0002_0003, 48_000, 8 * 48_000, 0x0020_0008_u32].map(u32::to_le_bytes).concat());
    file.extend(b"data");
    file.extend(bytes.to_le_bytes());
    file.extend((0..length).flat_map(sample).flat_map(f32::to_le_bytes));
    Music::decode(file).unwrap()
}

/// Each sample tells its own number, on the left.
fn counting(length: usize) -> Music {
    music_of(length, |at| [at as f32 / 262_144.0, 0.0])
}

fn counting_on_the_right(length: usize) -> Music {
    music_of(length, |at| [0.0, (at + 1) as f32 / 262_144.0])
}

fn numbers(test: &mut TestGame<impl Game>, steps: u64) -> Vec<[usize; 2]> {
    let number = |sample: f32| (sample * 262_144.0).round() as usize;
    test.steps(steps).take_samples_mixed().into_iter().map(|frame| frame.map(number)).collect()
}

#[test]
fn an_intro_plays_once_and_the_loop_goes_round_to_the_sample() {
    let music = counting(20_000);
    let sound = Sound::from_samples(48_000, (0..20_000).map(|at| [at as f32 / 262_144.0, 0.0])).unwrap();
    for is_streamed in [true, false] {
        let mut test = listening();
        let stretch = 7001.0 / 48_000.0..17_003.0 / 48_000.0;
        let voice = test.call(|audio: &Audio| {
            if is_streamed { audio.play_music(&music) } else { audio.play(&sound) }
                .loop_between(stretch.clone())
                .start()
        });
        let mut expected = (0..7001).chain((7001..17_003).cycle());
        assert!(numbers(&mut test, 60).iter().all(|heard| Some(heard[0]) == expected.next()), "{is_streamed}");
        assert!((voice.position().as_secs_f64() * 48_000.0 - expected.next().unwrap() as f64).abs() < 1.0);
    }
}

#[test]
fn layers_stay_in_step_through_loops_seeks_pauses_pitch_and_a_load() {
    let mut test = listening();
    let drums = counting(30_000);
    let bass = counting_on_the_right(40_000);
    let voice = test.service::<Audio>().play_music(&drums).layer(&bass, 0.0).looped().start();
    assert!(numbers(&mut test, 10).iter().all(|heard| heard[1] == 0));
    voice.fade_layer(&bass, 1.0, 0.1);
    let changes: [&dyn Fn(&mut TestGame<Empty>); 5] = [
        &|_| {},
        &|_| voice.seek(0.123),
        &|test| {
            voice.pause();
            test.steps(7);
            voice.resume();
        },
        &|test| {
            test.service::<Timeline>().save("layers");
            test.step().service::<Audio>().music().stop();
            test.steps(3).service::<Timeline>().load("layers");
        },
        &|test| test.service::<Audio>().music().set_pitch(2.0),
    ];
    for (number, change) in changes.iter().enumerate() {
        change(&mut test);
        test.steps(8).take_samples_mixed();
        assert!(numbers(&mut test, 50).iter().all(|heard| heard[1] == heard[0] + 1), "after change {number}");
    }
}

#[test]
fn seeking_is_exact_in_every_format() {
    let folder = tempdir().unwrap();
    let run = |line: &str| tool(folder.path(), "sh", &["-c", line]);
    run("sox -R -n -r 48000 -c 2 -b 16 a.wav synth 3 sine 200-4000 pinknoise vol 0.4 tremolo 7 90");
    run(
        "sox a.wav a.ogg && sox a.wav a.flac && sox a.wav -e ima-adpcm b.wav && lame --quiet -V 7 --resample 48 a.wav a.mp3",
    );
    let random = Random::with_seed(1);
    for name in ["a.wav", "b.wav", "a.ogg", "a.flac", "a.mp3"] {
        let bytes = fs::read(folder.path().join(name)).unwrap();
        let whole = Sound::decode(bytes.clone()).unwrap().to_samples();
        let mut test = listening();
        let voice = test.service::<Audio>().play_music(&Music::decode(bytes).unwrap()).looped().start();
        for start in [1, 700, whole.len() - 2000].into_iter().chain((0..8).map(|_| random.range(0..whole.len()))) {
            voice.seek(start as f64 / 48_000.0);
            let heard = test.steps(4).take_samples_mixed();
            let pairs = heard.iter().zip(whole.iter().cycle().skip(start)).skip(STEP);
            let error = pairs.map(|(heard, own)| (heard[1] - own[1]).abs()).fold(0.0, f32::max);
            assert!(error < 1e-3, "{name} from {start}: {error}");
        }
    }
}

#[test]
fn new_music_starts_on_the_very_sample_of_the_next_beat_or_bar() {
    let old = counting(4 * RATE);
    let new = counting_on_the_right(RATE);
    for seed in monkey_seeds(12) {
        let random = Random::with_seed(seed);
        let beat: usize = random.range(9000..14_000);
        let unit = if seed % 2 == 0 { beat } else { 3 * beat };
        let offset = random.range(0..500);
        let mut test = listening();
        test.call(|audio: &Audio| {
            let seconds = |samples: usize| samples as f64 / 48_000.0;
            let play = audio.play_music(&old).tempo(60.0 / seconds(beat), 3).first_beat(seconds(offset));
            play.loop_between(seconds(offset + 3 * beat)..seconds(offset + 6 * beat));
        });
        let steps = random.range(1..150);
        test.steps(steps as u64).take_samples_mixed();
        test.call(|audio: &Audio| {
            let play = audio.play_music(&new).bus("other");
            if unit == beat {
                play.on_next_beat()
            } else {
                play.on_next_bar()
            };
        });
        let heard = numbers(&mut test, 60);
        let change = (steps * STEP - offset).next_multiple_of(unit) + offset - steps * STEP;
        assert_eq!(heard.iter().position(|heard| heard[1] == 1), Some(change), "seed {seed}");
        assert!(change < STEP || heard[change - STEP][0] > 0, "seed {seed}: the old music goes on until then");
        assert!(heard[change.max(STEP)..].iter().all(|heard| heard[0] == 0), "seed {seed}: and no longer");
    }
}

#[test]
fn a_second_change_takes_the_place_of_one_that_waits_and_other_streams_play_on() {
    let mut test = listening();
    let [first, second, third, rain] =
        [[0.1, 0.0], [0.2, 0.0], [0.4, 0.0], [0.0, 0.3]].map(|level| music_of(RATE, |_| level));
    let level_after = |test: &mut TestGame<Empty>, steps| crate::audio::level_after(test, steps);
    test.service::<Audio>().play_music(&rain).alongside().looped();
    test.service::<Audio>().play_music(&first).looped().tempo(240.0, 4).on_next_bar();
    assert_eq!(level_after(&mut test, 10), [10, 30]);
    test.service::<Audio>().play_music(&second).looped().on_next_bar();
    test.steps(10).service::<Audio>().play_music(&third).looped().tempo(240.0, 4).on_next_bar();
    assert_eq!(level_after(&mut test, 38), [10, 30]);
    assert_eq!(level_after(&mut test, 4), [40, 30]);

    test.service::<Audio>().play_music(&second).looped().on_next_bar();
    test.step().service::<Audio>().play_music(&first).looped();
    assert_eq!(level_after(&mut test, 3), [10, 30]);
    assert_eq!(level_after(&mut test, 90), [10, 30]);
}

#[game]
#[derive(Default)]
struct Dancer {
    step: u32,
    /// The step, the bar and the beat.
    beats: Vec<[u32; 3]>,
}

#[hooks]
impl Dancer {
    fn update(&mut self) {
        self.step += 1;
    }

    #[event]
    fn keep_time(&mut self, beat: &Beat) {
        self.beats.push([self.step, beat.bar, beat.in_bar]);
    }
}

fn dancer() -> TestGame<Dancer> {
    setup(Dancer::default()).without_drawing().start()
}

#[test]
fn each_beat_comes_once_round_a_loop_that_is_not_quite_whole_and_through_a_change() {
    for extra in [-100, 0, 100] {
        let mut test = dancer();
        let music = counting(RATE.saturating_add_signed(extra));
        test.service::<Audio>().play_music(&music).tempo(240.0, 2).loop_between(0.5..);
        test.steps(100).service::<Audio>().play_music(&music).tempo(240.0, 4).on_next_bar();
        let beats = test.steps(45).game().beats.clone();
        let numbers = Vec::from_iter(beats.iter().map(|beat| [beat[1], beat[2]]));
        assert_eq!(
            numbers,
            [[0, 0], [0, 1], [1, 0], [1, 1], [1, 0], [1, 1], [1, 0], [1, 1], [0, 0], [0, 1]],
            "{extra}"
        );
        assert!(beats.array_windows().all(|[one, next]| (14..=16).contains(&(next[0] - one[0]))), "{beats:?}");
    }
}

#[test]
fn beats_come_in_the_same_steps_at_any_frame_rate_and_after_a_rewind() {
    let music = counting(RATE);
    let [steady, uneven] = [ms(10), ms(73)].map(|frame| {
        let mut test = dancer();
        test.service::<Audio>().play_music(&music).tempo(173.0, 4).looped().pitch(1.1);
        while test.game().step < 200 {
            test.frame(frame);
        }
        test.assert_rewinds(50);
        test.game().beats[..11].to_vec()
    });
    assert_eq!(steady, uneven);
}

#[test]
fn music_with_a_tempo_finds_its_way_back_to_the_worlds_beat_after_a_rewind() {
    let mut test = listening();
    let voice = test.service::<Audio>().play_music(&counting(4 * RATE)).tempo(120.0, 4).looped().start();
    let early = test.steps(10).snapshot();
    test.steps(60).restore(&early);
    let heard = numbers(&mut test, 40).last().unwrap()[0];
    assert!(heard.abs_diff(50 * STEP) <= 2, "{heard}");
    assert!((voice.beat().unwrap() - 50.0 / 30.0).abs() < 1e-6);
}

#[test]
fn times_and_tempos_that_make_no_sense_do_no_harm() {
    let music = counting(5000);
    let sound = crate::audio::steady(0.1);
    let odd = [f64::NAN, f64::NEG_INFINITY, -1.0, 0.0, 1e-12, 0.05, 1e12, f64::INFINITY];
    let random = Random::with_seed(1);
    let number = || *random.pick(&odd).unwrap();
    let mut test = dancer();
    for round in 0..150 {
        test.step().call(|audio: &Audio| {
            let play = if round % 2 == 0 { audio.play_music(&music) } else { audio.play(&sound).limit(2) };
            let play = play.loop_between(number()..number()).start_at(number()).vary_pitch(number() as f32);
            let voice = play
                .tempo(number(), round % 3)
                .first_beat(number())
                .layer(&music, number() as f32)
                .on_next_beat()
                .start();
            voice.seek(number());
            audio.set_bus_ducking(Audio::MUSIC, [Audio::MUSIC, Audio::EFFECTS][round as usize % 2], number() as f32);
        });
    }
    assert!(test.take_samples_mixed().as_flattened().iter().all(|sample| sample.abs() <= 1.0));
    test.service::<Timeline>().save("odd");
    test.step().service::<Timeline>().load("odd");
    test.steps(3).assert_rewinds(5);
}
