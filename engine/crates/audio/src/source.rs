//! What a voice plays.

use super::{Music, Sound};
use std::{any::Any, rc::Rc};

#[derive(Clone)]
pub(super) enum Source {
    Sound(Sound),
    Music(Music),
}

impl Source {
    pub fn is_music(&self) -> bool {
        matches!(self, Self::Music(_))
    }

    /// A `SoundData` or a `MusicData`.
    pub fn data(&self) -> Rc<dyn Any> {
        match self {
            Self::Sound(sound) => sound.0.get(),
            Self::Music(music) => music.0.get(),
        }
    }

    pub fn address(&self) -> usize {
        Rc::as_ptr(&self.data()).addr()
    }

    pub fn name(&self) -> String {
        match self {
            Self::Sound(sound) => sound.0.get().name.clone(),
            Self::Music(music) => music.0.get().name.clone(),
        }
    }

    pub fn seconds(&self) -> f64 {
        match self {
            Self::Sound(sound) => sound.duration().as_secs_f64(),
            Self::Music(music) => music.duration().as_secs_f64(),
        }
    }

    pub fn fingerprint(&self) -> u64 {
        match self {
            Self::Sound(sound) => sound.0.get().fingerprint(),
            Self::Music(music) => music.0.get().fingerprint(),
        }
    }

    /// A sound that code has made again, as in a repeated step, is the same one.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.address() == other.address()
            || (self.is_music() == other.is_music()
                && self.seconds() == other.seconds()
                && self.name() == other.name()
                && self.fingerprint() == other.fingerprint())
    }
}
