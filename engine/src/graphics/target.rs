use super::{
    Texture, View,
    batch::Batch,
    gl::{Device, Framebuffer, FramebufferSpec},
    texture::Source,
};
use crate::{Error, Result};
use glam::{UVec2, Vec2};
use std::{cell::RefCell, ops::Deref, rc::Rc};

/// A texture that a pass draws into. It dereferences to [`Texture`], so it can be drawn as a sprite.
///
/// It starts transparent, and keeps its picture from frame to frame until its size changes. Clones share it. The
/// memory of a dropped target goes to the next one like it, so making one each frame allocates nothing on the GPU.
///
/// ```
/// # use engine::prelude::*;
/// fn badge(graphics: &Graphics) -> engine::Result<RenderTarget> {
///     let badge = RenderTarget::new((32, 32));
///     graphics.draw_into(&badge, |canvas| _ = canvas.circle(vec2(16.0, 16.0), 16.0, Color::RED))?;
///     Ok(badge)
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RenderTarget(Texture);

pub(super) struct TargetState {
    size: TargetSize,
    depth: bool,
    samples: u32,
    lease: Option<Lease>,
}

#[derive(Clone, Copy)]
enum TargetSize {
    Fixed(UVec2),
    Window { resolution: f32 },
}

impl RenderTarget {
    /// A target of a fixed size in pixels. A size of 0, or one too large for the driver, is an error when it is used.
    pub fn new(size: impl Into<UVec2>) -> Self {
        let pixels = size.into();
        Self::sized(TargetSize::Fixed(pixels), pixels.as_vec2())
    }

    /// A target that follows the window: it has the same coordinates and the same pixels. Its `size` is zero until
    /// it is first used.
    pub fn following_window() -> Self {
        Self::following_window_at(1.0)
    }

    /// A target with the window's coordinates and `resolution` times its pixels on each side, such as 0.5 for a blur.
    pub fn following_window_at(resolution: f32) -> Self {
        Self::sized(TargetSize::Window { resolution }, Vec2::ZERO)
    }

    fn sized(size: TargetSize, units: Vec2) -> Self {
        Self(Texture::with_source(units, Source::Target(TargetState { size, depth: false, samples: 1, lease: None })))
    }

    /// Gives it a depth buffer, for meshes.
    #[must_use]
    pub fn with_depth(self) -> Self {
        self.require_depth();
        self
    }

    /// Smooths the edges of meshes with this many samples a pixel, or as many as the driver has.
    #[must_use]
    pub fn with_msaa(self, samples: u32) -> Self {
        self.edit(|target| target.samples = samples.max(1));
        self
    }

    pub(crate) fn require_depth(&self) {
        self.edit(|target| target.depth = true);
    }

    fn edit(&self, edit: impl FnOnce(&mut TargetState)) {
        if let Source::Target(target) = &mut *self.0.0.source.borrow_mut() {
            edit(target);
        }
    }
}

impl Default for RenderTarget {
    /// A target that follows the window.
    fn default() -> Self {
        Self::following_window()
    }
}

impl Deref for RenderTarget {
    type Target = Texture;

    fn deref(&self) -> &Texture {
        &self.0
    }
}

impl Texture {
    /// The memory behind a render target, at the size that it should have now.
    pub(super) fn framebuffer(&self, batch: &mut Batch) -> Result<(Rc<Framebuffer>, View)> {
        let Source::Target(target) = &mut *self.0.source.borrow_mut() else {
            return Err(Error::msg("the texture is not a render target"));
        };
        let view = match target.size {
            TargetSize::Fixed(pixels) => View::filling(pixels, pixels.as_vec2()),
            TargetSize::Window { resolution } => {
                let pixels = (batch.screen_view.viewport.size().as_vec2() * resolution).round().as_uvec2();
                View::filling(pixels.max(UVec2::ONE), batch.screen_view.size)
            }
        };
        self.0.size.set(view.size);
        let spec = FramebufferSpec { size: view.pixels, depth: target.depth, samples: target.samples };
        let fits = |lease: &Lease| lease.framebuffer.spec() == spec && batch.device.owns(lease.framebuffer.texture());
        let lease = match target.lease.take().filter(fits) {
            Some(lease) => lease,
            None => {
                // Waiting quads may show a dropped target whose memory is about to be cleared and reused.
                batch.flush();
                self.0.placement.take();
                batch.targets.lease(&batch.device, spec)?
            }
        };
        Ok((target.lease.insert(lease).framebuffer.clone(), view))
    }

    /// As `framebuffer`, but only what has been drawn already.
    pub(super) fn drawn_framebuffer(&self, device: &Device) -> Option<Rc<Framebuffer>> {
        let Source::Target(target) = &*self.0.source.borrow() else { return None };
        target.lease.as_ref().map(|lease| lease.framebuffer.clone()).filter(|drawn| device.owns(drawn.texture()))
    }
}

/// A framebuffer that no target holds, and the frames that it has waited.
type Idle = (Rc<Framebuffer>, u32);

#[derive(Clone, Default)]
pub(super) struct TargetPool(Rc<RefCell<Vec<Idle>>>);

struct Lease {
    framebuffer: Rc<Framebuffer>,
    pool: TargetPool,
}

impl TargetPool {
    const FRAMES_KEPT: u32 = 3;

    fn lease(&self, device: &Device, spec: FramebufferSpec) -> Result<Lease> {
        let mut idle = self.0.borrow_mut();
        let framebuffer = match idle.iter().position(|(framebuffer, _)| framebuffer.spec() == spec) {
            Some(index) => idle.swap_remove(index).0,
            None => Rc::new(device.create_framebuffer(spec)?),
        };
        device.wipe(&framebuffer);
        Ok(Lease { framebuffer, pool: self.clone() })
    }

    pub fn end_frame(&self) {
        self.0.borrow_mut().retain_mut(|(_, waited)| {
            *waited += 1;
            *waited <= Self::FRAMES_KEPT
        });
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.pool.0.borrow_mut().push((self.framebuffer.clone(), 0));
    }
}
