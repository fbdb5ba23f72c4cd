//! The places of components of any type.

use super::Context;
use crate::world::{AnyHandle, Transform, WorldTransform, components::Move, deferred::Deferred};
use glam::Vec2;

/// A component whose hook is running counts as where it was when the hook began.
///
/// These cannot look inside a component that is borrowed to be changed, as in [`for_each_mut`](Self::for_each_mut). If an
/// answer depends on one that its borrower moves, it may be out of date, so the game ends with an error. Use the borrowed
/// component's own field, with [`parent_transform`](Self::parent_transform).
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
        let handle = handle.into();
        let transform = self.last_known_transform(handle)?;
        if self.world.components.note_read(handle.entry) {
            self.world.deferred.push(Deferred::CheckLoan(handle));
        }
        Some(transform)
    }

    /// As `transform`, for a caller that can do with where a borrowed component was.
    pub(crate) fn last_known_transform(&self, handle: AnyHandle) -> Option<Transform> {
        if self.exists(handle) { self.world.components.transform(handle.entry) } else { None }
    }

    /// Replaces a component's `#[transform]` field, if it has one. If the component is in use, that happens when the
    /// running hook returns.
    pub fn set_transform(&self, handle: impl Into<AnyHandle>, transform: Transform) {
        self.make_move(handle.into(), Move::Whole(transform));
    }

    /// As `set_transform`, but a rotation or scale that the component gives itself meanwhile is kept.
    pub(crate) fn set_position(&self, handle: AnyHandle, position: Vec2) {
        self.make_move(handle, Move::Position(position));
    }

    fn make_move(&self, handle: AnyHandle, change: Move) {
        if self.last_known_transform(handle).is_none() {
            return;
        }
        if self.world.components.motion.was_read(handle.entry) {
            self.check_last_loan(handle.entry);
        }
        if !self.world.components.try_move(handle, change) {
            self.world.deferred.push(Deferred::Place(handle));
        }
    }

    /// The place in the world that a component's transform is relative to.
    pub fn parent_transform(&self, handle: impl Into<AnyHandle>) -> WorldTransform {
        self.parent(handle.into()).and_then(|parent| self.world_transform(parent)).unwrap_or_default()
    }

    /// A component's place in the world, unless it is gone. One with no transform is where its parent is.
    pub fn world_transform(&self, handle: impl Into<AnyHandle>) -> Option<WorldTransform> {
        let handle = handle.into();
        if !self.exists(handle) {
            return None;
        }
        let store = &self.world.components;
        if self.has_loans() {
            store.note_world_read(handle.entry, |read| self.world.deferred.push(Deferred::CheckLoan(read)));
        }
        Some(store.world_transform(handle.entry))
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
        self.exists(handle) && self.world.components.has_jumped(handle.entry, self.last_known_transform(handle))
    }
}
