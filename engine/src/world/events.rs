//! The events that the engine raises, and the queue in which all wait for the next step.

use crate::input::InputEvent;
use glam::Vec2;
use std::{
    any::Any,
    cell::{Cell, RefCell},
    collections::VecDeque,
    path::PathBuf,
    rc::Rc,
};

/// The event that opens each step, once the keyboard, mouse and gamepads have advanced and before any other.
///
/// What its handlers emit still reaches this step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InputAdvanced;

/// The event that a step is about to begin. A component that is added for it is updated in that step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BeforeStep;

/// Asks the services that read devices for what has happened. It is not raised in a replay.
#[derive(Default)]
pub(crate) struct PollDevices(pub RefCell<Vec<InputEvent>>);

/// The event that a key, the mouse or a gamepad has done something, before the game sees it.
///
/// This is how tools, UI and plugins take input: handle it, and [`consume`](Self::consume) what was meant for you.
/// Handlers run in the [order](crate::order) of their services. Unlike other events it is raised at once, so it also
/// comes while time stands still.
#[derive(Debug)]
pub struct InputArrived {
    pub(crate) event: InputEvent,
    pub(crate) consumed: Cell<bool>,
}

impl InputArrived {
    /// What the player did.
    pub fn event(&self) -> &InputEvent {
        &self.event
    }

    /// Keeps it from the game. Let releases through, or the game's keys stay down. The release of a key whose press
    /// was consumed never reaches the game.
    pub fn consume(&self) {
        self.consumed.set(true);
    }

    /// Whether a handler has kept it from the game.
    pub fn is_consumed(&self) -> bool {
        self.consumed.get()
    }
}

/// The event that the window's size or scale factor has changed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WindowResized {
    /// What `window.size()` became. With a virtual resolution, it stays the same.
    pub size: Vec2,
}

/// The event that the window has gained or lost the keyboard's focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FocusChanged {
    /// Whether it has it now.
    pub focused: bool,
}

/// The event that a file was dropped on the window. Wayland does not report it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileDropped {
    /// Where the file is.
    pub path: PathBuf,
}

/// The event that the player wants to close the window. The game exits after it, unless a handler holds it back.
#[derive(Debug)]
pub struct CloseRequested {
    held: Cell<bool>,
}

impl CloseRequested {
    pub(crate) fn new() -> Self {
        Self { held: Cell::new(false) }
    }

    /// Keeps the game running, to ask about saving, say. Call `cx.exit()` when it may end.
    pub fn hold(&self) {
        self.held.set(true);
    }

    /// Whether a handler has held it back.
    pub fn is_held(&self) -> bool {
        self.held.get()
    }
}

/// One queue for each type, so that an event needs no box of its own.
#[derive(Default)]
pub(crate) struct EventQueue {
    queues: RefCell<Vec<Rc<dyn AnyQueue>>>,
    /// Which queue each event is in, oldest first.
    order: RefCell<VecDeque<usize>>,
    /// Those that a snapshot has too, which is why an event needs no `Clone`. They are older than all in `order`.
    shared: RefCell<SharedEvents>,
}

pub(crate) type SharedEvents = VecDeque<Rc<dyn Any>>;

trait AnyQueue: Any {
    fn deliver_oldest(&self, deliver: &dyn Fn(&dyn Any));
    fn take_oldest(&self) -> Option<Rc<dyn Any>>;
}

impl<E: Any> AnyQueue for RefCell<VecDeque<E>> {
    fn deliver_oldest(&self, deliver: &dyn Fn(&dyn Any)) {
        let oldest = self.borrow_mut().pop_front();
        oldest.iter().for_each(|event| deliver(event));
    }

    fn take_oldest(&self) -> Option<Rc<dyn Any>> {
        Some(Rc::new(self.borrow_mut().pop_front()?))
    }
}

impl EventQueue {
    pub fn push<E: Any>(&self, event: E) {
        let mut queues = self.queues.borrow_mut();
        let mut known = queues.iter().enumerate().filter_map(|(index, queue)| {
            (&**queue as &dyn Any).downcast_ref::<RefCell<VecDeque<E>>>().map(|queue| (index, queue))
        });
        let index = if let Some((index, queue)) = known.next() {
            queue.borrow_mut().push_back(event);
            index
        } else {
            queues.push(Rc::new(RefCell::new(VecDeque::from([event]))));
            queues.len() - 1
        };
        self.order.borrow_mut().push_back(index);
    }

    pub fn len(&self) -> usize {
        self.shared.borrow().len() + self.order.borrow().len()
    }

    pub fn save(&mut self) -> SharedEvents {
        let (queues, shared) = (self.queues.get_mut(), self.shared.get_mut());
        shared.extend(self.order.get_mut().drain(..).filter_map(|index| queues[index].take_oldest()));
        shared.clone()
    }

    pub fn restore(&mut self, saved: &SharedEvents) {
        *self = Self { shared: RefCell::new(saved.clone()), ..Self::default() };
    }

    /// Handlers may push more meanwhile.
    pub fn deliver(&self, count: usize, deliver: &dyn Fn(&dyn Any)) {
        let shared = self.shared.take();
        shared.iter().for_each(|event| deliver(&**event));
        for index in std::iter::from_fn(|| self.order.borrow_mut().pop_front()).take(count - shared.len()) {
            let queue = self.queues.borrow()[index].clone();
            queue.deliver_oldest(deliver);
        }
    }
}
