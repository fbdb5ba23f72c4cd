use super::{AnyHandle, Chore, Store, flag};
use std::rc::Rc;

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
    pub(crate) store: Rc<Store>,
    pub(crate) entry: u32,
}

impl This {
    /// Its handle. [`AnyHandle::cast`] gives the typed one.
    pub fn handle(&self) -> AnyHandle {
        self.store.handle(self.entry)
    }

    /// Removes it. The running hook finishes, and it gets no other but `removed`.
    pub fn remove(&self) {
        if self.store.mark_removed(self.handle()).is_some() {
            self.store.put_off(Chore::Remove(self.handle()));
        }
    }

    /// Whether it is drawn.
    pub fn is_visible(&self) -> bool {
        self.store.lacks(self.handle(), flag::HIDDEN)
    }

    /// An invisible component skips `draw`, and nothing else.
    pub fn set_visible(&self, visible: bool) {
        self.store.set_flag(self.handle(), flag::HIDDEN, !visible);
    }

    /// Whether it is updated.
    pub fn is_enabled(&self) -> bool {
        self.store.lacks(self.handle(), flag::DISABLED)
    }

    /// A disabled component skips `update`, `late_update` and `paused_update`, and nothing else.
    pub fn set_enabled(&self, enabled: bool) {
        self.store.set_flag(self.handle(), flag::DISABLED, !enabled);
    }

    /// Its place in the drawing order.
    pub fn draw_order(&self) -> i32 {
        self.store.draw_order(self.handle()).unwrap_or_default()
    }

    /// Lower numbers are drawn first, and ties in the order added.
    pub fn set_draw_order(&self, order: i32) {
        self.store.set_draw_order(self.handle(), order);
    }
}

opaque_debug!(This);
