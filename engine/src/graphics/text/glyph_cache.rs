//! The glyphs that are in the atlas.

use super::{face::Face, raster::Raster};
use crate::graphics::{
    atlas::{AtlasSlot, PAGE_SIDE},
    batch::{Batch, Binding},
};
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::rc::{Rc, Weak};

/// Larger text is drawn enlarged from this size.
pub(in crate::graphics) const MAX_RASTER_SIZE: f32 = 500.0;
/// A glyph is rasterised at this many places within a pixel, which keeps small text evenly spaced.
pub(in crate::graphics) const SUBPIXEL_STEPS: i32 = 4;
/// When glyphs cover more than half a page, or there are this many, all are forgotten.
const MAX_AREA: u32 = PAGE_SIDE * PAGE_SIDE / 2;
const MAX_GLYPHS: usize = 1 << 15;

/// The size of the table that finds a recent glyph without hashing.
const RECENT: usize = 1024;

/// A face at a size.
#[derive(Clone, Copy)]
pub(in crate::graphics) struct Strike {
    key: u64,
    size: f32,
    /// Where its glyphs start in the table of recent ones.
    start: usize,
}

/// A strike, and a glyph with its place in a pixel.
type Key = (u64, u32);

#[derive(Clone, Copy)]
pub(in crate::graphics) struct GlyphImage {
    /// Of the top left corner, from the pen.
    pub offset: Vec2,
    pub size: Vec2,
    uv: [f32; 4],
    page: usize,
    slot: usize,
}

impl GlyphImage {
    /// `with_border` takes in half a texel more on each side.
    #[inline]
    pub fn uv(&self, with_border: bool) -> [f32; 4] {
        let ([left, top, right, bottom], more) = (self.uv, 0.5 / PAGE_SIDE as f32);
        if with_border { [left - more, top - more, right + more, bottom + more] } else { self.uv }
    }
}

#[derive(Default)]
pub(in crate::graphics) struct GlyphCache {
    /// Each with a number that is never used again, so that a new face cannot inherit a dropped one's glyphs.
    faces: Vec<(Weak<Face>, u32)>,
    faces_seen: u32,
    images: FxHashMap<Key, Option<GlyphImage>>,
    /// Empty until there is text.
    recent: Vec<Option<(Key, GlyphImage)>>,
    slots: Vec<AtlasSlot>,
    area: u32,
    raster: Raster,
}

impl GlyphCache {
    /// In quarter pixels, so that a slow zoom reuses glyphs.
    pub fn raster_size(pixel_size: f32) -> f32 {
        ((pixel_size.min(MAX_RASTER_SIZE) * 4.0 + 0.5) as u32).max(1) as f32 / 4.0
    }

    #[inline]
    pub fn strike(&mut self, face: &Rc<Face>, size: f32) -> Strike {
        let known = self.faces.iter().find(|(known, _)| known.as_ptr() == Rc::as_ptr(face)).map(|(_, number)| *number);
        let number = known.unwrap_or_else(|| {
            self.faces.retain(|(face, _)| face.strong_count() > 0);
            self.faces_seen = self.faces_seen.wrapping_add(1);
            self.faces.push((Rc::downgrade(face), self.faces_seen));
            self.faces_seen
        });
        Strike {
            key: u64::from(number) << 32 | u64::from(size.to_bits()),
            size,
            start: number as usize * 389 + (size * 4.0) as usize * 157,
        }
    }

    /// The glyph's place in the atlas, whose page the batch then reads. `None` if there is nothing to draw.
    #[inline(always)]
    pub fn image(
        &mut self,
        batch: &mut Batch,
        strike: Strike,
        face: &Face,
        glyph: u32,
        phase: u8,
    ) -> Option<GlyphImage> {
        let key = (strike.key, glyph << 2 | u32::from(phase));
        let place = strike.start.wrapping_add(key.1 as usize) % RECENT;
        match self.recent.get(place) {
            Some(Some((known, image))) if *known == key && image.page == batch.key => Some(*image),
            _ => self.look_up(batch, key, place, face, strike.size).and_then(|()| Some(self.recent[place]?.1)),
        }
    }

    /// Puts the glyph among the recent ones, and makes the batch read its page.
    #[inline(never)]
    fn look_up(&mut self, batch: &mut Batch, key: Key, place: usize, face: &Face, size: f32) -> Option<()> {
        let image = match self.images.get(&key) {
            Some(image) => *image,
            None => {
                let image = self.rasterise(batch, face, key.1 >> 2, size, key.1 as u8 & 3);
                self.images.insert(key, image);
                image
            }
        }?;
        if image.page != batch.key {
            batch.bind(Binding { texture: self.slots[image.slot].texture().clone(), sampling: None });
        }
        self.recent.resize(RECENT, None);
        self.recent[place] = Some((key, image));
        Some(())
    }

    #[cold]
    fn rasterise(&mut self, batch: &mut Batch, face: &Face, glyph: u32, size: f32, phase: u8) -> Option<GlyphImage> {
        if self.area > MAX_AREA || self.images.len() > MAX_GLYPHS {
            batch.flush();
            self.images.clear();
            self.recent.clear();
            self.slots.clear();
            self.area = 0;
            batch.atlas.reclaim();
        }
        let (top_left, padded) = crate::Error::decoding(|| {
            Ok(self.raster.draw(face, glyph, size, f32::from(phase) / SUBPIXEL_STEPS as f32))
        })
        .ok()??;
        let slot = batch.atlas.allocate(&batch.device, padded);
        let slot = batch.report(slot)?;
        let written = batch.atlas.write(&batch.device, &slot, |index| [self.raster.coverage[index]; 4]);
        batch.report(written)?;
        self.area += (padded + 2).element_product();
        let [from, to] =
            [slot.top_left + 1, slot.top_left + padded - 1].map(|texel| texel.as_vec2() / PAGE_SIDE as f32);
        let image = GlyphImage {
            offset: top_left + 1.0,
            size: (padded - 2).as_vec2(),
            uv: [from.x, from.y, to.x, to.y],
            page: Binding { texture: slot.texture().clone(), sampling: None }.key(),
            slot: self.slots.len(),
        };
        self.slots.push(slot);
        Some(image)
    }
}
