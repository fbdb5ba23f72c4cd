//! The values of one type in a snapshot.

use super::{
    abilities::Parts,
    fields::{FieldView, VariantInfo},
};
use crate::{base::weight::Weight, world::components::SavedSlots};
use std::{any::Any, cell::OnceCell};

/// Is given the variant's name, and the values of the fields that are state.
pub type Show<'s> = &'s mut dyn FnMut(&'static str, &[&dyn Any]);
pub(crate) type VisitFields<'v> = &'v mut dyn FnMut(&'static VariantInfo, &mut dyn Iterator<Item = FieldView<'_>>);

/// A value in a snapshot, by its index.
#[cfg(feature = "storage")]
pub(crate) type Example<'a> = (&'a dyn SavedValues, usize);

/// All the components of a type, with the gaps of their column, or the one value of a service.
pub(crate) trait SavedValues: Any {
    fn len(&self) -> usize;
    fn slot_bytes(&self) -> usize;
    fn known_weight(&self) -> &OnceCell<Weight>;
    fn variants(&self) -> &'static [VariantInfo];
    /// A component's entry and flags. `None` in a gap.
    fn header(&self, index: usize) -> Option<(u32, u8)>;
    fn show(&self, index: usize, show: Show<'_>);
    #[cfg(feature = "storage")]
    fn push(&mut self, header: (u32, u8), variant: &str, parts: Parts);
}

/// `S` is what a snapshot keeps of one value.
pub(super) struct Values<S: 'static> {
    pub slots: SavedSlots<S>,
    pub form: Form<S>,
    pub weight: OnceCell<Weight>,
}

pub(super) struct Form<S> {
    pub variants: &'static [VariantInfo],
    pub show: fn(&S, Show<'_>),
    #[cfg_attr(not(feature = "storage"), expect(dead_code))]
    pub assemble: fn(&str, &mut Parts) -> S,
}

impl<S: Any> SavedValues for Values<S> {
    fn len(&self) -> usize {
        self.slots.values.len()
    }

    fn slot_bytes(&self) -> usize {
        size_of::<Option<S>>() + size_of::<u32>() + size_of::<u8>()
    }

    fn known_weight(&self) -> &OnceCell<Weight> {
        &self.weight
    }

    fn variants(&self) -> &'static [VariantInfo] {
        self.form.variants
    }

    fn header(&self, index: usize) -> Option<(u32, u8)> {
        self.slots.values[index].is_some().then(|| (self.slots.entries[index], self.slots.flags[index]))
    }

    fn show(&self, index: usize, show: Show<'_>) {
        if let Some(value) = &self.slots.values[index] {
            (self.form.show)(value, show);
        }
    }

    #[cfg(feature = "storage")]
    fn push(&mut self, (entry, flags): (u32, u8), variant: &str, mut parts: Parts) {
        self.slots.entries.push(entry);
        self.slots.flags.push(flags);
        self.slots.values.push(Some((self.form.assemble)(variant, &mut parts)));
    }
}

impl dyn SavedValues {
    /// It does nothing in a gap.
    pub fn visit(&self, index: usize, visit: VisitFields<'_>) {
        self.show(index, &mut |name, values| {
            if let Some(variant) = self.variants().iter().find(|variant| variant.names[0] == name) {
                visit(variant, &mut variant.state().zip(values).map(|(info, &value)| FieldView { info, value }));
            }
        });
    }

    /// Adds an estimate of the memory that they take.
    pub fn add_weight_to(&self, total: &mut Weight) {
        total.add_part(std::ptr::from_ref(self).addr(), self.known_weight().get_or_init(|| self.weigh()));
    }

    fn weigh(&self) -> Weight {
        let mut weight = Weight::default();
        weight.add(self.len() * self.slot_bytes());
        if self.variants().iter().flat_map(VariantInfo::state).any(|field| field.owns_memory) {
            for index in 0..self.len() {
                self.visit(index, &mut |_, fields| {
                    for field in fields.filter(|field| field.info.owns_memory) {
                        weight.add_part(std::ptr::from_ref(field.value).addr(), &field.weight());
                    }
                });
            }
        }
        weight
    }
}
