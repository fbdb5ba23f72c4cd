//! Sounds, voices and the world's score in a save or a snapshot.

use super::{
    Music, Sound, Voice,
    bus::VOICES_ON_A_BUS,
    bus_settings::Buses,
    course::Tempo,
    envelope::Loudness,
    link::Link,
    playing::{Controls, Layer, Playing, is_default, valid_pan, valid_pitch},
    score::Score,
    sound::{MusicData, SoundData},
    soundtrack::Soundtrack,
    source::Source,
};
use engine::{
    Result,
    content::Shared,
    plugin::{
        assets::{self, Form, Scope, StoredAsset, stored_as_asset, stored_by_path},
        digest::{Digest, is_digest},
        storage::SharedAsset,
    },
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::{
    any::Any,
    cell::RefCell,
    rc::{Rc, Weak},
};

/// A file with more is refused: the mixer has room for 128 buses.
const MAX_VOICES: usize = 128 * VOICES_ON_A_BUS;

stored_by_path!(Sound, |sound: &Sound| sound.0.address());
stored_by_path!(Music, |music: &Music| music.0.address());
stored_as_asset!(Voice);

#[derive(Serialize, Deserialize)]
pub struct VoiceParts {
    playing: bool,
    /// Absent if the file's score does not have it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    kept: Option<Keeping>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Keeping {
    InTheFile,
    InATransientField,
}

/// A field and the score name the same entry of the file's table, and so share a link again. A voice that is not in the
/// file's score comes back as the one that the game has in its place, or silent.
impl StoredAsset for Voice {
    type Parts = VoiceParts;

    fn address(&self) -> usize {
        self.link.as_ref().map_or(0, |link| Rc::as_ptr(link).addr())
    }

    fn form(&self, _: &Scope) -> Result<Form<VoiceParts>> {
        let is_in_file = |link: &&Rc<Link>| {
            assets::is_for_a_snapshot_file()
                && link.desk.borrow().upgrade().is_some_and(|desk| desk.world_controls(link).is_some())
        };
        let keeping =
            |link: &Rc<Link>| if link.is_transient() { Keeping::InATransientField } else { Keeping::InTheFile };
        let kept = self.link.as_ref().filter(is_in_file).map(keeping);
        Ok(Form::Parts(VoiceParts { playing: self.is_playing(), kept }))
    }

    fn make(form: Form<VoiceParts>, _: &Scope) -> Result<Self> {
        let Form::Parts(VoiceParts { kept: Some(kept), .. }) = form else { return Ok(Self::default()) };
        let link = Link::default();
        link.is_lost.set(kept == Keeping::InATransientField);
        Ok(Self::of(Rc::new(link)))
    }

    /// The score's own sum leaves out the sounds that have a voice. A voice in a snapshot cannot reach that one's score.
    fn digest(&self, scope: &Scope) -> u64 {
        if !scope.is_for_the_live_world.get() {
            return 1;
        }
        let in_world = |link: &Rc<Link>| link.desk.borrow().upgrade()?.world_controls(link);
        Digest::of(&self.link.as_ref().and_then(in_world))
    }

    fn is_replaceable(parts: &VoiceParts) -> bool {
        parts.playing && parts.kept.is_none()
    }

    fn can_replace(&self, _: &VoiceParts, _: &Scope) -> bool {
        self.is_playing()
    }
}

thread_local! {
    /// The data of every sound and piece of music, so that a file can name one that has no path.
    static EXISTING: RefCell<Vec<Weak<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn remember(source: &Source) {
    EXISTING.with_borrow_mut(|existing| {
        if existing.len() == existing.capacity() {
            existing.retain(|data| data.strong_count() > 0);
            existing.reserve(existing.len());
        }
        existing.push(Rc::downgrade(&source.data()));
    });
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SourceRecord {
    Sound(String),
    Music(String),
    /// It has no path, and is known by its contents.
    Made {
        seconds: f64,
        fingerprint: u64,
    },
}

impl SourceRecord {
    fn of(source: &Source) -> Self {
        let by_path = match source {
            Source::Sound(sound) => assets::stored_path(sound).map(Self::Sound),
            Source::Music(music) => assets::stored_path(music).map(Self::Music),
        };
        by_path.unwrap_or_else(|| Self::Made { seconds: source.seconds(), fingerprint: source.fingerprint() })
    }

    /// `None` if the game does not have it. The rest of the file is worth loading all the same.
    fn find(&self) -> Option<Source> {
        let loaded = match *self {
            Self::Sound(ref path) => assets::load_named(path).map(Source::Sound),
            Self::Music(ref path) => assets::load_named(path).map(Source::Music),
            Self::Made { seconds, fingerprint } => {
                let existing = EXISTING.with_borrow(|all| Vec::from_iter(all.iter().filter_map(Weak::upgrade)));
                let is_it = |source: &Source| source.seconds() == seconds && source.fingerprint() == fingerprint;
                return existing.into_iter().filter_map(Source::from_data).find(is_it);
            }
        };
        loaded.map_err(|error| log::warn!("a sound that was playing in the snapshot is left out: {error}")).ok()
    }
}

impl Source {
    fn from_data(data: Rc<dyn Any>) -> Option<Self> {
        match data.downcast::<SoundData>() {
            Ok(sound) => Some(Self::Sound(Sound(Shared::of(sound)))),
            Err(data) => data.downcast::<MusicData>().ok().map(|music| Self::Music(Music(Shared::of(music)))),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct PlayingRecord {
    voice: Voice,
    source: SourceRecord,
    bus: String,
    controls: Controls,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    layers: Vec<(SourceRecord, Loudness)>,
}

impl PlayingRecord {
    fn of(voice: &Playing) -> Self {
        let source = SourceRecord::of(&voice.source);
        let layer = |layer: &Layer| (SourceRecord::of(&Source::Music(layer.music.clone())), layer.loudness);
        let layers = voice.layers.iter().map(layer).collect();
        let bus = voice.bus.to_string();
        Self { voice: Voice::of(voice.link.clone()), source, bus, controls: voice.controls, layers }
    }

    fn to_playing(&self) -> Option<Playing> {
        let link = self.voice.link.clone()?;
        let source = self.source.find()?;
        let mut controls = self.controls;
        controls.loudness.make_valid();
        controls.pitch = valid_pitch(controls.pitch);
        controls.pan = valid_pan(controls.pan);
        controls.tempo = controls.tempo.and_then(Tempo::valid);
        controls.cue = controls.cue.filter(|cue| cue.seconds > 0.0 && cue.seconds.is_finite());
        // The sound's file may have become shorter.
        if !(0.0..source.seconds()).contains(&controls.position) {
            controls.position = if controls.is_looped { 0.0 } else { source.seconds() };
        }
        let was_transient = link.is_lost.get();
        let layers = self.layers.iter().filter(|_| source.is_music()).filter_map(to_layer).collect();
        let bus = self.bus.as_str().into();
        Some(Playing { link, source, layers, bus, controls, starter: None, was_transient })
    }
}

fn to_layer(&(ref source, mut loudness): &(SourceRecord, Loudness)) -> Option<Layer> {
    let Source::Music(music) = source.find()? else { return None };
    loudness.make_valid();
    Some(Layer { music, loudness })
}

/// A score as a snapshot file has it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ScoreRecord {
    voices: Vec<PlayingRecord>,
    buses: Buses,
    #[serde(default, skip_serializing_if = "is_default")]
    variations: u64,
}

/// What two runs or machines must agree on. Paths and samples may differ between systems.
#[derive(Serialize)]
struct ScoreSummary<'a> {
    voices: Vec<(Option<String>, &'a str, &'a Controls)>,
    buses: &'a Buses,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    layers: Vec<Loudness>,
}

fn write<S: Serializer>(score: &Score, serializer: S) -> Result<S::Ok, S::Error> {
    if assets::is_for_a_snapshot_file() {
        let voices = score.voices.iter().map(PlayingRecord::of).collect();
        return ScoreRecord { voices, buses: score.buses.clone(), variations: score.variations }.serialize(serializer);
    }
    // A sound that has a `Voice` is summed up through the field that holds that, and so not if the field is transient.
    let compared =
        score.voices.iter().filter(|voice| !is_digest::<S>() || !voice.controls.has_voice || voice.is_music());
    let file_name = |voice: &Playing| voice.source.name().rsplit(['/', '\\']).next().map(String::from);
    let layers = compared.clone().flat_map(|voice| &voice.layers).map(|layer| layer.loudness).collect();
    let voices = compared.map(|voice| (file_name(voice), &*voice.bus, &voice.controls)).collect();
    ScoreSummary { voices, buses: &score.buses, layers }.serialize(serializer)
}

impl Serialize for Soundtrack {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Live(desk) => write(&desk.copy_world(), serializer),
            Self::Saved(score) => write(score, serializer),
            Self::Read(_, record) => record.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Soundtrack {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let record = ScoreRecord::deserialize(deserializer)?;
        if record.voices.len().max(record.buses.len()) > MAX_VOICES {
            return Err(D::Error::custom(format_args!("it is damaged: it has more than {MAX_VOICES} sounds or buses")));
        }
        let voices = record.voices.iter().filter_map(PlayingRecord::to_playing).collect();
        Ok(Self::Read(Score { voices, buses: record.buses.clone(), variations: record.variations }, record))
    }
}
