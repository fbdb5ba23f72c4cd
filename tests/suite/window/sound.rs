use super::*;
use crate::audio::{hertz, roughness};

/// A tenth of a second, with a whole number of waves.
fn write_tone(desktop: &Desktop) -> String {
    tool(
        desktop.home(),
        "sox",
        &Vec::from_iter("-D -n -r 48000 -c 2 -b 16 tone.flac synth 0.1 sine 440 vol 0.5".split(' ')),
    );
    desktop.home().join("tone.flac").display().to_string()
}

#[test]
fn without_a_sound_device_there_is_one_warning_and_the_game_runs() {
    let desktop = Desktop::start();
    std::fs::write(desktop.home().join("alsa.conf"), "").unwrap();
    let mut probe = Process::start(desktop.command(PROBE).env("ALSA_CONFIG_PATH", desktop.home().join("alsa.conf")));
    probe.send(&format!("sound {}", write_tone(&desktop)));
    probe.expect("there is no sound device");
    // Past the next attempt to open one.
    std::thread::sleep(ms(2500));
    probe.send("exit");
    let output = probe.succeed();
    assert!(output.matches("warning").count() == 1 && !output.contains("ALSA"), "{output}");
}

#[test]
fn streamed_music_loops_into_pulseaudio_without_a_gap_while_the_game_crawls() {
    let desktop = Desktop::start();
    let (home, tone) = (desktop.home(), write_tone(&desktop));
    let server = format!("unix:{}/pulse.sock", home.display());
    let mut pulse =
        Process::start(desktop.command("pulseaudio").args(["-n", "--exit-idle-time=-1", "--disable-shm"]).args([
            "--load=module-null-sink sink_name=out rate=48000 format=float32le norewinds=1".into(),
            format!("--load=module-native-protocol-unix auth-anonymous=1 socket={}/pulse.sock", home.display()),
        ]));
    wait_until("PulseAudio listens", || home.join("pulse.sock").exists().then_some(()));
    std::fs::write(home.join("alsa.conf"), "pcm.!default { type pulse }").unwrap();
    let recording = home.join("heard.raw");
    let arguments = ["--device=out.monitor", "--format=float32le", "--rate=48000", "--latency-msec=100", "--raw"];
    let _recorder =
        Process::start(desktop.command("parec").env("PULSE_SERVER", &server).args(arguments).arg(&recording));
    let mut probe = Process::start(
        desktop.command(PROBE).env("PULSE_SERVER", &server).env("ALSA_CONFIG_PATH", home.join("alsa.conf")),
    );
    probe.send(&format!("music {tone}"));
    probe.send("cost 30");
    // A busy machine may starve the sound server itself, so any one unbroken second will do: that is ten loops.
    wait_until("a whole second is clean", || {
        let bytes = std::fs::read(&recording).ok()?;
        let samples: Vec<_> = bytes
            .as_chunks::<8>()
            .0
            .iter()
            .rev()
            .take(48_000)
            .map(|frame| [f32::from_le_bytes(*frame.first_chunk().unwrap()); 2])
            .collect();
        (samples.len() == 48_000
            && (hertz(&samples, 48_000.0) - 440.0).abs() < 2.0
            && roughness(&samples, 440.0) < 0.002)
            .then_some(())
    });
    pulse.terminate();
    probe.expect("there is no sound device");
    probe.send("exit");
    probe.succeed();
}
