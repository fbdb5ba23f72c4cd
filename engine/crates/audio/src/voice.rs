use super::{
    Music,
    envelope::amplitude,
    link::Link,
    listener::Origin,
    playing::{Layer, Playing, valid_pan, valid_pitch},
};
use glam::Vec2;
use std::{rc::Rc, time::Duration};

/// One playing of a sound. Dropping it lets the sound play on. The default one is silent.
///
/// Of several calls in a step, the last one counts. Once it has ended, none does anything. Kept in a field, it still
/// controls its sound after a load, a rewind or a rollback.
#[derive(Default)]
pub struct Voice {
    pub(super) link: Option<Rc<Link>>,
    /// Whether `start` gave out this very value.
    is_original: bool,
}

impl Clone for Voice {
    fn clone(&self) -> Self {
        if let Some(link) = &self.link
            && self.is_original
        {
            link.is_copied.set(true);
        }
        Self { link: self.link.clone(), is_original: false }
    }
}

impl Drop for Voice {
    fn drop(&mut self) {
        if let Some(link) = &self.link
            && self.is_original
        {
            link.originals.update(|count| count - 1);
        }
    }
}

impl Voice {
    pub(super) fn of(link: Rc<Link>) -> Self {
        Self { link: Some(link), is_original: false }
    }

    pub(super) fn original(link: Rc<Link>) -> Self {
        link.originals.update(|count| count + 1);
        Self { link: Some(link), is_original: true }
    }

    fn read<R>(&self, read: impl FnOnce(&Playing) -> R) -> Option<R> {
        let link = self.link.as_ref()?;
        link.desk.borrow().upgrade()?.read(link, read)
    }

    /// `change` is told whether the voice stands still.
    fn change(&self, change: impl FnOnce(&mut Playing, bool)) {
        if let Some(link) = &self.link
            && let Some(desk) = link.desk.borrow().upgrade()
        {
            desk.change_with_cues(link, change);
        }
    }

    /// False once it has ended or has been stopped. A paused voice is still playing.
    pub fn is_playing(&self) -> bool {
        self.read(|_| ()).is_some()
    }

    /// How far into the sound it is, counted in steps, so that a replay gets the same answer. It is zero once it has ended.
    pub fn position(&self) -> Duration {
        self.read(|voice| Duration::try_from_secs_f64(voice.controls.position).unwrap_or_default()).unwrap_or_default()
    }

    /// Its [`position`](Self::position) in beats, with a fraction: for something that pulses. `None` unless it is playing
    /// and has a [`tempo`](super::Play::tempo).
    pub fn beat(&self) -> Option<f64> {
        self.read(|voice| Some(voice.controls.tempo?.beats_at(voice.controls.position)))?
    }

    /// Goes on from so many seconds into its sound.
    pub fn seek(&self, seconds: f64) {
        self.change(|voice, _| {
            voice.move_to(seconds);
            voice.controls.seeks = voice.controls.seeks.wrapping_add(1);
        });
    }

    /// Changes the volume of one [layer](super::Play::layer) gradually. The music that those were added to is one too.
    pub fn fade_layer(&self, music: &Music, volume: f32, seconds: f32) {
        self.change(|voice, _| {
            // Asked for in each update, the fade would otherwise start afresh each time.
            let is_to_change =
                |layer: &&mut Layer| layer.plays(music) && layer.loudness.final_volume() != amplitude(volume);
            voice.layers.iter_mut().filter(is_to_change).for_each(|layer| layer.loudness.fade_to(volume, seconds));
        });
    }

    /// Ends it.
    pub fn stop(&self) {
        self.fade_out(0.0);
    }

    /// Ends it gradually, or at once if it is paused. A pause during the fade holds the fade too.
    pub fn fade_out(&self, seconds: f32) {
        self.change(|voice, is_held| voice.controls.loudness.fade_out(seconds, is_held));
    }

    /// Holds it where it is.
    pub fn pause(&self) {
        self.change(|voice, _| voice.controls.loudness.is_paused = true);
    }

    /// Lets it go on.
    pub fn resume(&self) {
        self.change(|voice, _| voice.controls.loudness.is_paused = false);
    }

    /// 1 is as recorded, and 0 is silent.
    pub fn set_volume(&self, volume: f32) {
        self.fade_to(volume, 0.0);
    }

    /// Changes the volume gradually.
    pub fn fade_to(&self, volume: f32, seconds: f32) {
        self.change(|voice, _| voice.controls.loudness.fade_to(volume, seconds));
    }

    /// 2 is an octave higher, and twice as fast.
    pub fn set_pitch(&self, pitch: f32) {
        self.change(|voice, _| voice.controls.pitch = valid_pitch(pitch));
    }

    /// Moves a positional sound: one that was started [at a point](super::Play::at) or following a component.
    pub fn move_to(&self, point: Vec2) {
        self.change(|voice, _| {
            if let Some(place) = &mut voice.controls.place {
                place.origin = Origin::Point(point);
            }
        });
    }

    /// From -1, the left, to 1.
    pub fn set_pan(&self, pan: f32) {
        self.change(|voice, _| voice.controls.pan = valid_pan(pan));
    }
}

engine::plugin::opaque_debug!(Voice);
