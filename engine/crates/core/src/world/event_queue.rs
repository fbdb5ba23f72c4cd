//! Where events wait for the next step.

use std::{any::Any, cell::RefCell, collections::VecDeque, rc::Rc};

/// One queue for each type, so that an event needs no box of its own.
#[derive(Default)]
pub(crate) struct EventQueue {
    queues: RefCell<Vec<Rc<dyn AnyQueue>>>,
    /// Which queue each event is in, oldest first.
    order: RefCell<VecDeque<usize>>,
    /// Those that a snapshot has too, which is why an event needs no `Clone`. They are older than all in `order`.
    shared: RefCell<VecDeque<SharedEvent>>,
    /// How many of the first were there when the last step ended. The rest came from outside the simulation.
    simulated: usize,
}

/// With the name of its type.
pub(crate) type SharedEvent = (Rc<dyn Any>, &'static str);

#[derive(Default)]
pub(crate) struct SavedEvents {
    pub simulated: Vec<SharedEvent>,
    pub from_outside: Vec<SharedEvent>,
}

trait AnyQueue: Any {
    fn deliver_oldest(&self, deliver: &dyn Fn(&dyn Any));
    fn take_oldest(&self) -> Option<SharedEvent>;
}

impl<E: Any> AnyQueue for RefCell<VecDeque<E>> {
    fn deliver_oldest(&self, deliver: &dyn Fn(&dyn Any)) {
        let oldest = self.borrow_mut().pop_front();
        oldest.iter().for_each(|event| deliver(event));
    }

    fn take_oldest(&self) -> Option<SharedEvent> {
        Some((Rc::new(self.borrow_mut().pop_front()?), std::any::type_name::<E>()))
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

    pub fn end_step(&mut self) {
        self.simulated = self.shared.get_mut().len() + self.order.get_mut().len();
    }

    pub fn has_any_from_outside(&self) -> bool {
        self.len() > self.simulated
    }

    pub fn save(&mut self) -> SavedEvents {
        let (queues, shared) = (self.queues.get_mut(), self.shared.get_mut());
        shared.extend(self.order.get_mut().drain(..).filter_map(|index| queues[index].take_oldest()));
        let mut all = shared.iter().cloned();
        SavedEvents { simulated: all.by_ref().take(self.simulated).collect(), from_outside: all.collect() }
    }

    pub fn restore(&mut self, simulated: &[SharedEvent], from_outside: &[SharedEvent]) {
        let shared = RefCell::new(simulated.iter().chain(from_outside).cloned().collect());
        *self = Self { shared, simulated: simulated.len(), ..Self::default() };
    }

    /// Handlers may push more meanwhile.
    pub fn deliver(&self, count: usize, deliver: &dyn Fn(&dyn Any)) {
        let shared = self.shared.take();
        shared.iter().for_each(|(event, _)| deliver(&**event));
        for index in std::iter::from_fn(|| self.order.borrow_mut().pop_front()).take(count - shared.len()) {
            let queue = self.queues.borrow()[index].clone();
            queue.deliver_oldest(deliver);
        }
    }
}
