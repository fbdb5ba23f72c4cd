//! Brings textures and render targets to the GPU when a batch needs them.

use super::{
    Filter, Texture, View, Wrap,
    atlas::{MAX_PACKED_SIDE, PAGE_SIDE},
    batch::Batch,
    gl::{Binding, Device, Framebuffer, FramebufferSpec, GpuTexture},
    image::premultiply,
    quad::mode,
    sampling::Sampling,
    target_pool::{Lease, TargetSize},
    texture::{Pixels, Placement, Source},
};
use crate::{Error, Result};
use glam::{UVec2, Vec2, vec2};
use std::{cell::RefMut, rc::Rc};

impl Batch {
    /// Makes the texture's placement valid for the quads that follow. False if it cannot be drawn.
    #[inline(always)]
    pub fn use_texture(&mut self, texture: &Texture) -> bool {
        self.has_placed(texture) || self.change_texture(texture)
    }

    /// As `use_texture`, and makes room for a quad.
    #[inline(always)]
    pub fn get_ready_for(&mut self, texture: &Texture) -> bool {
        self.is_ready_for(texture) || self.get_ready_slowly(texture)
    }

    #[inline(always)]
    pub fn is_ready_for(&self, texture: &Texture) -> bool {
        self.has_placed(texture) && self.has_room()
    }

    #[cold]
    #[inline(never)]
    fn get_ready_slowly(&mut self, texture: &Texture) -> bool {
        self.ensure_room();
        self.use_texture(texture)
    }

    #[inline(always)]
    pub fn has_placed(&self, texture: &Texture) -> bool {
        let Placement { key, mode, .. } = texture.0.placement.get();
        self.reads(key, mode)
    }

    #[cold]
    #[inline(never)]
    fn change_texture(&mut self, texture: &Texture) -> bool {
        let placed = self.place(texture);
        self.report(placed).is_some()
    }

    /// Uploads the texture, to the atlas if it fits, gives it a slot, and notes where it is.
    fn place(&mut self, texture: &Texture) -> Result {
        let sampling = texture.sampling(self.default_filter);
        let mode = mode::TEXTURED | if sampling.filter == Filter::Nearest { mode::NEAREST } else { mode::LINEAR };
        let repeats = sampling.wrap != Wrap::Clamp;
        let normal_map = texture.0.normal_map.borrow().as_ref().map(|it| self.standalone(it)).transpose()?;
        let normal_map = normal_map.map(|(on_gpu, _)| (on_gpu, Sampling { mipmaps: false, ..sampling }));
        let packs = normal_map.is_none()
            && !repeats
            && !sampling.mipmaps
            && texture.size().max_element() <= MAX_PACKED_SIDE as f32;
        let packed = match &mut *source_of(texture)? {
            Source::Pixels(pixels) if packs => Some(self.pack(pixels)?),
            _ => None,
        };
        let (binding, uv_top_left, uv_per_unit) = match packed {
            Some((page, top_left)) => {
                let texel = Vec2::splat(1.0 / PAGE_SIDE as f32);
                (Binding { texture: page, sampling: None }, top_left.as_vec2() * texel, texel)
            }
            None => {
                let (on_gpu, sampling) = self.standalone(texture)?;
                (Binding { texture: on_gpu, sampling: Some(sampling) }, Vec2::Y, vec2(1.0, -1.0) / texture.size())
            }
        };
        let uv = (uv_top_left, uv_top_left + uv_per_unit * texture.size()).into();
        let (key, mode) = (binding.key(), mode | self.bind(binding, normal_map));
        texture.0.placement.set(Placement { key, uv, uv_per_unit, mode, repeats });
        Ok(())
    }

    /// The texture in a GL texture of its own, bottom row first as OpenGL has it.
    pub fn standalone(&mut self, texture: &Texture) -> Result<(Rc<GpuTexture>, Sampling)> {
        let sampling = texture.sampling(self.default_filter);
        if let Source::Pixels(pixels) = &mut *source_of(texture)? {
            return Ok((self.upload_standalone(pixels, sampling.mipmaps)?, sampling));
        }
        let (framebuffer, _) = self.framebuffer_of(texture)?;
        self.refuse_feedback(&framebuffer)?;
        Ok((framebuffer.texture().clone(), Sampling { mipmaps: false, ..sampling }))
    }

    fn pack(&mut self, pixels: &mut Pixels) -> Result<(Rc<GpuTexture>, UVec2)> {
        let size = pixels.image.size();
        let (slot, uploaded) = match pixels.packed.take() {
            Some((slot, uploaded)) if slot.size == size && self.device.owns(slot.texture()) => (slot, uploaded),
            _ => (self.atlas.allocate(&self.device, size)?, 0),
        };
        if uploaded != pixels.revision {
            if uploaded != 0 {
                self.finish_reading();
            }
            let colors = pixels.image.pixels();
            self.atlas.write(&self.device, &slot, |index| premultiply(colors[index]))?;
        }
        let found = (slot.texture().clone(), slot.top_left);
        pixels.packed = Some((slot, pixels.revision));
        Ok(found)
    }

    fn upload_standalone(&mut self, pixels: &mut Pixels, mipmaps: bool) -> Result<Rc<GpuTexture>> {
        let size = pixels.image.size();
        let (texture, uploaded) = match pixels.standalone.take() {
            Some((texture, uploaded)) if texture.size() == size && self.device.owns(&texture) => (texture, uploaded),
            _ => (Rc::new(self.device.create_texture(size)?), 0),
        };
        if uploaded != pixels.revision {
            if uploaded != 0 {
                self.finish_reading();
            }
            self.upload.clear();
            for row in pixels.image.rows().rev() {
                self.upload.extend(row.iter().copied().map(premultiply));
            }
            self.device.write_texture(&texture, UVec2::ZERO, size, &self.upload)?;
            if mipmaps {
                self.device.generate_mipmaps(&texture)?;
            }
        }
        pixels.standalone = Some((texture.clone(), pixels.revision));
        Ok(texture)
    }

    /// The memory behind a render target, at the size that it should have now.
    pub fn framebuffer_of(&mut self, texture: &Texture) -> Result<(Rc<Framebuffer>, View)> {
        let Source::Target(target) = &mut *source_of(texture)? else {
            return Err(Error::msg("the texture is not a render target"));
        };
        let view = match target.size {
            TargetSize::Fixed(pixels) => View::filling(pixels, pixels.as_vec2()),
            TargetSize::Window { resolution } => {
                let pixels = (self.screen_view.viewport.size().as_vec2() * resolution).round().as_uvec2();
                View::filling(pixels.max(UVec2::ONE), self.screen_view.size)
            }
        };
        texture.0.size.set(view.size);
        let spec =
            FramebufferSpec { size: view.pixels, depth: target.depth, samples: target.samples, float: target.float };
        let fits = |lease: &Lease| lease.framebuffer.spec() == spec && self.device.owns(lease.framebuffer.texture());
        let lease = match target.lease.take().filter(fits) {
            Some(lease) => lease,
            None => {
                // Waiting quads may show a dropped target whose memory is about to be cleared and reused.
                self.finish_reading();
                texture.0.placement.take();
                self.targets.lease(&self.device, spec)?
            }
        };
        Ok((target.lease.insert(lease).framebuffer.clone(), view))
    }
}

/// The memory behind a render target, if it has been drawn into.
pub(super) fn drawn_framebuffer(texture: &Texture, device: &Device) -> Option<Rc<Framebuffer>> {
    let Source::Target(target) = &*texture.0.source.borrow() else { return None };
    target.lease.as_ref().map(|lease| lease.framebuffer.clone()).filter(|drawn| device.owns(drawn.texture()))
}

fn source_of(texture: &Texture) -> Result<RefMut<'_, Source>> {
    let busy = |_| Error::msg("a texture was drawn from inside its own `update`; draw it afterwards");
    texture.0.source.try_borrow_mut().map_err(busy)
}
