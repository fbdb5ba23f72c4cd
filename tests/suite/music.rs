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
    type Change<'a> = &'a dyn Fn(&mut TestGame<Empty>);
    let changes: [Change; 5] = [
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
#[cfg_attr(not(target_os = "linux"), ignore = "it needs sox")]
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
    let new = music_of(RATE, |_| [0.0, 0.5]);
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
        assert_eq!(heard.iter().position(|heard| heard[1] > 0), Some(change), "seed {seed}");
        assert!(
            change < 2 || heard[change - 1][0] == heard[change - 2][0] + 1,
            "seed {seed}: the old goes on until then"
        );
        assert!(heard[change + 100..].iter().all(|heard| heard[0] == 0), "seed {seed}: and no longer");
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

#[test]
fn two_pieces_that_go_on_from_each_other_join_with_no_gap_and_no_click() {
    let mut test = listening();
    let [verse, chorus] = [RATE, RATE / 2].map(|length| music_of(length, |_| [0.25; 2]));
    test.service::<Audio>().play_music(&verse).looped().tempo(133.0, 4);
    test.steps(7).service::<Audio>().play_music(&chorus).looped().on_next_beat();
    assert!(test.steps(60).take_samples_mixed().iter().all(|sample| (sample[0] - 0.25).abs() < 0.003));
    assert_eq!(test.sounding().len(), 1);
}

/// After 10 steps of music whose bars are 60 long, other music and a stinger wait for the next bar and the next beat.
fn about_to_change() -> (TestGame<Empty>, Voice) {
    let mut test = listening();
    test.service::<Audio>().play_music(&music_of(4 * RATE, |_| [0.1, 0.0])).looped().tempo(240.0, 4);
    let next =
        test.steps(10).service::<Audio>().play_music(&music_of(RATE, |_| [0.4, 0.0])).looped().on_next_bar().start();
    test.service::<Audio>().play(&Sound::from_samples(48_000, [[0.0, 0.5]; 100]).unwrap()).on_next_beat();
    test.take_samples_mixed();
    (test, next)
}

/// The steps in which the new music and the stinger are first heard.
fn steps_until_heard(test: &mut TestGame<Empty>) -> [Option<usize>; 2] {
    let heard = test.steps(150).take_samples_mixed();
    [0, 1].map(|side| heard.iter().position(|sample| sample[side] > 0.39).map(|at| (at + STEP / 2) / STEP))
}

#[test]
fn what_waits_for_a_beat_follows_all_that_happens_to_the_music() {
    let after = |change: &dyn Fn(&mut TestGame<Empty>, Voice, Voice)| {
        let (mut test, next) = about_to_change();
        let old = test.service::<Audio>().music();
        change(&mut test, old, next);
        steps_until_heard(&mut test)
    };
    assert_eq!(after(&|_, _, _| {}), [Some(50), Some(5)]);
    assert_eq!(after(&|_, old, _| old.seek(1.55)), [Some(27), Some(12)]);
    assert_eq!(after(&|_, old, _| old.set_pitch(5.0)), [Some(10), Some(1)]);
    assert_eq!(after(&|_, old, _| old.pause()), [None, None]);
    assert_eq!(after(&|_, old, _| old.stop()), [None, Some(5)]);
    let [music, stinger] = after(&|test, old, _| {
        old.pause();
        test.steps(100);
        old.resume();
        test.take_samples_mixed();
    });
    // It goes on for a moment as it fades into its pause.
    assert!(matches!([music, stinger], [Some(49 | 50), Some(4 | 5)]), "{music:?} {stinger:?}");

    let (mut test, next) = about_to_change();
    next.stop();
    assert_eq!(steps_until_heard(&mut test), [None, Some(5)]);
    assert_eq!(crate::audio::level_after(&mut test, 1), [10, 0], "the old music goes on");
    assert!(test.service::<Audio>().music().is_playing());
}

#[test]
fn what_waits_for_a_beat_is_part_of_a_snapshot() {
    let (mut test, _) = about_to_change();
    let waiting = test.snapshot();
    test.steps(3).restore(&waiting).take_samples_mixed();
    // The old music has gone on, three steps ahead of the world, and the others keep to what is heard.
    assert_eq!(steps_until_heard(&mut test), [Some(47), Some(2)]);

    let early = test.service::<Audio>().play_music(&counting(RATE)).looped().tempo(60.0, 4).start();
    let before = test.steps(5).snapshot();
    test.service::<Audio>().play(&Sound::from_samples(48_000, [[0.0, 0.5]; 100]).unwrap()).on_next_beat();
    test.step().restore(&before).take_samples_mixed();
    assert_eq!(steps_until_heard(&mut test)[1], None);
    assert!(early.is_playing());
}

#[test]
fn a_limited_sound_gives_way_on_the_beat_and_not_before() {
    let mut test = listening();
    let drone = Sound::from_samples(48_000, vec![[0.0, 0.3]; RATE]).unwrap();
    test.service::<Audio>().play_music(&counting(RATE)).looped().tempo(120.0, 4);
    test.service::<Audio>().play(&drone).limit(1);
    test.steps(5).service::<Audio>().play(&drone).volume(0.5).limit(1).on_next_beat();
    assert_eq!(crate::audio::level_after(&mut test, 24)[1], 30);
    assert_eq!(crate::audio::level_after(&mut test, 3)[1], 15);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs sox")]
fn layers_of_different_rates_keep_together_round_a_loop_that_is_no_whole_number_of_samples() {
    let folder = tempdir().unwrap();
    let [high, low] = ["48000", "44100"].map(|rate| {
        let arguments = format!("-n -r {rate} -c 2 -b 16 {rate}.wav synth 1 sine 1000 vol 0.3");
        tool(folder.path(), "sox", &Vec::from_iter(arguments.split(' ')));
        Music::decode(fs::read(folder.path().join(format!("{rate}.wav"))).unwrap()).unwrap()
    });
    let mut test = listening();
    test.service::<Audio>().play_music(&high).layer(&low, 1.0).loop_between(0.1..0.113_37);
    test.steps(240).take_samples_mixed();
    let peak = test.steps(2).take_samples_mixed().iter().map(|sample| sample[0]).fold(0.0, f32::max);
    assert!(peak > 0.595, "{peak}");
}

#[test]
fn a_stretch_that_is_none_loops_the_whole_sound() {
    for [start, end] in [[0.03, 0.02], [0.02, 0.02], [9.0, 10.0]] {
        let mut test = listening();
        test.service::<Audio>().play_music(&counting(2000)).loop_between(start..end);
        assert!(numbers(&mut test, 9).iter().zip((0..2000).cycle()).all(|(heard, number)| heard[0] == number));
    }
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
fn music_and_its_beats_go_on_through_a_hit_stop() {
    let mut test = dancer();
    let voice = test.service::<Audio>().play_music(&counting(4 * RATE)).tempo(120.0, 4).start();
    test.steps(10).cx().hit_stop(0.5);
    let heard = numbers(&mut test, 60);
    assert!(heard.iter().enumerate().all(|(at, heard)| heard[0] == at), "the music has jumped");
    assert_eq!(heard.len(), 70 * STEP);
    assert!((voice.position().as_secs_f64() - 70.0 / 60.0).abs() < 1e-6);
    assert_eq!(test.game().beats.len(), 3);

    test.cx().pause();
    assert_eq!(test.steps(60).game().beats.len(), 3);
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
