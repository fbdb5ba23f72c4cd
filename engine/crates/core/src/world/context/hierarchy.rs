//! Parents, children and groups.

use super::Context;
use crate::{
    AnyHandle, Component, Error, ErrorKind, Handle, Result,
    hooks::ComponentHooks,
    world::{components::flag, snapshots::fields::VariantInfo},
};

/// What [`Context::add_group`] adds.
pub(crate) struct Group;

impl Component for Group {
    fn hooks(hooks: &mut ComponentHooks<Self>) {
        hooks.plugin("engine");
        hooks.__fields(&[], &[VariantInfo { names: &[""], fields: &[] }]);
        hooks.__state::<false, _>(|_, _| (), |_, ()| (), |()| Self, |_, _, _| (), |(), show| show("", &[]), |_, _| ());
    }
}

/// A component can have a parent. Removing, hiding or disabling the parent does the same to its children.
///
/// ```
/// # use engine::prelude::*;
/// # #[component] struct Knight;
/// # #[component] struct Sword;
/// fn arm_and_dismiss(cx: &Context) {
///     let knight = cx.add_component(Knight);
///     let sword = cx.add_child(knight, Sword);
///     cx.remove_component(knight);
///     assert!(!cx.has_component(sword));
/// }
/// ```
impl Context {
    /// As [`add_component`](Self::add_component), as the last child of `parent`. Its `initialize` already sees that.
    /// Under a disabled group, such as a covered scene's, what its `initialize` adds joins that group.
    ///
    /// If the parent has been removed, the child is dropped without any hook, and the handle finds nothing.
    pub fn add_child<C: Component>(&self, parent: impl Into<AnyHandle>, component: C) -> Handle<C> {
        let parent = parent.into();
        if self.exists(parent) { self.add(Some(parent), component, 0).cast() } else { Handle::default() }
    }

    /// Adds a parent that has no state and no hooks, to remove, hide or disable many components at once.
    ///
    /// A group holds its children more loosely than a component does. While it is hidden or disabled, a child can be
    /// turned back on with `set_visible` or `set_enabled`, and stays so until the group is set again.
    pub fn add_group(&self) -> AnyHandle {
        self.add(self.default_parent(), Group, flag::GROUP)
    }

    /// Adds a component that [acts as a group](Self::make_group), as `Scenes` does. What its `initialize` and
    /// `load_content` add becomes its children.
    pub fn add_as_group<C: Component>(&self, component: C) -> Handle<C> {
        self.add(self.default_parent(), component, flag::GROUP).cast()
    }

    /// Makes a component hold its children as loosely as a [group](Self::add_group) does. Each is sorted by its own y.
    /// When the component is removed, they pass to its parent, if it has one. A snapshot file does not keep this, so
    /// call it again in `restored`.
    pub fn make_group(&self, handle: impl Into<AnyHandle>) {
        self.world.components.make_group(handle.into());
    }

    /// The component or group that this one belongs to.
    pub fn parent(&self, handle: impl Into<AnyHandle>) -> Option<AnyHandle> {
        self.world.components.parent(handle.into())
    }

    /// Its children, in the order in which they were attached.
    pub fn children(&self, handle: impl Into<AnyHandle>) -> Vec<AnyHandle> {
        self.world.components.children(handle.into())
    }

    /// Makes a component the last child of another. Its own children come along.
    ///
    /// # Errors
    ///
    /// [`MissingComponent`](ErrorKind::MissingComponent) if either has been removed, and
    /// [`InvalidData`](ErrorKind::InvalidData) if the parent is the child or lies under it. Nothing changes then.
    pub fn set_parent(&self, child: impl Into<AnyHandle>, parent: impl Into<AnyHandle>) -> Result {
        let (child, parent) = (child.into(), parent.into());
        let refuse =
            |kind, cause: &str| Err(Error::new(kind, format!("{child:?} cannot be a child of {parent:?}: {cause}")));
        if !self.exists(child) {
            return refuse(ErrorKind::MissingComponent, "the child has been removed");
        }
        if !self.exists(parent) {
            return refuse(ErrorKind::MissingComponent, "the parent has been removed");
        }
        if self.world.components.is_within(parent, child) {
            return refuse(
                ErrorKind::InvalidData,
                "it would be its own ancestor; give the parent another parent first",
            );
        }
        self.world.components.set_parent(child, Some(parent));
        Ok(())
    }

    /// Leaves a component without a parent, so that it belongs to no scene either.
    pub fn detach(&self, child: impl Into<AnyHandle>) {
        let child = child.into();
        if self.exists(child) {
            self.world.components.set_parent(child, None);
        }
    }

    /// The parent that [`add_component`](Self::add_component) gives.
    #[inline]
    pub fn default_parent(&self) -> Option<AnyHandle> {
        self.world.components.default_parent.get().filter(|&parent| self.exists(parent))
    }

    /// Chooses the parent that [`add_component`](Self::add_component) gives from now on, until that is removed.
    /// `Scenes` sets it to the top scene at each change.
    pub fn set_default_parent(&self, parent: Option<AnyHandle>) {
        self.world.components.default_parent.set(parent);
    }

    /// Draws a component or group, and all under it, above those with a lower level, whatever their draw orders.
    ///
    /// Only what would be drawn too early moves, to just above the lower level. Components with no level, which is how
    /// each starts, keep their places.
    pub fn set_draw_level(&self, handle: impl Into<AnyHandle>, level: Option<u32>) {
        let handle = handle.into();
        if self.exists(handle) {
            self.world.components.stacking.set(handle, level);
        }
    }
}
