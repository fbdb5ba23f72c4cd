//! Comparing a picture with a stored one.

use engine::{
    Error, ErrorKind, Options, Result,
    graphics::Image,
    plugin::{graphics::ImagePixels, host::HostOptions, storage::Failures},
};
use std::{fs, path::Path};

/// How far a picture may be from the stored one.
///
/// The default lets every pixel be off by 4 of 255, as drivers round differently, and none by more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Tolerance {
    level: u8,
    pixels: usize,
}

impl Default for Tolerance {
    fn default() -> Self {
        Self::level(4)
    }
}

impl Tolerance {
    /// Every byte must be the same.
    pub const EXACT: Self = Self::level(0);

    /// The red, green, blue and alpha of any pixel may be off by this much of 255.
    pub const fn level(level: u8) -> Self {
        Self { level, pixels: 0 }
    }

    /// This many pixels may be off by more, as those on a slanted edge are between drivers.
    pub const fn pixels(self, pixels: usize) -> Self {
        Self { pixels, ..self }
    }
}

/// Compares `image` with the PNG file at `path`, which `cargo test` takes from the package's folder.
///
/// A failure writes `NAME.new.png` and `NAME.diff.png` beside it, with the pixels that differ in red. With
/// `ENGINE_ACCEPT=1`, a picture that is missing or differs is replaced instead.
///
/// # Errors
///
/// If the file is missing or unreadable, has another size, or differs by more than `tolerance`, unless it is replaced.
/// It also fails if a picture cannot be written.
pub fn compare_picture(image: &Image, path: impl AsRef<Path>, tolerance: Tolerance) -> Result {
    let path = path.as_ref();
    let [new, diff] = ["new.png", "diff.png"].map(|ending| path.with_extension(ending));
    [&new, &diff].into_iter().for_each(|stale| _ = fs::remove_file(stale));
    let (fault, marked) = match fs::read(path).map_err(Error::from).and_then(|bytes| Image::decode(&bytes)) {
        Err(error) if error.kind() == ErrorKind::NotFound => ("there is no such picture yet".into(), None),
        Err(error) => (error.to_string(), None),
        Ok(stored) if stored.size() != image.size() => {
            (format!("its size is {}, and the new one's {}", stored.size(), image.size()), None)
        }
        Ok(stored) => match mark_differences(stored, image, tolerance.level) {
            (count, _) if count <= tolerance.pixels => return Ok(()),
            (count, marked) => {
                let Tolerance { level, pixels } = tolerance;
                (format!("{count} pixels are off by more than {level}, where {pixels} may be"), Some(marked))
            }
        },
    };
    if Options::switch_from_environment("ENGINE_ACCEPT")? == Some(true) {
        return image.save_png(path);
    }
    image.save_png(&new)?;
    let also = marked.map(|marked| marked.save_png(&diff).map(|()| format!(" and {}", diff.display()))).transpose()?;
    let advice =
        format!("Look at {}{}; if it is right, run with ENGINE_ACCEPT=1", new.display(), also.unwrap_or_default());
    Err(Error::invalid(format!("{}: {fault}. {advice}", path.display())))
}

/// Counts the pixels that differ, paints them red, and dims the others.
pub(super) fn mark_differences(mut stored: Image, new: &Image, level: u8) -> (usize, Image) {
    let mut count = 0;
    for (old, new) in stored.rgba_mut().as_chunks_mut::<4>().0.iter_mut().zip(new.pixels()) {
        let is_seen = old[3] != 0 || new[3] != 0;
        let differs = old != new && is_seen && old.iter().zip(new).any(|(old, new)| old.abs_diff(*new) > level);
        let gray = old[0] / 12 + old[1] / 6 + old[2] / 24;
        *old = if differs { [255, 0, 0, 255] } else { [gray, gray, gray, 255] };
        count += usize::from(differs);
    }
    (count, stored)
}
