use super::{
    Texture,
    target_pool::{TargetSize, TargetState},
    texture::Source,
};
use glam::{UVec2, Vec2};
use std::ops::Deref;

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
pub struct RenderTarget(pub(super) Texture);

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
        Self(Texture::with_source(
            units,
            Source::Target(TargetState { size, depth: false, samples: 1, float: false, lease: None }),
        ))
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

    /// Stores each colour as 16-bit floats, so that it can get brighter than white and dark tones do not band. A driver
    /// that cannot draw into those, as some old phones cannot, gives an ordinary target.
    #[must_use]
    pub fn with_float(self) -> Self {
        self.edit(|target| target.float = true);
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
