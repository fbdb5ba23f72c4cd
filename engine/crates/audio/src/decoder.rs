//! From a file's bytes to stereo frames. kira's own decoder takes two channels at most, and can hang on a cut file.

use super::{
    formats::Formats,
    packets::{Format, Packets, TimedPacket},
};
use engine::{Error, Result, plugin::storage::Failures};
use kira::Frame;
use std::{io::Cursor, sync::Arc};
use symphonia::core::{
    audio::{Channels, Position},
    codecs::{CodecParameters, audio::AudioDecoder},
    formats::{TrackType, probe::Hint},
    io::{MediaSource, MediaSourceStream, ReadOnlySource},
    packet::Packet,
};

pub(super) const SAMPLE_RATES: std::ops::RangeInclusive<u32> = 1000..=768_000;
/// The most that one reading gives.
const SILENCE_FRAMES: u64 = 4096;
/// A packet of MP3 or Vorbis depends on those before it, but on no more than these hold.
const WARM_UP_FRAMES: usize = 16_384;

/// A file, with the formats that it may be in.
#[derive(Clone)]
pub(super) struct Encoded {
    pub bytes: Arc<[u8]>,
    pub formats: &'static Formats,
}

pub(super) struct Decoder {
    packets: Packets,
    codec: Box<dyn AudioDecoder>,
    pub sample_rate: u32,
    samples: Vec<f32>,
    /// A packet that comes after a loss, while the silence for that is given out.
    waiting: Option<TimedPacket>,
    /// How many frames have been silence in place of damage.
    pub silenced_frames: usize,
}

pub(super) struct Length {
    pub frames: usize,
    /// Whether packets are missing between others.
    pub has_gaps: bool,
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the sound is damaged or cut short ({cause}); export it again"))
}

impl Decoder {
    pub fn open(Encoded { bytes, formats }: &Encoded) -> Result<Self> {
        let unknown = |cause: &dyn std::fmt::Display| {
            Error::invalid(format!("this is no whole WAV, Ogg Vorbis, MP3 or FLAC file ({cause}); export it as one"))
        };
        // Ogg has its length at its end. Where the reader can seek in an MP3 that has none, it guesses one and stops there.
        let (is_ogg, file) = (bytes.starts_with(b"OggS"), Cursor::new(bytes.clone()));
        let source: Box<dyn MediaSource> = if is_ogg { Box::new(file) } else { Box::new(ReadOnlySource::new(file)) };
        let stream = MediaSourceStream::new(source, Default::default());
        let reader = formats.probe.probe(&Hint::default(), stream, Default::default(), Default::default());
        let reader = reader.map_err(|cause| unknown(&cause))?;
        let track = reader.default_track(TrackType::Audio).ok_or_else(|| unknown(&"it has no sound"))?;
        let Some(CodecParameters::Audio(parameters)) = &track.codec_params else {
            return Err(unknown(&"its codec is unknown"));
        };
        let codec =
            formats.codecs.make_audio_decoder(parameters, &Default::default()).map_err(|cause| unknown(&cause))?;
        let sample_rate = parameters.sample_rate.filter(|rate| SAMPLE_RATES.contains(rate));
        let sample_rate = sample_rate
            .ok_or_else(|| Error::invalid("the sample rate is not from 1,000 to 768,000 Hz; resample the sound"))?;
        let track = track.id;
        let packets = Packets::new(reader, track, bytes);
        Ok(Self { packets, codec, sample_rate, samples: Vec::new(), waiting: None, silenced_frames: 0 })
    }

    /// Adds up the packets without decoding them, and fails if the file ends before its header says.
    pub fn measure(mut self) -> Result<Length> {
        let mut frames = 0_u64;
        let mut lost = 0_u64;
        let fault = loop {
            let TimedPacket { packet, lost_frames } = match self.packets.read() {
                Ok(Some(timed)) => timed,
                end => break end.err(),
            };
            let count = match self.packets.format {
                // A WAV packet that is cut short keeps its length, but decoding one is cheap.
                Format::Wave => match self.codec.decode(&packet).map_or(0, |decoded| decoded.frames()) {
                    0 => break None,
                    count => count as u64,
                },
                _ => packet.dur.get(),
            };
            lost = lost.saturating_add(lost_frames);
            frames = frames.saturating_add(lost_frames).saturating_add(count);
        };
        match (self.packets.declared_frames, fault) {
            _ if frames == 0 => Err(damaged("it has no samples")),
            _ if is_mostly_lost(lost, frames) => Err(damaged(MOSTLY_LOST)),
            (Some(declared), _) if frames < declared - declared / 20 => {
                Err(damaged(format_args!("{frames} of {declared} samples are there")))
            }
            (None, Some(cause)) if matches!(self.packets.format, Format::Ogg(_)) => Err(damaged(cause)),
            // An MP3's packets count the encoder's delay and padding, which decoding trims and the header leaves out.
            (declared, _) => Ok(Length { frames: frames.min(declared.unwrap_or(frames)) as usize, has_gaps: lost > 0 }),
        }
    }

    /// Appends the next packet's frames, or silence for as long as damaged ones would have lasted. False at the end.
    pub fn read(&mut self, frames: &mut Vec<Frame>) -> bool {
        let Some(mut next) = self.waiting.take().or_else(|| self.packets.read().ok()?) else { return false };
        if next.lost_frames > 0 {
            let count = next.lost_frames.min(SILENCE_FRAMES);
            next.lost_frames -= count;
            self.waiting = Some(next);
            self.add_silence(count, frames);
            return true;
        }
        let packet = next.packet;
        let Ok(decoded) = self.codec.decode(&packet) else {
            self.add_silence(self.length_of(&packet), frames);
            return true;
        };
        decoded.copy_to_vec_interleaved(&mut self.samples);
        let weights = stereo_weights(decoded.spec().channels());
        let start = frames.len();
        for samples in self.samples.chunks_exact(weights.len().max(1)) {
            let finite = samples.iter().copied().map(playable);
            frames.push(finite.zip(&weights).fold(Frame::ZERO, |sum, (sample, &weight)| sum + weight * sample));
        }
        // The length of a Vorbis packet depends on the one before it, which the codec may have missed.
        if matches!(self.packets.format, Format::Ogg(_)) && self.silenced_frames > 0 {
            frames.resize(start + packet.dur.get() as usize, Frame::ZERO);
        }
        true
    }

    /// From the start, goes to the frame with this number. `frames` gets those from there to the end of their packet.
    pub fn skip(&mut self, target: usize, frames: &mut Vec<Frame>) {
        let mut reached = 0;
        while reached <= target {
            let Some(next) = self.waiting.take().or_else(|| self.packets.read().ok()?) else { return frames.clear() };
            let length =
                if next.lost_frames > 0 { next.lost_frames.min(SILENCE_FRAMES) } else { self.length_of(&next.packet) };
            reached += length as usize;
            if next.lost_frames > 0 || reached + WARM_UP_FRAMES > target {
                self.waiting = Some(next);
                frames.clear();
                self.read(frames);
                // The first packets that a codec gets may give less than they hold.
                frames.resize(length as usize, Frame::ZERO);
            }
        }
        frames.drain(..frames.len() - (reached - target));
    }

    /// In frames, once it has been decoded.
    fn length_of(&self, packet: &Packet) -> u64 {
        let trimmed = match self.packets.format {
            Format::Mp3(_) => packet.trim_start.get().saturating_add(packet.trim_end.get()),
            _ => 0,
        };
        packet.dur.get().saturating_sub(trimmed)
    }

    fn add_silence(&mut self, count: u64, frames: &mut Vec<Frame>) {
        self.silenced_frames = self.silenced_frames.saturating_add(count as usize);
        frames.resize(frames.len() + count as usize, Frame::ZERO);
    }
}

pub(super) const MOSTLY_LOST: &str = "most of it cannot be decoded";

pub(super) fn is_mostly_lost(lost: u64, all: u64) -> bool {
    lost > all - all / 4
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
