//! One font file, of either kind.

use super::{bitmap::BitmapFace, glyph::Glyph, shaper::Shaper};
use crate::{
    Error, Result,
    graphics::{Image, image_file::png},
};
use harfrust::font::Blob;
use std::{
    cell::{OnceCell, RefCell},
    rc::Rc,
};

/// In ems: how much wider the strokes of a font with no bold face become.
const THICKENING: f32 = 0.05;

pub(super) type DecodePicture = fn(&[u8]) -> Result<Image>;

pub(in crate::graphics) struct Face {
    pub(super) glyphs: Glyphs,
    /// In ems.
    pub(super) ascent: f32,
    pub(super) line_height: f32,
    /// Whether it has pictures in colours of their own, as emoji are.
    pub(super) is_colored: bool,
    /// How many ems wider each glyph is drawn than the font has it.
    pub(super) thickening: f32,
    is_built_in: bool,
    /// Only a font that the game loads has this, so only such a game links the decoder.
    pub(super) decode_picture: Option<DecodePicture>,
    ascii: u128,
    space_width: OnceCell<f32>,
    thickened: OnceCell<Rc<Face>>,
    whole_font: OnceCell<Option<harfrust::Font>>,
}

pub(super) enum Glyphs {
    OpenType(harfrust::Font, Box<RefCell<Shaper>>),
    Bitmap(Rc<BitmapFace>),
}

#[cfg(target_family = "wasm")]
use crate::base::page_files::built_in_font as built_in_bytes;

#[cfg(not(target_family = "wasm"))]
fn built_in_bytes(_is_whole: bool) -> &'static [u8] {
    dejavu::sans::regular()
}

impl Glyphs {
    fn has(&self, character: char) -> bool {
        match self {
            Self::OpenType(font, _) => font.charmap().map_unicode(character).is_some_and(|glyph| glyph.to_u32() != 0),
            Self::Bitmap(bitmap) => bitmap.has(character),
        }
    }
}

impl Face {
    fn new(glyphs: Glyphs, ascent: f32, line_height: f32, is_colored: bool) -> Self {
        let ascii = (0..128u8).filter(|&code| glyphs.has(code.into())).fold(0, |set, code| set | 1 << code);
        Self {
            glyphs,
            ascent,
            line_height,
            is_colored,
            thickening: 0.0,
            is_built_in: false,
            decode_picture: None,
            ascii,
            space_width: OnceCell::new(),
            thickened: OnceCell::new(),
            whole_font: OnceCell::new(),
        }
    }

    pub(super) fn parse(bytes: Vec<u8>) -> Result<Self> {
        Ok(Self { decode_picture: Some(png::decode), ..Self::of_open_type(bytes.into())? })
    }

    fn of_open_type(bytes: Blob) -> Result<Self> {
        let font = harfrust::Font::new(bytes, 0)
            .ok_or_else(|| Error::invalid("this is not a TrueType or OpenType font; use a .ttf or .otf file"))?;
        let has_pictures = !font.bitmap_strikes().is_empty();
        let has_outlines = !font.outline_glyphs().is_empty();
        let usable = (has_pictures || has_outlines) && font.charmap().has_unicode();
        let line = font.metrics().scaled_f32(1.0).h_line().filter(|_| usable);
        let line = line.ok_or_else(|| Error::invalid("the font is cut short; use a whole .ttf or .otf file"))?;
        // Where there are both, the pictures are emoji only in Apple's format. Otherwise they are for small sizes.
        let is_colored = !font.color_glyphs().is_empty()
            || has_pictures && (!has_outlines || font.charmap().map_unicode('😀').is_some());
        let (ascent, line_height) =
            (line.ascender + line.line_gap * 0.5, line.ascender - line.descender + line.line_gap);
        Ok(Self::new(Glyphs::OpenType(font, Box::default()), ascent, line_height, is_colored))
    }

    pub(super) fn of_bitmap(bitmap: BitmapFace) -> Self {
        let (ascent, line_height) = (bitmap.base / bitmap.size, bitmap.line_height / bitmap.size);
        Self::new(Glyphs::Bitmap(Rc::new(bitmap)), ascent, line_height, false)
    }

    pub(super) fn built_in() -> Rc<Self> {
        Rc::new(Self {
            is_built_in: true,
            ..Self::of_open_type(built_in_bytes(false).into()).expect("the built-in font is valid")
        })
    }

    /// What stands in for a bold face. A bitmap font gains whole pixels, and emoji stay as they are.
    pub(super) fn thickened(self: &Rc<Self>) -> Rc<Self> {
        if self.is_colored {
            return self.clone();
        }
        let thicken = || {
            let (glyphs, thickening) = match &self.glyphs {
                Glyphs::OpenType(font, _) => (Glyphs::OpenType(font.clone(), Box::default()), THICKENING),
                Glyphs::Bitmap(bitmap) => {
                    (Glyphs::Bitmap(bitmap.clone()), (THICKENING * bitmap.size).round().max(1.0) / bitmap.size)
                }
            };
            Rc::new(Self {
                thickening,
                is_built_in: self.is_built_in,
                ..Self::new(glyphs, self.ascent, self.line_height, false)
            })
        };
        self.thickened.get_or_init(thicken).clone()
    }

    /// A page downloads the rarer glyphs of the built-in font only once one is drawn.
    pub(super) fn whole_font(&self) -> Option<&harfrust::Font> {
        let may_be_thin = cfg!(target_family = "wasm") && self.is_built_in;
        let parse = || harfrust::Font::new(Blob::from(built_in_bytes(true)), 0);
        may_be_thin.then(|| self.whole_font.get_or_init(parse).as_ref())?
    }

    /// The size that a bitmap font was drawn at.
    pub fn native_size(&self) -> Option<f32> {
        match &self.glyphs {
            Glyphs::OpenType(..) => None,
            Glyphs::Bitmap(bitmap) => Some(bitmap.size),
        }
    }

    #[inline]
    pub(super) fn has(&self, character: char) -> bool {
        match u8::try_from(character) {
            Ok(code @ ..128) => self.ascii >> code & 1 != 0,
            _ => self.glyphs.has(character),
        }
    }

    /// Whether the text is printable ASCII, and the face has all of that.
    pub(super) fn covers_plainly(&self, text: &str) -> bool {
        const PRINTABLE: u128 = (1 << 127) - (1 << 32);
        // With no early exit, this looks at many bytes at once.
        self.ascii & PRINTABLE == PRINTABLE && text.bytes().fold(true, |all, byte| all & (b' '..127).contains(&byte))
    }

    pub(super) fn space_width(&self) -> f32 {
        *self.space_width.get_or_init(|| self.shape(" ", false, &mut Vec::new()))
    }

    /// Appends the glyphs of a word from left to right, and gives its width.
    pub(super) fn shape(&self, word: &str, right_to_left: bool, out: &mut Vec<Glyph>) -> f32 {
        let first = out.len();
        let mut width = match &self.glyphs {
            Glyphs::OpenType(font, shaper) => shaper.borrow_mut().shape(font, word, right_to_left, out),
            Glyphs::Bitmap(bitmap) => bitmap.shape(word, right_to_left, out),
        };
        if self.thickening > 0.0 {
            let mut added = 0.0;
            for cluster in out[first..].chunk_by_mut(|a, b| a.cluster == b.cluster) {
                for glyph in cluster {
                    glyph.position.x += added;
                }
                added += self.thickening;
            }
            width += added;
        }
        width
    }
}
