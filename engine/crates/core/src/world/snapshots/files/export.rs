//! Turns a snapshot into what a file holds.

use crate::world::{
    Context,
    snapshots::whole::saved_world::{SavedService, SavedWorld},
};
use crate::{
    Result,
    base::{
        tree::{Node, Tree},
        type_name::TypeName,
    },
    world::{
        components::SavedStore,
        hooks::HookTable,
        snapshots::{
            fields::{Codec, VariantInfo, WHOLE, refuse_faults},
            record::{EventRecord, ServiceRecord, StateRecord, StoredType, TypeRecord, WorldRecord},
            values::SavedValues,
        },
    },
};
use serde::{Serialize, Serializer, ser::SerializeSeq};
use std::collections::BTreeSet;

/// Fails if what was written for a field would not load.
pub(crate) type Check = fn(Codec, Node<'_>) -> Result;

/// A value's variant, and its fields by name.
type Written = (&'static VariantInfo, Vec<(&'static str, Tree)>);

pub(crate) fn faults_for_disk(hooks: &HookTable) -> impl Iterator<Item = String> {
    let variants = hooks.snapshots.variants.iter().filter(|_| !hooks.snapshots.is_device);
    variants.flat_map(|variant| variant.state().map(move |field| (variant, field))).filter_map(|(variant, field)| {
        let fix = field.fix_for_disk(hooks.owner)?;
        Some(match field.names[0] {
            WHOLE => format!("`{}`: call `hooks.state_by_serde()` in place of `state_by_clone`", hooks.owner),
            _ => variant.fault(hooks.owner, field, fix),
        })
    })
}

/// Writes the values of one service or component type.
#[derive(Clone, Copy)]
pub(crate) struct StateWriter {
    owner: TypeName,
    version: Option<u32>,
    check: Check,
}

impl StateWriter {
    pub fn new(hooks: &HookTable, types: &[StoredType], check: Check) -> Self {
        let stored = types.iter().find(|stored| stored.name == hooks.owner.0);
        Self { owner: hooks.owner, version: stored.map(|it| it.version).filter(|&version| version > 1), check }
    }

    pub fn write(self, values: &dyn SavedValues, index: usize) -> Result<Written> {
        let mut outcome = None;
        values.visit(index, &mut |variant, fields| {
            let written = fields.filter_map(|field| {
                let value = (field.info.codec?.writer)(field.value)
                    .map_err(|error| error.context(format_args!("`{}`", variant.path_of(self.owner, field.info))));
                Some(value.map(|value| (field.info.names[0], value)))
            });
            outcome = Some(written.collect::<Result<_>>().map(|fields| (variant, fields)));
        });
        outcome.expect("it is not asked for a gap")
    }

    pub fn checked(self, (variant, written): Written) -> Result<StateRecord> {
        let fields = Tree::map_from(written);
        for (field, (_, value)) in variant.state().zip(fields.root().entries()) {
            let outcome = field.codec.map_or(Ok(()), |codec| (self.check)(codec, value));
            outcome.map_err(|error| error.context(format_args!("`{}`", variant.path_of(self.owner, field))))?;
        }
        Ok(StateRecord { version: self.version, variant: variant.names[0].into(), fields })
    }
}

/// The components of one type, which become records only as they are written.
pub(crate) struct Components<'a> {
    store: &'a SavedStore,
    values: &'a dyn SavedValues,
    usual_draw_order: i32,
    writer: StateWriter,
}

impl Components<'_> {
    pub fn count(&self) -> usize {
        self.values.len()
    }
}

impl Serialize for Components<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        for index in 0..self.values.len() {
            let Some(header) = self.values.header(index) else { continue };
            let state = self.writer.write(self.values, index).and_then(|written| self.writer.checked(written));
            let state = state.map_err(serde::ser::Error::custom)?;
            list.serialize_element(&self.store.record(header, self.usual_draw_order, state))?;
        }
        list.end()
    }
}

impl Context {
    /// Hands the record to `write`, and gives a warning for each thing that may not come back.
    pub(crate) fn export(
        &self,
        mut saved: SavedWorld,
        stored_types: &[StoredType],
        check: Check,
        write: impl FnOnce(&WorldRecord<Components<'_>>) -> Result,
    ) -> Result<BTreeSet<String>> {
        let services = std::mem::take(&mut saved.services).into_iter().zip(&self.world.providers);
        let services = Vec::from_iter(services.filter_map(|(saved, provider)| match saved {
            SavedService::Copied(values, _) if !provider.hooks().snapshots.is_device => {
                Some((provider.hooks(), values))
            }
            _ => None,
        }));
        let types = || saved.components.columns.iter().map(|it| (&self.world.component_types[it.column], it));
        let present = types().filter(|(_, column)| column.count > 0).map(|(about, _)| &about.hooks);
        refuse_faults(services.iter().map(|(hooks, _)| *hooks).chain(present).flat_map(faults_for_disk).collect())?;

        let services = services.into_iter().map(|(hooks, values)| {
            let writer = StateWriter::new(hooks, stored_types, check);
            let written = writer.write(&*values, 0)?;
            // The check makes a copy of its own.
            drop(values);
            Ok(ServiceRecord { name: hooks.stored_name.to_string(), state: writer.checked(written)? })
        });
        let registered = Vec::from_iter(self.registered_kinds());
        let mut warnings = BTreeSet::new();
        let components = types().map(|(about, column)| {
            let owner = about.hooks.owner;
            let unregistered = registered.iter().all(|(kind, _)| kind.about.id != about.id);
            if unregistered && column.count > 0 {
                warnings.insert(format!(
                    "it loads only in a run that has added a `{owner}`; register that in `COMPONENT_KINDS`"
                ));
            }
            let all = Components {
                store: &saved.components,
                values: &*column.values,
                usual_draw_order: about.draw_order,
                writer: StateWriter::new(&about.hooks, stored_types, check),
            };
            TypeRecord { name: about.hooks.stored_name.to_string(), unregistered, all }
        });
        let auto = registered.iter().filter(|(_, auto)| *auto);
        let tables = self.registered_providers().iter().map(|provider| provider.hooks());
        let tables = tables.chain(registered.iter().map(|(kind, _)| &kind.about.hooks));
        let former_names =
            tables.map(|hooks| hooks.snapshots.old_names).chain(stored_types.iter().map(|it| it.old_names));
        let former_names = BTreeSet::from_iter(former_names.flatten().copied());
        write(&WorldRecord {
            clock: saved.clock.record(),
            paused: saved.paused && !self.is_paused_by_focus.get(),
            time_scale: saved.time_scale,
            services: services.collect::<Result<_>>()?,
            components: components.collect(),
            auto: auto.map(|(kind, _)| kind.about.hooks.stored_name.to_string()).collect(),
            former_names: Some(former_names.into_iter().map(String::from).collect()),
            parts: self.record_parts(&saved, check)?,
            handles: saved.components.record_handles(),
            events: record_events(&saved, stored_types, check)?,
        })?;
        Ok(warnings)
    }
}

/// Any other that has a bearing on the world has been delivered.
fn record_events(saved: &SavedWorld, types: &[StoredType], check: Check) -> Result<Vec<EventRecord>> {
    let mut records = Vec::new();
    for &(ref event, name) in &saved.events.simulated {
        let Some(StoredType { codec, .. }) = types.iter().find(|it| it.id == (**event).type_id()) else { continue };
        let value = (codec.writer)(&**event).and_then(|value| check(*codec, value.root()).map(|()| value));
        let value = value.map_err(|error| error.context(format_args!("`{}`", TypeName(name))))?;
        records.push(EventRecord { name: name.into(), value });
    }
    Ok(records)
}
