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
    /// The font's own face first and the built-in one last.
    faces: Vec<FaceCell>,
    /// The bold face of each, where it has one.
    bold_faces: Vec<Option<FaceCell>>,
    layout: RefCell<Layout>,
}

/// Its face changes when the file is reloaded.
type FaceCell = Rc<RefCell<Rc<Face>>>;

impl Default for Font {
    fn default() -> Self {
        Self::of(vec![Rc::new(RefCell::new(Face::built_in()))], vec![None])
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
        Self::of([Rc::new(face), Face::built_in()].map(|face| Rc::new(RefCell::new(face))).into(), vec![None; 2])
    }

    fn of(faces: Vec<FaceCell>, bold_faces: Vec<Option<FaceCell>>) -> Self {
        Self(Rc::new(FontState { faces, bold_faces, layout: RefCell::default() }))
    }

    /// A font that takes what this one lacks from `fallback`.
    #[must_use]
    pub fn with_fallback(&self, fallback: &Font) -> Self {
        let own = self.0.faces.len().max(2) - 1;
        let faces = [&self.0.faces[..own], &fallback.0.faces].concat();
        Self::of(faces, [&self.0.bold_faces[..own], &fallback.0.bold_faces].concat())
    }

    /// A font that shows bold text in `bold`, and not by thickening its own letters. If both have fallbacks, the first
    /// of `bold` is the bold face of this font's first, and so on.
    #[must_use]
    pub fn with_bold(&self, bold: &Font) -> Self {
        let mut bold_faces = self.0.bold_faces.clone();
        for (place, face) in bold_faces.iter_mut().zip(&bold.0.faces[..bold.0.faces.len() - 1]) {
            *place = Some(face.clone());
        }
        Self::of(self.0.faces.clone(), bold_faces)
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

    /// As [`face_addresses`](Self::face_addresses), for the bold face of each face, the built-in one too.
    #[cfg(feature = "storage")]
    pub(crate) fn bold_addresses(&self) -> impl Iterator<Item = Option<usize>> {
        self.0.bold_faces.iter().map(|cell| cell.as_ref().map(|cell| Rc::as_ptr(cell).addr()))
    }

    /// Makes every clone the other font.
    pub(crate) fn replace_with(&self, fresh: &Self) {
        self.0.faces[0].swap(&fresh.0.faces[0]);
    }

    pub(crate) fn revision(&self) -> u64 {
        let cells = self.0.faces.iter().chain(self.0.bold_faces.iter().flatten());
        cells.fold(0, |sum, cell| sum.rotate_left(17) ^ Rc::as_ptr(&cell.borrow()).addr() as u64)
    }

    pub(super) fn faces(&self) -> impl Iterator<Item = Rc<Face>> {
        self.0.faces.iter().map(|cell| cell.borrow().clone())
    }

    /// What a bold face lacks comes from its regular face, thickened.
    pub(super) fn bold_faces(&self) -> impl Iterator<Item = Rc<Face>> {
        self.faces()
            .zip(&self.0.bold_faces)
            .flat_map(|(regular, bold)| bold.iter().map(|cell| cell.borrow().clone()).chain([regular.thickened()]))
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Font").finish_non_exhaustive()
    }
}
