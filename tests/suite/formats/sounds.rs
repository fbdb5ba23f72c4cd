use super::*;

const TONES: &str = "synth 0.1 sine 440 sine 660 vol 0.5";

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs sox")]
fn each_coding_of_wav_gives_what_sox_reads() {
    let project = Project::new();
    let codings = [
        "unsigned -b 8",
        "signed -b 16",
        "signed -b 24",
        "signed -b 32",
        "float -b 32",
        "float -b 64",
        "u-law",
        "a-law",
        "ima-adpcm",
        "ms-adpcm",
    ];
    for (coding, channels) in codings.into_iter().flat_map(|coding| [(coding, 1), (coding, 2)]) {
        println!("{coding}, {channels} channels");
        // Written to a pipe, a file cannot say how long it is.
        for output in ["a.wav", "- | cat >a.wav"] {
            let (target, rest) = output.split_once(' ').unwrap_or((output, ""));
            project.run(&format!("sox -V1 -n -r 8000 -c {channels} -e {coding} -t wav {target} {TONES} {rest}"));
            let theirs = project.run("sox -V1 -D a.wav -c 2 -t f32 -L -");
            let ours =
                Sound::decode(fs::read(project.path().join("a.wav")).unwrap()).unwrap().to_samples().into_flattened();
            assert_eq!(ours.len() * 4, theirs.len());
            let worst =
                ours.iter().zip(theirs.as_chunks().0).map(|(a, &b)| (a - f32::from_le_bytes(b)).abs()).reduce(f32::max);
            // Decoders of ADPCM round differently.
            assert!(worst.unwrap() < if coding.ends_with("adpcm") { 0.01 } else { 1e-4 }, "{worst:?}");
        }
    }
    for (options, cause) in [("-e gsm-full-rate", "coded as GSM"), ("-b 16 -B", "big-endian")] {
        project.run(&format!("sox -n -r 8000 -c 1 {options} odd.wav {TONES}"));
        assert_mentions(project.load::<Sound>("odd.wav").unwrap_err(), &["odd.wav", cause, "16-bit PCM"]);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs sox")]
fn a_wav_whose_total_length_is_wrong_is_whole() {
    let project = Project::new();
    project.run(&format!("sox -n -r 8000 -c 1 -b 16 a.wav {TONES}"));
    let mut bytes = fs::read(project.path().join("a.wav")).unwrap();
    for length in [0, 1600, 1628, 1 << 20_u32] {
        bytes[4..8].copy_from_slice(&u32::to_le_bytes(length));
        assert_eq!(Sound::decode(bytes.clone()).unwrap().to_samples().len(), 800);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs sox")]
fn a_wav_header_is_checked_wherever_it_starts() {
    let project = Project::new();
    project.run(&format!("sox -n -r 8000 -c 1 -b 16 a.wav {TONES}"));
    let whole = fs::read(project.path().join("a.wav")).unwrap();
    let too_wide = [&whole[..22], &[0xff; 2], &whole[24..]].concat();
    for prefix in [&b""[..], b"junk", b"RIFF, but no more", b"ID3\x03\0\0\0\0\0\x0a\0\0\0\0\0\0\0\0\0\0"] {
        assert_eq!(Sound::decode([prefix, &whole].concat()).unwrap().to_samples().len(), 800);
        assert_mentions(Sound::decode([prefix, &too_wide].concat()).unwrap_err(), &["more than 255 channels"]);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs sox")]
fn an_mp3_of_varying_bit_rate_with_no_header_is_whole() {
    let project = Project::new();
    project.run("sox -n -r 44100 -c 1 -b 16 -R loud.wav synth 1 whitenoise pad 0 3 && sox loud.wav quiet.wav reverse");
    for name in ["loud", "quiet"] {
        let bytes = project.run(&format!("lame --quiet -V 2 -t {name}.wav -"));
        for duration in [Sound::decode(bytes.clone()).unwrap().duration(), Music::decode(bytes).unwrap().duration()] {
            assert!((ms(4000)..ms(4100)).contains(&duration), "{name} lasts {duration:?}");
        }
    }
}
