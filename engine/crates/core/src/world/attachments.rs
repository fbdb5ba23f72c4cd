//! Values that a plugin reaches from a `This` as well as from the `Context`.

use std::{any::Any, cell::RefCell, rc::Rc};

/// One of each type. They last as long as the game, and snapshots do not see them.
#[derive(Default)]
pub(crate) struct Attachments(RefCell<Vec<Rc<dyn Any>>>);

impl Attachments {
    pub fn get<T: Any + Default>(&self) -> Rc<T> {
        let mut all = self.0.borrow_mut();
        let found = all.iter().find_map(|attachment| attachment.clone().downcast().ok());
        found.unwrap_or_else(|| {
            let new = Rc::<T>::default();
            all.push(new.clone());
            new
        })
    }

    pub fn clear(&self) {
        self.0.take();
    }
}
