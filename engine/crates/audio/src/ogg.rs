//! Silences the damaged parts of an Ogg Vorbis file before it is decoded.
//!
//! The reader would skip them, and stamp the next page as if it came straight after the last good one. With silent packets
//! in their place, the stamps are right and show how much is lost.

use std::ops::Range;
use symphonia::core::{checksum::Crc32, io::Monitor};

const HEADER_BYTES: usize = 27;
const CHECKSUM: Range<usize> = 22..26;
/// The most samples that one packet can give.
const LONGEST_PACKET: i64 = 4096;
/// Of a packet's first byte. The first is set in all but sound, and the second tells a long block from a short one.
const NOT_SOUND: u8 = 1;
const LONG_BLOCK: u8 = 2;

struct Page {
    /// Where it is in the file.
    bytes: Range<usize>,
    continues_a_packet: bool,
    starts_a_stream: bool,
    ends_a_stream: bool,
    /// The samples up to its end. It is 0 or less for the pages of the headers.
    samples: i64,
    stream: [u8; 4],
    number: u32,
    /// A packet is cut into segments, of which all but the last have 255 bytes.
    segments: Vec<u8>,
}

impl Page {
    fn at(file: &[u8], start: usize) -> Option<Self> {
        let (header, rest) = file.get(start..)?.split_first_chunk::<HEADER_BYTES>()?;
        let segments = rest.get(..usize::from(header[26]))?;
        let end = start + HEADER_BYTES + segments.len() + segments.iter().copied().map(usize::from).sum::<usize>();
        if !header.starts_with(b"OggS\0") || end > file.len() {
            return None;
        }
        Some(Self {
            bytes: start..end,
            continues_a_packet: header[5] & 1 != 0,
            starts_a_stream: header[5] & 2 != 0,
            ends_a_stream: header[5] & 4 != 0,
            samples: i64::from_le_bytes(*header[6..].first_chunk()?),
            stream: *header[14..].first_chunk()?,
            number: u32::from_le_bytes(*header[18..].first_chunk()?),
            segments: segments.into(),
        })
    }

    /// Whether its header agrees with the pages around it, so that any damage lies in its packets.
    fn fits_after(&self, previous: &Self, file: &[u8]) -> bool {
        let latest = match Self::at(file, self.bytes.end) {
            Some(next) if next.samples > 0 => next.samples,
            None if self.bytes.end < file.len() => return false,
            _ => i64::MAX,
        };
        let length = self.samples.saturating_sub(previous.samples);
        self.stream == previous.stream
            && !self.starts_a_stream
            && self.number == previous.number.wrapping_add(1)
            && self.samples <= latest
            && (1..=LONGEST_PACKET * self.segments.len() as i64).contains(&length)
    }

    /// The places in the file of the packets that start in it. The last may go on in the next page.
    fn packets(&self) -> Vec<Range<usize>> {
        let mut packets = Vec::new();
        let mut start = self.body().start;
        for segments in self.segments.split_inclusive(|&length| length < 255) {
            let end = start + segments.iter().copied().map(usize::from).sum::<usize>();
            packets.push(start..end);
            start = end;
        }
        packets.into_iter().skip(self.continues_a_packet.into()).filter(|packet| !packet.is_empty()).collect()
    }

    fn body(&self) -> Range<usize> {
        self.bytes.start + HEADER_BYTES + self.segments.len()..self.bytes.end
    }

    fn silence_all(&self, file: &mut [u8]) {
        let packets = self.packets();
        // The next page's times depend on the last two lengths. Any other may be damaged, and a short one leaves a gap
        // that the next stamp shows.
        let first_kept = if self.ends_a_stream { 0 } else { packets.len().saturating_sub(2) };
        let kept =
            Vec::from_iter(packets[first_kept..].iter().map(|packet| (packet.start, file[packet.start] & LONG_BLOCK)));
        file[self.body()].fill(0);
        for (place, block) in kept {
            file[place] = block;
        }
        seal(&mut file[self.bytes.clone()]);
    }

    /// Silences the packets that are not marked as sound. False if there are none.
    fn silence_strays(&self, file: &mut [u8]) -> bool {
        let mut strays = self.packets();
        strays.retain(|packet| file[packet.start] & NOT_SOUND != 0);
        for packet in &strays {
            file[packet.start] &= LONG_BLOCK;
            file[packet.start + 1..packet.end].fill(0);
        }
        if !strays.is_empty() {
            seal(&mut file[self.bytes.clone()]);
        }
        !strays.is_empty()
    }

    /// A page of one short, silent packet that ends where this page's sound starts. `blocks` are the two lengths.
    fn stand_in_before(&self, file: &[u8], blocks: [i64; 2]) -> Vec<u8> {
        let mut packets = self.packets();
        if self.segments.last() == Some(&255) {
            packets.pop();
        }
        let mut samples = self.samples;
        let mut previous_block = blocks[0];
        for packet in packets {
            let block = blocks[usize::from(file[packet.start] & LONG_BLOCK != 0)];
            samples -= (previous_block + block) / 4;
            previous_block = block;
        }
        let number = self.number.wrapping_sub(1).to_le_bytes();
        let mut page =
            [&b"OggS\0\0"[..], &samples.max(1).to_le_bytes(), &self.stream, &number, &[0; 4], &[1, 1, 0]].concat();
        seal(&mut page);
        page
    }
}

fn checksum(page: &[u8]) -> [u8; 4] {
    let mut sum = Crc32::new(0);
    for part in [&page[..CHECKSUM.start], &[0; 4], &page[CHECKSUM.end..]] {
        sum.process_buf_bytes(part);
    }
    sum.crc().to_le_bytes()
}

fn seal(page: &mut [u8]) {
    let checksum = checksum(page);
    page[CHECKSUM].copy_from_slice(&checksum);
}

/// The lengths of a short and a long block, if this is the first page of a Vorbis stream.
fn block_lengths(first: &Page, file: &[u8]) -> Option<[i64; 2]> {
    let powers = *file[first.body()].strip_prefix(b"\x01vorbis")?.get(21)?;
    Some([1 << (powers & 15), 1 << (powers >> 4)])
}

/// Whether it found any. Any other kind of file is left as it is.
pub(super) fn silence_damage(file: &mut Vec<u8>) -> bool {
    let Some(mut previous) = Page::at(file, 0) else { return false };
    let Some(blocks) = block_lengths(&previous, file) else { return false };
    let mut is_damaged = false;
    let mut stand_ins = Vec::new();
    let mut place = previous.bytes.end;
    while let Some(distance) = memchr::memmem::find(&file[place..], b"OggS") {
        let page = Page::at(file, place + distance);
        place += distance + 1;
        let Some(mut page) = page.filter(|page| page.stream == previous.stream) else { continue };
        let bytes = &file[page.bytes.clone()];
        // Some tools put the last header and the first sound in one page.
        let has_a_header = previous.samples == 0 && memchr::memmem::find(bytes, b"\x05vorbis").is_some();
        let is_sound = page.samples > 0 && !has_a_header;
        if bytes[CHECKSUM] != checksum(bytes) {
            if !is_sound || !page.fits_after(&previous, file) {
                continue;
            }
            page.silence_all(file);
            is_damaged = true;
        } else if is_sound {
            is_damaged |= page.silence_strays(file);
            if previous.samples > 0 && page.number > previous.number.saturating_add(1) {
                stand_ins.push((page.bytes.start, page.stand_in_before(file, blocks)));
            }
        }
        place = page.bytes.end;
        // A page in which no packet ends has -1.
        page.samples = page.samples.max(previous.samples);
        previous = page;
    }
    if stand_ins.is_empty() {
        return is_damaged;
    }
    let original = std::mem::take(file);
    let mut copied = 0;
    for (place, page) in stand_ins {
        file.extend(&original[copied..place]);
        file.extend(page);
        copied = place;
    }
    file.extend(&original[copied..]);
    true
}
