use super::{BmFont, Layout, Style, bitmap::BitmapFace, face::Face};
use crate::{Error, Result, graphics::Image};
use glam::{UVec2, Vec2};
use std::{cell::RefCell, fmt, rc::Rc};

/// A TrueType, OpenType or bitmap font, at any size. Clones are cheap.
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
    ///
    /// # Errors
    ///
    /// If the bytes are not such a font, or it is damaged.
    pub fn decode(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        Error::decoding(|| Face::parse(bytes.into())).map(Self::of_face)
    }

    /// Reads a BMFont file in its text, XML or binary form. `page` is called with the name of each image that the file
    /// refers to. Loading a `.fnt` file as an asset does all this.
    ///
    /// # Errors
    ///
    /// If the file is damaged or does not match its images, or if `page` fails.
    pub fn from_bmfont(bytes: &[u8], page: impl FnMut(&str) -> Result<Image>) -> Result<Self> {
        let description = BmFont::parse(bytes)?;
        let pages = description.page_files().map(page).collect::<Result<_>>()?;
        Self::from_pages(description, pages)
    }

    pub(crate) fn from_pages(description: BmFont, pages: Vec<Image>) -> Result<Self> {
        description.into_face(pages).map(Face::of_bitmap).map(Self::of_face)
    }

    /// Makes a monospaced font from an image with one of `characters` in each cell, row by row. One em is the height of
    /// a cell. Line breaks in `characters` are skipped.
    ///
    /// # Errors
    ///
    /// If the image has fewer cells than there are characters.
    pub fn from_grid(image: &Image, cell: impl Into<UVec2>, characters: &str) -> Result<Self> {
        BitmapFace::from_grid(image, cell.into(), characters, None).map(Face::of_bitmap).map(Self::of_face)
    }

    /// As [`from_grid`](Self::from_grid), with each character as wide as its ink and `spacing` pixels more.
    ///
    /// # Errors
    ///
    /// If the image has fewer cells than there are characters.
    pub fn from_proportional_grid(
        image: &Image,
        cell: impl Into<UVec2>,
        characters: &str,
        spacing: u32,
    ) -> Result<Self> {
        BitmapFace::from_grid(image, cell.into(), characters, Some(spacing)).map(Face::of_bitmap).map(Self::of_face)
    }

    /// The size that a bitmap font was drawn at. It is sharpest at that size and its multiples.
    pub fn native_size(&self) -> Option<f32> {
        self.0.faces[0].borrow().native_size()
    }

    fn of_face(face: Face) -> Self {
        Self::of([Rc::new(face), Face::built_in()].map(|face| Rc::new(RefCell::new(face))).into())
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
        self.0.layout.borrow_mut().set(text, &[], self, &Style::new(size))
    }

    /// As [`measure`](Self::measure), with lines broken to fit `width`.
    pub fn measure_wrapped(&self, text: &str, size: f32, width: f32) -> Vec2 {
        self.0.layout.borrow_mut().set(text, &[], self, &Style { wrap: Some(width), ..Style::new(size) })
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

    /// A number that changes when a face is reloaded, for as long as a layout holds the old one.
    #[cfg(feature = "ui")]
    pub(crate) fn revision(&self) -> u64 {
        self.0.faces.iter().fold(0, |sum, cell| sum.rotate_left(17) ^ Rc::as_ptr(&cell.borrow()).addr() as u64)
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
