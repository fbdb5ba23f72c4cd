//! Plays the layers of a piece of music. They are decoded as they are mixed, so none can fall behind another.

use super::{
    envelope::SMOOTHING,
    mixed::{SharedState, VoiceState},
    stream::Stream,
};
use kira::{Frame, Panning, info::Info, interpolate_frame, sound::Sound};

pub(super) struct MusicPlayer {
    state: SharedState,
    layers: Vec<Layer>,
    /// The frame of the first layer at which it ends, unless it loops.
    end: Option<usize>,
}

struct Layer {
    stream: Stream,
    /// The frames around the place that is playing, which lies `fraction` past the second.
    window: [Frame; 4],
    fraction: f64,
    /// What the last frame was multiplied by, and what the next ones are heading for.
    gain: Frame,
    wanted_gain: Frame,
}

fn gain_of(layer: usize, state: &VoiceState) -> Frame {
    Frame::from_mono(state.layers.get(layer).map_or(1.0, |loudness| loudness.volume())).panned(Panning(state.pan))
}

impl MusicPlayer {
    pub fn new(state: &SharedState, streams: Vec<Stream>, end: Option<usize>) -> Self {
        let layer = |(number, stream)| {
            let gain = gain_of(number, &state.lock());
            Layer { stream, window: [Frame::ZERO; 4], fraction: 3.0, gain, wanted_gain: gain }
        };
        Self { state: state.clone(), layers: streams.into_iter().enumerate().map(layer).collect(), end }
    }
}

impl Layer {
    fn add_to(&mut self, out: &mut [Frame], frame_seconds: f64, pitch: f32) {
        let stride = f64::from(self.stream.sample_rate()) * frame_seconds * f64::from(pitch);
        let count = out.len() as f32;
        let reach = count * frame_seconds as f32 / SMOOTHING;
        let towards = |from: f32, to: f32| (to - from).clamp(-reach * from.max(1.0), reach * to.max(1.0));
        let change = Frame::new(
            towards(self.gain.left, self.wanted_gain.left),
            towards(self.gain.right, self.wanted_gain.right),
        );
        let slope = change / count;
        let mut gain = self.gain;
        self.gain += change;
        for frame in out {
            while self.fraction >= 1.0 {
                self.window = [self.window[1], self.window[2], self.window[3], self.stream.next_frame()];
                self.fraction -= 1.0;
            }
            let [before, here, next, after] = self.window;
            let heard = interpolate_frame(before, here, next, after, self.fraction as f32);
            gain += slope;
            *frame += Frame::new(heard.left * gain.left, heard.right * gain.right);
            self.fraction += stride;
        }
    }
}

impl Sound for MusicPlayer {
    fn process(&mut self, out: &mut [Frame], frame_seconds: f64, _: &Info) {
        let pitch = {
            let state = &mut *self.state.lock();
            state.layers.iter_mut().for_each(|loudness| loudness.advance(frame_seconds * out.len() as f64));
            self.layers.iter_mut().enumerate().for_each(|(number, layer)| layer.wanted_gain = gain_of(number, state));
            state.pitch
        };
        out.fill(Frame::ZERO);
        self.layers.iter_mut().for_each(|layer| layer.add_to(out, frame_seconds, pitch));
    }

    fn finished(&self) -> bool {
        self.end.is_some_and(|end| self.layers[0].stream.next > end + self.layers[0].window.len())
    }
}
