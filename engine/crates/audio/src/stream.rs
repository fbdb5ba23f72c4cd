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
    repeated: Option<Repeat>,
    /// What has been decoded, and how much of that has been used.
    packet: Vec<Frame>,
    used: usize,
    /// The number of the next frame.
    pub next: usize,
}

/// A loop, in frames. Its rounds differ by a frame where it is not a whole number of them long, so that it keeps time with
/// the beats and with streams of other rates.
struct Repeat {
    start: usize,
    length: f64,
    /// The end of this round, before it is rounded.
    end: f64,
}

impl Repeat {
    fn new(seconds: Range<f64>, sample_rate: u32) -> Self {
        let [start, end] = [seconds.start, seconds.end].map(|seconds| seconds * f64::from(sample_rate));
        let length = end - start;
        let length = if (length - length.round()).abs() < 1e-3 { length.round() } else { length };
        Self { start: start.round() as usize, length: length.max(1.0), end: start.round() + length.max(1.0) }
    }

    /// Gives the frame that the next round starts with, if this one is over at the frame `next`.
    #[inline]
    fn go_round(&mut self, next: usize) -> Option<usize> {
        (next as f64 + 0.5 > self.end).then(|| {
            self.end = self.start as f64 + self.length + (self.end - next as f64).max(-0.5);
            self.start
        })
    }
}

impl Stream {
    /// Times are in seconds.
    pub fn open(file: Encoded, length: usize, start: f64, repeated: Option<Range<f64>>) -> Result<Self> {
        let decoder = Decoder::open(&file)?;
        let repeated = repeated.map(|seconds| Repeat::new(seconds, decoder.sample_rate));
        let next = (start * f64::from(decoder.sample_rate)).round() as usize;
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
        if let Some(start) = self.repeated.as_mut().and_then(|repeated| repeated.go_round(self.next)) {
            self.go_back_to(start);
        }
        self.next += 1;
        if self.next > self.length {
            // A round of a loop may be one frame longer than the file.
            let is_just_past = self.next == self.length + 1 && self.repeated.is_some() && self.used > 0;
            return if is_just_past { self.packet[self.used - 1] } else { Frame::ZERO };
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
