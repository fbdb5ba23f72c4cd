use super::{
    decoder::{Decoder, Encoded, MOSTLY_LOST, SAMPLE_RATES, damaged, is_mostly_lost, playable},
    formats::{self, Formats},
    stream::Stream,
};
use engine::{
    Error, Result,
    content::{Asset, AssetFile, Content, Shared},
    plugin::{
        fnv,
        storage::{Failures, SharedAsset},
    },
};
use kira::{Frame, sound::static_sound::StaticSoundData};
use std::{
    fmt,
    ops::Range,
    sync::{Arc, OnceLock},
    time::Duration,
};

/// Eleven minutes at 48 kHz, and 256 MiB.
const MAX_FRAMES: usize = 1 << 25;

/// A sound that is decoded whole, so that it starts at once and can play many times over. Clones are cheap.
#[derive(Clone)]
pub struct Sound(pub(super) Shared<SoundData>);

#[doc(hidden)]
pub struct SoundData {
    pub(super) name: String,
    fingerprint: OnceLock<u64>,
    pub(super) samples: StaticSoundData,
}

/// A long sound that stays compressed, and is decoded while it plays. Clones are cheap.
#[derive(Clone)]
pub struct Music(pub(super) Shared<MusicData>);

#[doc(hidden)]
pub struct MusicData {
    pub(super) name: String,
    fingerprint: OnceLock<u64>,
    file: Encoded,
    pub(super) frames: usize,
    sample_rate: u32,
    /// As far as that shows without decoding it.
    is_damaged: bool,
}

impl MusicData {
    fn parse(name: String, mut bytes: Vec<u8>, formats: &'static Formats) -> Result<Self> {
        super::wave::prepare(&mut bytes)?;
        let was_mended = super::ogg::silence_damage(&mut bytes);
        let file = Encoded { bytes: bytes.into(), formats };
        let decoder = Decoder::open(&file)?;
        let sample_rate = decoder.sample_rate;
        let length = decoder.measure()?;
        let is_damaged = was_mended || length.has_gaps;
        if is_damaged {
            warn_of_damage(&name);
        }
        Ok(Self { name, fingerprint: OnceLock::new(), sample_rate, frames: length.frames, file, is_damaged })
    }

    /// Equal for equal contents, in every run.
    pub(super) fn fingerprint(&self) -> u64 {
        *self.fingerprint.get_or_init(|| fnv::extend(fnv::START, &self.file.bytes))
    }

    /// Times are in seconds.
    pub(super) fn stream(&self, start: f64, repeated: Option<Range<f64>>) -> Result<Stream> {
        Stream::open(self.file.clone(), self.frames, start, repeated)
    }

    pub(super) fn decode_whole(&self) -> Result<SoundData> {
        let too_long = || {
            Error::invalid(format!("a `Sound` can have {MAX_FRAMES} samples, about 11 minutes; load this as `Music`"))
        };
        if self.frames > MAX_FRAMES {
            return Err(too_long());
        }
        let (mut decoder, mut frames) = (Decoder::open(&self.file)?, Vec::with_capacity(self.frames));
        while decoder.read(&mut frames) {
            if frames.len() > MAX_FRAMES {
                return Err(too_long());
            }
        }
        if is_mostly_lost(decoder.silenced_frames as u64, frames.len() as u64) {
            return Err(damaged(MOSTLY_LOST));
        }
        if decoder.silenced_frames > 0 {
            // An MP3's padding is trimmed by counting packets, which a loss upsets.
            frames.truncate(self.frames);
            if !self.is_damaged {
                warn_of_damage(&self.name);
            }
        }
        SoundData::new(self.name.clone(), self.sample_rate, frames.into())
    }
}

fn warn_of_damage(name: &str) {
    let name = if name.is_empty() { "a sound" } else { name };
    log::warn!("{name} has a damaged part, which plays as silence; export it again");
}

impl SoundData {
    fn new(name: String, sample_rate: u32, frames: Arc<[Frame]>) -> Result<Self> {
        if frames.is_empty() || !SAMPLE_RATES.contains(&sample_rate) {
            return Err(Error::invalid("a sound needs at least one sample, and a rate from 1,000 to 768,000 Hz"));
        }
        let samples = StaticSoundData { sample_rate, frames, settings: Default::default(), slice: None };
        Ok(Self { name, fingerprint: OnceLock::new(), samples })
    }

    /// Equal for equal contents, in every run.
    pub(super) fn fingerprint(&self) -> u64 {
        *self.fingerprint.get_or_init(|| {
            let start = fnv::extend(fnv::START, &self.samples.sample_rate.to_le_bytes());
            let samples = self.samples.frames.iter().flat_map(|frame| [frame.left, frame.right]);
            samples.fold(start, |hash, sample| fnv::extend(hash, &sample.to_le_bytes()))
        })
    }
}

impl Sound {
    /// From the bytes of a WAV, Ogg Vorbis, MP3 or FLAC file. More than two channels are mixed down.
    ///
    /// # Errors
    ///
    /// If the file is in none of these formats, is damaged or empty, or if it is longer than about 11 minutes. Use
    /// [`Music`] for long files.
    pub fn decode(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        Error::decoding(|| MusicData::parse(String::new(), bytes.into(), &formats::ALL)?.decode_whole()).map(Self::new)
    }

    /// From left and right samples between -1 and 1. One that is NaN or infinite is silent.
    ///
    /// # Errors
    ///
    /// If there are no samples, or the rate is outside 1,000 to 768,000 Hz.
    pub fn from_samples(sample_rate: u32, samples: impl IntoIterator<Item = [f32; 2]>) -> Result<Self> {
        let frames = samples.into_iter().map(|[left, right]| Frame::new(playable(left), playable(right))).collect();
        SoundData::new(String::new(), sample_rate, frames).map(Self::new)
    }

    /// How long it is.
    pub fn duration(&self) -> Duration {
        self.0.get().samples.duration()
    }

    /// The samples in a second.
    pub fn sample_rate(&self) -> u32 {
        self.0.get().samples.sample_rate
    }

    /// A copy of its left and right samples.
    pub fn to_samples(&self) -> Vec<[f32; 2]> {
        self.0.get().samples.frames.iter().map(|frame| [frame.left, frame.right]).collect()
    }
}

impl Music {
    /// From the bytes of a WAV, Ogg Vorbis, MP3 or FLAC file.
    ///
    /// # Errors
    ///
    /// If the file is in none of these formats, is cut short, or its header is damaged. Damage further on plays as silence.
    pub fn decode(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        Error::decoding(|| MusicData::parse(String::new(), bytes.into(), &formats::ALL)).map(Self::new)
    }

    /// How long it is.
    pub fn duration(&self) -> Duration {
        let data = self.0.get();
        Duration::from_secs_f64(data.frames as f64 / f64::from(data.sample_rate))
    }
}

fn parse(file: &mut AssetFile) -> Result<MusicData> {
    MusicData::parse(file.path().display().to_string(), file.bytes()?, &formats::OF_ASSETS)
}

macro_rules! assets {
    ($($handle:ident($data:ident) = $decode:expr;)*) => {$(
        impl $handle {
            fn new(data: $data) -> Self {
                let made = Self(Shared::new(data));
                #[cfg(feature = "storage")]
                super::stored::remember(&super::source::Source::$handle(made.clone()));
                made
            }
        }

        impl Asset for $handle {
            #[doc(hidden)]
            type Data = $data;

            fn decode(file: &mut AssetFile) -> Result<Self::Data> {
                parse(file).and_then($decode)
            }

            fn build(data: Self::Data, _: &Content) -> Result<Self> {
                Ok(Self::new(data))
            }

            fn is_shared(&self) -> bool {
                self.0.has_clones()
            }

            fn reload(&self, fresh: Self) {
                self.0.replace_with(&fresh.0);
            }
        }

        impl fmt::Debug for $handle {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, "{}({:?}, {:?})", stringify!($handle), self.0.get().name, self.duration())
            }
        }
    )*};
}

assets! {
    Sound(SoundData) = |music| music.decode_whole();
    Music(MusicData) = Ok;
}
