//! Bytes that may come to hundreds of megabytes.

use std::{
    io,
    ops::{Deref, DerefMut},
};

/// It grows by a quarter at a time. A `Vec` that doubles can hold three times its contents while it moves.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Buffer(pub Vec<u8>);

impl Buffer {
    pub fn append(&mut self, bytes: &[u8]) {
        self.make_room(bytes.len());
        self.0.extend_from_slice(bytes);
    }

    pub fn make_room(&mut self, more: usize) {
        const SMALL: usize = 4096;
        if self.0.capacity() - self.0.len() < more {
            self.0.reserve_exact(more + (self.0.len() / 4).max(self.0.len().clamp(32, SMALL)));
        }
    }
}

impl io::Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.append(bytes);
        Ok(bytes.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.append(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Deref for Buffer {
    type Target = Vec<u8>;

    fn deref(&self) -> &Vec<u8> {
        &self.0
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut Vec<u8> {
        &mut self.0
    }
}
