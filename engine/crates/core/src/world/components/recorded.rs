//! The handles, parents and order of components, on their way to a file and back.

use super::{
    AnyHandle, DrawItem, SavedStore, Switch, entry::Entry, flag, layout::Layout, saved::SavedColumn, tree::Tree,
};
use crate::{
    Error, Result,
    world::snapshots::{
        abilities::Parts,
        record::{ComponentRecord, FlagRecord, HandlesRecord, StateRecord, TypeRecord},
        values::{Example, SavedValues},
    },
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::{any::TypeId, rc::Rc};

const FLAGS: [(FlagRecord, u8); 4] = [
    (FlagRecord::Disabled, Switch::Enabled.own_off()),
    (FlagRecord::Hidden, Switch::Visible.own_off()),
    (FlagRecord::ParentDisabled, Switch::Enabled.parent_off()),
    (FlagRecord::ParentHidden, Switch::Visible.parent_off()),
];
const FREE: Entry = Entry { serial: 0, column: 0, index: 0, draw_order: 0 };

impl SavedStore {
    pub fn record(&self, (entry, flags): (u32, u8), usual_draw_order: i32, state: StateRecord) -> ComponentRecord {
        let Entry { serial, draw_order, .. } = self.layout.entries[entry as usize];
        let handle = AnyHandle { serial, entry };
        ComponentRecord {
            handle,
            flags: FLAGS.iter().filter(|(_, bit)| flags & bit != 0).map(|(flag, _)| *flag).collect(),
            draw_order: (draw_order != usual_draw_order).then_some(draw_order),
            draw_level: self.draw_levels.get(&handle).copied(),
            children: self.layout.tree.children(entry).collect(),
            state,
        }
    }

    /// `None` unless a component has the entry.
    pub fn column_of_entry(&self, entry: u32) -> Option<usize> {
        self.layout.entries.get(entry as usize).filter(|found| found.serial != 0).map(|found| found.column as usize)
    }

    pub fn record_handles(&self) -> HandlesRecord {
        let Layout { last_serial, ref free_entries, .. } = *self.layout;
        HandlesRecord { last_serial, free_entries: free_entries.clone(), default_parent: self.default_parent }
    }

    /// For each record, a component of this column that stands for it and for no other: the one with its handle, or
    /// else one that is left over. Also gives the first of the column.
    pub fn counterparts(
        &self,
        column: usize,
        records: &[ComponentRecord],
    ) -> (Vec<Option<Example<'_>>>, Option<Example<'_>>) {
        let Some(SavedColumn { values, .. }) = self.columns.iter().find(|it| it.column == column) else {
            return (vec![None; records.len()], None);
        };
        let same = |AnyHandle { serial, entry }| {
            let found = self.layout.entries.get(entry as usize)?;
            ((found.serial, found.column as usize) == (serial, column)).then_some(found.index as usize)
        };
        let (kept, present) = (FxHashSet::from_iter(records.iter().filter_map(|it| same(it.handle))), || {
            (0..values.len()).filter(|&index| values.header(index).is_some())
        });
        let (mut left_over, example) = (present().filter(|index| !kept.contains(index)), |index| (&**values, index));
        let all = records.iter().map(|it| same(it.handle).or_else(|| left_over.next()).map(example));
        (all.collect(), present().next().map(example))
    }
}

/// What each component of a type has unless its record says otherwise.
#[derive(Clone, Copy)]
pub(crate) struct TypeDefaults {
    pub id: TypeId,
    pub column: usize,
    pub draw_order: i32,
    pub draws: bool,
    pub is_group: bool,
}

/// Makes a store from a file. A component that it is not given is left out, and its children go to its parent.
pub(crate) struct StoreBuilder {
    columns: Vec<SavedColumn>,
    layout: Layout,
    /// With every component of the file.
    whole_tree: Tree,
    roots: Vec<u32>,
    default_parent: Option<AnyHandle>,
    draw_levels: FxHashMap<AnyHandle, u32>,
}

impl StoreBuilder {
    /// Fails unless each entry is used once, and the parents form a forest.
    pub fn new(types: &[TypeRecord], handles: &HandlesRecord) -> Result<Self> {
        let damaged = |cause| Err(Error::invalid(format!("it is damaged: {cause}")));
        let all = || types.iter().flat_map(|it| &it.all);
        let count = all().count() + handles.free_entries.len();
        let (mut is_used, mut serials) = (vec![false; count], FxHashSet::default());
        let mut take = |entry: u32| is_used.get_mut(entry as usize).is_some_and(|used| !std::mem::replace(used, true));
        let is_valid = |serial| (1..=handles.last_serial).contains(&serial);
        if !all().all(|it| take(it.handle.entry) && is_valid(it.handle.serial) && serials.insert(it.handle.serial))
            || !handles.free_entries.iter().all(|&entry| take(entry))
            || handles.last_serial >= 1 << 62
        {
            return damaged("a handle is used twice, or is out of range");
        }
        let (present, mut whole_tree) = (FxHashSet::from_iter(all().map(|it| it.handle.entry)), Tree::default());
        for (parent, child) in all().flat_map(|it| it.children.iter().map(|&child| (it.handle.entry, child))) {
            if !present.contains(&child) || child == parent || whole_tree.parent(child).is_some() {
                return damaged("a child is missing, or has two parents");
            }
            whole_tree.attach(child, parent);
        }
        let roots = Vec::from_iter(all().map(|it| it.handle.entry).filter(|&entry| whole_tree.parent(entry).is_none()));
        if roots.iter().map(|&root| 1 + whole_tree.descendants(root).count()).sum::<usize>() != present.len() {
            return damaged("a component is its own ancestor");
        }
        let HandlesRecord { last_serial, ref free_entries, default_parent } = *handles;
        let layout =
            Layout { entries: vec![FREE; count], free_entries: free_entries.clone(), last_serial, ..Layout::default() };
        Ok(Self { columns: Vec::new(), layout, whole_tree, roots, default_parent, draw_levels: FxHashMap::default() })
    }

    /// Even a type of which none is left has its place in the order of updates.
    pub fn add_type(&mut self, kind: TypeDefaults, values: Box<dyn SavedValues>) {
        if self.layout.by_type.insert(kind.id, kind.column).is_none() {
            self.columns.push(SavedColumn { column: kind.column, count: 0, values: values.into() });
        }
    }

    pub fn add(&mut self, kind: TypeDefaults, record: &ComponentRecord, variant: &str, parts: Parts) {
        let Some(column) = self.columns.iter_mut().find(|it| it.column == kind.column) else { return };
        let AnyHandle { serial, entry } = record.handle;
        let flags = FLAGS.iter().filter(|(flag, _)| record.flags.contains(flag)).map(|(_, bit)| bit).sum::<u8>();
        let draw_order = record.draw_order.unwrap_or(kind.draw_order);
        let found = Entry { serial, column: kind.column as u32, index: column.count as u32, draw_order };
        let values = Rc::get_mut(&mut column.values).expect("no snapshot shares them yet");
        values.push((entry, flags | if kind.is_group { flag::GROUP } else { 0 }), variant, parts);
        column.count += 1;
        self.layout.entries[entry as usize] = found;
        self.draw_levels.extend(record.draw_level.map(|level| (record.handle, level)));
        if kind.draws {
            self.layout.draw_list.add(DrawItem::new(entry, &found));
        }
    }

    /// Also gives the entries that have got another parent.
    pub fn finish(self) -> (SavedStore, Vec<u32>) {
        let Self { columns, mut layout, whole_tree, roots, default_parent, draw_levels } = self;
        // By entry: the nearest that was kept, of the component and those above it.
        let (mut nearest_kept, mut adopted) = (vec![None; layout.entries.len()], Vec::new());
        for entry in roots.into_iter().flat_map(|root| [root].into_iter().chain(whole_tree.descendants(root))) {
            let parent = whole_tree.parent(entry).and_then(|parent| nearest_kept[parent as usize]);
            if layout.entries[entry as usize].serial == 0 {
                layout.free_entries.push(entry);
                nearest_kept[entry as usize] = parent;
            } else {
                parent.into_iter().for_each(|parent| layout.tree.attach(entry, parent));
                nearest_kept[entry as usize] = Some(entry);
                adopted.extend((parent != whole_tree.parent(entry)).then_some(entry));
            }
        }
        (SavedStore { columns, layout: Rc::new(layout), default_parent, draw_levels }, adopted)
    }
}
