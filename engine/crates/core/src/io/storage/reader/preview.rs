//! Under `flatten` and `tag`, serde copies a map before it knows the types in it. So each field is read once beforehand,
//! only to note what it lacks and what its values mean.

use super::Reader;
use crate::{
    base::tree::Node,
    io::storage::{
        findings::{self, Origin},
        path::Path,
        shape::{AnyReader, Field, Variant},
    },
};
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};

#[derive(Default)]
pub(super) struct Previews {
    /// By the address of a value.
    meanings: RefCell<FxHashMap<usize, Meaning>>,
    /// By the addresses of a value and a field: whether it can be read as that. Without this, each level of a recursive
    /// type would double the work.
    pub outcomes: RefCell<FxHashMap<[usize; 2], bool>>,
    depth: Cell<u32>,
}

/// What a value stands for, where its JSON alone would mislead.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    /// One of the filling's `copies`.
    Value(usize),
    Integer(i64),
    Float(f64),
    Pairs,
    Some,
}

/// Of a field that shares its owner's map.
#[derive(Clone, Copy)]
pub(super) struct Flattened<'p> {
    /// The owner's keys.
    pub taken: &'p [&'p str],
    pub is_optional: bool,
}

impl Reader<'_, '_> {
    pub(super) fn is_previewing(self) -> bool {
        self.session.previews.depth.get() > 0
    }

    pub(super) fn meaning(self) -> Option<Meaning> {
        self.session.previews.meanings.borrow().get(&self.value.address()).copied()
    }

    /// Outside a preview the value is being read for good, and only a replacement need be remembered.
    pub(super) fn note(self, meaning: Meaning) {
        if self.is_previewing() || matches!(meaning, Meaning::Value(_)) {
            self.session.previews.meanings.borrow_mut().insert(self.value.address(), meaning);
        }
    }

    /// `tag` is the key of the variant's name, if that lies beside the fields.
    pub(super) fn preview(self, variant: &'static Variant, tag: Option<&'static str>) {
        let own = variant.fields.iter().filter(|field| !field.is_flattened).flat_map(|field| field.names.0);
        let taken = Vec::from_iter(own.chain(self.flattened.iter().flat_map(|it| it.taken)).copied().chain(tag));
        for (place, field) in variant.fields.iter().enumerate() {
            let by_name = || field.names.0.iter().find_map(|&name| Some((name, self.value.get(name)?)));
            if field.is_flattened || (variant.is_tuple() && variant.fields.len() == 1) {
                let flattened =
                    (field.is_flattened || tag.is_some()).then_some(Flattened { taken: &taken, is_optional: false });
                Reader { flattened, ..self }.can_be(field);
            } else if let Some((name, value)) = by_name() {
                self.child(&Path::Key(self.path, name), value, self.default.and_then(|it| it.get(name))).can_be(field);
            } else if let Some(item) = self.value.items().nth(place) {
                self.child(&Path::Index(self.path, place), item, self.default.and_then(|it| it.items().nth(place)))
                    .can_be(field);
            }
        }
    }

    fn can_be(self, field: &'static Field) -> bool {
        let previews = &self.session.previews;
        let key = [self.value.address(), address(field)];
        if let Some(&known) = previews.outcomes.borrow().get(&key) {
            return known;
        }
        // It is noted first, since a newtype may lead back here with the same value.
        previews.outcomes.borrow_mut().insert(key, false);
        let unknown_keys = findings::with(|findings| std::mem::take(&mut findings.unknown_keys));
        previews.depth.update(|depth| depth + 1);
        let outcome = (field.read)(AnyReader(self));
        previews.depth.update(|depth| depth - 1);
        findings::with(|findings| findings.unknown_keys = unknown_keys);
        if self.value.parts().any(Node::has_parts) {
            previews.outcomes.borrow_mut().insert(key, outcome);
        } else {
            // There is nothing inside to read twice, and a long list of such values would take much memory.
            previews.outcomes.borrow_mut().remove(&key);
        }
        outcome
    }

    /// Whether this list is the first field of a tuple that had no other, as `[1, 2]` is of a `Place(Vec2, f32)`.
    pub(super) fn is_first_field_alone(self, variant: &'static Variant) -> bool {
        let [first, _, ..] = variant.fields else { return false };
        let is_plain = |default: Node<'_>| !default.is_null() && !default.has_parts();
        let read = |value| Reader { value, default: None, ..self }.can_be(first);
        if self.session.filling.default_of_field(first).is_some_and(is_plain) {
            return false;
        }
        let fits_as_a_tuple = self.value.items().next().is_some_and(read);
        // Only a list can be both a first field that is a list and an item of that.
        let may_fit_both = self.value.items().all(|item| item.is_list() || item.is_null());
        let fits_alone = (!fits_as_a_tuple || may_fit_both) && read(self.value);
        if fits_as_a_tuple
            && fits_alone
            && self.value.parts().any(|item| item.parts().next().is_some())
            && self.session.origin != Origin::Authored
        {
            findings::with(|findings| findings.is_partial = true);
            findings::remark(format!(
                "`{}` is read as a tuple, but could be its first field alone; give its fields names, and it a `version`",
                self.path
            ));
        }
        fits_alone && !fits_as_a_tuple
    }
}

pub(super) fn address<T>(value: &T) -> usize {
    std::ptr::from_ref(value).addr()
}
