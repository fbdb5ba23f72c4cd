//! State of the world that the clones of a handle share. A snapshot has such a clone, so it needs the value separately.

use std::{
    any::Any,
    cell::{Cell, RefCell},
    rc::{Rc, Weak},
};

/// A value that the clones of a handle share, and that snapshots still take back, such as a map's edits.
#[derive(Default)]
pub struct Tracked<T> {
    value: RefCell<Rc<T>>,
    is_listed: Cell<bool>,
}

impl<T: Clone + 'static> Tracked<T> {
    /// The value as it is now.
    pub fn get(&self) -> Rc<T> {
        self.value.borrow().clone()
    }

    /// For one that no snapshot knows of yet.
    pub fn start_as(&self, value: T) {
        self.value.replace(Rc::new(value));
    }

    /// Changes it, and lists it for the snapshots to come.
    pub fn change(self: &Rc<Self>, all: &TrackedValues, change: impl FnOnce(&mut T)) {
        if !self.is_listed.replace(true) {
            let cell = Rc::<Self>::downgrade(self);
            all.0.borrow_mut().push(Listed { cell, first_value: self.get() });
        }
        change(Rc::make_mut(&mut self.value.borrow_mut()));
    }
}

trait AnyTracked {
    fn save(&self) -> Rc<dyn Any>;
    fn restore(&self, value: Rc<dyn Any>);
}

impl<T: Any> AnyTracked for Tracked<T> {
    fn save(&self) -> Rc<dyn Any> {
        self.value.borrow().clone()
    }

    fn restore(&self, value: Rc<dyn Any>) {
        self.value.replace(value.downcast().expect("it is given what it saved"));
    }
}

struct Listed {
    cell: Weak<dyn AnyTracked>,
    /// What it had in every snapshot from before its first change.
    first_value: Rc<dyn Any>,
}

/// Those that have been changed.
#[derive(Default)]
pub struct TrackedValues(RefCell<Vec<Listed>>);

#[derive(Default)]
pub(crate) struct SavedTracked(Vec<(Weak<dyn AnyTracked>, Rc<dyn Any>)>);

impl TrackedValues {
    pub(crate) fn save(&self) -> SavedTracked {
        let mut all = self.0.borrow_mut();
        all.retain(|listed| listed.cell.strong_count() > 0);
        SavedTracked(all.iter().filter_map(|it| Some((it.cell.clone(), it.cell.upgrade()?.save()))).collect())
    }

    pub(crate) fn restore(&self, saved: &SavedTracked) {
        let all = self.0.borrow();
        let first_values = all.iter().map(|listed| (&listed.cell, &listed.first_value));
        for (cell, value) in first_values.chain(saved.0.iter().map(|(cell, value)| (cell, value))) {
            if let Some(cell) = cell.upgrade() {
                cell.restore(value.clone());
            }
        }
    }
}
