//! A damaged part of a sound is silent, and what follows plays when it should.

use super::*;

/// Four seconds that never repeat, and the samples that they give.
fn sweep(project: &Project, ending: &str) -> (Vec<u8>, Vec<[f32; 2]>) {
    project.run("sox -R -n -r 22050 -c 2 -b 16 a.wav synth 4 sine 200-4000 pinknoise vol 0.5");
    let bytes = project.run(&match ending {
        "mp3" => "lame --quiet -b 96 a.wav a.mp3 && cat a.mp3".into(),
        _ => format!("sox -R a.wav a.{ending} && cat a.{ending}"),
    });
    let samples = Sound::decode(bytes.clone()).unwrap().to_samples();
    (bytes, samples)
}

/// The first and the last quarter must be as they were.
#[track_caller]
fn assert_the_rest_plays(damaged: Vec<u8>, whole: &[[f32; 2]], about: &str) {
    let sound = Sound::decode(damaged.clone()).unwrap();
    let samples = sound.to_samples();
    assert_eq!(samples.len(), whole.len(), "{about}");
    let quarter = whole.len() / 4;
    assert!(samples[..quarter] == whole[..quarter], "the start differs: {about}");
    assert!(samples[3 * quarter..] == whole[3 * quarter..], "the end differs: {about}");
    assert_eq!(Music::decode(damaged).unwrap().duration(), sound.duration(), "{about}");
}

fn middle_one(bytes: &[u8], start: &[u8]) -> usize {
    (bytes.len() * 2 / 5..).find(|&place| bytes[place..].starts_with(start)).unwrap()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs sox")]
fn bytes_that_are_overwritten_cost_only_their_own_time() {
    let project = Project::new();
    let random = Random::with_seed(1);
    for ending in ["ogg", "mp3", "flac"] {
        let (bytes, whole) = sweep(&project, ending);
        for length in [1, 40, 1500] {
            let place = random.range(bytes.len() * 2 / 5..bytes.len() / 2);
            let mut damaged = bytes.clone();
            damaged[place..place + length].fill_with(|| random.range(0..=255));
            assert_the_rest_plays(damaged, &whole, &format!("{length} bytes at {place} of the {ending}"));
        }
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs sox")]
fn a_lost_header_costs_only_its_own_time_and_is_reported() {
    let project = Project::new();
    for (ending, header) in [("ogg", &b"OggS"[..]), ("mp3", b"\xff\xf3\xa0"), ("flac", b"\xff\xf8\xc6")] {
        let (mut bytes, whole) = sweep(&project, ending);
        let place = middle_one(&bytes, header);
        bytes[place..place + 4].fill(0);
        let name = format!("lost.{ending}");
        project.open::<Music>(&name, &bytes).unwrap();
        assert_mentions(notes(), &[&name, "damaged part"]);
        assert_the_rest_plays(bytes, &whole, ending);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs sox")]
fn a_bad_packet_in_a_sound_ogg_page_is_silent() {
    let project = Project::new();
    let (mut bytes, whole) = sweep(&project, "ogg");
    let start = middle_one(&bytes, b"OggS");
    let segments = bytes[start + 27..][..usize::from(bytes[start + 26])].to_vec();
    let length = |segments: &[u8]| segments.iter().copied().map(usize::from).sum::<usize>();
    let page = &mut bytes[start..][..27 + segments.len() + length(&segments)];
    let first_packet = segments.split_inclusive(|&length| length < 255).next().unwrap();
    page[27 + segments.len() + length(first_packet)..][..8].fill(0xff);
    page[22..26].fill(0);
    let add_bit = |sum: u32, _| (sum << 1) ^ if sum >> 31 == 1 { 0x04c1_1db7 } else { 0 };
    let checksum = page.iter().fold(0, |sum, &byte| (0..8).fold(sum ^ (u32::from(byte) << 24), add_bit));
    page[22..26].copy_from_slice(&checksum.to_le_bytes());
    let samples = Sound::decode(bytes.clone()).unwrap().to_samples();
    let changed = samples.iter().zip(&whole).filter(|(one, other)| one != other).count();
    assert!((1..=2048).contains(&changed), "{changed} samples differ");
    assert_the_rest_plays(bytes, &whole, "a packet");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs sox")]
fn a_sound_that_is_mostly_damage_is_refused() {
    let project = Project::new();
    let (mut bytes, _) = sweep(&project, "flac");
    let length = bytes.len();
    bytes[length / 20..length * 19 / 20].fill(0);
    assert_mentions(Music::decode(bytes).unwrap_err(), &["damaged"]);
}
