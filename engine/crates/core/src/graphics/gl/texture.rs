use super::{Device, object::Owned};
use crate::{
    Error, ErrorKind, Result,
    graphics::{Filter, Wrap, sampling::Sampling},
};
use glam::UVec2;
use glow::{HasContext, PixelUnpackData, TEXTURE_2D};
use std::rc::Rc;

pub struct GpuTexture {
    pub(super) object: Owned<glow::Texture>,
    size: UVec2,
    pub(super) is_float: bool,
}

impl GpuTexture {
    pub(crate) fn size(&self) -> UVec2 {
        self.size
    }

    pub(crate) fn raw(&self) -> glow::Texture {
        self.object.raw
    }
}

/// A texture that quads read.
#[derive(Clone)]
pub(crate) struct Binding {
    pub texture: Rc<GpuTexture>,
    /// `None` for a page of the atlas, where each quad brings its own filter.
    pub sampling: Option<Sampling>,
}

impl PartialEq for Binding {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key() && self.sampling == other.sampling
    }
}

impl Binding {
    /// Tells GL textures apart, also those of different games, for as long as they are held.
    pub fn key(&self) -> usize {
        Rc::as_ptr(&self.texture).addr()
    }
}

impl Device {
    pub(crate) fn owns(&self, texture: &GpuTexture) -> bool {
        texture.object.is_in(&self.tracker)
    }

    /// Its pixels are undefined until they are written.
    pub(crate) fn create_texture(&self, size: UVec2) -> Result<GpuTexture> {
        self.create_texture_of(size, false)
    }

    pub(super) fn create_texture_of(&self, size: UVec2, is_float: bool) -> Result<GpuTexture> {
        let refuse = |cause: String| {
            let message = format!("cannot make a texture or target of {} x {}: {cause}", size.x, size.y);
            Err(Error::new(ErrorKind::Graphics, message))
        };
        if size.min_element() == 0 || size.max_element() > self.max_side {
            return refuse(format!("on this driver each side must be 1 to {} pixels", self.max_side));
        }
        let ((stored, given), kind, texel_bytes) = match (is_float, self.is_llvmpipe) {
            (true, _) => ((glow::RGBA16F, glow::RGBA), glow::FLOAT, 8),
            (false, true) => (super::llvmpipe::TEXTURE_FORMATS, glow::UNSIGNED_BYTE, 4),
            (false, false) => ((glow::RGBA8, glow::RGBA), glow::UNSIGNED_BYTE, 4),
        };
        let (gl, [width, height]) = (self.gl()?, size.as_ivec2().to_array());
        // SAFETY: see the module. No pixels are read.
        let object = unsafe {
            let object = self.tracker.adopt(gl.create_texture(), size.x as usize * size.y as usize * texel_bytes)?;
            let nothing = PixelUnpackData::Slice(None);
            gl.bind_texture(TEXTURE_2D, Some(object.raw));
            gl.tex_image_2d(TEXTURE_2D, 0, stored as i32, width, height, 0, given, kind, nothing);
            gl.tex_parameter_i32(TEXTURE_2D, glow::TEXTURE_MIN_FILTER, glow::LINEAR as i32);
            object
        };
        if self.ran_out_of_memory()? {
            return refuse("the GPU is out of memory; make it smaller, or drop other textures".into());
        }
        Ok(GpuTexture { object, size, is_float })
    }

    pub(crate) fn write_texture(&self, texture: &GpuTexture, at: UVec2, size: UVec2, pixels: &[[u8; 4]]) -> Result {
        assert_eq!(pixels.len(), size.x as usize * size.y as usize);
        let ([x, y], [width, height]) = (at.as_ivec2().to_array(), size.as_ivec2().to_array());
        let bytes = pixels.as_flattened();
        let floats = texture.is_float.then(|| Vec::from_iter(bytes.iter().map(|&byte| f32::from(byte) / 255.0)));
        let (kind, bytes) =
            floats.as_ref().map_or((glow::UNSIGNED_BYTE, bytes), |it| (glow::FLOAT, bytemuck::cast_slice(it)));
        let pixels = PixelUnpackData::Slice(Some(bytes));
        // SAFETY: see the module. The slice is as long as the area, and the unpack settings are the defaults.
        unsafe {
            self.gl()?.bind_texture(TEXTURE_2D, Some(texture.raw()));
            self.gl()?.tex_sub_image_2d(TEXTURE_2D, 0, x, y, width, height, glow::RGBA, kind, pixels);
        }
        self.count_upload();
        Ok(())
    }

    pub(crate) fn generate_mipmaps(&self, texture: &GpuTexture) -> Result {
        // SAFETY: see the module.
        unsafe {
            self.gl()?.bind_texture(TEXTURE_2D, Some(texture.raw()));
            self.gl()?.generate_mipmap(TEXTURE_2D);
        }
        Ok(())
    }

    pub(super) fn bind_texture(&self, unit: u32, texture: &GpuTexture, sampling: Sampling) -> Result {
        let sampler = self.sampler(sampling)?;
        // SAFETY: see the module.
        unsafe {
            self.gl()?.active_texture(glow::TEXTURE0 + unit);
            self.gl()?.bind_texture(TEXTURE_2D, Some(texture.raw()));
            self.gl()?.bind_sampler(unit, Some(sampler));
        }
        Ok(())
    }

    fn sampler(&self, sampling: Sampling) -> Result<glow::Sampler> {
        let mut samplers = self.samplers.borrow_mut();
        if let Some((_, sampler)) = samplers.iter().find(|(known, _)| *known == sampling) {
            return Ok(sampler.raw);
        }
        let magnify = if sampling.filter == Filter::Nearest { glow::NEAREST } else { glow::LINEAR };
        let minify = if sampling.mipmaps { glow::LINEAR_MIPMAP_LINEAR } else { magnify };
        let wrap = match sampling.wrap {
            Wrap::Clamp => glow::CLAMP_TO_EDGE,
            Wrap::Repeat => glow::REPEAT,
            Wrap::Mirror => glow::MIRRORED_REPEAT,
        };
        // SAFETY: see the module.
        unsafe {
            let sampler = self.tracker.adopt(self.gl()?.create_sampler(), 0)?;
            let raw = sampler.raw;
            self.gl()?.sampler_parameter_i32(raw, glow::TEXTURE_MAG_FILTER, magnify as i32);
            self.gl()?.sampler_parameter_i32(raw, glow::TEXTURE_MIN_FILTER, minify as i32);
            self.gl()?.sampler_parameter_i32(raw, glow::TEXTURE_WRAP_S, wrap as i32);
            self.gl()?.sampler_parameter_i32(raw, glow::TEXTURE_WRAP_T, wrap as i32);
            samplers.push((sampling, sampler));
            Ok(raw)
        }
    }
}
