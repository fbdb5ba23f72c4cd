//! Keeps the sorted rows of a layer like the map that they were made from.

use super::{TileMap, map::View, sorted::MapRow};
use engine::{
    BeforeStep, Component, Context, Result, This,
    content::AssetReloaded,
    hooks,
    hooks::{ComponentHooks, Initialize, Restored},
    plugin::{StepEnding, state_by_serde_or_clone},
    service,
    snapshots::{BeforeSave, COMPONENT_KINDS, ComponentKind},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

/// How an edit reaches the rows, which hold clones of the map. A map shares this with its clones. It is by the name of
/// the level that was edited.
pub(super) type LastEdits = BTreeMap<Option<String>, LastEdit>;

#[derive(Default)]
pub(super) struct LastEdit {
    pub view: Option<Rc<View>>,
    pub count: u64,
}

/// It sits in the group of a layer's rows.
#[derive(Clone)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct RowSource {
    map: TileMap,
    layer: String,
    #[cfg_attr(feature = "storage", serde(skip))]
    edits_seen: u64,
}

impl Component for RowSource {
    fn hooks(hooks: &mut ComponentHooks<Self>) {
        hooks.plugin("engine");
        hooks.on(Initialize, Self::start).on(Restored, Self::listen).on_event(Self::follow_file);
        state_by_serde_or_clone!(hooks);
    }
}

engine::register!(COMPONENT_KINDS, name = "RowSource", value = ComponentKind::of::<RowSource>, plugin = "engine");

impl RowSource {
    pub fn new(map: &TileMap, layer: &str) -> Self {
        let mut source = Self { map: map.clone(), layer: layer.into(), edits_seen: 0 };
        source.listen();
        source
    }

    /// Asking for the service is what builds it.
    fn start(&self, _: &RowKeeper) {}

    /// Follows the edits from now on. After a rewind, those before belong to a future that is gone.
    fn listen(&mut self) {
        self.edits_seen = self.map.last_edits.borrow_mut().entry(self.map.view.part.clone()).or_default().count;
    }

    fn follow_file(&self, event: &AssetReloaded, this: &This, cx: &Context) -> Result {
        match this.parent() {
            Some(group) if *self.map.file.get().data.path == event.path => self.update_rows(group, cx),
            _ => Ok(()),
        }
    }

    /// True if there was a new edit.
    fn take_last_edit(&mut self) -> bool {
        let edits = self.map.last_edits.borrow();
        let Some(LastEdit { view: Some(view), count }) = edits.get(&self.map.view.part) else { return false };
        if *count == self.edits_seen {
            return false;
        }
        self.edits_seen = *count;
        self.map.view = view.clone();
        true
    }

    /// Leaves the group with one row for each y at which something stands.
    pub fn update_rows(&self, group: engine::AnyHandle, cx: &Context) -> Result {
        let mut missing = BTreeSet::from_iter(self.map.rows(&self.layer)?.keys().copied());
        for child in cx.children(group) {
            let Some(mut row) = cx.get_mut(child.cast::<MapRow>()) else { continue };
            if missing.remove(&row.y) {
                row.map = self.map.clone();
            } else {
                drop(row);
                cx.remove_component(child);
            }
        }
        for y in missing {
            cx.add_child(group, MapRow::new(&self.map, &self.layer, y));
        }
        Ok(())
    }
}

/// Passes on edits before anything draws or saves the rows.
#[service(transient, plugin = "engine")]
#[derive(Default)]
struct RowKeeper;

impl RowKeeper {
    fn follow_edits(cx: &Context) -> Result {
        for handle in cx.handles::<RowSource>() {
            if let Some(mut source) = cx.get_mut(handle)
                && source.take_last_edit()
                && let Some(group) = cx.parent(handle)
            {
                source.update_rows(group, cx)?;
            }
        }
        Ok(())
    }
}

#[hooks]
impl RowKeeper {
    /// A game that draws nothing has no `begin_frame`, and must play the same.
    #[event]
    fn before_step(&self, _: &BeforeStep, cx: &Context) -> Result {
        Self::follow_edits(cx)
    }

    #[event]
    fn end_step(&self, _: &StepEnding, cx: &Context) -> Result {
        Self::follow_edits(cx)
    }

    #[event]
    fn before_save(&self, _: &BeforeSave, cx: &Context) -> Result {
        Self::follow_edits(cx)
    }

    fn begin_frame(&self, cx: &Context) -> Result {
        Self::follow_edits(cx)
    }
}
