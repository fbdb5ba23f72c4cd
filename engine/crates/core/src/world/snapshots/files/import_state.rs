//! Reads the fields of one service or component from a file, and finds values for those that the file lacks.

use crate::world::Context;
use crate::{
    Error, Result,
    base::tree::{Mark, Node, Tree},
    world::{
        hooks::HookTable,
        snapshots::{
            abilities::Parts,
            fields::{Donor, FieldInfo, VariantInfo},
            record::{StateRecord, StoredType},
            values::{Example, SavedValues},
        },
    },
};
use std::{
    any::Any,
    cell::{Cell, OnceCell, RefCell},
    collections::BTreeSet,
};

/// What becomes of a field whose type has changed, so that the file's value no longer fits.
#[derive(Clone, Copy, PartialEq)]
pub enum Leniency {
    /// The file does not load.
    Refuse,
    /// The field starts afresh, with a warning.
    ResetChangedFields,
}

pub(crate) struct StateReader<'a> {
    pub cx: &'a Context,
    pub hooks: &'a HookTable,
    pub leniency: Leniency,
    pub warnings: &'a RefCell<BTreeSet<String>>,
    /// What the type's `new` hook or `Default` makes, once that is needed.
    pub constructed: OnceCell<Option<Box<dyn SavedValues>>>,
    /// Whether `new` can run once more. That of a service may open a device or start a sound.
    pub may_construct: bool,
    pub has_run_hooks: &'a Cell<bool>,
    pub has_migrated: &'a Cell<bool>,
    /// If the type is `#[stored]` too, and so may have a version.
    pub stored: Option<&'a StoredType>,
    /// Any value of the type in the running game.
    pub any_running: Option<Example<'a>>,
    /// The file's value for a field that was an added part of this component.
    pub former_part: &'a dyn Fn(&FieldInfo) -> Option<Node<'a>>,
}

fn with_field(example: Option<Example<'_>>, field: &'static FieldInfo, visit: &mut dyn FnMut(&dyn Any)) {
    if let Some((values, index)) = example {
        values.visit(index, &mut |variant, fields| {
            let is_its_own = variant.fields.iter().any(|it| std::ptr::eq(it, field));
            fields.filter(|it| is_its_own && it.info.names[0] == field.names[0]).for_each(|it| visit(it.value));
        });
    }
}

fn stored_value<'a>(fields: Node<'a>, field: &FieldInfo) -> Option<Node<'a>> {
    field.names.iter().find_map(|name| fields.get(name))
}

fn copy(field: &FieldInfo, value: &dyn Any) -> Option<Box<dyn Any>> {
    let codec = field.codec?;
    (codec.reader)((codec.writer)(value).ok()?.root(), &|_, _| ()).ok()
}

fn is_zero(field: &FieldInfo, value: &dyn Any) -> bool {
    field.codec.and_then(|codec| (codec.writer)(value).ok()).is_some_and(|written| written.root().is_zero())
}

/// serde writes the fields of a tuple as a list, or one alone, and puts those of a variant under its name.
fn as_in_a_save(record: &StateRecord) -> Tree {
    let fields = record.fields.root();
    let values = || fields.entries().map(|(_, value)| value);
    let content = match (fields.get("0"), values().count()) {
        (_, 0) if !record.variant.is_empty() => return Tree::text(&record.variant),
        (Some(only), 1) => only.to_tree(),
        (Some(_), _) => Tree::list_of(values()),
        (None, _) => fields.to_tree(),
    };
    if record.variant.is_empty() { content } else { Tree::map_of([(&*record.variant, content.root())]) }
}

impl StateReader<'_> {
    /// `running` is its counterpart in the running game.
    pub fn read(&self, record: &StateRecord, running: Option<Example<'_>>) -> Result<(&'static str, Parts)> {
        let owner = self.hooks.owner;
        let version = record.version.unwrap_or(1);
        match self.stored {
            _ if version > self.stored.map_or(1, |stored| stored.version) && self.leniency == Leniency::Refuse => {
                Err(Error::newer_version().context(format_args!("`{owner}`")))
            }
            Some(stored) if stored.can_migrate && version < stored.version => self.migrate(record, stored),
            _ => self.read_fields(record, running),
        }
    }

    /// The type's own function gets the fields as a save would have had them.
    fn migrate(&self, record: &StateRecord, stored: &StoredType) -> Result<(&'static str, Parts)> {
        self.has_migrated.set(true);
        let mut old = as_in_a_save(record);
        if let Some(version) = record.version {
            old = Mark::wrap(version, old.root());
        }
        let value = (stored.codec.reader)(old.root(), &|_, _| ())?;
        let mut outcome = None;
        self.hooks.copier().save_one(Some(&*value)).visit(0, &mut |variant, fields| {
            let copies = fields.map(|field| copy(field.info, field.value).ok_or_else(|| self.lacks_codec(field.info)));
            outcome = Some(copies.collect::<Result<Vec<_>>>().map(|parts| (variant.names[0], parts.into_iter())));
        });
        outcome.expect("it holds one value")
    }

    fn lacks_codec(&self, field: &FieldInfo) -> Error {
        Error::invalid(field.fix_for_disk(self.hooks.owner).unwrap_or("a field cannot be saved and loaded"))
    }

    fn read_fields(&self, record: &StateRecord, running: Option<Example<'_>>) -> Result<(&'static str, Parts)> {
        let owner = self.hooks.owner;
        let variants = self.hooks.snapshots.variants;
        let by_name = variants.iter().find(|it| it.names[0] == record.variant);
        let variant = by_name.or_else(|| variants.iter().find(|it| it.names.contains(&&*record.variant)));
        let variant = variant.ok_or_else(|| {
            let name = &record.variant;
            Error::invalid(format!(
                "`{owner}` has no variant `{name}`; if it was renamed, put `#[was({name:?})]` on it"
            ))
        })?;
        let fields = record.fields.root();
        for (key, value) in fields.entries() {
            let is_read =
                |field: &FieldInfo| stored_value(fields, field).is_some_and(|it| it.address() == value.address());
            let is_players = variant.fields.iter().any(|field| field.is_players && field.names.contains(&key));
            if is_players || variant.state().any(|field| field.names.contains(&key) && is_read(field)) {
                continue;
            }
            self.warn(match variant.fields.iter().any(|field| field.is_transient && field.names.contains(&key)) {
                true => format!("`{owner}` no longer keeps `{key}`, which is `#[transient]`"),
                false if key.parse::<usize>().is_ok() => {
                    format!("`{owner}` has fewer fields than the file; unless it lost its last, give it a `version`")
                }
                false => format!("`{owner}` no longer has `{key}`; if that was renamed, put `#[was({key:?})]` on it"),
            });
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
        if let Some(value) = stored_value(record.fields.root(), field).or_else(|| (self.former_part)(field)) {
            match field.codec.ok_or_else(|| self.lacks_codec(field)).and_then(|codec| (codec.reader)(value, donor)) {
                Err(error) if self.leniency == Leniency::ResetChangedFields => {
                    self.warn(format!("`{}` starts afresh: {error}", variant.path_of(self.hooks.owner, field)));
                }
                outcome => return outcome,
            }
        }
        if let Some(make) = field.declared_default {
            return Ok(make());
        }
        let copy_from = |example| {
            let mut copied = None;
            with_field(example, field, &mut |value| copied = copy(field, value));
            copied
        };
        // What a service's `new` gave is still in the service, if it has not been changed since.
        let has_new = !self.may_construct && self.hooks.constructor.is_some();
        let from_owner = copy_from(if has_new { running } else { self.constructed() });
        let value = from_owner
            .or_else(|| field.default.map(|default| default()))
            .or_else(|| copy_from(running))
            .ok_or_else(|| Error::invalid("the file lacks it, and it has no default; derive `Default` for its type"))?;
        if self.leniency == Leniency::Refuse && is_zero(field, &*value) {
            let name = variant.path_of(self.hooks.owner, field);
            self.warn(format!(
                "it lacks `{name}`, which starts as zero; another value can come from `new` or `Default`"
            ));
        }
        Ok(value)
    }
}
