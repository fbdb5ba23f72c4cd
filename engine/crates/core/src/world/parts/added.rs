//! What is known of a type of part that is added at run time, and such parts in a snapshot.

use super::notices::Notices;
use crate::{
    base::weight::Weight,
    world::{
        components::{
            PartColumn,
            raw::{Lent, RawColumn, ValueType},
        },
        snapshots::{
            abilities::{Abilities, Can},
            fields::VariantInfo,
            values::{SavedValues, Show},
        },
    },
};
use std::{
    any::{Any, TypeId},
    cell::OnceCell,
    marker::PhantomData,
};

/// A type of part, erased. To snapshots it is a struct with one field.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct PartKind {
    pub(crate) id: TypeId,
    pub(crate) notices: Notices,
    pub(crate) variants: &'static [VariantInfo],
    pub(crate) new_column: fn() -> RawColumn,
    push_clone: fn(&RawColumn, u32, &dyn Any),
}

/// What a `P` can do beside being cloned.
pub(crate) trait PartAbilities<P> {
    const ALL: Abilities = (None, None, None, None, None, false);
}

impl<P> PartAbilities<P> for () {}

struct Described<P, A>(PhantomData<(P, A)>);

impl<P: Any + Clone, A: PartAbilities<P>> Described<P, A> {
    const VARIANTS: &'static [VariantInfo] =
        &[VariantInfo { names: &[""], fields: &[Can::field(&["part"], Some([Some(P::clone), None]), A::ALL)] }];
}

impl PartKind {
    pub(crate) const fn of<P: Any + Clone, A: PartAbilities<P>>() -> Self {
        Self {
            id: TypeId::of::<P>(),
            notices: Notices::of::<P>(),
            variants: Described::<P, A>::VARIANTS,
            new_column: || RawColumn::new(ValueType::of::<P>(), Vec::new()),
            push_clone: |column, entry, part| {
                column.push(entry, 0, part.downcast_ref::<P>().expect("it is given its own type").clone());
            },
        }
    }
}

/// All the added parts of one type, with no gaps. A slot's entry is that of the part's owner.
pub(crate) struct SavedParts {
    pub kind: PartKind,
    parts: RawColumn,
    weight: OnceCell<Weight>,
}

impl SavedParts {
    pub fn with_room(kind: PartKind, count: usize) -> Self {
        let mut parts = (kind.new_column)();
        parts.reserve(count);
        Self { kind, parts, weight: OnceCell::new() }
    }

    pub fn copy_of(kind: PartKind, live: &PartColumn) -> Self {
        let saved = Self::with_room(kind, live.count());
        for slot in live.slots() {
            if let Some(part) = live.raw().borrow_any(slot.index) {
                saved.push_clone(slot.entry, &*part);
            }
        }
        saved
    }

    pub fn push_clone(&self, entry: u32, part: &dyn Any) {
        (self.kind.push_clone)(&self.parts, entry, part);
    }

    /// Each with the entry of its owner.
    pub fn iter(&self) -> impl Iterator<Item = (u32, Lent<'_, dyn Any>)> {
        (0..self.len()).filter_map(|index| Some((self.parts.slot(index).entry.get(), self.parts.borrow_any(index)?)))
    }

    pub fn restore_to(&self, live: &mut PartColumn) {
        let copy = Self::with_room(self.kind, self.len());
        for (owner, part) in self.iter() {
            copy.push_clone(owner, &*part);
        }
        live.replace_all(copy.parts);
    }
}

impl SavedValues for SavedParts {
    fn len(&self) -> usize {
        self.parts.len()
    }

    fn slot_bytes(&self) -> usize {
        self.parts.slot_bytes()
    }

    fn known_weight(&self) -> &OnceCell<Weight> {
        &self.weight
    }

    fn variants(&self) -> &'static [VariantInfo] {
        self.kind.variants
    }

    fn header(&self, index: usize) -> Option<(u32, u8)> {
        Some((self.parts.slot(index).entry.get(), 0))
    }

    fn show(&self, index: usize, show: Show<'_>) {
        if let Some(part) = self.parts.borrow_any(index) {
            show("", &[&*part]);
        }
    }

    #[cfg(feature = "storage")]
    fn push(&mut self, (entry, _): (u32, u8), _: &str, fields: crate::world::snapshots::abilities::Parts) {
        for part in fields {
            self.push_clone(entry, &*part);
        }
    }
}
