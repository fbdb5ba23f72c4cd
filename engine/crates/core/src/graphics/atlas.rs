//! Packs small textures and glyphs into shared pages, so that changing between them keeps the batch.

use super::gl::{Device, GpuTexture};
use crate::Result;
use etagere::{AllocId, AtlasAllocator, size2};
use glam::UVec2;
use std::{cell::RefCell, rc::Rc};

/// The least that OpenGL ES 3.0 guarantees.
pub(super) const PAGE_SIDE: u32 = 2048;
/// A texture larger than this on a side gets a GL texture to itself.
pub(super) const MAX_PACKED_SIDE: u32 = 512;

#[derive(Default)]
pub(super) struct Atlas {
    pages: Vec<Rc<Page>>,
    scratch: Vec<[u8; 4]>,
}

struct Page {
    texture: Rc<GpuTexture>,
    space: RefCell<AtlasAllocator>,
    /// Quads that wait in the batch may still show these, so they are not handed out again before `reclaim`.
    vacated: RefCell<Vec<AllocId>>,
}

/// A place on a page, which is given up when this is dropped.
pub(super) struct AtlasSlot {
    page: Rc<Page>,
    id: AllocId,
    /// Of the picture, inside its border.
    pub top_left: UVec2,
    pub size: UVec2,
}

impl Atlas {
    pub fn allocate(&mut self, device: &Device, size: UVec2) -> Result<AtlasSlot> {
        let place = |page: &Rc<Page>| {
            let found = page.space.borrow_mut().allocate(size2(size.x as i32 + 2, size.y as i32 + 2))?;
            let top_left = UVec2::new(found.rectangle.min.x as u32, found.rectangle.min.y as u32) + 1;
            Some(AtlasSlot { page: page.clone(), id: found.id, top_left, size })
        };
        if let Some(slot) = self.pages.iter().find_map(place) {
            return Ok(slot);
        }
        let page = Rc::new(Page {
            texture: Rc::new(device.create_texture(UVec2::splat(PAGE_SIDE))?),
            space: RefCell::new(AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32))),
            vacated: RefCell::default(),
        });
        self.pages.push(page.clone());
        Ok(place(&page).expect("callers keep pictures smaller than a page"))
    }

    /// Uploads premultiplied pixels, and repeats the outermost ones as a border for filtering to read.
    pub fn write(&mut self, device: &Device, slot: &AtlasSlot, pixel_at: impl Fn(usize) -> [u8; 4]) -> Result {
        let (width, height) = (slot.size.x as usize, slot.size.y as usize);
        let bordered = |count: usize| (0..count + 2).map(move |i| i.saturating_sub(1).min(count - 1));
        self.scratch.clear();
        for y in bordered(height) {
            self.scratch.extend(bordered(width).map(|x| pixel_at(y * width + x)));
        }
        device.write_texture(slot.texture(), slot.top_left - 1, slot.size + 2, &self.scratch)
    }

    /// Makes the room of dropped slots available, and lets go of spare pages. The batch must be empty.
    pub fn reclaim(&mut self) {
        for page in &self.pages {
            page.vacated.borrow_mut().drain(..).for_each(|id| page.space.borrow_mut().deallocate(id));
        }
        let mut first = true;
        self.pages.retain(|page| std::mem::take(&mut first) || !page.space.borrow().is_empty());
    }
}

impl AtlasSlot {
    pub fn texture(&self) -> &Rc<GpuTexture> {
        &self.page.texture
    }
}

impl Drop for AtlasSlot {
    fn drop(&mut self) {
        self.page.vacated.borrow_mut().push(self.id);
    }
}
