//! Takes the parts that were added at run time to a snapshot file and back.

use super::{export::Check, import_state::Leniency};
use crate::base::sorting::sort_compactly;
use crate::world::{Context, snapshots::whole::saved_world::SavedWorld};
use crate::{
    Error, Result,
    base::type_name::TypeName,
    world::{
        components::SavedStore,
        parts::added::SavedParts,
        snapshots::{
            record::{PartRecord, PartsRecord, StoredType},
            values::SavedValues,
        },
    },
};
use rustc_hash::FxHashSet;
use std::{any::TypeId, rc::Rc};

impl Context {
    pub(crate) fn record_parts(&self, saved: &SavedWorld, check: Check) -> Result<Vec<PartsRecord>> {
        let mut records = Vec::new();
        for (place, parts) in &saved.parts {
            let name = self.world.part_types[*place].hooks.owner;
            let Some(codec) = parts.kind.variants[0].fields[0].codec else {
                return Err(Error::invalid(format!(
                    "a snapshot cannot hold the added part `{name}`; put `#[stored]` on that type, or if it is generic or not \
                     yours, wrap it in a `#[stored]` struct"
                )));
            };
            let mut all = Vec::with_capacity(parts.len());
            for (owner, part) in parts.iter() {
                let value = (codec.writer)(&*part).and_then(|value| check(codec, value.root()).map(|()| value));
                let value = value.map_err(|error| error.context(format_args!("the part `{name}`")))?;
                all.push(PartRecord { owner, value });
            }
            records.push(PartsRecord { name: name.0.into(), all });
        }
        Ok(records)
    }

    /// Adds the parts of one record to those that have been read. A part whose owner was left out goes with it.
    pub(crate) fn read_parts(
        &self,
        record: &PartsRecord,
        stored: &StoredType,
        store: &SavedStore,
        leniency: Leniency,
        in_fields: &FxHashSet<(TypeId, u32)>,
        read: &mut Vec<(usize, Rc<SavedParts>)>,
    ) -> Result<Option<String>> {
        let name = TypeName(stored.name);
        let kind =
            stored.as_part.ok_or_else(|| Error::invalid(format!("the part `{name}` needs `Clone`; derive it")))?;
        let known = self.world.components.added_parts.find(kind.id);
        let place = known.or_else(|| self.add_part_type(kind));
        let Some(place) = place.filter(|place| read.iter().all(|(other, _)| other != place)) else {
            return Err(Error::invalid(format!("it is damaged: it lists the parts `{name}` twice")));
        };
        let parts = SavedParts::with_room(kind, record.all.len());
        let mut owners = FxHashSet::default();
        let mut warning = None;
        for PartRecord { owner, value } in &record.all {
            if !owners.insert(owner) {
                return Err(Error::invalid(format!("it is damaged: a component has two parts `{name}`")));
            }
            let Some(column) = store.column_of_entry(*owner).filter(|_| !in_fields.contains(&(kind.id, *owner))) else {
                continue;
            };
            if self.world.components.column(column).has_member(kind.id) {
                let owner = self.world.component_types[column].hooks.owner;
                warning = Some(format!(
                    "`{name}` has become a field of `{owner}`, which keeps its own value and not the added part's"
                ));
                continue;
            }
            match (stored.codec.reader)(value.root(), &|_, _| ()) {
                Ok(part) => parts.push_clone(*owner, &*part),
                Err(error) if leniency == Leniency::ResetChangedFields => {
                    warning = Some(format!("a part `{name}` is left out: {error}"));
                }
                Err(error) => return Err(error.context(format_args!("the part `{name}`"))),
            }
        }
        if parts.len() > 0 {
            read.push((place, Rc::new(parts)));
            sort_compactly(read, |(place, _)| self.world.part_types[*place].hooks.owner.0);
        }
        Ok(warning)
    }
}
