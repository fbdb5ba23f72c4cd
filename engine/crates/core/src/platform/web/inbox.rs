use crate::{
    input::{InputEvent, Key},
    platform::PlatformEvent,
};
use std::{cell::RefCell, rc::Rc};

/// What has come in since the last frame.
#[derive(Clone, Default)]
pub(super) struct Inbox(pub Rc<RefCell<Vec<PlatformEvent>>>);

impl Inbox {
    pub fn push(&self, event: PlatformEvent) {
        self.0.borrow_mut().push(event);
    }

    pub fn input(&self, event: InputEvent) {
        self.push(PlatformEvent::Input(event));
    }

    pub fn tap(&self, key: Key) {
        self.input(InputEvent::KeyPressed(key));
        self.input(InputEvent::KeyReleased(key));
    }
}
