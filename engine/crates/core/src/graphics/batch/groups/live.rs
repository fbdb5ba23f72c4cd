//! A group that draws for real, on a target like the pass's surface, and the picture of all that has been drawn.

use super::{Drawing, Grouping, Groups, Picture};
use crate::{
    Result,
    graphics::{
        Color,
        batch::Batch,
        gl::{Device, DrawState, FramebufferSpec, GpuTexture, Surface},
        target_pool::Lease,
        view::PixelRect,
    },
};
use glam::{IVec2, ivec2};
use std::{mem::take, rc::Rc};

pub(super) struct Live {
    lease: Lease,
    /// The part that has been cleared. The rest is left from some other group.
    pub used: PixelRect,
}

impl Live {
    fn surface(&self) -> Surface {
        Surface::Framebuffer(self.lease.framebuffer.clone())
    }

    /// Makes the used part hold an area.
    fn widen(&mut self, device: &Device, area: PixelRect) -> Result {
        let whole = PixelRect::whole(self.surface().size());
        let wide = self.used.joined(area.within(whole));
        let old = self.used.within(wide);
        self.used = wide;
        let strips = [
            PixelRect { min: wide.min, max: ivec2(wide.max.x, old.min.y) },
            PixelRect { min: ivec2(wide.min.x, old.max.y), max: wide.max },
            PixelRect { min: ivec2(wide.min.x, old.min.y), max: ivec2(old.min.x, old.max.y) },
            PixelRect { min: ivec2(old.max.x, old.min.y), max: ivec2(wide.max.x, old.max.y) },
        ];
        strips.into_iter().filter(|strip| !strip.is_empty()).try_for_each(|clip| {
            device.clear(&DrawState { clip, ..DrawState::new(self.surface(), whole) }, Color::TRANSPARENT)
        })
    }

    fn picture(&self, device: &Device) -> Result<Picture> {
        device.resolve(&self.surface())?;
        Ok(Picture::part_of(self.lease.framebuffer.texture(), self.used))
    }
}

impl Groups {
    /// Readies a group for drawing in an area. The batch has that group's sheet, and the pages have been drawn.
    pub(super) fn make_live(&mut self, batch: &mut Batch, depth: usize, area: PixelRect) {
        let made = self.try_to_make_live(batch, depth, area);
        batch.report(made);
    }

    fn try_to_make_live(&mut self, batch: &mut Batch, depth: usize, area: PixelRect) -> Result {
        let open = &mut self.open[depth];
        if let Some(live) = &mut open.live {
            return live.widen(&batch.device, area);
        }
        let lease = self.pool.lease_unread(&batch.device, batch.state.surface.spec())?;
        let live = open.live.insert(Live { lease, used: PixelRect::default() });
        live.widen(&batch.device, area.joined(open.drawing.bounds))?;
        batch.state.surface = live.surface();
        let mut so_far = take(&mut open.drawing);
        self.draw_on(batch, batch.state.surface.clone(), |batch| {
            batch.replay(&so_far, so_far.bounds, IVec2::ZERO, [255; 4]);
        });
        so_far.clear();
        self.open[depth].drawing = so_far;
        Ok(())
    }

    /// Copies what a group has drawn to a page at once, so that the next group can have the same target.
    pub(super) fn copy_of(&mut self, batch: &mut Batch, live: Live, mut empty: Drawing) -> Result<Drawing> {
        if !live.used.is_empty() {
            let mut drawing = self.new_drawing();
            drawing.add_picture(&live.picture(&batch.device)?);
            empty.add_picture(&self.store(batch, drawing, live.used)?);
            self.draw_pages(batch);
        }
        Ok(empty)
    }

    /// A copy of the surface, with all that will be laid over it so far: unlit planes, and what open groups hold.
    pub fn behind(&mut self, batch: &mut Batch) -> Result<Rc<GpuTexture>> {
        self.draw_all(batch);
        let (state, planes) = match self.open.first() {
            Some(outermost) => (&outermost.outer.state, &outermost.outer.planes),
            None => (&batch.state, &batch.planes),
        };
        let ground = planes.ground().unwrap_or(&state.surface);
        let spec = FramebufferSpec { float: ground.spec().float, ..FramebufferSpec::plain(ground.size()) };
        let copy = self.pool.lease_unread(&batch.device, spec)?;
        batch.device.resolve(ground)?;
        batch.device.copy(ground, &copy.framebuffer)?;

        let mut layers = Vec::new();
        for plane in planes.framebuffers() {
            batch.device.resolve(&Surface::Framebuffer(plane.clone()))?;
            layers.push(Picture::part_of(plane.texture(), PixelRect::whole(spec.size)));
        }
        for live in self.open.iter().filter_map(|open| open.live.as_ref()) {
            layers.push(live.picture(&batch.device)?);
        }
        self.draw_on(batch, Surface::Framebuffer(copy.framebuffer.clone()), |batch| {
            layers.iter().for_each(|layer| batch.push_picture(layer, layer.quad(), None));
        });
        Ok(copy.framebuffer.texture().clone())
    }
}
