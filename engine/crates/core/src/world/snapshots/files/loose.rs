//! Takes a [`LooseComponent`] to a snapshot file and back.

use super::{
    export::{StateWriter, faults_for_disk},
    import_state::Leniency,
    import_state::StateReader,
};
use crate::world::{
    Context,
    snapshots::whole::loose::{Contents, LooseComponent, Shared},
};
use crate::{
    Error, Result,
    base::type_name::TypeName,
    world::snapshots::{
        fields::refuse_faults,
        names::{self, Candidate},
        record::{ServiceRecord, StoredType},
    },
};
use std::{
    cell::{Cell, OnceCell, RefCell},
    collections::BTreeSet,
    rc::Rc,
};

impl LooseComponent {
    /// It is of no use until [`Context::read_loose`] has had it.
    pub(crate) fn unread(record: ServiceRecord) -> Self {
        Self(Rc::new(Shared { contents: OnceCell::new(), record: Some(record) }))
    }

    pub(crate) fn type_name(&self) -> &str {
        &self.contents().about.hooks.stored_name
    }

    pub(crate) fn record(&self, types: &[StoredType]) -> Result<ServiceRecord> {
        if let (None, Some(record)) = (self.0.contents.get(), &self.0.record) {
            return Ok(record.clone());
        }
        let Contents { about, value } = self.contents();
        let hooks = &about.hooks;
        refuse_faults(hooks.faults().iter().cloned().chain(faults_for_disk(hooks)).collect())?;
        let values = hooks.copier().save_one(Some(&**value.borrow().as_ref().map_err(Error::msg)?));
        let writer = StateWriter::new(hooks, types, |_, _| Ok(()));
        Ok(ServiceRecord { name: hooks.stored_name.to_string(), state: writer.checked(writer.write(&*values, 0)?)? })
    }
}

impl Context {
    /// Gives warnings of what the type has no place for.
    pub(crate) fn read_loose(
        &self,
        loose: &LooseComponent,
        types: &[StoredType],
        leniency: Leniency,
    ) -> Result<BTreeSet<String>> {
        let warnings = RefCell::default();
        let Some(ServiceRecord { name, state }) = &loose.0.record else { return Ok(warnings.into_inner()) };
        let mut kinds = Vec::from_iter(self.registered_kinds().map(|(kind, _)| kind.about));
        let candidates = kinds.iter().map(|it| Candidate::of(&it.hooks, false));
        let place = names::find(name, &Vec::from_iter(candidates), &|_| false, &|_| true)?.ok_or_else(|| {
            let name = TypeName(&**name);
            Error::invalid(format!(
                "it was about to enter the scene `{name}`, which the game lacks; if that was renamed, put `#[was(\"{name}\")]` on it"
            ))
        })?;
        let about = kinds.swap_remove(place);
        let hooks = &about.hooks;
        refuse_faults(hooks.faults().into())?;
        let reader = StateReader {
            cx: self,
            hooks,
            leniency,
            warnings: &warnings,
            constructed: OnceCell::new(),
            may_construct: true,
            has_run_hooks: &Cell::new(false),
            has_migrated: &Cell::new(false),
            stored: types.iter().find(|stored| stored.name == hooks.owner.0),
            any_running: None,
            former_part: &|_| None,
        };
        let (variant, parts) = reader.read(state, None)?;
        let mut values = hooks.copier().save_one(None);
        values.push((0, 0), variant, parts);
        let value = RefCell::new(Ok(hooks.copier().build_one(&*values)));
        loose.0.contents.get_or_init(|| Contents { about, value });
        Ok(warnings.into_inner())
    }
}
