use super::{
    AnyHandle, Context, WorldTransform,
    attachments::Attachments,
    components::{Store, Switch},
    deferred::{Deferred, DeferredQueue},
};
use std::{any::Any, rc::Rc};

/// A component's view of itself. Any of its hooks can ask for `&This`.
///
/// ```
/// # use engine::prelude::*;
/// #[component]
/// struct Spark(Timer);
///
/// #[hooks]
/// impl Spark {
///     fn update(&mut self, time: &GameTime, this: &This) {
///         if self.0.advance(time) {
///             this.remove();
///         }
///     }
/// }
/// ```
pub struct This {
    pub(super) store: Rc<Store>,
    pub(super) deferred: Rc<DeferredQueue>,
    pub(super) attachments: Rc<Attachments>,
    pub(super) entry: u32,
}

impl This {
    /// Its handle. [`AnyHandle::cast`] gives the typed one.
    pub fn handle(&self) -> AnyHandle {
        self.store.handle(self.entry)
    }

    /// The component or group that it belongs to, if any.
    pub fn parent(&self) -> Option<AnyHandle> {
        self.store.parent(self.handle())
    }

    /// Removes it and its children. The running hook finishes, and it gets no other but `removed`.
    pub fn remove(&self) {
        self.store.mark_removed(self.handle(), |handle, _| self.deferred.push(Deferred::Remove(handle)));
    }

    /// Whether it is drawn: neither it nor a parent is hidden.
    pub fn is_visible(&self) -> bool {
        self.store.has_none_of(self.handle(), Switch::Visible.any_off())
    }

    /// An invisible component skips `draw`, and so do its children.
    pub fn set_visible(&self, visible: bool) {
        self.store.set_switch(self.handle(), Switch::Visible, visible);
    }

    /// Whether it is updated: neither it nor a parent is disabled.
    pub fn is_enabled(&self) -> bool {
        self.store.has_none_of(self.handle(), Switch::Enabled.any_off())
    }

    /// A disabled component skips `update`, `late_update` and `paused_update`, and so do its children.
    pub fn set_enabled(&self, enabled: bool) {
        self.store.set_switch(self.handle(), Switch::Enabled, enabled);
    }

    /// Its place in the drawing order.
    pub fn draw_order(&self) -> i32 {
        self.store.draw_order(self.handle()).unwrap_or_default()
    }

    /// Lower numbers are drawn first, and ties in the order added.
    pub fn set_draw_order(&self, order: i32) {
        self.store.set_draw_order(self.handle(), order);
    }

    /// Its place in the world, as it was when the running hook began. After moving it, use
    /// `this.parent_transform() * self.at`.
    pub fn world_transform(&self) -> WorldTransform {
        self.store.world_transform(self.entry)
    }

    /// Its parent's place in the world, which its own transform is relative to.
    pub fn parent_transform(&self) -> WorldTransform {
        self.store.inside_ancestors(self.entry, WorldTransform::default())
    }

    /// Marks its move in this step as a jump, so that drawing does not interpolate it.
    pub fn teleport(&self) {
        self.store.motion.teleport(self.entry);
    }

    /// Until the next step, draws it and its children offset by how far the pointer has moved since this step. Call it
    /// in each update of a drag, and they keep up with the pointer at any frame rate.
    pub fn follow_pointer(&self) {
        self.store.motion.drag(self.handle());
    }

    pub(crate) fn attachment<T: Any + Default>(&self) -> Rc<T> {
        self.attachments.get()
    }

    pub(crate) fn when_hook_returns(&self, try_work: impl Fn(&Context) -> bool + 'static) {
        self.deferred.push(Deferred::Retry(Rc::new(try_work)));
    }

    /// Its parent first.
    pub(crate) fn ancestors(&self) -> impl Iterator<Item = AnyHandle> {
        std::iter::successors(self.parent(), |&ancestor| self.store.parent(ancestor))
    }

    pub(crate) fn has_jumped(&self, own: super::Transform) -> bool {
        self.store.has_jumped(self.entry, Some(own))
    }
}

opaque_debug!(This);
