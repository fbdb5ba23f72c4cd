use crate::{AnyHandle, Component, Context, Result, game::BeforeStep, hooks, service, startup};
use std::{any::TypeId, cell::RefCell, collections::VecDeque};

/// The service that keeps a stack of screens. A scene is a component, and owns all that are added while it is on top.
///
/// Leaving a scene removes what it owns. While another lies on it, they are disabled. A change takes effect after
/// the updates, or before the next step or frame.
///
/// ```
/// # use engine::prelude::*;
/// # #[component] struct Level;
/// #[component]
/// struct Title;
///
/// #[hooks]
/// impl Title {
///     fn update(&self, keys: &Keyboard, scenes: &Scenes) {
///         if keys.was_pressed(Key::Enter) {
///             scenes.replace(Level);
///         }
///     }
/// }
/// ```
#[service(order = 1000)]
#[derive(Default)]
pub struct Scenes {
    stack: Vec<Scene>,
    changes: RefCell<VecDeque<Change>>,
    kept: RefCell<Vec<AnyHandle>>,
}

struct Scene {
    /// Handles are ordered as they were added, so a scene owns those from its root's to the next scene's.
    root: AnyHandle,
    kind: TypeId,
    /// What this scene switched off in those below.
    disabled: Vec<AnyHandle>,
    hidden: Vec<AnyHandle>,
}

type Add = Box<dyn FnOnce(&Context) -> (AnyHandle, TypeId)>;

struct Change {
    leave: usize,
    enter: Option<Add>,
    hide_below: bool,
}

impl Scenes {
    /// Puts a scene on top, and hides all that are below.
    pub fn push(&self, scene: impl Component) {
        self.change(0, scene, true);
    }

    /// Puts a scene on top, and goes on drawing the one below: for a pause menu.
    ///
    /// All scenes share one drawing order, so give it a `draw_order` above that of what it covers.
    pub fn push_overlay(&self, scene: impl Component) {
        self.change(0, scene, false);
    }

    /// Leaves the top scene for another.
    pub fn replace(&self, scene: impl Component) {
        self.change(1, scene, true);
    }

    /// Leaves every scene for another.
    pub fn replace_all(&self, scene: impl Component) {
        self.change(usize::MAX, scene, true);
    }

    /// Leaves the top scene, and goes on with the one below.
    pub fn pop(&self) {
        self.changes.borrow_mut().push_back(Change { leave: 1, enter: None, hide_below: false });
    }

    /// Takes a component out of its scene, so that no change touches it.
    pub fn keep(&self, handle: impl Into<AnyHandle>) {
        self.kept.borrow_mut().push(handle.into());
    }

    /// How many scenes there are.
    pub fn depth(&self) -> usize {
        self.stack.len()
    }

    /// The component that is the top scene.
    pub fn top(&self) -> Option<AnyHandle> {
        self.stack.last().map(|scene| scene.root)
    }

    /// Whether the top scene is a `C`.
    pub fn is_top<C: Component>(&self) -> bool {
        self.stack.last().is_some_and(|scene| scene.kind == TypeId::of::<C>())
    }

    fn change<C: Component>(&self, leave: usize, scene: C, hide_below: bool) {
        let enter: Add = Box::new(|cx| (cx.add_component(scene).into(), TypeId::of::<C>()));
        self.changes.borrow_mut().push_back(Change { leave, enter: Some(enter), hide_below });
    }

    /// What a scene and those above it own.
    fn owned_from(&self, scene: Option<&Scene>, cx: &Context) -> Vec<AnyHandle> {
        let mut handles = cx.all_handles();
        handles
            .retain(|handle| scene.is_some_and(|scene| *handle >= scene.root) && !self.kept.borrow().contains(handle));
        handles
    }

    fn apply_next(&mut self, cx: &Context) {
        let Some(Change { leave, enter, hide_below }) = self.changes.get_mut().pop_front() else { return };
        self.kept.get_mut().retain(|&handle| cx.draw_order(handle).is_some());
        for _ in 0..leave.min(self.stack.len()) {
            // A `removed` hook may add something more, such as an explosion.
            for _ in 0..8 {
                self.owned_from(self.stack.last(), cx)
                    .into_iter()
                    .rev()
                    .for_each(|handle| _ = cx.remove_component(handle));
            }
            if let Some(left) = self.stack.pop() {
                left.disabled.into_iter().for_each(|handle| cx.set_enabled(handle, true));
                left.hidden.into_iter().for_each(|handle| cx.set_visible(handle, true));
            }
        }
        let Some(enter) = enter else { return };
        let below = self.owned_from(self.stack.first(), cx).into_iter();
        let of_top = below.clone().filter(|&handle| self.top().is_some_and(|root| handle >= root));
        let disabled: Vec<_> = of_top.filter(|&handle| cx.is_enabled(handle)).collect();
        let hidden: Vec<_> = below.filter(|&handle| hide_below && cx.is_visible(handle)).collect();
        disabled.iter().for_each(|&handle| cx.set_enabled(handle, false));
        hidden.iter().for_each(|&handle| cx.set_visible(handle, false));
        let (root, kind) = enter(cx);
        self.stack.push(Scene { root, kind, disabled, hidden });
    }
}

/// Makes the changes. It lets go of [`Scenes`] after each, because a scene's `initialize` may be waiting for that
/// service, and what it adds must be its own before the next scene comes.
#[startup(order = 1000)]
#[derive(Default)]
struct SceneChanger;

impl SceneChanger {
    /// Scenes that replace each other for ever must not hang the frame.
    const MOST_AT_ONCE: usize = 64;

    fn apply_all(cx: &Context) -> Result {
        for _ in 0..Self::MOST_AT_ONCE {
            if cx.get_service::<Scenes>()?.changes.borrow().is_empty() {
                break;
            }
            cx.call_from::<Scenes, _, _>(|scenes: &mut Scenes, cx: &Context| scenes.apply_next(cx))?;
        }
        Ok(())
    }
}

#[hooks]
impl SceneChanger {
    /// A game that draws nothing has no `begin_frame`, and must play the same.
    #[event]
    fn before_step(&self, _: &BeforeStep, cx: &Context) -> Result {
        Self::apply_all(cx)
    }

    fn late_update(&self, cx: &Context) -> Result {
        Self::apply_all(cx)
    }

    fn paused_update(&self, cx: &Context) -> Result {
        Self::apply_all(cx)
    }

    fn begin_frame(&self, cx: &Context) -> Result {
        Self::apply_all(cx)
    }
}

opaque_debug!(Scenes);
