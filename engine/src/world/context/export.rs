//! Turns a snapshot into what a file holds.

use super::{COMPONENT_KINDS, ComponentKind, Context, SavedWorld};
use crate::{
    Result,
    base::type_name::TypeName,
    world::{
        discovery::ENGINE_COMPONENT_REGISTRY,
        hooks::HookTable,
        snapshots::{
            fields::{WHOLE, refuse_faults},
            record::{EventRecord, EventType, ServiceRecord, StateRecord, TypeRecord, WorldRecord},
            values::SavedValues,
        },
    },
};
use std::collections::BTreeSet;

fn faults_for_disk(hooks: &HookTable) -> impl Iterator<Item = String> {
    let variants = hooks.snapshots.variants.iter().filter(|_| !hooks.snapshots.is_device);
    variants.flat_map(|variant| variant.state().map(move |field| (variant, field))).filter_map(|(variant, field)| {
        let fix = field.fix_for_disk(hooks.owner)?;
        Some(match field.names[0] {
            WHOLE => format!("`{}`: call `hooks.state_by_serde()` in place of `state_by_clone`", hooks.owner),
            _ => variant.fault(hooks.owner, field, fix),
        })
    })
}

fn record_state(owner: TypeName, values: &dyn SavedValues, index: usize) -> Result<StateRecord> {
    let mut record = Ok(StateRecord::default());
    values.visit(index, &mut |variant, fields| {
        let written = fields.filter_map(|field| {
            let value = (field.info.codec?.write)(field.value)
                .map_err(|error| error.context(format_args!("`{}`", variant.path_of(owner, field.info))));
            Some(value.map(|value| (field.info.names[0].into(), value)))
        });
        record = written.collect::<Result<_>>().map(|fields| StateRecord { variant: variant.names[0].into(), fields });
    });
    record
}

impl Context {
    /// The types of component that the game has without having added one, each with whether it is `auto`.
    pub(super) fn registered_kinds(&self) -> impl Iterator<Item = (ComponentKind, bool)> {
        let annotated =
            self.scope.select(ENGINE_COMPONENT_REGISTRY.iter()).into_iter().map(|it| ((it.kind)(), it.auto));
        let listed = self.registrations(&COMPONENT_KINDS).into_iter().map(|kind| kind());
        annotated.chain(listed.chain([ComponentKind::of_groups()]).map(|kind| (kind, false)))
    }

    /// Also gives a warning for each thing that may not come back.
    pub(crate) fn export(
        &self,
        saved: &SavedWorld,
        event_types: &[EventType],
    ) -> Result<(WorldRecord, BTreeSet<String>)> {
        let services = saved.services.iter().zip(&self.world.providers).filter(|(_, it)| !it.hooks.snapshots.is_device);
        let services = Vec::from_iter(services.filter_map(|(saved, it)| Some((&it.hooks, saved.values()?))));
        let types = || saved.components.columns.iter().map(|it| (&self.world.component_types[it.column], it));
        let present = types().filter(|(_, column)| column.count > 0).map(|(about, _)| &about.hooks);
        refuse_faults(services.iter().map(|(hooks, _)| *hooks).chain(present).flat_map(faults_for_disk).collect())?;

        let services = services.into_iter().map(|(hooks, values)| {
            Ok(ServiceRecord { name: hooks.owner.0.into(), state: record_state(hooks.owner, values, 0)? })
        });
        let (registered, mut warnings) = (Vec::from_iter(self.registered_kinds()), BTreeSet::new());
        let components = types().map(|(about, column)| {
            let (owner, values) = (about.hooks.owner, &*column.values);
            let unregistered = registered.iter().all(|(kind, _)| kind.about.id != about.id);
            warnings.extend((unregistered && column.count > 0).then(|| {
                format!("it loads only in a run that has added a `{owner}`; register that in `COMPONENT_KINDS`")
            }));
            let all = (0..values.len()).filter_map(|index| {
                let header = values.header(index)?;
                Some(record_state(owner, values, index).map(|it| saved.components.record(header, about.draw_order, it)))
            });
            Ok(TypeRecord { name: owner.0.into(), unregistered, all: all.collect::<Result<_>>()? })
        });
        let record = WorldRecord {
            clock: saved.clock.record(),
            paused: saved.paused && !self.is_paused_by_focus.get(),
            time_scale: saved.time_scale,
            services: services.collect::<Result<_>>()?,
            components: components.collect::<Result<_>>()?,
            auto: registered
                .iter()
                .filter(|(_, auto)| *auto)
                .map(|(kind, _)| kind.about.hooks.owner.0.into())
                .collect(),
            handles: saved.components.record_handles(),
            events: record_events(saved, event_types, &mut warnings)?,
        };
        Ok((record, warnings))
    }
}

fn record_events(saved: &SavedWorld, types: &[EventType], warnings: &mut BTreeSet<String>) -> Result<Vec<EventRecord>> {
    let mut records = Vec::new();
    for &(ref event, name) in &saved.events.simulated {
        let short = TypeName(name);
        match types.iter().find(|it| it.id == (**event).type_id()) {
            Some(known) => {
                let value = (known.codec.write)(&**event).map_err(|error| error.context(format_args!("`{short}`")))?;
                records.push(EventRecord { name: name.into(), value });
            }
            None if name.ends_with("::AssetReloaded") => {}
            None => {
                let is_fixed = name.starts_with("engine::") || name.contains('<');
                let fix =
                    if is_fixed { "wrap it in a `#[stored]` type of your own" } else { "put `#[stored]` on that type" };
                warnings.insert(format!("a waiting event `{short}` is left out; {fix}"));
            }
        }
    }
    Ok(records)
}
