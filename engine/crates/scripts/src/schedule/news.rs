//! Finds the tasks that wait for an event or for an answer.

use super::{
    list::{List, Listening},
    task::Task,
};
use engine::AnyHandle;
use std::{
    any::{Any, TypeId},
    collections::BTreeSet,
};

fn note_listeners(task: &Task, listening: &mut BTreeSet<Listening>) {
    if task.timing.needs.news {
        task.visit_listeners(&mut |listener| _ = listening.insert((listener.topic(), task.owner, task.id)));
    }
}

impl List {
    /// For a task that has begun a wait.
    pub(super) fn note_listeners(&mut self, index: usize) {
        if let Some(listening) = &mut self.listening {
            note_listeners(&self.tasks[index], listening);
        }
    }

    /// The IDs of those that may be listening for a type, in order. With a component, they are only its own.
    pub fn listeners(&mut self, topic: TypeId, component: Option<AnyHandle>) -> Vec<u64> {
        let listening = self.listening.get_or_insert_with(|| {
            let mut listening = BTreeSet::new();
            for task in &self.tasks {
                note_listeners(task, &mut listening);
            }
            listening
        });
        let from_first = listening.range((topic, component.unwrap_or_default(), 0)..);
        let found =
            from_first.take_while(|(other, owner, _)| *other == topic && component.is_none_or(|it| it == *owner));
        let mut ids = Vec::from_iter(found.map(|&(_, _, id)| id));
        ids.sort_unstable();
        ids
    }

    /// Gives a value to a task's wait. If that takes it, the task is due, and its index is returned.
    pub fn offer(&mut self, id: u64, value: &dyn Any) -> Option<usize> {
        let index = self.index_of(id)?;
        let task = &mut self.tasks[index];
        task.unshare();
        let (mut is_taken, mut is_listening) = (false, task.frame.is_none());
        task.visit_listeners(&mut |listener| {
            is_listening |= listener.topic() == value.type_id();
            is_taken |= listener.offer(value);
        });
        if !is_listening && let Some(listening) = &mut self.listening {
            listening.remove(&(value.type_id(), task.owner, id));
        }
        is_taken.then(|| self.make_due(index)).map(|()| index)
    }
}
