//! Turns what a file holds into a snapshot of this run, and makes that the world.

use super::import_state::{Leniency, StateReader};
use crate::world::{
    Context,
    context::{hierarchy::Group, kind::ComponentType, providers::Stage, world::GAME},
    snapshots::whole::saved_world::{SavedService, SavedWorld, caller},
};
use crate::{
    Error, Result,
    base::{tree::Node, type_name::TypeName},
    world::{
        components::{SavedStore, StoreBuilder, TypeDefaults},
        event_queue::{SavedEvents, SharedEvent},
        hooks::{HookKind, HookTable},
        parts::added::SavedParts,
        snapshots::{
            copier::State,
            fields::{FieldInfo, refuse_faults},
            names::{self, Candidate},
            record::{StoredType, WorldRecord},
        },
    },
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::{
    any::TypeId,
    cell::{Cell, OnceCell, RefCell},
    collections::BTreeSet,
    rc::Rc,
};

/// A file that names more is refused, since each is compared with every type of the game.
const MAX_TYPES: usize = 10_000;

/// A file that has been read to its end without a fault.
pub(crate) struct Imported {
    world: SavedWorld,
    present: SavedWorld,
    changes: Changes,
    pub warnings: BTreeSet<String>,
    /// Whether a service or component was of an earlier version.
    pub has_migrated: bool,
}

/// What follows from the game having other types than the file.
struct Changes {
    /// The `auto` components that it has gained.
    new_auto: Vec<TypeId>,
    /// The entries of the components whose parent is gone.
    adopted: Vec<u32>,
}

struct Importer<'a> {
    cx: &'a Context,
    record: &'a WorldRecord,
    present: &'a SavedWorld,
    stored_types: &'a [StoredType],
    leniency: Leniency,
    warnings: RefCell<BTreeSet<String>>,
    names_in_file: FxHashSet<&'a str>,
    /// A `new` hook may draw a random number or add a component.
    has_run_hooks: Cell<bool>,
    has_migrated: Cell<bool>,
    /// The added parts that have gone into fields, by their type and their owner's entry.
    parts_in_fields: RefCell<FxHashSet<(TypeId, u32)>>,
}

impl Context {
    /// The world is as it was afterwards, but for services that the file needs and that have been built.
    pub(crate) fn import(
        &mut self,
        record: &WorldRecord,
        stored_types: &[StoredType],
        leniency: Leniency,
    ) -> Result<Imported> {
        let names = record.services.iter().map(|it| &it.name).chain(record.components.iter().map(|it| &it.name));
        let names = names.chain(&record.auto).chain(record.events.iter().map(|it| &it.name)).map(String::as_str);
        let names = names.chain(record.parts.iter().map(|it| it.name.as_str()));
        let names_in_file = FxHashSet::from_iter(names);
        if names_in_file
            .len()
            .max(record.services.len() + record.components.len() + record.auto.len() + record.parts.len())
            > MAX_TYPES
        {
            return Err(Error::invalid(format!("it is damaged: it has more than {MAX_TYPES} types")));
        }
        let present = self.snapshot()?;
        let importer = Importer {
            cx: self,
            record,
            present: &present,
            stored_types,
            leniency,
            warnings: RefCell::default(),
            names_in_file,
            has_run_hooks: false.into(),
            has_migrated: false.into(),
            parts_in_fields: RefCell::default(),
        };
        let outcome = self.call_and_run_deferred(caller("load"), || Ok(importer.world())).flatten();
        let Importer { warnings, has_run_hooks, has_migrated, .. } = importer;
        match outcome {
            Ok((world, changes)) => Ok(Imported {
                world,
                present,
                changes,
                warnings: warnings.into_inner(),
                has_migrated: has_migrated.get(),
            }),
            Err(error) if has_run_hooks.get() => self.restore(&present).and(Err(error)),
            Err(error) => Err(error),
        }
    }

    /// Runs no hook of the file's services and components but `restored`. What the game has gained starts as usual.
    pub(crate) fn load(&mut self, Imported { world, present, changes, .. }: Imported) -> Result {
        self.restore_quietly(&world)?;
        self.keep_surroundings(&present)?;
        changes.adopted.iter().for_each(|&entry| self.world.components.follow_parent(entry));
        self.outside_any_scene(|| {
            let services = world.services.iter().zip(&self.world.providers).filter(|(it, _)| it.values().is_some());
            let components = world.components.columns.iter().map(|it| &self.world.component_types[it.column].hooks);
            let mut restored = services.map(|(_, it)| it.hooks()).chain(components);
            restored.try_for_each(|hooks| self.prepare(hooks, |slot| self.provide(slot)))?;
            self.start_built()
        })?;
        self.run_restored_hooks();
        self.outside_any_scene(|| {
            let providers = self.world.providers.iter().enumerate();
            let mut new_startups =
                providers.filter(|(slot, it)| it.is_startup() && !self.world.services.is_filled(*slot));
            new_startups.try_for_each(|(slot, _)| self.provide(slot))?;
            self.add_auto_components(|entry| changes.new_auto.contains(&entry.kind.id));
            Ok(())
        })
    }

    /// As at the start of a game.
    fn outside_any_scene(&self, work: impl FnOnce() -> Result) -> Result {
        let scene = self.world.components.default_parent.take();
        let outcome = self.call_and_run_deferred(caller("load"), work);
        self.world.components.default_parent.set(scene);
        outcome
    }
}

impl Importer<'_> {
    fn world(&self) -> Result<(SavedWorld, Changes)> {
        let (record, out_of_range) = (self.record, || Error::invalid("it is damaged: its time is out of range"));
        let clock = self.present.clock.at(&record.clock).filter(|_| (0.0..=100.0).contains(&record.time_scale));
        let (clock, store) = (clock.ok_or_else(out_of_range)?, StoreBuilder::new(&record.components, &record.handles)?);
        let services = self.services()?;
        let (components, changes) = self.components(store)?;
        let world = SavedWorld {
            origin: self.present.origin.clone(),
            services,
            parts: self.parts(&components)?,
            mail: Default::default(),
            components,
            player_state: Vec::new(),
            // A map in a transient field stays as it is, and those of the file are new.
            tracked: self.cx.world.tracked.save(),
            deferred: Vec::new(),
            events: SavedEvents { simulated: self.events()?, from_outside: Vec::new() },
            time: clock.standing(),
            clock,
            paused: record.paused,
            time_scale: record.time_scale,
            step_forced: false,
        };
        Ok((world, changes))
    }

    fn find(&self, name: &str, candidates: &[Candidate]) -> Result<Option<usize>> {
        let was_given_up =
            |old: &str| self.record.former_names.as_ref().is_none_or(|all| all.iter().any(|it| it == old));
        names::find(name, candidates, &|other| self.names_in_file.contains(other), &was_given_up)
    }

    fn note_gone(&self, name: &str) {
        let short = TypeName(name).to_string();
        let warning = format!("the game no longer has `{short}`; if that was renamed, put `#[was({short:?})]` on it");
        self.warnings.borrow_mut().insert(warning);
    }

    fn reader<'a>(&'a self, hooks: &'a HookTable, may_construct: bool) -> Result<StateReader<'a>> {
        refuse_faults(hooks.faults().into())?;
        let Self { cx, leniency, ref warnings, ref has_run_hooks, ref has_migrated, .. } = *self;
        Ok(StateReader {
            cx,
            hooks,
            leniency,
            warnings,
            constructed: OnceCell::new(),
            may_construct,
            has_run_hooks,
            has_migrated,
            stored: self.stored_types.iter().find(|stored| stored.name == hooks.owner.0),
            any_running: None,
            former_part: &|_| None,
        })
    }

    fn services(&self) -> Result<Vec<SavedService>> {
        let world = &self.cx.world;
        let is_state =
            |hooks: &HookTable| !hooks.snapshots.is_device && !matches!(hooks.snapshots.state, State::Transient);
        let providers = || self.cx.registered_providers().iter().enumerate();
        let mut services = Vec::from_iter(providers().map(|(slot, it)| {
            match slot == GAME || it.is_given || it.hooks().is_built_once {
                false if is_state(it.hooks()) => SavedService::NotBuilt,
                _ => SavedService::LeftOut,
            }
        }));
        let others =
            providers().skip(GAME + 1).map(|(slot, it)| Candidate::of(it.hooks(), world.services.is_filled(slot)));
        let others = Vec::from_iter(others);
        for (place, record) in self.record.services.iter().enumerate() {
            // The file has been checked to be this game's, so its type may have any name.
            let found = if place == GAME { Some(GAME) } else { self.find(&record.name, &others)?.map(|it| it + 1) };
            let Some(slot) = found else {
                self.note_gone(&record.name);
                continue;
            };
            let hooks = world.providers[slot].hooks();
            if is_state(hooks) {
                let reader = self.reader(hooks, hooks.is_built_by_default)?;
                self.has_run_hooks.update(|has_run| has_run || !world.services.is_filled(slot));
                self.cx.build(slot)?;
                let running = world.save_service(slot)?;
                let (variant, parts) = reader.read(&record.state, running.values().map(|values| (values, 0)))?;
                let mut values = hooks.copier().save_one(None);
                values.push((0, 0), variant, parts);
                services[slot] = SavedService::Copied(values.into(), Stage::Attached);
            }
        }
        Ok(services)
    }

    fn components(&self, mut store: StoreBuilder) -> Result<(SavedStore, Changes)> {
        let (types, mut registered) = (&self.cx.world.component_types, Vec::from_iter(self.cx.registered_kinds()));
        let mut new_auto = Vec::from_iter(registered.iter().filter(|(_, auto)| *auto).map(|(it, _)| it.about.id));
        let known = Vec::from_iter((0..types.len()).map(|column| &types[column]));
        let mut ids = FxHashSet::from_iter(known.iter().map(|it| it.id));
        registered.retain(|(kind, _)| ids.insert(kind.about.id));
        let all = || known.iter().map(|it| (*it, true)).chain(registered.iter().map(|(it, _)| (&it.about, false)));
        let candidates = Vec::from_iter(all().map(|(about, is_in_use)| Candidate::of(&about.hooks, is_in_use)));
        let ids = Vec::from_iter(all().map(|(about, _)| about.id));
        let old_auto = self.record.auto.iter().chain(self.record.components.iter().map(|it| &it.name));
        for place in old_auto.filter_map(|name| self.find(name, &candidates).ok().flatten()) {
            new_auto.retain(|&id| id != ids[place]);
        }

        let mut registered = Vec::from_iter(registered.into_iter().map(|(kind, _)| Some(kind)));
        for record in &self.record.components {
            let Some(place) = self.find(&record.name, &candidates)? else {
                match record.all.is_empty() {
                    true => {}
                    false if record.unregistered && self.leniency == Leniency::Refuse => {
                        let name = TypeName(&*record.name);
                        return Err(Error::invalid(format!("`{name}` is unknown; register it in `COMPONENT_KINDS`")));
                    }
                    false => self.note_gone(&record.name),
                }
                continue;
            };
            if let Some(kind) = place.checked_sub(known.len()).and_then(|place| registered[place].take()) {
                self.cx.reserve_column(kind);
            }
            let column = (0..types.len()).find(|&column| types[column].id == ids[place]).unwrap_or_default();
            let ComponentType { id, ref hooks, draw_order, .. } = types[column];
            let (draws, is_group) = (hooks.get(HookKind::Draw).is_some(), id == TypeId::of::<Group>());
            let (reader, kind) = (self.reader(hooks, true)?, TypeDefaults { id, column, draw_order, draws, is_group });
            store.add_type(kind, hooks.copier().save_one(None));
            let (counterparts, any_running) = self.present.components.counterparts(column, &record.all);
            let (owner, former_parts) = (Cell::new(0), self.parts_that_became_fields(column));
            let former_part = |field: &FieldInfo| {
                let (stored, values) = former_parts.iter().find(|(it, _)| it.name == (field.type_name)())?;
                let value = *values.get(&owner.get())?;
                self.parts_in_fields.borrow_mut().insert((stored.id, owner.get())).then_some(value)
            };
            let reader = StateReader { any_running, former_part: &former_part, ..reader };
            for (component, running) in record.all.iter().zip(counterparts) {
                owner.set(component.handle.entry);
                let (variant, parts) = reader.read(&component.state, running)?;
                store.add(kind, component, variant, parts);
            }
        }
        let (store, adopted) = store.finish();
        Ok((store, Changes { new_auto, adopted }))
    }

    /// The file's added parts of each type that this column has as a field, by their owner's entry.
    fn parts_that_became_fields(&self, column: usize) -> Vec<(&StoredType, FxHashMap<u32, Node<'_>>)> {
        let candidates = if self.record.parts.is_empty() { Vec::new() } else { self.stored_candidates() };
        let became_fields = self.record.parts.iter().filter_map(|record| {
            let stored = &self.stored_types[self.find(&record.name, &candidates).ok()??];
            let values = || record.all.iter().map(|part| (part.owner, part.value.root())).collect();
            self.cx.world.components.column(column).has_member(stored.id).then(|| (stored, values()))
        });
        became_fields.collect()
    }

    fn stored_candidates(&self) -> Vec<Candidate> {
        let candidate = |it: &StoredType| Candidate { name: it.name.into(), old_names: it.old_names, is_in_use: false };
        self.stored_types.iter().map(candidate).collect()
    }

    fn parts(&self, store: &SavedStore) -> Result<Vec<(usize, Rc<SavedParts>)>> {
        let candidates = self.stored_candidates();
        let mut parts = Vec::new();
        for record in &self.record.parts {
            let Some(place) = self.find(&record.name, &candidates)? else {
                self.note_gone(&record.name);
                continue;
            };
            let warning = self.cx.read_parts(
                record,
                &self.stored_types[place],
                store,
                self.leniency,
                &self.parts_in_fields.borrow(),
                &mut parts,
            )?;
            self.warnings.borrow_mut().extend(warning);
        }
        Ok(parts)
    }

    fn events(&self) -> Result<Vec<SharedEvent>> {
        let types = self.stored_types;
        let candidates = self.stored_candidates();
        let mut events = Vec::new();
        for record in &self.record.events {
            let Some(StoredType { name, codec, .. }) = self.find(&record.name, &candidates)?.map(|it| &types[it])
            else {
                self.note_gone(&record.name);
                continue;
            };
            match (codec.reader)(record.value.root(), &|_, _| ()) {
                Ok(event) => events.push((Rc::from(event), *name)),
                Err(_) if self.leniency == Leniency::ResetChangedFields => {}
                Err(error) => return Err(error.context(format_args!("the event `{}`", TypeName(*name)))),
            }
        }
        Ok(events)
    }
}
