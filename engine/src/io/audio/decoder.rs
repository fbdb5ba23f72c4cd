//! From a file's bytes to stereo frames. kira's own decoder takes two channels at most, and can hang on a cut file.

use crate::{Error, Result};
use kira::Frame;
use std::{io::Cursor, sync::Arc};
use symphonia::core::{
    audio::{Channels, Position},
    codecs::{CodecParameters, audio::AudioDecoder},
    errors::Error as Fault,
    formats::{FormatReader, TrackType, probe::Hint},
    io::{MediaSource, MediaSourceStream, ReadOnlySource},
    packet::Packet,
};

pub(super) const SAMPLE_RATES: std::ops::RangeInclusive<u32> = 1000..=768_000;

pub(super) struct Decoder {
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    pub sample_rate: u32,
    samples: Vec<f32>,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the sound is damaged or cut short ({cause}); export it again"))
}

impl Decoder {
    pub fn open(bytes: &Arc<[u8]>) -> Result<Self> {
        let unknown = |cause: &dyn std::fmt::Display| {
            Error::invalid(format!("this is no whole WAV, Ogg Vorbis, MP3 or FLAC file ({cause}); export it as one"))
        };
        // Ogg has its length at its end. Where the reader can seek in an MP3 that has none, it guesses one and stops there.
        let (is_ogg, file) = (bytes.starts_with(b"OggS"), Cursor::new(bytes.clone()));
        let source: Box<dyn MediaSource> = if is_ogg { Box::new(file) } else { Box::new(ReadOnlySource::new(file)) };
        let stream = MediaSourceStream::new(source, Default::default());
        let reader =
            symphonia::default::get_probe().probe(&Hint::default(), stream, Default::default(), Default::default());
        let reader = reader.map_err(|cause| unknown(&cause))?;
        let track = reader.default_track(TrackType::Audio).ok_or_else(|| unknown(&"it has no sound"))?;
        let Some(CodecParameters::Audio(parameters)) = &track.codec_params else {
            return Err(unknown(&"its codec is unknown"));
        };
        let codec = symphonia::default::get_codecs()
            .make_audio_decoder(parameters, &Default::default())
            .map_err(|cause| unknown(&cause))?;
        let sample_rate = parameters.sample_rate.filter(|rate| SAMPLE_RATES.contains(rate));
        let sample_rate = sample_rate
            .ok_or_else(|| Error::invalid("the sample rate is not from 1,000 to 768,000 Hz; resample the sound"))?;
        Ok(Self { track: track.id, reader, codec, sample_rate, samples: Vec::new() })
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, Fault> {
        loop {
            match self.reader.next_packet()? {
                Some(packet) if packet.track_id != self.track => {}
                packet => return Ok(packet),
            }
        }
    }

    /// Adds up the packets without decoding them, and fails if the file ends before its header says.
    pub fn count_frames(mut self) -> Result<usize> {
        let declared = self.reader.default_track(TrackType::Audio).and_then(|track| track.num_frames);
        // A WAV packet that is cut short keeps its length, but decoding one is cheap.
        let (is_wave, mut frames) = (self.reader.format_info().short_name == "wave", 0_u64);
        let end = loop {
            match self.next_packet() {
                Ok(Some(packet)) if is_wave => match self.codec.decode(&packet).map_or(0, |decoded| decoded.frames()) {
                    0 => break Ok(None),
                    count => frames += count as u64,
                },
                Ok(Some(packet)) => frames = frames.saturating_add(packet.dur.get()),
                end => break end,
            }
        };
        match (declared, end) {
            _ if frames == 0 => Err(damaged("it has no samples")),
            (Some(declared), _) if frames < declared - declared / 20 => {
                Err(damaged(format_args!("{frames} of {declared} samples are there")))
            }
            (None, Err(cause)) if self.reader.format_info().short_name == "ogg" => Err(damaged(cause)),
            // An MP3's packets count the encoder's delay and padding, which decoding trims and the header leaves out.
            _ => Ok(frames.min(declared.unwrap_or(frames)) as usize),
        }
    }

    /// Appends the next packet's frames. False at the end.
    pub fn read(&mut self, frames: &mut Vec<Frame>) -> Result<bool> {
        let Ok(Some(packet)) = self.next_packet() else { return Ok(false) };
        let decoded = self.codec.decode(&packet).map_err(damaged)?;
        decoded.copy_to_vec_interleaved(&mut self.samples);
        let weights = stereo_weights(decoded.spec().channels());
        for samples in self.samples.chunks_exact(weights.len().max(1)) {
            let finite = samples.iter().copied().map(playable);
            frames.push(finite.zip(&weights).fold(Frame::ZERO, |sum, (sample, &weight)| sum + weight * sample));
        }
        Ok(true)
    }
}

/// One sample that is no number, or so large that a sum of two is none, would silence the whole mix.
pub(super) fn playable(sample: f32) -> f32 {
    if sample.is_finite() { sample.clamp(-1e6, 1e6) } else { 0.0 }
}

/// How much of each channel goes left and right. The sums are 1, so that nothing clips.
fn stereo_weights(channels: &Channels) -> Vec<Frame> {
    let side = |position: Position| {
        let name = Position::all().iter_names().find(|(_, named)| *named == position).map_or("", |(name, _)| name);
        let gain = if position.intersects(Position::FRONT_LEFT | Position::FRONT_RIGHT) {
            1.0
        } else {
            std::f32::consts::FRAC_1_SQRT_2
        };
        Frame::new(f32::from(!name.contains("RIGHT")), f32::from(!name.contains("LEFT"))) * gain
    };
    let weights: Vec<_> = match channels {
        _ if channels.count() == 1 => return vec![Frame::from_mono(1.0)],
        Channels::Positioned(positions) if channels.count() > 2 => positions.iter().map(side).collect(),
        _ => [Frame::new(1.0, 0.0), Frame::new(0.0, 1.0)].into_iter().cycle().take(channels.count()).collect(),
    };
    let total = weights.iter().fold(Frame::ZERO, |sum, &weight| sum + weight);
    weights.into_iter().map(|weight| weight / total.left.max(total.right)).collect()
}

/// What kira's streaming thread reads.
pub(super) struct Stream {
    pub bytes: Arc<[u8]>,
    pub decoder: Decoder,
    pub frames: usize,
}

#[cfg(not(target_family = "wasm"))]
impl kira::sound::streaming::Decoder for Stream {
    type Error = Error;

    fn sample_rate(&self) -> u32 {
        self.decoder.sample_rate
    }

    fn num_frames(&self) -> usize {
        self.frames
    }

    fn decode(&mut self) -> Result<Vec<Frame>> {
        let mut frames = Vec::new();
        // kira asks until it has every frame that was promised, so a bad packet or an early end becomes silence.
        if !Error::catching(|| self.decoder.read(&mut frames)).unwrap_or(false) {
            frames.resize(1024, Frame::ZERO);
        }
        Ok(frames)
    }

    /// Always to the start, which is exact in every format, so that a loop has no gap.
    fn seek(&mut self, _: usize) -> Result<usize> {
        self.decoder = Decoder::open(&self.bytes)?;
        Ok(0)
    }
}
