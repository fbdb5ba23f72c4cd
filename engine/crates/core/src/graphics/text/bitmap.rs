//! Fonts whose glyphs are parts of a picture.

use super::{composition::composed_start, glyph::Glyph};
use crate::{Error, Result, graphics::Image};
use glam::{UVec2, Vec2, uvec2, vec2};
use rustc_hash::FxHashMap;

/// Measured in the picture's pixels.
#[derive(Default)]
pub(super) struct BitmapFace {
    /// Of an em.
    pub size: f32,
    pub line_height: f32,
    /// From the top of a line to its baseline.
    pub base: f32,
    /// By code point, which is also the glyph's id.
    pub glyphs: FxHashMap<u32, BitmapGlyph>,
    pub kerning: FxHashMap<(u32, u32), f32>,
    pub pages: Vec<Image>,
}

#[derive(Clone, Copy)]
pub(super) struct BitmapGlyph {
    pub page: usize,
    pub corner: UVec2,
    pub size: UVec2,
    /// Of its top left corner, from the pen at the top of the line.
    pub offset: Vec2,
    pub advance: f32,
    /// The one of red, green, blue and alpha that holds it, in a page that has other glyphs in the other three.
    pub channel: Option<usize>,
}

impl BitmapFace {
    /// With a `spacing`, each glyph is only as wide as its ink.
    pub fn from_grid(image: &Image, cell: UVec2, characters: &str, spacing: Option<u32>) -> Result<Self> {
        let cells = if cell.min_element() == 0 { UVec2::ZERO } else { image.size() / cell };
        let characters = Vec::from_iter(characters.chars().filter(|character| !matches!(character, '\n' | '\r')));
        if characters.len() > cells.element_product() as usize {
            let (size, count, wanted) = (image.size(), cells.element_product(), characters.len());
            return Err(Error::invalid(format!(
                "a picture of {} × {} pixels has {count} cells of {} × {}, but {wanted} characters are named; \
                 check the size of a cell",
                size.x, size.y, cell.x, cell.y
            )));
        }
        let page = with_transparency(image.clone());
        let has_ink = |x: u32, y: u32| page.pixels()[(y * page.width() + x) as usize][3] > 0;
        let (mut glyphs, mut bottoms) = (FxHashMap::default(), vec![0; cell.y as usize + 1]);
        for (index, character) in (0..).zip(characters) {
            let corner = uvec2(index % cells.x, index / cells.x) * cell;
            let mut inked = (0..cell.x).filter(|x| (0..cell.y).any(|y| has_ink(corner.x + x, corner.y + y)));
            let (left, width, advance) = match (spacing, inked.next()) {
                (None, _) => (0, cell.x, cell.x),
                (Some(_), None) => (0, 0, cell.x.div_ceil(2)),
                (Some(spacing), Some(left)) => {
                    let width = inked.next_back().unwrap_or(left) + 1 - left;
                    (left, width, width.saturating_add(spacing))
                }
            };
            if let Some(row) = (0..cell.y).rfind(|y| (0..cell.x).any(|x| has_ink(corner.x + x, corner.y + y))) {
                bottoms[row as usize + 1] += 1;
            }
            let (corner, size, advance) = (corner + uvec2(left, 0), uvec2(width, cell.y), advance as f32);
            let glyph = BitmapGlyph { page: 0, corner, size, offset: Vec2::ZERO, advance, channel: None };
            glyphs.entry(character.into()).or_insert(glyph);
        }
        let advance = if spacing.is_some() { cell.x.div_ceil(2) } else { cell.x } as f32;
        let (corner, size) = (UVec2::ZERO, UVec2::ZERO);
        glyphs.entry(32).or_insert(BitmapGlyph { page: 0, corner, size, offset: Vec2::ZERO, advance, channel: None });
        // Most glyphs stand on the baseline.
        let base = (0..bottoms.len()).max_by_key(|&row| bottoms[row]).unwrap_or(0) as f32;
        let size = cell.y.max(1) as f32;
        Ok(Self { size, line_height: size, base, glyphs, kerning: FxHashMap::default(), pages: vec![page] })
    }

    pub fn has(&self, character: char) -> bool {
        self.glyphs.contains_key(&character.into())
    }

    pub fn shape(&self, word: &str, right_to_left: bool, out: &mut Vec<Glyph>) -> f32 {
        let first = out.len();
        let mut composed_until = 0;
        for (at, mut character) in word.char_indices() {
            if at < composed_until {
                continue;
            }
            if let Some((composed, length)) = composed_start(&word[at..]).filter(|start| self.has(start.0)) {
                character = composed;
                composed_until = at + length;
            }
            out.push(Glyph { id: character.into(), cluster: at as u32, position: Vec2::ZERO });
        }
        if right_to_left {
            out[first..].reverse();
        }
        let mut pen = 0.0;
        let mut previous = 0;
        let mut end = first;
        for index in first..out.len() {
            let glyph = out[index];
            let Some(picture) = self.glyphs.get(&glyph.id) else { continue };
            pen += self.kerning.get(&(previous, glyph.id)).unwrap_or(&0.0);
            out[end] = Glyph { position: vec2(pen / self.size, 0.0), ..glyph };
            end += 1;
            pen += picture.advance;
            previous = glyph.id;
        }
        out.truncate(end);
        pen / self.size
    }
}

/// A page with no transparent pixel is light glyphs on a dark ground, or the reverse if most of it is light.
pub(super) fn with_transparency(mut page: Image) -> Image {
    if page.pixels().iter().all(|pixel| pixel[3] == 255) {
        let brightness = |pixel: &[u8]| pixel[0].max(pixel[1]).max(pixel[2]);
        let is_light = page.pixels().iter().filter(|pixel| brightness(*pixel) > 127).count() * 2 > page.pixels().len();
        for pixel in page.rgba_mut().as_chunks_mut::<4>().0 {
            *pixel = [255, 255, 255, if is_light { 255 - brightness(pixel) } else { brightness(pixel) }];
        }
    }
    page
}
