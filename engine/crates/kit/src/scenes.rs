//! A stack of screens.

use super::transition::{RunningTransition, Transition};
use engine::{
    AnyHandle, BeforeStep, Component, Context, FrameGraph, GameTime, Handle, Result, StartupEnding,
    graphics::Canvas,
    hooks, order, service,
    snapshots::{BeforeSave, LooseComponent},
};
use std::{any::TypeId, cell::RefCell, collections::VecDeque, fmt};

/// The service that keeps a stack of screens. A scene is a component, and owns all that are added while it is on top.
///
/// A scene is the parent of what it owns, and holds that as loosely as a [group](Context::add_group) does. Leaving the
/// scene removes it all, and covering the scene disables it all. A scene that removes its own component is left too. A
/// change takes effect after the updates, or before the next step or frame.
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
#[service(order = order::SCENES, plugin = "engine")]
#[derive(Default)]
pub struct Scenes {
    stack: Vec<Scene>,
    changes: RefCell<VecDeque<Change>>,
    /// Those that `keep` was given, until they are taken out of their groups.
    kept: RefCell<Vec<AnyHandle>>,
    /// What the game was showing of a hidden scene, with the group of the later scene that hid it again.
    hidden_again: Vec<(AnyHandle, AnyHandle)>,
    transition: RefCell<Option<RunningTransition>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Scene {
    /// The parent of `root`. Covering the scene switches this, which leaves the scene its own settings.
    group: AnyHandle,
    root: AnyHandle,
    /// A file cannot have it, so it is found again after a load.
    #[cfg_attr(feature = "serde", serde(skip))]
    kind: Option<TypeId>,
    hides_below: bool,
}

impl Scene {
    /// Its component, and then all that it owns directly.
    fn members(self, cx: &Context) -> Vec<AnyHandle> {
        let mut members = cx.children(self.group);
        members.extend(cx.children(self.root));
        members.sort_by_key(|&member| member != self.root);
        members
    }

    /// The parent of what is added to it.
    fn owner(self, cx: &Context) -> AnyHandle {
        if cx.parent(self.root) == Some(self.group) { self.root } else { self.group }
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
struct Change {
    leave: usize,
    #[cfg_attr(feature = "storage", serde(default, skip_serializing_if = "Option::is_none"))]
    enter: Option<NewScene>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
struct NewScene {
    component: LooseComponent,
    hides_below: bool,
}

impl Scenes {
    /// Puts a scene on top, and hides all that are below.
    pub fn push(&self, scene: impl Component) {
        self.change(0, scene, true);
    }

    /// Puts a scene on top, and goes on drawing the one below, under it: for a pause menu.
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
        self.changes.borrow_mut().push_back(Change { leave: 1, enter: None });
    }

    /// Covers the screen, makes the changes that are asked for meanwhile, and uncovers it. The top scene is disabled
    /// until the screen is covered.
    pub fn transition(&self, transition: Transition) -> &Self {
        self.transition.replace(Some(RunningTransition::new(transition, self.transition_cover())));
        self
    }

    /// How far a transition has covered the screen, from 0 to 1. Music can fade by it.
    pub fn transition_cover(&self) -> f32 {
        self.transition.borrow().as_ref().map_or(0.0, RunningTransition::cover)
    }

    pub(crate) fn is_changing(&self) -> bool {
        self.transition.borrow().is_some() || !self.changes.borrow().is_empty()
    }

    fn is_covering(&self) -> bool {
        self.transition.borrow().as_ref().is_some_and(|it| it.is_covering)
    }

    /// Disables the top scene while the screen is being covered, and enables it again once `change` has ended that.
    fn change_transition(&self, cx: &Context, change: impl FnOnce(&mut RunningTransition)) {
        let was_covering = self.is_covering();
        self.transition.borrow_mut().as_mut().map(change);
        self.transition.borrow_mut().take_if(|it| it.is_over());
        if let Some(top) =
            self.stack.last().filter(|top| was_covering && cx.is_enabled(top.group) == self.is_covering())
        {
            cx.set_enabled(top.group, !self.is_covering());
        }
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
        self.stack.last().is_some_and(|scene| scene.kind == Some(TypeId::of::<C>()))
    }

    /// The highest scene that is a `C`. To give something to a scene that is covered, add it as a child of this.
    pub fn find<C: Component>(&self) -> Option<Handle<C>> {
        self.stack.iter().rfind(|scene| scene.kind == Some(TypeId::of::<C>())).map(|scene| scene.root.cast())
    }

    fn change<C: Component>(&self, leave: usize, scene: C, hides_below: bool) {
        let enter = Some(NewScene { component: LooseComponent::new(scene), hides_below });
        self.changes.borrow_mut().push_back(Change { leave, enter });
    }

    fn detach_kept(&self, cx: &Context) {
        self.kept.borrow_mut().drain(..).for_each(|handle| cx.detach(handle));
    }

    fn enter(&mut self, NewScene { component, hides_below }: NewScene, cx: &Context) -> Result {
        cx.set_default_parent(None);
        let group = cx.add_group();
        for below in self.stack.iter().filter(|below| hides_below && !cx.is_visible(below.group)) {
            let shown = below.members(cx).into_iter().filter(|&member| cx.is_visible(member));
            self.hidden_again.extend(shown.map(|member| (member, group)));
            cx.set_visible(below.group, false);
        }
        self.stack.push(Scene {
            group,
            root: AnyHandle::default(),
            kind: Some(component.component_type()),
            hides_below,
        });
        self.update_groups(cx);
        let top = self.stack.len() - 1;
        self.stack[top].root = component.add_as_group(cx)?;
        cx.set_default_parent(Some(self.stack[top].owner(cx)));
        Ok(())
    }

    /// Makes each group what its place in the stack calls for.
    fn update_groups(&self, cx: &Context) {
        let lowest_shown = self.stack.iter().rposition(|scene| scene.hides_below).unwrap_or(0);
        for (place, &Scene { group, .. }) in self.stack.iter().enumerate() {
            let (is_top, is_shown) = (place + 1 == self.stack.len(), place >= lowest_shown);
            // Setting it again would stop what the game has turned back on in a covered scene.
            if cx.is_enabled(group) != is_top {
                cx.set_enabled(group, is_top);
            }
            if cx.is_visible(group) != is_shown {
                cx.set_visible(group, is_shown);
            }
            cx.set_draw_level(group, is_shown.then_some(place as u32));
        }
        cx.set_default_parent(self.stack.last().map(|scene| scene.owner(cx)));
    }
}

/// It comes first, so that the `restored` hooks of other services can ask for a scene by its type.
#[service(order = i32::MIN, plugin = "engine")]
#[derive(Default)]
struct SceneTypes;

#[hooks]
impl SceneTypes {
    fn restored(&self, scenes: &mut Scenes, cx: &Context) {
        for scene in scenes.stack.iter_mut().filter(|scene| scene.kind.is_none()) {
            scene.kind = cx.reflect().type_of(scene.root).map(|kind| kind.id());
            cx.make_group(scene.root);
        }
    }
}

#[hooks]
impl Scenes {
    /// Naming them brings them into the game.
    fn initialize(&self, _: &SceneTypes, _: &SceneChanger) {}
}

impl fmt::Debug for Scenes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Scenes").finish_non_exhaustive()
    }
}

/// Makes the changes. It holds [`Scenes`] as briefly as it can, because the hooks that a change runs may ask for it.
#[service(order = order::SCENES, plugin = "engine")]
#[derive(Default)]
struct SceneChanger;

impl SceneChanger {
    /// Scenes that replace each other for ever must not hang the frame.
    const MOST_AT_ONCE: usize = 64;
    /// Nor must `removed` hooks that add components for ever.
    const MOST_ROUNDS_OF_REMOVAL: usize = 8;

    fn end_step(time: &GameTime, cx: &Context) -> Result {
        cx.get_service::<Scenes>()?.change_transition(cx, |it| it.advance(time));
        Self::apply_all(cx)
    }

    fn draw_transition(&mut self, canvas: &mut Canvas, cx: &Context) -> Result {
        cx.call(|scenes: &Scenes, time: &GameTime| {
            scenes.transition.borrow().iter().for_each(|it| it.draw(canvas, time))
        })
    }

    fn apply_all(cx: &Context) -> Result {
        for _ in 0..Self::MOST_AT_ONCE {
            if cx.get_service::<Scenes>()?.is_covering() {
                break;
            }
            let (change, abandoned, depth) = cx.call(|scenes: &Scenes| {
                scenes.detach_kept(cx);
                let abandoned = scenes.stack.iter().rposition(|scene| !cx.has_component(scene.root));
                // A change that leaves scenes comes first, so that one which removes itself and also pops is left only once.
                let is_next = |change: &mut Change| change.leave > 0 || abandoned.is_none();
                (scenes.changes.borrow_mut().pop_front_if(is_next), abandoned, scenes.depth())
            })?;
            match (change, abandoned) {
                _ if cx.is_exiting() => break,

                (Some(Change { leave, enter }), _) => {
                    (depth.saturating_sub(leave)..depth).rev().try_for_each(|place| Self::leave(place, cx))?;
                    if let Some(scene) = enter.filter(|_| !cx.is_exiting()) {
                        cx.call_as_hook(|scenes: &mut Scenes| scenes.enter(scene, cx))??;
                    }
                }
                (None, Some(place)) => Self::leave(place, cx)?,
                (None, None) => break,
            }
        }
        Ok(())
    }

    /// Once the game is exiting it stops, and what is left gets `unload_content`.
    fn leave(place: usize, cx: &Context) -> Result {
        let scene = cx.get_service::<Scenes>()?.stack[place];
        let group = scene.group;
        // What a `removed` hook adds, such as an explosion, belongs to the scene that is going.
        cx.set_default_parent(Some(group));
        for _ in 0..Self::MOST_ROUNDS_OF_REMOVAL {
            for child in scene.members(cx).into_iter().rev().take_while(|_| !cx.is_exiting()) {
                cx.get_service::<Scenes>()?.detach_kept(cx);
                // An earlier `removed` hook may have kept it, or given it away.
                if cx.parent(child).is_some_and(|parent| parent == group || parent == scene.root) {
                    cx.remove_component(child);
                }
            }
        }
        if cx.is_exiting() {
            return Ok(());
        }
        cx.remove_component(group);
        cx.call(|scenes: &mut Scenes| {
            scenes.stack.remove(place);
            scenes.update_groups(cx);
            let members = scenes.hidden_again.extract_if(.., |(_, hider)| *hider == group).map(|(member, _)| member);
            members.filter(|&member| cx.is_visible_itself(member)).for_each(|member| cx.set_visible(member, true));
        })
    }
}

#[hooks]
impl SceneChanger {
    /// A game that draws nothing has no `begin_frame`, and must play the same.
    #[event]
    fn before_step(&self, _: &BeforeStep, cx: &Context) -> Result {
        Self::apply_all(cx)
    }

    /// The first scene may be what loads the player's progress.
    #[event]
    fn wait_for_first_scene(&self, ending: &StartupEnding, scenes: &Scenes) {
        if scenes.stack.is_empty() && !scenes.changes.borrow().is_empty() {
            ending.hold();
        }
    }

    #[event]
    fn before_save(&self, _: &BeforeSave, cx: &Context) -> Result {
        Self::apply_all(cx)
    }

    fn late_update(&self, time: &GameTime, cx: &Context) -> Result {
        Self::end_step(time, cx)
    }

    fn paused_update(&self, time: &GameTime, cx: &Context) -> Result {
        Self::end_step(time, cx)
    }

    fn configure_render_graph(&self, graph: &mut FrameGraph, scenes: &Scenes) {
        if scenes.transition.borrow().is_some() {
            graph.add_pass("transition", Self::draw_transition);
        }
    }

    fn begin_frame(&self, cx: &Context) -> Result {
        Self::apply_all(cx)
    }
}
