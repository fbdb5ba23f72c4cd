//! One type's hooks, with the type erased.

use super::{HookKind, Need, Needs, Owner, fetch::HookArgs};
use crate::{
    Result,
    base::{registry::Place, type_name::TypeName},
    graphics::CanvasState,
    world::{
        Context, Services,
        components::{Column, DrawItem},
        drawing::families::DrawFamilies,
        services::Caller,
        snapshots::{copier::StateInfo, fields::VariantInfo},
    },
};
use std::{
    any::{Any, TypeId},
    borrow::Cow,
    ops::Range,
};

/// Whom a hook is called on. A walk that is interrupted leaves what is still to do in the reference.
pub(crate) enum Subject<'a, 'list> {
    /// A `Box<T>`.
    One(&'a mut dyn Any),
    /// Settled components, or a single new one.
    Slots { column: &'a Column, range: &'a mut Range<usize>, skip: u8 },
    /// The items at the front of the list that are in this column, and whose `NOT_UPDATED` bits are `flags`.
    Listed { column: &'a Column, items: &'a mut &'list [DrawItem], flags: u8, canvas_state: &'a CanvasState },
}

pub(crate) type Body = Box<dyn Fn(&Context, Subject<'_, '_>, HookArgs<'_>) -> Result>;
pub(crate) type Build = Box<dyn Fn(&Context) -> Result<Box<dyn Any>>>;
/// It is given the game, if that has been built.
type Configure = Box<dyn Fn(Option<&mut dyn Any>, &mut Services) -> Result>;

pub(crate) struct HookFn {
    pub caller: Caller,
    pub place: Place,
    pub needs: Vec<Need>,
    pub look_ups: Vec<LookUp>,
    /// False if it takes `&self`.
    pub changes_owner: bool,
    sees_components: bool,
    pub body: Body,
}

impl HookFn {
    /// Whether it has no `&mut` but the canvas, and no way to other components.
    pub fn only_reads(&self) -> bool {
        !(self.changes_owner || self.sees_components || self.needs.iter().any(|need| need.mutable))
    }
}

/// A look-up of components that is written in a hook's body.
pub(crate) enum LookUp {
    Of { component: TypeId, changes: bool },
    Any,
}

pub(crate) struct Constructor {
    pub place: Place,
    pub needs: Vec<Need>,
    /// Gives a component as it is, and a service as a `Box<T>`.
    pub build: Build,
}

/// What a [`Constructor`] gives.
pub(super) fn boxed_as<T: Any, K: Owner>(built: T) -> Box<dyn Any> {
    if const { K::IS_COMPONENT } { Box::new(built) } else { Box::new(Box::new(built)) }
}

/// What has been said of the hook that is being listed.
pub(super) struct Draft {
    name: &'static str,
    place: Place,
    pub event: Option<TypeId>,
    look_ups: Vec<LookUp>,
}

impl Draft {
    #[track_caller]
    fn new(name: &'static str) -> Self {
        Self { name, place: Place::of_caller(), event: None, look_ups: Vec::new() }
    }
}

pub(crate) struct HookTable {
    pub owner: TypeName,
    /// The plugin that the type says it belongs to.
    pub plugin: Option<&'static str>,
    /// What files call the type.
    pub stored_name: Cow<'static, str>,
    /// Only `Entered` and `Left` can have several, one for each part.
    hooks: [Vec<HookFn>; HookKind::Event as usize],
    events: Vec<(TypeId, HookFn)>,
    pub(super) draft: Draft,
    pub constructor: Option<Constructor>,
    pub configure: Option<Configure>,
    pub snapshots: StateInfo,
    /// Set if it is drawn as a group with its descendants.
    pub draw_families: Option<DrawFamilies>,
    /// Whether its constructor is a factory, which works only once.
    pub is_built_once: bool,
    /// Whether its constructor is its `Default`, and so does nothing else.
    pub is_built_by_default: bool,
}

impl HookTable {
    /// For a part that is added at run time.
    pub fn of_part(name: TypeName, variants: &'static [VariantInfo]) -> Self {
        let mut table = Self::for_owner(name);
        table.snapshots.variants = variants;
        table.snapshots.is_added_part = true;
        table
    }

    pub fn for_owner(owner: TypeName) -> Self {
        Self {
            owner,
            plugin: None,
            stored_name: owner.0.into(),
            hooks: Default::default(),
            events: Vec::new(),
            draft: Draft::new(""),
            constructor: None,
            configure: None,
            snapshots: StateInfo::unknown(),
            draw_families: None,
            is_built_once: false,
            is_built_by_default: false,
        }
    }

    pub fn set_default_constructor(&mut self, place: Place, build: fn() -> Box<dyn Any>) {
        self.is_built_by_default = true;
        self.constructor = Some(Constructor { place, needs: Vec::new(), build: Box::new(move |_| Ok(build())) });
    }

    #[track_caller]
    pub(in crate::world) fn begin_hook(&mut self, name: &'static str) {
        self.draft = Draft::new(name);
    }

    pub(super) fn note_look_up(&mut self, look_up: LookUp) {
        self.draft.look_ups.push(look_up);
    }

    pub(in crate::world) fn finish_constructor(&mut self, needs: fn(&mut Needs), build: Build) {
        self.is_built_by_default = false;
        self.constructor = Some(Constructor { place: self.draft.place, needs: Needs::of(needs), build });
    }

    pub(super) fn finish_hook(
        &mut self,
        kind: HookKind,
        needs: fn(&mut Needs),
        changes_owner: bool,
        sees_components: bool,
        body: Body,
    ) {
        let Draft { name, place, event, look_ups } = std::mem::replace(&mut self.draft, Draft::new(""));
        let caller = Caller { owner: self.owner, hook: name };
        let hook = HookFn { caller, place, needs: Needs::of(needs), look_ups, changes_owner, sees_components, body };
        match event {
            Some(event) => self.events.push((event, hook)),
            None if matches!(kind, HookKind::Entered | HookKind::Left) => self.hooks[kind as usize].push(hook),
            None => self.hooks[kind as usize] = vec![hook],
        }
    }

    #[inline]
    pub fn get(&self, kind: HookKind) -> Option<&HookFn> {
        self.of_kind(kind).first()
    }

    #[inline]
    pub fn of_kind(&self, kind: HookKind) -> &[HookFn] {
        self.hooks.get(kind as usize).map_or(&[], Vec::as_slice)
    }

    /// The hook of that kind, or the handlers of the event.
    #[inline]
    pub fn matching(&self, kind: HookKind, event: Option<TypeId>) -> impl Iterator<Item = &HookFn> {
        let handlers = self.events.iter().filter(move |(handled, _)| Some(*handled) == event);
        self.get(kind).into_iter().chain(handlers.map(|(_, hook)| hook))
    }

    pub fn all(&self) -> impl Iterator<Item = &HookFn> {
        self.hooks.iter().flatten().chain(self.events.iter().map(|(_, hook)| hook))
    }

    pub fn needs_of(&self, kinds: &[HookKind]) -> impl Iterator<Item = &Need> {
        kinds.iter().flat_map(|&kind| self.of_kind(kind)).flat_map(|hook| &hook.needs)
    }
}
