//! The packets of a sound in order, each with the time that damage has cost before it.

use std::sync::Arc;
use symphonia::core::{
    errors::Error as Fault,
    formats::{FormatReader, TrackType},
    packet::Packet,
};

/// Some encoders stamp the pages of a sound Ogg file wrongly by less than this.
const OGG_TOLERANCE: u64 = 512;

pub(super) struct Packets {
    reader: Box<dyn FormatReader>,
    track: u32,
    /// The frames that the file's header promises.
    pub declared_frames: Option<u64>,
    pub format: Format,
}

/// With what is needed to notice a loss.
pub(super) enum Format {
    Wave,
    /// Its packets have time stamps, as those of FLAC do.
    Ogg(Stamps),
    Flac(Stamps),
    Mp3(Mp3Place),
}

pub(super) struct Stamps {
    /// That of the next packet, unless something is lost.
    next: Option<i64>,
    /// A gap of up to this many frames is passed over, until there has been a real loss.
    tolerance: u64,
}

/// An MP3 has no time stamps, so a loss is judged by the bytes between two packets.
pub(super) struct Mp3Place {
    file: Arc<[u8]>,
    previous: Option<Mp3Packet>,
}

struct Mp3Packet {
    bytes: std::ops::Range<usize>,
    /// The bits of its header that are the same all through a file: the version, the layer and the sample rate.
    kind: [u8; 2],
}

pub(super) struct TimedPacket {
    pub packet: Packet,
    /// The frames that are missing before it.
    pub lost_frames: u64,
}

impl Packets {
    pub fn new(reader: Box<dyn FormatReader>, track: u32, file: &Arc<[u8]>) -> Self {
        let declared_frames = reader.default_track(TrackType::Audio).and_then(|track| track.num_frames);
        let format = match reader.format_info().short_name {
            "wave" => Format::Wave,
            "ogg" => Format::Ogg(Stamps { next: None, tolerance: OGG_TOLERANCE }),
            // One that does not know its length may be cut from a stream, and start at any time.
            "flac" => Format::Flac(Stamps { next: declared_frames.map(|_| 0), tolerance: 0 }),
            _ => Format::Mp3(Mp3Place { file: file.clone(), previous: None }),
        };
        Self { reader, track, declared_frames, format }
    }

    /// `None` at the end.
    pub fn read(&mut self) -> Result<Option<TimedPacket>, Fault> {
        while let Some(packet) = self.reader.next_packet()? {
            if packet.track_id != self.track {
                continue;
            }
            let lost_frames = match &mut self.format {
                Format::Wave => Some(0),
                Format::Ogg(stamps) | Format::Flac(stamps) => Some(stamps.frames_lost_before(&packet)),
                Format::Mp3(place) => place.frames_lost_before(&packet),
            };
            if let Some(lost_frames) = lost_frames {
                return Ok(Some(TimedPacket { packet, lost_frames }));
            }
        }
        Ok(None)
    }
}

impl Stamps {
    fn frames_lost_before(&mut self, packet: &Packet) -> u64 {
        let start = packet.pts.get().saturating_add_unsigned(packet.trim_start.get());
        let expected = self.next.unwrap_or(start);
        let gap = u64::try_from(start.saturating_sub(expected)).unwrap_or(0);
        if gap > self.tolerance {
            self.tolerance = 0;
        }
        let lost = if gap > self.tolerance { gap } else { 0 };
        self.next = Some(expected.saturating_add_unsigned(lost).saturating_add_unsigned(packet.dur.get()));
        lost
    }
}

impl Mp3Place {
    /// `None` if it is no packet, but damaged bytes that look like the start of one.
    fn frames_lost_before(&mut self, packet: &Packet) -> Option<u64> {
        let [_, second, third] = *packet.data.first_chunk()?;
        let kind = [second & 0xfe, third & 0x0c];
        if self.previous.as_ref().is_some_and(|previous| previous.kind != kind) {
            return None;
        }
        let end_of_previous = self.previous.as_ref().map_or(0, |previous| previous.bytes.end);
        let rest = &self.file[end_of_previous..];
        let skipped = if rest.starts_with(&packet.data) { 0 } else { memchr::memmem::find(rest, &packet.data)? };
        let start = end_of_previous + skipped;
        let Some(previous) = self.previous.replace(Mp3Packet { bytes: start..start + packet.data.len(), kind }) else {
            return Some(0);
        };
        // Files that were joined have tags between them.
        if ["ID3", "TAG", "APETAGEX"].iter().any(|tag| rest.starts_with(tag.as_bytes())) {
            return Some(0);
        }
        let usual_size = previous.bytes.len().midpoint(packet.data.len());
        let lost_packets = (skipped + usual_size / 2) / usual_size;
        Some(lost_packets as u64 * packet.dur.get())
    }
}
