use crate::support::*;
use std::f32::consts::TAU;

const RATE: f32 = 48_000.0;

pub fn steady(seconds: f32) -> Sound {
    Sound::from_samples(48_000, vec![[0.5; 2]; (seconds * RATE) as usize]).unwrap()
}

/// What is heard at the end of that many steps, in hundredths.
pub fn level_after(test: &mut TestGame<Empty>, steps: u64) -> [i32; 2] {
    test.steps(steps).take_samples_mixed().last().unwrap().map(|sample| (sample * 100.0).round() as i32)
}

pub fn hertz(samples: &[[f32; 2]], rate: f32) -> f32 {
    samples.windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count() as f32 * rate / samples.len() as f32
}

/// How far any sample strays from continuing a sine of this frequency. A gap or a click shows here.
pub fn roughness(samples: &[[f32; 2]], hertz: f32) -> f32 {
    let turn = 2.0 * (TAU * hertz / RATE).cos();
    samples.windows(3).map(|three| (three[2][0] - turn * three[1][0] + three[0][0]).abs()).fold(0.0, f32::max)
}

pub fn listening() -> TestGame<Empty> {
    setup(Empty).without_drawing().start()
}

#[test]
fn volume_pan_and_buses_multiply_and_sounds_add_up() {
    let (mut test, sound) = (listening(), steady(5.0));
    let voice = test.service::<Audio>().play(&sound).volume(0.5).start();
    assert_eq!(level_after(&mut test, 2), [25, 25]);
    test.service::<Audio>().play(&sound).bus("voices").volume(0.4);
    assert_eq!(level_after(&mut test, 2), [45, 45]);
    test.service::<Audio>().set_bus_volume("voices", 0.0);
    voice.set_pan(-1.0);
    assert_eq!(level_after(&mut test, 2), [35, 0]);
    test.service::<Audio>().set_volume(0.2);
    assert_eq!(level_after(&mut test, 2), [7, 0]);
    test.service::<Audio>().set_bus_paused(Audio::EFFECTS, true);
    assert_eq!(level_after(&mut test, 2), [0, 0]);
}

#[test]
fn a_voice_fades_pauses_and_ends() {
    let (mut test, sound) = (listening(), steady(2.0));
    let voice = test.service::<Audio>().play(&sound).fade_in(0.5).start();
    let rising = [3, 12, 16].map(|steps| level_after(&mut test, steps)[0]);
    assert!(rising[0] < 5 && (15..35).contains(&rising[1]) && rising[2] == 50, "{rising:?}");
    voice.pause();
    assert!(level_after(&mut test, 200) == [0, 0] && voice.is_playing());
    voice.resume();
    assert_eq!(level_after(&mut test, 3), [50, 50]);
    voice.fade_out(0.5);
    assert!(
        (15..35).contains(&level_after(&mut test, 15)[0])
            && level_after(&mut test, 17) == [0, 0]
            && !voice.is_playing()
    );
}

#[test]
fn a_loop_has_no_gap_at_five_frames_a_second_and_pitch_multiplies_its_frequency() {
    let sine =
        Sound::from_samples(22_050, (0..2205).map(|n| [0.5 * (TAU * 440.0 * n as f32 / 22_050.0).sin(); 2])).unwrap();
    for pitch in [1.0, 2.0] {
        let mut test = listening();
        test.service::<Audio>().play(&sine).looped().pitch(pitch);
        (0..10).for_each(|_| _ = test.frame(ms(200)));
        let samples = &test.take_samples_mixed()[100..];
        assert!((hertz(samples, RATE) - 440.0 * pitch).abs() < 2.0 && roughness(samples, 440.0 * pitch) < 0.002);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs sox")]
fn every_sample_format_channel_count_and_rate_decodes_to_the_same_tone() {
    let folder = tempdir().unwrap();
    let test = with_assets(folder.path());
    for (index, (ending, format)) in [
        ("wav", "-r 8000 -c 1 -b 8"),
        ("wav", "-r 44100 -c 2 -b 16"),
        ("wav", "-r 96000 -c 6 -b 24"),
        ("wav", "-r 48000 -c 3 -b 32"),
        ("wav", "-r 22050 -c 8 -b 32 -e float"),
        ("wav", "-r 48000 -c 1 -b 64 -e float"),
        ("flac", "-r 192000 -c 4 -b 24"),
        ("ogg", "-r 32000 -c 6"),
    ]
    .into_iter()
    .enumerate()
    {
        let name = format!("{index}.{ending}");
        tool(
            folder.path(),
            "sox",
            &Vec::from_iter(format!("-n {format} {name} synth 0.5 sine 500 vol 0.5").split(' ')),
        );
        let sound: Sound = test.service::<Content>().load(&name).unwrap();
        let samples = sound.to_samples();
        let loudness =
            (samples.iter().flatten().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt();
        assert_eq!(sound.duration(), ms(500), "{format}");
        assert_eq!(test.service::<Content>().load::<Music>(&name).unwrap().duration(), ms(500), "{format}");
        assert!(
            (hertz(&samples, sound.sample_rate() as f32) - 500.0).abs() < 5.0 && (0.43..0.53).contains(&loudness),
            "{format}: {loudness}"
        );
    }
}

#[test]
fn new_music_takes_the_place_of_the_old() {
    let mut test = with_assets("../examples/tour/assets".as_ref());
    let play =
        |audio: &Audio, content: &Content| audio.play_music(&content.load("theme.ogg").unwrap()).fade_in(0.1).start();
    let first = test.call(play);
    let second = test.steps(5).call(play);
    assert_eq!(test.steps(10).take_sounds_played(), ["theme.ogg"; 2]);
    assert!(!first.is_playing() && second.is_playing());
}

#[test]
fn music_that_is_set_in_each_step_starts_only_when_it_changes() {
    let mut test = with_assets("../examples/tour/assets".as_ref());
    let mut set_for_a_second = |path: &str| {
        for _ in 0..60 {
            test.step().call(|audio: &Audio, content: &Content| audio.set_music(&content.load(path).unwrap(), 0.1));
        }
        test.take_sounds_played()
    };
    assert_eq!(set_for_a_second("theme.ogg"), ["theme.ogg"]);
    assert_eq!(set_for_a_second("coin.wav"), ["coin.wav"], "it is shorter than that, and loops");
    assert_eq!(set_for_a_second("coin.wav"), [""; 0]);
    assert_eq!(set_for_a_second("theme.ogg"), ["theme.ogg"]);
}

#[test]
fn a_test_tells_apart_sounds_that_were_made_in_code() {
    let (test, shot, hit) = (listening(), steady(0.1), steady(0.1));
    [&shot, &hit].into_iter().for_each(|sound| _ = test.service::<Audio>().play(sound));
    let played = test.take_sounds_played();
    assert_eq!(played, [shot.clone(), hit.clone()]);
    assert_ne!(played, [hit, shot]);
}

#[test]
fn the_last_call_in_a_step_wins_and_a_pause_does_not_undo_a_fade() {
    let (mut test, sound) = (listening(), steady(5.0));
    let voice = test.service::<Audio>().play(&sound).start();
    test.steps(2);
    [Voice::resume, Voice::pause].iter().for_each(|call| call(&voice));
    assert_eq!(level_after(&mut test, 2), [0, 0]);
    [Voice::pause, Voice::resume].iter().for_each(|call| call(&voice));
    assert_eq!(level_after(&mut test, 2), [50, 50]);
    voice.fade_out(1.0);
    for call in [Voice::pause, Voice::resume] {
        test.steps(5);
        call(&voice);
    }
    assert!(level_after(&mut test, 60) == [0, 0] && !voice.is_playing());
}

#[test]
fn two_voices_that_trade_places_leave_no_hole() {
    let (mut test, sound) = (listening(), steady(5.0));
    let [old, new] = [1.0, 0.0].map(|volume| test.service::<Audio>().play(&sound).volume(volume).start());
    test.steps(2).take_samples_mixed();
    old.fade_to(0.0, 2.0);
    new.fade_to(1.0, 2.0);
    assert!(test.steps(130).take_samples_mixed().iter().all(|[left, _]| (left - 0.5).abs() < 0.01));
}

#[test]
fn a_paused_bus_keeps_loops_and_the_last_music_and_has_no_burst() {
    let (mut test, sound) = (with_assets("../examples/tour/assets".as_ref()), steady(5.0));
    let (shots, tunes) = test.call(|audio: &Audio, content: &Content| {
        [Audio::EFFECTS, Audio::MUSIC].iter().for_each(|bus| audio.set_bus_paused(bus, true));
        let music = content.load("theme.ogg").unwrap();
        audio.play(&sound).volume(0.2).looped();
        let tunes = Vec::from_iter((0..1000).map(|_| audio.play_music(&music).fade_in(0.5).start()));
        (Vec::from_iter((0..20).map(|_| audio.play(&sound).start())), tunes)
    });
    test.steps(2).service::<Audio>().set_bus_paused(Audio::EFFECTS, false);
    assert_eq!(level_after(&mut test, 3), [10, 10]);
    assert_eq!([shots, tunes].map(|voices| voices.iter().filter(|voice| voice.is_playing()).count()), [0, 1]);
}

#[test]
fn no_nan_or_infinity_reaches_the_mix() {
    let mut test = listening();
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let (broken, fine) = (Sound::from_samples(48_000, [[bad; 2]; 4800]).unwrap(), steady(1.0));
        let audio = test.service::<Audio>();
        audio.play(&broken);
        audio.play(&fine).volume(bad).pitch(bad).pan(bad).fade_in(bad).start().fade_to(bad, bad);
        audio.set_bus_volume(Audio::EFFECTS, bad);
        drop(audio);
        assert!(test.steps(3).take_samples_mixed().iter().flatten().all(|sample| sample.is_finite()));
        test.service::<Audio>().set_bus_volume(Audio::EFFECTS, 1.0);
        assert!(test.steps(3).take_samples_mixed().iter().flatten().all(|sample| sample.is_finite()));
    }
}
