//! Reads the fields of one service or component from a file, and finds values for those that the file lacks.

use super::{Context, import::Leniency};
use crate::{
    Error, Result,
    world::{
        hooks::HookTable,
        snapshots::{
            abilities::Parts,
            fields::{Donor, FieldInfo, VariantInfo},
            record::StateRecord,
            values::{Example, SavedValues},
        },
    },
};
use std::{
    any::Any,
    cell::{Cell, OnceCell, RefCell},
    collections::BTreeSet,
};

pub(super) struct StateReader<'a> {
    pub cx: &'a Context,
    pub hooks: &'a HookTable,
    pub leniency: Leniency,
    pub warnings: &'a RefCell<BTreeSet<String>>,
    /// What the type's `new` hook or `Default` makes, once that is needed.
    pub constructed: OnceCell<Option<Box<dyn SavedValues>>>,
    /// Whether `new` can run once more. That of a service may open a device or start a sound.
    pub may_construct: bool,
    pub has_run_hooks: &'a Cell<bool>,
    /// Any value of the type in the running game.
    pub any_running: Option<Example<'a>>,
}

fn with_field(example: Option<Example<'_>>, field: &'static FieldInfo, visit: &mut dyn FnMut(&dyn Any)) {
    if let Some((values, index)) = example {
        values.visit(index, &mut |variant, fields| {
            let is_its_own = variant.fields.iter().any(|it| std::ptr::eq(it, field));
            fields.filter(|it| is_its_own && it.info.names[0] == field.names[0]).for_each(|it| visit(it.value));
        });
    }
}

impl StateReader<'_> {
    /// `running` is its counterpart in the running game.
    pub fn read(&self, record: &StateRecord, running: Option<Example<'_>>) -> Result<(&'static str, Parts)> {
        let (owner, variants) = (self.hooks.owner, self.hooks.snapshots.variants);
        let by_name = variants.iter().find(|it| it.names[0] == record.variant);
        let variant = by_name.or_else(|| variants.iter().find(|it| it.names.contains(&&*record.variant)));
        let variant = variant.ok_or_else(|| {
            let name = &record.variant;
            Error::invalid(format!(
                "`{owner}` has no variant `{name}`; if it was renamed, put `#[was({name:?})]` on it"
            ))
        })?;
        for key in record.fields.keys().filter(|key| !variant.fields.iter().any(|it| it.names.contains(&key.as_str())))
        {
            self.warn(format!("`{owner}` no longer has `{key}`; if that was renamed, put `#[was({key:?})]` on it"));
        }
        // Each value needs assets of its own, so it gets a donor of its own.
        let own = OnceCell::new();
        let parts = variant.state().map(|field| {
            let donor = |is_needed: bool, visit: &mut dyn FnMut(&dyn Any)| {
                let made =
                    || is_needed.then(|| own.get_or_init(|| self.construct()).as_deref()).flatten().map(|it| (it, 0));
                with_field(running.or_else(made), field, visit);
            };
            let value = self.read_field(record, variant, field, &donor, running.or(self.any_running));
            value.map_err(|error| error.context(format_args!("`{}`", variant.path_of(owner, field))))
        });
        Ok((variant.names[0], parts.collect::<Result<Vec<_>>>()?.into_iter()))
    }

    fn warn(&self, warning: String) {
        /// A damaged file could have millions.
        const MOST: usize = 20;
        let mut warnings = self.warnings.borrow_mut();
        if warnings.len() < MOST {
            warnings.insert(warning);
        }
    }

    fn construct(&self) -> Option<Box<dyn SavedValues>> {
        if !self.may_construct || self.hooks.constructor.is_none() {
            return None;
        }
        self.has_run_hooks.update(|has_run| has_run || !self.hooks.is_built_by_default);
        Some(self.hooks.copier().save_one(Some(&*self.cx.construct(self.hooks).ok()?)))
    }

    fn constructed(&self) -> Option<Example<'_>> {
        self.constructed.get_or_init(|| self.construct()).as_deref().map(|values| (values, 0))
    }

    fn read_field(
        &self,
        record: &StateRecord,
        variant: &VariantInfo,
        field: &'static FieldInfo,
        donor: Donor<'_>,
        running: Option<Example<'_>>,
    ) -> Result<Box<dyn Any>> {
        if let Some(value) = field.names.iter().find_map(|&name| record.fields.get(name)) {
            let no_codec = || Error::invalid(field.fix_for_disk(self.hooks.owner).unwrap_or_default());
            match field.codec.ok_or_else(no_codec).and_then(|codec| (codec.read)(value, donor)) {
                Err(error) if self.leniency == Leniency::ResetChangedFields => {
                    self.warn(format!("`{}` starts afresh: {error}", variant.path_of(self.hooks.owner, field)));
                }
                outcome => return outcome,
            }
        }
        let copy_from = |example| {
            let (codec, mut copy) = (field.codec?, None);
            with_field(example, field, &mut |value| {
                copy = (codec.write)(value).and_then(|it| (codec.read)(&it, &|_, _| ())).ok()
            });
            copy
        };
        // What a service's `new` gave is still in the service, if it has not been changed since.
        let has_new = !self.may_construct && self.hooks.constructor.is_some();
        let from_owner = copy_from(if has_new { running } else { self.constructed() });
        from_owner
            .or_else(|| field.default.map(|default| default()))
            .or_else(|| copy_from(running))
            .ok_or_else(|| Error::invalid("the file lacks it, and it has no default; derive `Default` for its type"))
    }
}
