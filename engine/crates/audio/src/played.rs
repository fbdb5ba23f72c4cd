use super::{Music, Sound, source::Source};
use engine::content::Shared;
use std::{
    any::Any,
    fmt,
    rc::{Rc, Weak},
};

/// A sound or piece of music that a test heard start. It equals its path, and the [`Sound`] or [`Music`] itself.
#[derive(Clone)]
pub struct PlayedSound {
    path: String,
    data: Weak<dyn Any>,
}

impl PlayedSound {
    pub(super) fn new(source: &Source) -> Self {
        Self { path: source.name(), data: Rc::downgrade(&source.data()) }
    }

    /// The path that it was loaded by. That of one made in code is empty.
    pub fn path(&self) -> &str {
        &self.path
    }

    fn is<T>(&self, asset: &Shared<T>) -> bool {
        std::ptr::addr_eq(self.data.as_ptr(), Rc::as_ptr(&asset.get()))
    }
}

impl PartialEq<&str> for PlayedSound {
    fn eq(&self, path: &&str) -> bool {
        self.path == *path
    }
}

impl PartialEq<Sound> for PlayedSound {
    fn eq(&self, sound: &Sound) -> bool {
        self.is(&sound.0)
    }
}

impl PartialEq<Music> for PlayedSound {
    fn eq(&self, music: &Music) -> bool {
        self.is(&music.0)
    }
}

impl fmt::Debug for PlayedSound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.path.fmt(f)
    }
}

/// A loop or a piece of music that the mixer of a test is playing.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
#[non_exhaustive]
pub struct SoundingVoice {
    /// The path that it was loaded by. That of one made in code is empty.
    pub path: String,
    /// The name of its bus.
    pub bus: String,
    /// The volume that it has, or is fading to. Distance and the volume of its bus do not count.
    pub volume: f32,
    /// 1 is as recorded.
    pub pitch: f32,
    /// Whether it or its bus is paused.
    pub is_paused: bool,
}
