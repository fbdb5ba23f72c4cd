use super::{Music, Sound};
use crate::content::Shared;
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
    pub(super) fn new<T: 'static>(path: &str, data: &Rc<T>) -> Self {
        Self { path: path.into(), data: Rc::<T>::downgrade(data) }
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
