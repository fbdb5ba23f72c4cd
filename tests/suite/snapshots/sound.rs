//! After any time travel, the game sounds as if it had simply run to that step.

use super::{band::*, *};
use std::path::Path;

const SILENCE: [&str; 0] = [];

#[game(rewind = 10.0)]
struct Hall;

fn open(folder: &Path, seed: u64) -> TestGame<Hall> {
    let setup = setup(Hall).options(Options::new().seed(seed));
    setup.services(|services| _ = services.add(Content::in_folder(folder))).without_drawing().start()
}

fn rewind(test: &mut TestGame<Hall>, steps: u32) {
    ask(test, |timeline| timeline.rewind(steps));
}

/// The left sample at the end of that many steps.
fn level_after(test: &mut TestGame<Hall>, steps: u64) -> f32 {
    test.steps(steps).take_samples_mixed().last().unwrap()[0]
}

/// What one step of a `Band` led to.
#[derive(Debug, PartialEq)]
struct Heard {
    trace: u64,
    sounding: Vec<engine::audio::SoundingVoice>,
    clicks: usize,
}

fn hear_a_step(test: &mut TestGame<Hall>) -> (Heard, [f32; 2]) {
    let last_sample = *test.step().take_samples_mixed().last().unwrap();
    let clicks = test.take_sounds_played().iter().filter(|played| **played == "click.wav").count();
    (Heard { trace: test.component::<Band>().trace, sounding: test.sounding(), clicks }, last_sample)
}

#[test]
fn random_calls_and_time_travel_sound_like_a_run_without_any() {
    const STEPS: usize = 150;
    let folder = sound_folder();
    for seed in 0..8 {
        let [mut straight, mut test] = [(); 2].map(|()| open(folder.path(), seed));
        for game in [&straight, &test] {
            game.cx().add_component(Band::playing_for(1000));
        }
        let expected = Vec::from_iter((0..STEPS).map(|_| hear_a_step(&mut straight)));
        let random = Random::with_seed(seed);
        let mut files = Vec::new();
        let mut snapshots = Vec::new();
        let mut step = 0;
        // The steps that can be rewound. A rewind across a load would undo the load.
        let mut steps_in_a_row = 0;
        let mut steps_since_travel = 0;
        for turn in 0..2 * STEPS {
            let action = if step == STEPS { 6 } else { random.range(0..40) };
            match action {
                0 => files.push((step, saved(&mut test))),
                1 => snapshots.push((step, test.snapshot())),
                2 | 3 if !files.is_empty() => {
                    if action == 3 {
                        test = open(folder.path(), 99);
                        snapshots.clear();
                    }
                    let (then, file) = &files[random.range(0..files.len())];
                    load(&mut test, file);
                    step = *then;
                    steps_in_a_row = 0;
                }
                4 if !snapshots.is_empty() => {
                    let (then, snapshot) = &snapshots[random.range(0..snapshots.len())];
                    test.restore(snapshot);
                    step = *then;
                    steps_in_a_row = 0;
                }
                5 | 6 if steps_in_a_row > 0 => {
                    let back = random.range(1..=steps_in_a_row.min(20));
                    rewind(&mut test, back as u32);
                    step -= back;
                    steps_in_a_row -= back;
                }
                _ if step == STEPS => break,
                _ => {
                    let (heard, sample) = hear_a_step(&mut test);
                    let (right, right_sample) = &expected[step];
                    assert_eq!(heard, *right, "seed {seed}, turn {turn}, step {step}");
                    step += 1;
                    steps_in_a_row += 1;
                    steps_since_travel += 1;
                    let error = (sample[0] - right_sample[0]).abs().max((sample[1] - right_sample[1]).abs());
                    assert!(steps_since_travel < 2 || error < 0.002, "seed {seed}, turn {turn}: off by {error}");
                    continue;
                }
            }
            if action > 1 {
                steps_since_travel = 0;
            }
        }
    }
}

#[test]
fn loads_from_before_a_loop_leave_silence_and_loads_from_within_it_leave_one() {
    let folder = sound_folder();
    for kind in 0..4 {
        let mut test = open(folder.path(), 0);
        let before = saved(&mut test);
        let mut within = (String::new(), AnyHandle::default());
        for _ in 0..5 {
            let light = add_light(kind, test.cx());
            within = (saved(test.steps(3)), light);
            load(&mut test, &before);
        }
        assert_eq!(level_after(&mut test, 3), 0.0, "kind {kind}");
        test.take_sounds_played();
        for mut test in [test, open(folder.path(), 0)] {
            for _ in 0..5 {
                load(&mut test, &within.0);
                assert_eq!(test.steps(3).sounding().len(), 1, "kind {kind}");
            }
            assert_eq!(test.take_sounds_played().len(), 1, "it starts once for all five loads");
            test.cx().remove_component(within.1);
            assert_eq!(level_after(&mut test, 6), 0.0, "kind {kind}");
        }
    }
}

fn play_ramp(audio: &Audio, content: &Content) {
    audio.set_music(&content.load("ramp.wav").unwrap(), 0.0);
}

#[test]
fn music_that_is_the_same_goes_on_evenly_through_a_held_rewind_and_a_load() {
    let folder = sound_folder();
    let [mut straight, mut test] = [(); 2].map(|()| open(folder.path(), 0));
    straight.call(play_ramp);
    test.call(play_ramp);
    let file = saved(test.steps(10));
    test.steps(60);
    for _ in 0..30 {
        rewind(test.step(), 2);
    }
    load(&mut test, file);
    assert!(test.steps(10).take_samples_mixed() == straight.steps(110).take_samples_mixed());
    assert_eq!(test.take_sounds_played(), ["ramp.wav"]);
}

#[test]
fn in_a_fresh_run_music_goes_on_from_where_it_was_without_a_click() {
    let folder = sound_folder();
    let [mut first, mut second] = [(); 2].map(|()| open(folder.path(), 0));
    first.call(play_ramp);
    load(&mut second, saved(first.steps(120)));
    let samples = second.steps(5).take_samples_mixed();
    assert!(samples[0][0] < 0.01);
    assert!(samples.windows(2).all(|pair| (pair[1][0] - pair[0][0]).abs() < 0.003));
    assert!((samples.last().unwrap()[0] - level_after(&mut first, 5)).abs() < 0.001);
}

#[test]
fn the_effects_of_a_bus_are_the_worlds_and_volumes_are_the_players() {
    let folder = sound_folder();
    let mut test = open(folder.path(), 0);
    test.call(hum);
    let plain = level_after(&mut test, 5);
    let before = saved(&mut test);
    test.service::<Audio>().set_bus_high_pass(Audio::EFFECTS, Some(2000.0));
    let thinned = saved(test.steps(5));
    test.service::<Audio>().set_bus_volume(Audio::EFFECTS, 0.5);
    test.service::<Audio>().set_volume(0.5);
    load(&mut test, before);
    assert!((level_after(&mut test, 15) - plain / 4.0).abs() < 1e-5);
    let mut fresh = open(folder.path(), 0);
    load(&mut fresh, thinned);
    assert!(level_after(&mut fresh, 15).abs() < 1e-5);
    assert_eq!(sounding(&fresh), ["hum.wav"]);
}

#[test]
fn what_a_transient_service_or_a_drawing_hook_starts_is_left_alone() {
    #[service(transient)]
    #[derive(Default)]
    struct Menu(Voice);

    #[hooks]
    impl Menu {
        fn initialize(&mut self, audio: &Audio, content: &Content) {
            self.0 = hum(audio, content);
            audio.set_bus_paused("voices", true);
        }
    }

    #[component]
    struct Screen;

    #[hooks]
    impl Screen {
        fn begin_frame(&self, audio: &Audio, content: &Content) {
            play_ramp(audio, content);
        }
    }

    let folder = sound_folder();
    let mut test = with_assets(folder.path());
    let before = saved(&mut test);
    test.service::<Menu>();
    test.cx().add_component(Screen);
    let after = saved(test.steps(3));
    assert!(!after.contains(".wav") && !after.contains("\"is_paused\""));
    load(&mut test, before);
    assert_eq!(sounding(test.steps(3)), ["hum.wav", "ramp.wav"]);
    assert_eq!(test.take_sounds_played().len(), 2);
    test.service::<Menu>().0.stop();
    test.call(|audio: &Audio, content: &Content| {
        _ = audio.play_music(&content.load("calm.wav").unwrap()).bus("voices")
    });
    assert_eq!(sounding(test.steps(3)), ["calm.wav"]);
    assert!(test.sounding()[0].is_paused);
}

#[test]
fn a_loop_whose_transient_voice_is_lost_ends_unless_the_game_asks_for_it() {
    #[component]
    #[derive(Default)]
    struct Horn(#[transient] Voice);

    let folder = sound_folder();
    let [mut first, mut second] = [(); 2].map(|()| open(folder.path(), 0));
    let voice = first.call(hum);
    first.cx().add_component(Horn(voice));
    let file = saved(first.step());
    load(&mut second, &file);
    assert_eq!(sounding(second.steps(2)), SILENCE);
    load(&mut first, &file);
    assert_eq!(sounding(first.steps(2)), ["hum.wav"], "the field has survived");
    first.component::<Horn>().0.stop();
    assert_eq!(sounding(&first), SILENCE);
}

#[test]
fn a_lost_loop_goes_on_under_an_overlay_until_its_component_can_ask_for_it() {
    #[component]
    #[derive(Default)]
    struct Hearth(#[transient] Voice);

    #[hooks]
    impl Hearth {
        fn update(&mut self, audio: &Audio, content: &Content) {
            if !self.0.is_playing() {
                self.0 = hum(audio, content);
            }
        }
    }

    #[component]
    struct Blind(u32);

    #[hooks]
    impl Blind {
        fn update(&mut self, scenes: &Scenes) {
            self.0 += 1;
            if self.0 == 8 {
                scenes.pop();
            }
        }
    }

    let folder = sound_folder();
    let [mut first, mut second] = [(); 2].map(|()| open(folder.path(), 0));
    first.service::<Scenes>().push(Hearth::default());
    first.steps(2).service::<Scenes>().push_overlay(Blind(0));
    load(&mut second, saved(first.steps(2)));
    for step in 0..12 {
        assert_eq!(sounding(second.step()), ["hum.wav"], "step {step}");
    }
    second.component::<Hearth>().0.stop();
    assert_eq!(sounding(&second), SILENCE);
}

#[test]
fn a_sound_with_no_path_is_found_by_its_contents_and_one_that_is_gone_is_left_out() {
    let make = || Sound::from_samples(8000, [[0.25; 2]; 80]).unwrap();
    let folder = sound_folder();
    let mut first = open(folder.path(), 0);
    first.service::<Audio>().play(&make()).looped();
    first.call(hum);
    let file = saved(first.step());
    drop(first);
    std::fs::remove_file(folder.path().join("hum.wav")).unwrap();
    let mut second = open(folder.path(), 0);
    load(&mut second, &file);
    outcome(&mut second).unwrap();
    assert_eq!(sounding(&second), SILENCE);
    assert_mentions(notes(), &["left out", "hum.wav"]);
    let _made_again = make();
    load(&mut second, &file);
    assert_eq!(level_after(&mut second, 3), 0.25);
}

#[test]
fn a_file_with_no_score_leaves_the_music_playing_and_ends_the_loops_of_what_it_removes() {
    let folder = sound_folder();
    let mut test = open(folder.path(), 0);
    let file = saved(&mut test).replace("Soundtrack", "Unknown");
    test.call(play_ramp);
    add_light(0, test.cx());
    load(test.steps(3), file);
    outcome(&mut test).unwrap();
    assert_eq!(sounding(&test), ["ramp.wav"]);
    assert!(saved(&mut test).contains("ramp.wav"));
}

#[test]
fn sounds_that_have_ended_are_not_in_a_snapshot() {
    let folder = sound_folder();
    let [mut quiet, mut noisy] = [(); 2].map(|()| open(folder.path(), 0));
    quiet.service::<Audio>();
    for _ in 0..100 {
        noisy.step().call(|audio: &Audio, content: &Content| audio.play(&content.load("click.wav").unwrap()).start());
    }
    assert_eq!(saved(noisy.steps(20)), saved(quiet.steps(120)));
}

#[test]
fn a_voice_keeps_real_time_at_any_time_scale() {
    let folder = sound_folder();
    for scale in [0.5, 2.0] {
        let mut test = open(folder.path(), 0);
        test.cx().set_time_scale(scale);
        test.call(play_ramp);
        (0..10).for_each(|_| _ = test.frame(ms(100)));
        assert!(test.service::<Audio>().music().position().abs_diff(ms(1000)) < ms(40));
    }
}

#[test]
fn steps_that_start_and_change_sounds_pass_assert_rewinds() {
    let folder = sound_folder();
    let mut test = open(folder.path(), 1);
    test.cx().add_component(Band::playing_for(1000));
    assert!(!test.assert_rewinds(100).sounding().is_empty());
}

#[test]
fn a_voice_from_a_file_stops_the_sound_that_plays_once() {
    #[component(game = Hall)]
    struct Speaker(Voice);

    let folder = sound_folder();
    let mut test = open(folder.path(), 0);
    let voice = test.service::<Audio>().play(&test.service::<Content>().load("ramp.wav").unwrap()).start();
    test.cx().add_component(Speaker(voice));
    let file = saved(test.steps(10));
    load(test.steps(10), file);
    assert!(level_after(&mut test, 5) > 0.01);
    test.component::<Speaker>().0.stop();
    assert_eq!(level_after(&mut test, 5), 0.0);
}

#[test]
fn music_that_plays_once_is_heard_for_as_long_as_the_loaded_world_has_it() {
    let folder = sound_folder();
    let mut test = open(folder.path(), 0);
    test.service::<Audio>().play_music(&test.service::<Content>().load("ramp.wav").unwrap());
    let file = saved(test.steps(10));
    load(test.steps(200), file);
    assert_eq!(sounding(test.steps(100)), ["ramp.wav"]);
    assert_eq!(sounding(test.steps(140)), SILENCE);
}
