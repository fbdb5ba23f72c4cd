use super::{Device, GpuTexture, object::Owned};
use crate::{Error, ErrorKind, Result, graphics::view::PixelRect};
use glam::UVec2;
use glow::{FRAMEBUFFER, HasContext, RENDERBUFFER};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FramebufferSpec {
    pub(crate) size: UVec2,
    pub(crate) depth: bool,
    pub(crate) samples: u32,
    pub(crate) float: bool,
}

impl FramebufferSpec {
    pub(crate) fn plain(size: UVec2) -> Self {
        Self { size, depth: false, samples: 1, float: false }
    }
}

pub struct Framebuffer {
    spec: FramebufferSpec,
    texture: Rc<GpuTexture>,
    /// Has `texture` attached.
    resolved: Owned<glow::Framebuffer>,
    /// What is drawn into in its place, with MSAA.
    multisampled: Option<Owned<glow::Framebuffer>>,
    _renderbuffers: Vec<Owned<glow::Renderbuffer>>,
}

impl Framebuffer {
    pub(crate) fn spec(&self) -> FramebufferSpec {
        self.spec
    }

    pub(crate) fn texture(&self) -> &Rc<GpuTexture> {
        &self.texture
    }
}

/// Something to draw on. Its bottom row comes first.
#[derive(Clone)]
pub enum Surface {
    Window(UVec2),
    Framebuffer(Rc<Framebuffer>),
}

impl Surface {
    pub(crate) fn size(&self) -> UVec2 {
        match self {
            Self::Window(size) => *size,
            Self::Framebuffer(framebuffer) => framebuffer.spec.size,
        }
    }

    /// That of a target which can stand in for it.
    pub(crate) fn spec(&self) -> FramebufferSpec {
        match self {
            Self::Window(size) => FramebufferSpec { depth: true, ..FramebufferSpec::plain(*size) },
            Self::Framebuffer(framebuffer) => framebuffer.spec,
        }
    }

    pub(super) fn written(&self) -> Option<glow::Framebuffer> {
        let Self::Framebuffer(framebuffer) = self else { return None };
        Some(framebuffer.multisampled.as_ref().unwrap_or(&framebuffer.resolved).raw)
    }

    fn read(&self) -> Option<glow::Framebuffer> {
        let Self::Framebuffer(framebuffer) = self else { return None };
        Some(framebuffer.resolved.raw)
    }
}

impl Device {
    pub(crate) fn create_framebuffer(&self, spec: FramebufferSpec) -> Result<Framebuffer> {
        let (gl, [width, height]) = (self.gl()?, spec.size.as_ivec2().to_array());
        let texture = Rc::new(self.create_texture_of(spec.size, spec.float && self.has_float_targets)?);
        let samples = Some(spec.samples.min(self.max_samples)).filter(|&samples| samples > 1);
        let mut renderbuffers = Vec::new();
        // SAFETY: see the module.
        unsafe {
            let resolved = self.tracker.adopt(gl.create_framebuffer(), 0)?;
            gl.bind_framebuffer(FRAMEBUFFER, Some(resolved.raw));
            gl.framebuffer_texture_2d(FRAMEBUFFER, glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D, Some(texture.raw()), 0);
            let mut attach = |attachment, format| {
                let bytes = width as usize * height as usize * 4 * samples.unwrap_or(1) as usize;
                let buffer = self.tracker.adopt(gl.create_renderbuffer(), bytes)?;
                gl.bind_renderbuffer(RENDERBUFFER, Some(buffer.raw));
                gl.renderbuffer_storage_multisample(RENDERBUFFER, samples.unwrap_or(0) as i32, format, width, height);
                gl.framebuffer_renderbuffer(FRAMEBUFFER, attachment, RENDERBUFFER, Some(buffer.raw));
                renderbuffers.push(buffer);
                Result::<()>::Ok(())
            };
            let multisampled = samples.map(|_| self.tracker.adopt(gl.create_framebuffer(), 0)).transpose()?;
            if let Some(multisampled) = &multisampled {
                gl.bind_framebuffer(FRAMEBUFFER, Some(multisampled.raw));
                attach(glow::COLOR_ATTACHMENT0, if texture.is_float { glow::RGBA16F } else { glow::RGBA8 })?;
            }
            if spec.depth {
                attach(glow::DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT24)?;
            }
            let status = gl.check_framebuffer_status(FRAMEBUFFER);
            if status != glow::FRAMEBUFFER_COMPLETE {
                let message = format!(
                    "the driver refuses a target of {width} x {height} (status {status:#06x}); make it smaller, or \
                     leave out depth or MSAA"
                );
                return Err(Error::new(ErrorKind::Graphics, message));
            }
            Ok(Framebuffer { spec, texture, resolved, multisampled, _renderbuffers: renderbuffers })
        }
    }

    /// Brings what was drawn with MSAA into the texture.
    pub(crate) fn resolve(&self, surface: &Surface) -> Result {
        if surface.written() != surface.read() {
            self.blit(surface.written(), surface.read(), surface.size(), PixelRect::whole(surface.size()))?;
        }
        Ok(())
    }

    pub(crate) fn copy(&self, from: &Surface, to: &Framebuffer) -> Result {
        self.blit(from.read(), Some(to.resolved.raw), from.size(), PixelRect::whole(from.size()))
    }

    /// Stretches a surface over a centred part of the window.
    pub(crate) fn show(&self, from: &Surface, area: PixelRect) -> Result {
        self.blit(from.read(), None, from.size(), area)
    }

    fn blit(
        &self,
        from: Option<glow::Framebuffer>,
        to: Option<glow::Framebuffer>,
        size: UVec2,
        area: PixelRect,
    ) -> Result {
        let (gl, [width, height]) = (self.gl()?, size.as_ivec2().to_array());
        let (PixelRect { min, max }, filter) = (area, if area.size() == size { glow::NEAREST } else { glow::LINEAR });
        self.note_drawing_on(to);
        // SAFETY: see the module.
        unsafe {
            gl.disable(glow::SCISSOR_TEST);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, from);
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, to);
            gl.blit_framebuffer(0, 0, width, height, min.x, min.y, max.x, max.y, glow::COLOR_BUFFER_BIT, filter);
        }
        Ok(())
    }

    /// Premultiplied pixels, bottom row first.
    pub(crate) fn read(&self, surface: &Surface) -> Result<Vec<[u8; 4]>> {
        let [width, height] = surface.size().as_ivec2().to_array();
        let (gl, count) = (self.gl()?, width as usize * height as usize);
        let read = |kind, bytes: &mut [u8]| {
            // SAFETY: see the module. The slice is as long as the area, and the pack settings are the defaults.
            unsafe {
                // By itself, llvmpipe may not wait for a pass that draws a target if a later one reads that.
                gl.finish();
                gl.bind_framebuffer(glow::READ_FRAMEBUFFER, surface.read());
                gl.read_pixels(0, 0, width, height, glow::RGBA, kind, glow::PixelPackData::Slice(Some(bytes)));
            }
        };
        // OpenGL ES gives floats only as floats.
        if matches!(surface, Surface::Framebuffer(framebuffer) if framebuffer.texture.is_float) {
            let mut floats = vec![[0.0_f32; 4]; count];
            read(glow::FLOAT, bytemuck::cast_slice_mut(&mut floats));
            return Ok(floats.into_iter().map(|pixel| pixel.map(|part| (part * 255.0).round() as u8)).collect());
        }
        let mut pixels = vec![[0; 4]; count];
        read(glow::UNSIGNED_BYTE, pixels.as_flattened_mut());
        Ok(pixels)
    }
}
