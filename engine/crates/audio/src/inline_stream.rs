//! Music that is decoded as it is mixed. kira streams on a thread, and a page has none.

use super::decoder::{Decoder, Stream};
use kira::{Frame, Panning, PlaybackRate, Tween, info::Info, interpolate_frame, sound::Sound};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// It has the methods of kira's handles that a voice uses.
#[derive(Clone)]
pub(super) struct InlineHandle(Arc<Mutex<Controls>>);

struct Controls {
    rate: PlaybackRate,
    panning: Panning,
}

#[cfg_attr(test, allow(dead_code))]
impl InlineHandle {
    fn lock(&self) -> MutexGuard<'_, Controls> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn set_playback_rate(&self, rate: PlaybackRate, _: Tween) {
        self.lock().rate = rate;
    }

    pub fn set_panning(&self, panning: Panning, _: Tween) {
        self.lock().panning = panning;
    }

    pub fn stop(&self, _: Tween) {}
}

pub(super) struct InlineStream {
    stream: Stream,
    is_looped: bool,
    handle: InlineHandle,
    /// One packet, and how much of it has been used.
    decoded: (Vec<Frame>, usize),
    /// The number of the next frame to decode.
    next: usize,
    /// The frames around the place that is playing, which lies `fraction` past the second.
    window: [Frame; 4],
    fraction: f64,
}

impl InlineStream {
    pub fn open(stream: Stream, rate: PlaybackRate, panning: Panning, is_looped: bool) -> (Self, InlineHandle) {
        let handle = InlineHandle(Arc::new(Mutex::new(Controls { rate, panning })));
        let (decoded, window) = Default::default();
        (Self { stream, is_looped, handle: handle.clone(), decoded, next: 0, window, fraction: 3.0 }, handle)
    }

    /// It must not have begun to play.
    #[cfg_attr(test, allow(dead_code))]
    pub fn skip(&mut self, seconds: f64) {
        let frames = (seconds * f64::from(self.stream.decoder.sample_rate)) as usize;
        for _ in 0..frames.min(self.stream.frames) {
            self.next_frame();
        }
    }

    /// An early end becomes silence.
    fn next_frame(&mut self) -> Frame {
        if self.next == self.stream.frames
            && self.is_looped
            && let Ok(decoder) = Decoder::open(&self.stream.file)
        {
            (self.stream.decoder, self.decoded, self.next) = (decoder, Default::default(), 0);
        }
        self.next += 1;
        let (frames, used) = &mut self.decoded;
        while *used == frames.len() {
            frames.clear();
            *used = 0;
            if !self.stream.decoder.read(frames) {
                frames.resize(1024, Frame::ZERO);
            }
        }
        *used += 1;
        if self.next <= self.stream.frames { frames[*used - 1] } else { Frame::ZERO }
    }
}

impl Sound for InlineStream {
    fn process(&mut self, out: &mut [Frame], frame_seconds: f64, _: &Info) {
        let Controls { rate, panning } = *self.handle.lock();
        let sample_rate = f64::from(self.stream.decoder.sample_rate);
        for frame in out {
            while self.fraction >= 1.0 {
                self.window = [self.window[1], self.window[2], self.window[3], self.next_frame()];
                self.fraction -= 1.0;
            }
            let [before, here, next, after] = self.window;
            *frame = interpolate_frame(before, here, next, after, self.fraction as f32).panned(panning);
            self.fraction += sample_rate * rate.0 * frame_seconds;
        }
    }

    fn finished(&self) -> bool {
        self.next > self.stream.frames + self.window.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Music;
    use kira::info::MockInfoBuilder;

    #[test]
    fn it_plays_what_decoding_whole_gives_and_loops_without_a_gap() {
        let music = Music::decode(*include_bytes!("../../../../examples/tour/assets/theme.ogg")).unwrap().0.get();
        let whole = music.decode_whole().unwrap().samples;
        for is_looped in [true, false] {
            let (mut stream, _) =
                InlineStream::open(music.stream().unwrap(), PlaybackRate(1.0), Panning::CENTER, is_looped);
            let mut played = vec![Frame::ZERO; whole.frames.len() + 5000];
            stream.process(&mut played, f64::from(whole.sample_rate).recip(), &MockInfoBuilder::new().build());
            let again = whole.frames.iter().map(|&frame| if is_looped { frame } else { Frame::ZERO });
            let expected = whole.frames.iter().copied().chain(again);
            assert!(
                played.iter().zip(expected).all(|(a, b)| (a.left - b.left).abs() + (a.right - b.right).abs() < 1e-4)
            );
            assert_eq!(stream.finished(), !is_looped);
        }
    }
}
