//! The glyphs that are in the atlas.

use super::{face::Face, raster::Raster};
use crate::graphics::{
    atlas::{AtlasSlot, PAGE_SIDE},
    batch::Batch,
    gl::Binding,
    quad::mode,
};
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::rc::{Rc, Weak};

/// Larger text is drawn enlarged from this size.
pub(in crate::graphics) const MAX_RASTER_SIZE: f32 = 500.0;
/// A glyph is rasterised at this many places within a pixel, which keeps small text evenly spaced.
pub(in crate::graphics) const SUBPIXEL_STEPS: i32 = 4;
/// Glyphs may cover this much, or twice what is in use, before those that a frame does not use are forgotten.
const LEAST_BUDGET: usize = (PAGE_SIDE * PAGE_SIDE / 2) as usize;
/// What each counts for besides its texels, so that tiny and empty ones are limited too.
const ENTRY_COST: usize = 64;
/// A single frame that needs more than 512 MiB of glyphs forgets them all on the way.
const MAX_COST: usize = 64 * LEAST_BUDGET;
/// A budget that has grown is looked at again after this many frames.
const FRAMES_BETWEEN_SWEEPS: u32 = 600;

/// In pixels. A thicker outline is drawn this thick.
const MAX_OUTLINE: f32 = 16.0;
/// Where the thickness of an outline, in quarter pixels, lies in a key: above any code point and its phase.
const OUTLINE_SHIFT: u32 = 23;

/// The size of the table that finds a recent glyph without hashing.
const RECENT: usize = 1024;

/// A face at a size.
#[derive(Clone, Copy)]
pub(in crate::graphics) struct Strike {
    key: u64,
    size: f32,
    /// What it adds to a glyph's part of a key.
    outline: u32,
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
    pub keeps_color: bool,
    /// With the slot that its page had when it was last drawn.
    pub mode: u32,
    uv: [f32; 4],
    page: usize,
}

struct Cached {
    /// `None` for a glyph with nothing to draw.
    placed: Option<(GlyphImage, AtlasSlot)>,
    is_used: bool,
}

impl Cached {
    fn cost(&self) -> usize {
        ENTRY_COST + self.placed.as_ref().map_or(0, |(_, slot)| (slot.size + 2).element_product() as usize)
    }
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
    images: FxHashMap<Key, Cached>,
    /// Empty until there is text.
    recent: Vec<Option<(Key, GlyphImage)>>,
    cost: usize,
    /// What the last sweep left.
    cost_in_use: usize,
    /// Whether this frame notes which glyphs it uses, for a sweep at its end.
    is_marking: bool,
    frames_since_sweep: u32,
    raster: Raster,
}

impl GlyphCache {
    /// In steps of a quarter pixel to a whole one, and of 3% at most from 8 pixels up, so that a zoom reuses glyphs.
    pub fn raster_size(pixel_size: f32) -> f32 {
        let steps = if pixel_size >= 32.0 {
            1.0
        } else if pixel_size >= 16.0 {
            2.0
        } else {
            4.0
        };
        ((pixel_size.min(MAX_RASTER_SIZE) * steps + 0.5) as u32).max(1) as f32 / steps
    }

    /// Glyphs are forgotten only here, and only those that a whole frame has not used.
    pub fn end_frame(&mut self) {
        self.frames_since_sweep = self.frames_since_sweep.saturating_add(1);
        if std::mem::take(&mut self.is_marking) {
            self.images.retain(|_, cached| cached.is_used);
            self.cost = self.images.values().map(Cached::cost).sum();
            (self.cost_in_use, self.frames_since_sweep) = (self.cost, 0);
        } else if self.cost > LEAST_BUDGET
            && (self.cost > 2 * self.cost_in_use || self.frames_since_sweep >= FRAMES_BETWEEN_SWEEPS)
        {
            self.images.values_mut().for_each(|cached| cached.is_used = false);
            // A glyph that is found there would not be marked.
            self.recent.clear();
            self.is_marking = true;
        }
    }

    #[inline]
    pub fn strike(&mut self, face: &Rc<Face>, size: f32, outline: f32) -> Strike {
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
            outline: ((outline.min(MAX_OUTLINE) * 4.0 + 0.5) as u32) << OUTLINE_SHIFT,
            start: number as usize * 389 + (size * 4.0) as usize * 157 + usize::from(outline > 0.0) * RECENT / 2,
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
        let key = (strike.key, strike.outline | glyph << 2 | u32::from(phase));
        let place = strike.start.wrapping_add(key.1 as usize) % RECENT;
        match self.recent.get(place) {
            Some(Some((known, image))) if *known == key && batch.reads(image.page, image.mode) => Some(*image),
            _ => self.look_up(batch, key, place, face, strike.size).and_then(|()| Some(self.recent[place]?.1)),
        }
    }

    /// Puts the glyph among the recent ones, and makes the batch read its page.
    #[inline(never)]
    fn look_up(&mut self, batch: &mut Batch, key: Key, place: usize, face: &Face, size: f32) -> Option<()> {
        let cached = match self.images.get_mut(&key) {
            Some(cached) => cached,
            None => self.add(batch, key, face, size),
        };
        cached.is_used = true;
        let (image, slot) = cached.placed.as_mut()?;
        if !batch.reads(image.page, image.mode) {
            image.mode = mode::TEXTURED | batch.bind(Binding { texture: slot.texture().clone(), sampling: None }, None);
        }
        let image = *image;
        self.recent.resize(RECENT, None);
        self.recent[place] = Some((key, image));
        Some(())
    }

    #[cold]
    fn add(&mut self, batch: &mut Batch, key: Key, face: &Face, size: f32) -> &mut Cached {
        if self.cost > MAX_COST {
            batch.finish_reading();
            self.images.clear();
            self.recent.clear();
            self.cost = 0;
            batch.atlas.reclaim();
        }
        let cached = Cached { placed: self.rasterise(batch, face, key.1, size), is_used: true };
        self.cost += cached.cost();
        self.images.entry(key).or_insert(cached)
    }

    fn rasterise(&mut self, batch: &mut Batch, face: &Face, key: u32, size: f32) -> Option<(GlyphImage, AtlasSlot)> {
        let (outline, glyph, phase) = (key >> OUTLINE_SHIFT, (key % (1 << OUTLINE_SHIFT)) >> 2, key & 3);
        crate::Error::decoding(|| Ok(self.raster.draw(face, glyph, size, phase as f32 / SUBPIXEL_STEPS as f32)))
            .ok()??;
        let picture = &mut self.raster.picture;
        if outline > 0 {
            picture.grow(outline as f32 / 4.0, face.native_size().is_some())?;
        }
        let (top_left, padded) = (picture.top_left, picture.size);
        let slot = batch.atlas.allocate(&batch.device, padded);
        let slot = batch.report(slot)?;
        let written = batch.atlas.write(&batch.device, &slot, |index| picture.pixels[index]);
        batch.report(written)?;

        let [from, to] =
            [slot.top_left + 1, slot.top_left + padded - 1].map(|texel| texel.as_vec2() / PAGE_SIDE as f32);
        let image = GlyphImage {
            offset: top_left + 1.0,
            size: (padded - 2).as_vec2(),
            keeps_color: picture.keeps_color,
            uv: [from.x, from.y, to.x, to.y],
            page: Binding { texture: slot.texture().clone(), sampling: None }.key(),
            mode: mode::TEXTURED | mode::for_slot(0),
        };
        Some((image, slot))
    }
}
