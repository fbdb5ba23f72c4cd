//! Looks inside snapshots, to find where two differ.

use super::{listing::around_difference, saved_world::SavedWorld};
use crate::world::Context;
use crate::world::{
    hooks::HookTable,
    snapshots::{
        fields::{FieldView, WHOLE},
        values::SavedValues,
    },
};

/// The game, a service or a component, in a snapshot.
#[derive(Clone, Copy)]
pub(crate) struct SavedValue<'a> {
    pub hooks: &'a HookTable,
    pub values: &'a dyn SavedValues,
    pub index: usize,
    pub is_component: bool,
}

impl SavedValue<'_> {
    fn digests(self) -> Vec<Option<u64>> {
        let mut digests = Vec::new();
        self.values.visit(self.index, &mut |_, fields| digests.extend(fields.map(|field| field.digest())));
        digests
    }

    fn difference_from(self, other: Self, digests: [&[Option<u64>]; 2]) -> Option<String> {
        let (owner, mut found) = (self.hooks.owner, None);
        self.values.visit(self.index, &mut |variant, fields| {
            other.values.visit(other.index, &mut |other_variant, other_fields| {
                let (name, other_name) = (variant.names[0], other_variant.names[0]);
                found = if name == other_name {
                    let mut pairs = fields.zip(other_fields).zip(digests[0].iter().zip(digests[1]));
                    let differing =
                        pairs.find(|((one, other), digests)| !one.equals(other).unwrap_or(digests.0 == digests.1));
                    differing.map(|((one, other), _)| {
                        let texts = [one, other].map(|field| field.text().unwrap_or("one value".into()));
                        let [first, second] = around_difference(&texts[0], &texts[1]);
                        format!("`{}` became {first} and then {second}", variant.path_of(owner, one.info))
                    })
                } else {
                    Some(format!("a `{owner}` became `{name}` and then `{other_name}`"))
                };
            });
        });
        found
    }
}

impl Context {
    /// The game, the services, the components, then their added parts.
    pub(crate) fn values_in<'a>(&'a self, saved: &'a SavedWorld) -> impl Iterator<Item = SavedValue<'a>> {
        let services = saved.services.iter().zip(&self.world.providers).filter_map(|(service, provider)| {
            Some(SavedValue { hooks: provider.hooks(), values: service.values()?, index: 0, is_component: false })
        });
        let components =
            saved.components.columns.iter().map(|it| (&self.world.component_types[it.column].hooks, &*it.values));
        let parts = saved
            .parts
            .iter()
            .map(|(place, parts)| (&self.world.part_types[*place].hooks, &**parts as &dyn SavedValues));
        services.chain(components.chain(parts).flat_map(|(hooks, values)| {
            (0..values.len()).map(move |index| SavedValue { hooks, values, index, is_component: true })
        }))
    }

    /// A snapshot's clone of a handle shares some state with the live one. That is as the snapshot has it during `work`.
    fn with_tracked_values_of<R>(&self, saved: &SavedWorld, work: impl FnOnce() -> R) -> R {
        let present = self.world.tracked.save();
        self.world.tracked.restore(&saved.tracked);
        let outcome = work();
        self.world.tracked.restore(&present);
        outcome
    }

    /// Calls `visit` with each field of the game's own in the snapshot, and a way to its name.
    pub(crate) fn for_each_field(
        &self,
        saved: &SavedWorld,
        mut visit: impl FnMut(&FieldView<'_>, &dyn Fn() -> String),
    ) {
        self.with_tracked_values_of(saved, || {
            for SavedValue { hooks, values, index, .. } in self.values_in(saved) {
                values.visit(index, &mut |variant, fields| {
                    let named = fields.filter(|field| field.info.names[0] != WHOLE);
                    named.for_each(|field| visit(&field, &|| variant.path_of(hooks.owner, field.info)));
                });
            }
        });
    }

    /// Describes the first thing in which two runs of a step ended differently.
    pub(crate) fn difference(&self, one: &SavedWorld, other: &SavedWorld) -> Option<String> {
        let [ones, others] = [one, other].map(|saved| {
            self.with_tracked_values_of(saved, || Vec::from_iter(self.values_in(saved).map(|it| (it, it.digests()))))
        });
        let mut values = ones.iter().zip(&others);
        self.difference_in_what_exists(one, other)
            .or_else(|| values.find_map(|(one, other)| one.0.difference_from(other.0, [&one.1, &other.1])))
            .or_else(|| self.difference_in_the_rest(one, other))
    }

    fn difference_in_what_exists(&self, one: &SavedWorld, other: &SavedWorld) -> Option<String> {
        let mut slots = 0..self.world.providers.len();
        if let Some(slot) =
            slots.find(|&slot| one.services[slot].values().is_some() != other.services[slot].values().is_some())
        {
            return Some(format!("the service `{}` was built in only one run", self.world.providers[slot].key.name));
        }
        let count = |saved: &SavedWorld, column| {
            saved.components.columns.iter().find(|it| it.column == column).map_or(0, |it| it.count)
        };
        let column = (0..self.world.component_types.len()).find(|&column| count(one, column) != count(other, column));
        if let Some(column) = column {
            let name = self.world.component_types[column].hooks.owner;
            return Some(format!(
                "the number of `{name}` became {} and then {}",
                count(one, column),
                count(other, column)
            ));
        }
        let owners = |saved: &SavedWorld, place| {
            let parts = saved.parts.iter().filter(|(other, _)| *other == place);
            Vec::from_iter(parts.flat_map(|(_, parts)| parts.iter().map(|(owner, _)| owner)))
        };
        if let Some(place) = (0..self.world.part_types.len()).find(|&place| owners(one, place) != owners(other, place))
        {
            return Some(format!("other components got the part `{}`", self.world.part_types[place].hooks.owner));
        }
        let is_alike = one.components.has_same_layout(&other.components);
        (!is_alike).then(|| "the components got other handles, parents or draw orders".into())
    }

    fn difference_in_the_rest(&self, one: &SavedWorld, other: &SavedWorld) -> Option<String> {
        let mut columns = one.components.columns.iter().zip(&other.components.columns);
        let headers = |values: &dyn SavedValues| Vec::from_iter((0..values.len()).map(|index| values.header(index)));
        if let Some((it, _)) = columns.find(|(one, other)| headers(&*one.values) != headers(&*other.values)) {
            let name = self.world.component_types[it.column].hooks.owner;
            return Some(format!("a `{name}` was hidden or disabled in only one run"));
        }
        let kinds = |saved: &SavedWorld| Vec::from_iter(saved.events.simulated.iter().map(|(_, name)| *name));
        if kinds(one) != kinds(other) {
            return Some("other events were emitted".into());
        }
        ((one.paused, one.time_scale) != (other.paused, other.time_scale))
            .then(|| "the pause or the time scale differs".into())
    }
}
