use super::{Layout, Style, face::Face};
use crate::{Error, Result};
use glam::Vec2;
use std::{cell::RefCell, fmt, rc::Rc};

/// A TrueType or OpenType font, at any size. Clones are cheap.
///
/// A character that it lacks comes from its fallbacks, and last from the built-in font, DejaVu Sans, which covers
/// Latin, Greek, Cyrillic, Arabic, Hebrew and many symbols. [`Font::default`] is that font. Keep a font rather than
/// making it each frame: it remembers the words that it has shaped.
///
/// ```
/// # use engine::prelude::*;
/// let font = Font::default();
/// assert!(font.measure("wide", 20.0).x > font.measure("ill", 20.0).x);
/// ```
#[derive(Clone)]
pub struct Font(Rc<FontState>);

struct FontState {
    /// The font's own face first and the built-in one last. A cell's face changes when its file is reloaded.
    faces: Vec<Rc<RefCell<Rc<Face>>>>,
    layout: RefCell<Layout>,
}

impl Default for Font {
    fn default() -> Self {
        Self::of(vec![Rc::new(RefCell::new(Face::built_in()))])
    }
}

impl Font {
    /// From the bytes of a `.ttf`, `.otf` or `.ttc` file. Of a collection it takes the first font.
    pub fn decode(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        let faces = [Rc::new(Error::decoding(|| Face::parse(bytes.into()))?), Face::built_in()];
        Ok(Self::of(faces.map(|face| Rc::new(RefCell::new(face))).into()))
    }

    fn of(faces: Vec<Rc<RefCell<Rc<Face>>>>) -> Self {
        Self(Rc::new(FontState { faces, layout: RefCell::default() }))
    }

    /// A font that takes what this one lacks from `fallback`.
    #[must_use]
    pub fn with_fallback(&self, fallback: &Font) -> Self {
        let own = &self.0.faces[..self.0.faces.len().max(2) - 1];
        Self::of(own.iter().chain(&fallback.0.faces).cloned().collect())
    }

    /// The width and height of the text at `size` pixels to the em.
    pub fn measure(&self, text: &str, size: f32) -> Vec2 {
        self.0.layout.borrow_mut().set(text, self, &Style::new(size))
    }

    /// As [`measure`](Self::measure), with lines broken to fit `width`.
    pub fn measure_wrapped(&self, text: &str, size: f32, width: f32) -> Vec2 {
        self.0.layout.borrow_mut().set(text, self, &Style { wrap: Some(width), ..Style::new(size) })
    }

    /// The distance from one line to the next.
    pub fn line_height(&self, size: f32) -> f32 {
        self.0.faces[0].borrow().line_height * size
    }

    /// The distance from the top of a line to its baseline.
    pub fn ascent(&self, size: f32) -> f32 {
        self.0.faces[0].borrow().ascent * size
    }

    /// Fonts that have this one as a fallback count too.
    pub(crate) fn has_clones(&self) -> bool {
        Rc::strong_count(&self.0) > 1 || Rc::strong_count(&self.0.faces[0]) > 1
    }

    #[cfg(feature = "storage")]
    pub(crate) fn address(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }

    /// For each face but the built-in one at the end: a number that it has in every font that it is part of.
    #[cfg(feature = "storage")]
    pub(crate) fn face_addresses(&self) -> impl Iterator<Item = usize> {
        self.0.faces[..self.0.faces.len() - 1].iter().map(|cell| Rc::as_ptr(cell).addr())
    }

    /// Makes every clone the other font.
    pub(crate) fn replace_with(&self, fresh: &Self) {
        self.0.faces[0].swap(&fresh.0.faces[0]);
    }

    pub(super) fn faces(&self) -> impl Iterator<Item = Rc<Face>> {
        self.0.faces.iter().map(|cell| cell.borrow().clone())
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Font").finish_non_exhaustive()
    }
}
