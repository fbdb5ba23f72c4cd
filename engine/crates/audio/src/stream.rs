//! A file's frames one by one, from any place in it, round a loop.

use super::decoder::{Decoder, Encoded};
use engine::{Error, Result, plugin::storage::Failures};
use kira::Frame;
use std::ops::Range;

pub(super) struct Stream {
    file: Encoded,
    decoder: Decoder,
    /// How many frames the file has. Silence follows.
    length: usize,
    /// In frames.
    repeated: Option<Range<usize>>,
    /// What has been decoded, and how much of that has been used.
    packet: Vec<Frame>,
    used: usize,
    /// The number of the next frame.
    pub next: usize,
}

impl Stream {
    /// Times are in seconds.
    pub fn open(file: Encoded, length: usize, start: f64, repeated: Option<Range<f64>>) -> Result<Self> {
        let decoder = Decoder::open(&file)?;
        let frame_at = |seconds: f64| (seconds * f64::from(decoder.sample_rate)).round() as usize;
        let repeated = repeated.map(|it| frame_at(it.start)..frame_at(it.end)).filter(|frames| !frames.is_empty());
        let next = frame_at(start);
        let mut stream = Self { file, decoder, length, repeated, packet: Vec::new(), used: 0, next };
        stream.skip_to_next();
        Ok(stream)
    }

    pub fn sample_rate(&self) -> u32 {
        self.decoder.sample_rate
    }

    /// With a decoder that is at the start.
    fn skip_to_next(&mut self) {
        self.packet.clear();
        if (1..self.length).contains(&self.next) {
            _ = Error::catching(|| {
                self.decoder.skip(self.next, &mut self.packet);
                Ok(())
            });
        }
        self.used = 0;
    }

    #[inline]
    pub fn next_frame(&mut self) -> Frame {
        if let Some(start) = self.repeated.as_ref().filter(|frames| self.next >= frames.end).map(|it| it.start) {
            self.go_back_to(start);
        }
        self.next += 1;
        if self.next > self.length {
            return Frame::ZERO;
        }
        if self.used == self.packet.len() {
            self.decode_packet();
        }
        self.used += 1;
        self.packet[self.used - 1]
    }

    /// Reading from the start again is exact in every format, so a loop has no gap.
    #[cold]
    fn go_back_to(&mut self, frame: usize) {
        self.next = frame;
        if let Ok(decoder) = Decoder::open(&self.file) {
            self.decoder = decoder;
            self.skip_to_next();
        }
    }

    /// An early end becomes silence.
    #[cold]
    fn decode_packet(&mut self) {
        self.packet.clear();
        self.used = 0;
        while self.packet.is_empty() {
            if !Error::catching(|| Ok(self.decoder.read(&mut self.packet))).unwrap_or(false) {
                self.packet.resize(1024, Frame::ZERO);
            }
        }
    }
}
