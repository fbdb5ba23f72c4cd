//! Sums up the world's state, field by field, so that two runs can tell whether and where they differ.

use super::saved_world::caller;
use crate::base::sorting::sort_compactly;
use crate::world::Context;
use crate::{
    Error, Result,
    base::{digest::Digest, type_name::TypeName},
    world::{
        components::PartColumn,
        hooks::HookTable,
        snapshots::{
            copier::State,
            fields::{VariantInfo, digest_of},
        },
    },
};
use std::any::Any;

/// It is equal in two runs whose worlds are, on any system. Devices and the player's own fields are not in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Checksum {
    /// By the names of the types.
    types: Vec<TypeSum>,
    /// Of the handles, the parents, the draw orders and the pause.
    arrangement: u64,
}

#[derive(Clone)]
struct TypeSum {
    owner: TypeName,
    variants: &'static [VariantInfo],
    is_view: bool,
    /// The first is of which values there are, with their flags and variants. Then comes one for each field.
    sums: Vec<Digest>,
}

impl PartialEq for TypeSum {
    fn eq(&self, other: &Self) -> bool {
        self.owner == other.owner && self.sums == other.sums
    }
}

impl std::fmt::Debug for TypeSum {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}: {:?}", self.owner, self.sums)
    }
}

/// What one sum of a checksum is of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Summand {
    owner: &'static str,
    variant: &'static str,
    field: &'static str,
}

impl Summand {
    const ARRANGEMENT: Self = Self { owner: "", variant: "", field: "" };

    /// As in `Door::Open::angle`.
    pub fn name(self) -> String {
        match self {
            Self::ARRANGEMENT => "(handles, parents, draw orders and the pause)".into(),
            Self { owner, field: "", .. } => format!("{} (which there are)", TypeName(owner)),
            Self { owner, variant, field } => crate::world::snapshots::fields::path(TypeName(owner), variant, field),
        }
    }
}

impl Checksum {
    /// Each sum, with what it is of.
    pub fn summands(&self) -> impl Iterator<Item = (Summand, u64)> {
        let of_types = self.types.iter().flat_map(|it| {
            let part = |variant, field| Summand { owner: it.owner.0, variant, field };
            let fields = it
                .variants
                .iter()
                .flat_map(move |variant| variant.state().map(move |field| part(variant.names[0], field.names[0])));
            [part("", "")].into_iter().chain(fields).zip(it.sums.iter().map(|sum| sum.finish()))
        });
        of_types.chain([(Summand::ARRANGEMENT, self.arrangement)])
    }

    /// Without the views, it is of all that the machines of a match must agree on.
    pub fn total(&self, has_views: bool) -> u64 {
        let mut total = Digest::default();
        total.add(self.arrangement);
        for it in self.types.iter().filter(|it| has_views || !it.is_view) {
            for sum in &it.sums {
                total.add(sum.finish());
            }
        }
        total.finish()
    }
}

fn sum_up(hooks: &HookTable, live: &dyn Any) -> Option<TypeSum> {
    let info = &hooks.snapshots;
    let State::Copied(copier) = &info.state else { return None };
    let mut sums = vec![Digest::default(); 1 + info.variants.iter().flat_map(VariantInfo::state).count()];
    copier.digest(live, &mut sums);
    Some(TypeSum { owner: hooks.owner, variants: info.variants, is_view: info.is_view, sums })
}

fn sum_up_parts(hooks: &HookTable, parts: &PartColumn) -> TypeSum {
    let variants = hooks.snapshots.variants;
    let field = &variants[0].fields[0];
    let mut owners = Digest::default();
    let mut values = Digest::default();
    for slot in parts.slots() {
        if let Some(part) = parts.raw().borrow_any(slot.index) {
            owners.add(slot.entry.into());
            values.add(digest_of(field.codec, field.debug, &*part).unwrap_or(0));
        }
    }
    TypeSum { owner: hooks.owner, variants, is_view: false, sums: vec![owners, values] }
}

impl Context {
    /// It works in a game whose fields cannot be copied, too. Assets count only under `with_asset_names`.
    pub(crate) fn sum_up_world(&self) -> Result<Checksum> {
        Error::catching(|| {
            let world = &self.world;
            let mut types = Vec::new();
            for (slot, provider) in world.providers.iter().enumerate() {
                if world.services.is_filled(slot) && !world.is_transient(slot) && !provider.hooks().snapshots.is_device
                {
                    types.extend(sum_up(provider.hooks(), &*world.services.borrow(slot, caller("checksum"))?));
                }
            }
            let store = &world.components;
            for &column in store.arrivals.borrow().iter().filter(|&&column| store.count(column) > 0) {
                types.extend(sum_up(&world.component_types[column].hooks, store.column(column)));
            }
            types.extend(world.added_parts().map(|(_, about, parts)| sum_up_parts(&about.hooks, parts)));
            sort_compactly(&mut types, |it| it.owner.0);
            let mut arrangement = store.digest_of_layout();
            arrangement.add(world.paused.get().into());
            Ok(Checksum { types, arrangement: arrangement.finish() })
        })
    }

    pub(crate) fn component_type_count(&self) -> usize {
        self.world.component_types.len() + self.world.part_types.len()
    }

    /// The fields that no checksum can look into, among the types that the game has or has registered.
    pub(crate) fn unchecked_fields(&self) -> std::collections::BTreeSet<String> {
        let world = &self.world;
        let kinds = Vec::from_iter(self.registered_kinds().map(|(kind, _)| kind));
        let providers = self.registered_providers();
        let services = (0..providers.len()).filter(|&slot| !world.is_transient(slot));
        let tables = services
            .map(|slot| providers[slot].hooks())
            .chain((0..world.component_types.len()).map(|column| &world.component_types[column].hooks))
            .chain(world.part_types.iter().map(|about| &about.hooks))
            .chain(kinds.iter().map(|kind| &kind.about.hooks));
        let mut names = std::collections::BTreeSet::new();
        for hooks in tables.filter(|hooks| !hooks.snapshots.is_device && !hooks.snapshots.is_view) {
            for variant in hooks.snapshots.variants {
                let unchecked = variant.state().filter(|field| !field.can_be_looked_into());
                names.extend(unchecked.map(|field| variant.path_of(hooks.owner, field)));
            }
        }
        names
    }
}
