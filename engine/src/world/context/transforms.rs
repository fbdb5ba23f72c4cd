//! The places of components of any type.

use super::Context;
use crate::world::{AnyHandle, Transform, WorldTransform, deferred::Deferred};

/// A component whose hook is running counts as where it was when the hook began. One that is borrowed to be changed
/// counts as where it was when the step began.
///
/// ```
/// # use engine::prelude::*;
/// fn distance(one: AnyHandle, other: AnyHandle, cx: &Context) -> Option<f32> {
///     Some(cx.world_transform(one)?.position().distance(cx.world_transform(other)?.position()))
/// }
/// ```
impl Context {
    /// A component's `#[transform]` field, unless it has none or is gone.
    pub fn transform(&self, handle: impl Into<AnyHandle>) -> Option<Transform> {
        Some(handle.into()).filter(|&it| self.exists(it)).and_then(|it| self.world.components.transform(it.entry))
    }

    /// Replaces a component's `#[transform]` field, if it has one. If the component is in use, that happens when the
    /// running hook returns.
    pub fn set_transform(&self, handle: impl Into<AnyHandle>, transform: Transform) {
        let handle = handle.into();
        if self.transform(handle).is_some() {
            self.run_or_defer(Deferred::Place(handle, transform));
        }
    }

    /// A component's place in the world, unless it is gone. One with no transform is where its parent is.
    pub fn world_transform(&self, handle: impl Into<AnyHandle>) -> Option<WorldTransform> {
        Some(handle.into()).filter(|&it| self.exists(it)).map(|it| self.world.components.world_transform(it.entry))
    }

    /// Marks a component's move in this step as a jump, so that drawing does not interpolate it. A camera that follows
    /// it jumps too. A move of more than 128 units counts as a jump anyway.
    pub fn teleport(&self, handle: impl Into<AnyHandle>) {
        let handle = handle.into();
        if self.exists(handle) {
            self.world.components.motion.teleport(handle.entry);
        }
    }

    pub(crate) fn has_jumped(&self, handle: AnyHandle) -> bool {
        self.exists(handle) && self.world.components.has_jumped(handle.entry, self.transform(handle))
    }
}
