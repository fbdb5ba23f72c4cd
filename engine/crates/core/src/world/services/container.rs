use crate::{Error, ErrorKind, Result, base::type_name::TypeName};
use rustc_hash::FxHashMap;
use std::{
    any::{Any, TypeId},
    cell::{Cell, OnceCell, Ref, RefCell, RefMut},
    fmt,
};

/// A type, with its name for messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ServiceKey {
    pub(crate) id: TypeId,
    pub(crate) name: TypeName,
}

impl ServiceKey {
    /// The key of `S`.
    #[inline]
    pub fn of<S: ?Sized + 'static>() -> Self {
        Self { id: TypeId::of::<S>(), name: TypeName::of::<S>() }
    }
}

/// A hook, or other code that the loop calls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Caller {
    pub owner: TypeName,
    pub hook: &'static str,
}

impl fmt::Display for Caller {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}::{}`", self.owner, self.hook)
    }
}

/// One slot for each service that a game can have, fixed once it is configured and filled when each is built.
pub(crate) struct Container {
    slots: Vec<Slot>,
    by_type: FxHashMap<TypeId, usize>,
}

struct Slot {
    key: ServiceKey,
    /// A `Box<S>`, so that trait objects are stored like any other type.
    value: OnceCell<RefCell<Box<dyn Any>>>,
    /// Who borrowed it first, while it is borrowed.
    holder: Cell<Option<Caller>>,
    /// Whether it has been built or lent to be changed since the last snapshot.
    was_lent: Cell<bool>,
}

impl Container {
    pub fn new(keys: impl Iterator<Item = ServiceKey>) -> Self {
        let slots: Vec<_> = keys
            .map(|key| Slot { key, value: OnceCell::new(), holder: Cell::new(None), was_lent: Cell::new(true) })
            .collect();
        Self { by_type: slots.iter().enumerate().map(|(index, slot)| (slot.key.id, index)).collect(), slots }
    }

    /// Lets a slot be found by a second type.
    pub fn alias(&mut self, id: TypeId, slot: usize) {
        self.by_type.insert(id, slot);
    }

    #[inline]
    pub fn find(&self, id: TypeId) -> Option<usize> {
        self.by_type.get(&id).copied()
    }

    #[inline]
    pub fn is_filled(&self, slot: usize) -> bool {
        self.slots[slot].value.get().is_some()
    }

    pub fn fill(&self, slot: usize, boxed_service: Box<dyn Any>) {
        self.slots[slot].was_lent.set(true);
        self.slots[slot].value.get_or_init(|| RefCell::new(boxed_service));
    }

    pub fn empty(&mut self, slot: usize) {
        self.slots[slot].value.take();
    }

    /// Fails if a borrow of that kind would.
    pub fn check_free(&self, slot: usize, mutable: bool) -> Result<(), Busy> {
        let slot = &self.slots[slot];
        let taken =
            |value: &RefCell<_>| if mutable { value.try_borrow_mut().is_err() } else { value.try_borrow().is_err() };
        if slot.value.get().is_some_and(taken) { Err(slot.busy()) } else { Ok(()) }
    }

    pub fn borrow(&self, slot: usize, by: Caller) -> Result<Ref<'_, dyn Any>, Busy> {
        let slot = &self.slots[slot];
        let value = slot.value.get().ok_or_else(|| slot.busy())?;
        if value.try_borrow_mut().is_ok() {
            slot.holder.set(Some(by));
        }
        value.try_borrow().map(|value| Ref::map(value, |value| &**value)).map_err(|_| slot.busy())
    }

    pub fn take_was_lent(&self, slot: usize) -> bool {
        self.slots[slot].was_lent.take()
    }

    pub fn borrow_mut(&self, slot: usize, by: Caller) -> Result<RefMut<'_, dyn Any>, Busy> {
        self.slots[slot].was_lent.set(true);
        self.borrow_keeping_state(slot, by)
    }

    /// As `borrow_mut`, for one who changes nothing that a snapshot has.
    pub fn borrow_keeping_state(&self, slot: usize, by: Caller) -> Result<RefMut<'_, dyn Any>, Busy> {
        let slot = &self.slots[slot];
        let value = slot.value.get().and_then(|value| value.try_borrow_mut().ok()).ok_or_else(|| slot.busy())?;
        slot.holder.set(Some(by));
        Ok(RefMut::map(value, |value| &mut **value))
    }
}

impl Slot {
    fn busy(&self) -> Busy {
        Busy { service: self.key.name, holder: self.holder.get() }
    }
}

/// Not yet an [`Error`], because asking whether a service is free must not allocate.
pub(crate) struct Busy {
    service: TypeName,
    holder: Option<Caller>,
}

impl From<Busy> for Error {
    fn from(Busy { service, holder }: Busy) -> Self {
        let holder = holder.map_or("the engine".into(), |holder| holder.to_string());
        let message = format!(
            "the service `{service}` is in use by {holder}; use the reference that it has, or ask once it has returned"
        );
        Error::new(ErrorKind::BusyService, message)
    }
}
