use super::*;

/// What the last calls asked for.
struct Wanted {
    voice: Voice,
    bus: usize,
    volume: f32,
    is_paused: bool,
    is_stopped: bool,
}

const BUSES: [&str; 2] = [Audio::EFFECTS, "voices"];

#[test]
fn after_any_calls_the_mix_is_what_the_last_ones_asked_for() {
    const LEVEL: f32 = 0.04;
    let hum = Sound::from_samples(48_000, [[LEVEL; 2]; 480]).unwrap();
    for_seeds(40, |random| {
        let mut test = setup(Empty).without_drawing().start();
        let (mut voices, mut buses) = (Vec::<Wanted>::new(), [(1.0, false); 2]);
        for _ in 0..12 {
            for _ in 0..random.range(1..7) {
                let (audio, bus, volume) =
                    (test.service::<Audio>(), random.range(0..2), random.range(0..5) as f32 / 4.0);
                let (seconds, on, last) = (random.range(0..3) as f32 * 0.02, random.chance(0.5), voices.len());
                match (random.range(0..9), voices.get_mut(last.saturating_sub(random.range(1..3)))) {
                    (0, _) | (_, None) => {
                        let voice = audio.play(&hum).looped().bus(BUSES[bus]).volume(volume).fade_in(seconds).start();
                        voices.push(Wanted { voice, bus, volume, is_paused: false, is_stopped: false });
                    }
                    (1, _) => {
                        audio.set_bus_paused(BUSES[bus], on);
                        buses[bus].1 = on;
                    }
                    (2, _) => {
                        audio.set_bus_volume(BUSES[bus], volume);
                        buses[bus].0 = volume;
                    }
                    (3, Some(wanted)) => {
                        wanted.voice.fade_out(seconds);
                        wanted.is_stopped = true;
                    }
                    (4 | 5, Some(wanted)) => {
                        wanted.voice.fade_to(volume, seconds);
                        wanted.volume = volume;
                    }
                    (_, Some(wanted)) => {
                        if on {
                            wanted.voice.pause()
                        } else {
                            wanted.voice.resume()
                        }
                        wanted.is_paused = on;
                    }
                }
                drop(audio);
                test.steps(random.chance(0.3).into());
            }
            let heard = test.steps(5).take_samples_mixed().last().unwrap()[0];
            let is_held = |it: &Wanted| it.is_paused || buses[it.bus].1;
            let audible = voices.iter().filter(|it| !it.is_stopped && !is_held(it));
            let expected: f32 = audible.map(|it| LEVEL * it.volume * buses[it.bus].0).sum();
            assert!((heard - expected).abs() < 1e-4, "{heard}, not {expected}");
            // A fade that is held has not ended yet.
            assert!(voices.iter().all(|it| it.voice.is_playing() != it.is_stopped || (it.is_stopped && is_held(it))));
        }
    });
}
