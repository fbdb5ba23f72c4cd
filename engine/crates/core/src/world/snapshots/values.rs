//! The values of one type in a snapshot.

#[cfg(feature = "storage")]
use super::abilities::Parts;
pub use super::typed::Show;
use super::{
    fields::{FieldView, VariantInfo},
    typed::Typed,
};
use crate::{
    base::weight::Weight,
    world::components::raw::{RawColumn, ValueType},
};
use std::{any::Any, cell::OnceCell, rc::Rc};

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

/// What is the same for all values of a type.
pub(super) struct Form {
    pub variants: &'static [VariantInfo],
    /// The type of what a snapshot keeps of one value.
    pub state: ValueType,
    pub typed: Box<dyn Typed>,
}

pub(super) struct Values {
    pub states: RawColumn,
    form: Rc<Form>,
    weight: OnceCell<Weight>,
}

impl Values {
    pub fn empty(form: &Rc<Form>) -> Box<Self> {
        Box::new(Self { states: RawColumn::new(form.state, Vec::new()), form: form.clone(), weight: OnceCell::new() })
    }
}

impl SavedValues for Values {
    fn len(&self) -> usize {
        self.states.len()
    }

    fn slot_bytes(&self) -> usize {
        self.states.slot_bytes()
    }

    fn known_weight(&self) -> &OnceCell<Weight> {
        &self.weight
    }

    fn variants(&self) -> &'static [VariantInfo] {
        self.form.variants
    }

    fn header(&self, index: usize) -> Option<(u32, u8)> {
        let slot = self.states.slot(index);
        (!slot.is_empty()).then(|| (slot.entry.get(), slot.flags.get()))
    }

    fn show(&self, index: usize, show: Show<'_>) {
        if let Some(state) = self.states.borrow_any(index) {
            self.form.typed.show(&*state, show);
        }
    }

    #[cfg(feature = "storage")]
    fn push(&mut self, (entry, flags): (u32, u8), variant: &str, mut parts: Parts) {
        let index = self.states.push_empty(entry, flags);
        self.states.settle(index + 1);
        self.form.typed.assemble(variant, &mut parts, &self.states);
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
