//! The targets that the pictures of groups share.
//!
//! A page cannot be read while it is drawn into. So each has a level, and a picture that is made of others goes into a
//! page of a higher level than theirs. Levels are drawn from the lowest up.

use super::{Drawing, Groups, Picture, shelves::Shelves};
use crate::{
    Result,
    graphics::{
        Color, Shader,
        batch::Batch,
        gl::{DrawState, FramebufferSpec, GpuTexture, Masking, Program, Surface},
        quad::{Extra, mode},
        target_pool::{Lease, TargetPool},
        view::PixelRect,
    },
};
use glam::{IVec2, UVec2};
use std::{mem::take, rc::Rc};

const SMALLEST_SIDE: u32 = 64;
/// Only a picture that is larger itself gets a larger page.
const LARGEST_SIDE: u32 = 4096;
/// In pixels: 128 MiB. Beyond this, what waits is drawn, so that its pages can be used again.
const BUDGET: u64 = 1 << 25;

#[derive(Default)]
pub(super) struct Pages {
    /// By level. New pictures go into the last of theirs.
    all: Vec<Page>,
    levels: Vec<Level>,
    /// Since the last release.
    leased_pixels: u64,
}

/// A level's pages grow until one holds a whole frame's pictures, and shrink when they are mostly empty.
#[derive(Clone, Copy)]
struct Level {
    size: UVec2,
    /// In this frame.
    used: UVec2,
}

struct Page {
    level: usize,
    lease: Lease,
    shelves: Shelves,
    /// The shelves when it was last drawn.
    drawn: Shelves,
    jobs: Vec<Job>,
}

/// A picture that has yet to be drawn.
struct Job {
    slot: PixelRect,
    work: Work,
}

pub(super) enum Work {
    /// What a drawing shows in an area.
    Drawing(Drawing, PixelRect),
    /// A picture, through `filters.glsl` with these values.
    Filter(Picture, [f32; 4]),
}

impl Work {
    fn reads(&self, texture: &Rc<GpuTexture>) -> bool {
        match self {
            Self::Drawing(drawing, _) => drawing.reads(texture),
            Self::Filter(picture, _) => Rc::ptr_eq(&picture.texture, texture),
        }
    }
}

impl Pages {
    pub fn is_over_budget(&self) -> bool {
        self.leased_pixels > BUDGET
    }

    /// Nothing needs the pictures any more.
    pub fn start_over(&mut self) {
        for page in &mut self.all {
            page.shelves = Shelves::default();
            page.drawn = Shelves::default();
        }
    }

    /// The pool does not hand a page out again while anything can still read it.
    pub fn release(&mut self) {
        self.all.clear();
        self.leased_pixels = 0;
    }

    pub fn end_frame(&mut self) {
        for level in &mut self.levels {
            let is_too_large = (take(&mut level.used) * 4).cmple(level.size);
            level.size = UVec2::select(is_too_large, level.size / 2, level.size).max(UVec2::splat(SMALLEST_SIDE));
        }
    }

    /// Gives the picture that some work will make. It has `size` pixels, and stands for `area`.
    pub fn add(
        &mut self,
        batch: &Batch,
        pool: &TargetPool,
        work: Work,
        size: UVec2,
        area: PixelRect,
    ) -> Result<Picture> {
        let highest_read = self.all.iter().rfind(|page| work.reads(page.lease.framebuffer.texture()));
        let level = highest_read.map_or(0, |page| page.level + 1);
        let (place, slot) = self.find_room(batch, pool, level, size)?;
        let page = &mut self.all[place];
        page.jobs.push(Job { slot, work });
        self.levels[level].used = self.levels[level].used.max(page.shelves.used.as_uvec2());
        Ok(Picture { texture: page.lease.framebuffer.texture().clone(), slot, area })
    }

    /// Gives the place of a page, and a slot in it.
    fn find_room(&mut self, batch: &Batch, pool: &TargetPool, level: usize, size: UVec2) -> Result<(usize, PixelRect)> {
        if self.levels.len() <= level {
            self.levels.resize(level + 1, Level { size: UVec2::splat(SMALLEST_SIDE), used: UVec2::ZERO });
        }
        let end = self.all.partition_point(|page| page.level <= level);
        let page_size = &mut self.levels[level].size;
        if let Some(page) = self.all[..end].last_mut().filter(|page| page.level == level) {
            if let Some(slot) = page.take_slot(size) {
                return Ok((end - 1, slot));
            }
            let shorter = page_size.min_position();
            page_size[shorter] = (page_size[shorter] * 2).min(LARGEST_SIDE).max(page_size[shorter]);
        }
        *page_size = page_size.max(size.map(u32::next_power_of_two)).min(UVec2::splat(batch.device.max_side()));
        let spec = FramebufferSpec { float: batch.state.surface.spec().float, ..FramebufferSpec::plain(*page_size) };
        let lease = pool.lease_unread(&batch.device, spec)?;
        self.leased_pixels += u64::from(page_size.element_product());
        let shelves = Shelves::default();
        let mut page = Page { level, lease, shelves, drawn: shelves, jobs: Vec::new() };
        let slot = page.take_slot(size).expect("no picture is larger than a texture can be");
        self.all.insert(end, page);
        Ok((end, slot))
    }
}

impl Page {
    fn take_slot(&mut self, size: UVec2) -> Option<PixelRect> {
        self.shelves.take(size.as_ivec2(), self.lease.framebuffer.spec().size.as_ivec2())
    }

    /// Each kind of work is done for all the pictures at once.
    fn draw_jobs(&self, batch: &mut Batch, filters: Option<Rc<Program>>) {
        for clip in self.shelves.taken_since(&self.drawn).into_iter().filter(|area| !area.is_empty()) {
            let cleared = batch.device.clear(&DrawState { clip, ..batch.state.clone() }, Color::TRANSPARENT);
            batch.report(cleared);
        }
        for (drawing, area, shift) in self.drawings() {
            batch.replay(drawing, area.within(drawing.bounds), shift, [255; 4]);
        }
        for masking in [Masking::Keep, Masking::Cut] {
            batch.flush();
            batch.state.masking = Some(masking);
            for (drawing, area, shift) in self.drawings() {
                if let Some((mask, _)) = drawing.mask.as_ref().filter(|(_, own)| *own == masking) {
                    let part = mask.part(area);
                    batch.push_picture(&part, part.quad_over(part.area.moved_by(shift)), None);
                }
            }
        }
        batch.set_effect(filters);
        batch.state.masking = None;
        for job in &self.jobs {
            if let Work::Filter(picture, values) = &job.work {
                let mut quad = picture.quad_over(job.slot);
                quad.mode |= mode::LINEAR;
                batch.push_picture(picture, quad, Some(Extra { values: *values, ..Extra::NONE }));
            }
        }
    }

    /// Each with its area, and what moves that into its slot.
    fn drawings(&self) -> impl Iterator<Item = (&Drawing, PixelRect, IVec2)> {
        self.jobs.iter().filter_map(|job| match &job.work {
            Work::Drawing(drawing, area) => Some((drawing, *area, job.slot.min - area.min)),
            Work::Filter(..) => None,
        })
    }
}

impl Groups {
    /// Gives the picture of what a drawing shows in an area, which must not be empty.
    pub fn store(&mut self, batch: &Batch, drawing: Drawing, area: PixelRect) -> Result<Picture> {
        let too_much = (area.size().as_ivec2() - batch.device.max_side() as i32).max(IVec2::ZERO);
        let area = PixelRect { min: area.min + too_much / 2, max: area.max - (too_much + 1) / 2 };
        self.pages.add(batch, &self.pool, Work::Drawing(drawing, area), area.size(), area)
    }

    /// Draws the pictures that wait.
    pub(super) fn draw_pages(&mut self, batch: &mut Batch) {
        if self.pages.all.iter().all(|page| page.jobs.is_empty()) {
            return;
        }
        // These may read a slot that is about to be used again.
        batch.draw_normals();
        let mut pages = take(&mut self.pages.all);
        for page in pages.iter_mut().filter(|page| !page.jobs.is_empty()) {
            let has_filters = page.jobs.iter().any(|job| matches!(job.work, Work::Filter(..)));
            let filters = has_filters.then(|| self.filter_program(batch)).flatten();
            let surface = Surface::Framebuffer(page.lease.framebuffer.clone());
            self.draw_on(batch, surface, |batch| page.draw_jobs(batch, filters));
            page.drawn = page.shelves;
            for job in page.jobs.drain(..) {
                if let Work::Drawing(drawing, _) = job.work {
                    self.recycle(drawing);
                }
            }
        }
        // The last of each level stays.
        pages.reverse();
        pages.dedup_by_key(|page| page.level);
        pages.reverse();
        self.pages.all = pages;
    }

    fn filter_program(&mut self, batch: &mut Batch) -> Option<Rc<Program>> {
        let shader = self.filters.get_or_insert_with(|| Shader::named("filters.glsl", include_str!("filters.glsl")));
        let program = shader.program(&batch.device);
        batch.report(program)
    }
}
