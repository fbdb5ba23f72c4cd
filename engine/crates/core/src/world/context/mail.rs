//! Events that arrive in the same step, when the phase ends: those that are sent, and the notices of what came or went.

use super::Context;
use crate::{
    Error,
    base::type_name::TypeName,
    world::{
        AnyHandle,
        components::flag,
        hooks::{HookKind, fetch::HookArgs},
        parts::notices::{Notice, Notices},
    },
};
use std::{
    any::{Any, TypeId},
    cell::Cell,
    rc::Rc,
};

/// How many more events the handlers may cause in one phase than it had to begin with.
const MOST_REPLIES: usize = 1_000_000;

#[derive(Clone)]
pub(crate) struct Letter {
    /// Whom an event is sent to, or whom a notice is about.
    handle: AnyHandle,
    contents: Contents,
    name: fn() -> TypeName,
    /// Whether it was sent since the last step ended. Like an event that is emitted then, it is no part of the world.
    pub(crate) is_from_outside: bool,
}

#[derive(Clone)]
enum Contents {
    Sent(Rc<dyn Any>),
    /// It goes to every handler.
    Notice(Notice),
}

/// Whether anything handles the notices of a type, and the [`World::listeners_version`](super::world::World) of that answer.
#[derive(Default)]
pub(crate) struct Listening(Cell<Option<(u64, bool)>>);

impl Context {
    /// Hands a value to one component's `#[event]` methods for its type, in this step.
    ///
    /// It arrives when the phase ends, such as after every `update`, so the component may be in use now. Events arrive
    /// in the order sent. One is dropped if its component is gone by then or has no such method. One that is sent
    /// outside a step waits for the next. If handlers cause more than a million in a row, the game ends with an error.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// struct Hit(f32);
    ///
    /// fn shoot(target: AnyHandle, cx: &Context) {
    ///     cx.send(target, Hit(5.0));
    /// }
    /// ```
    pub fn send<E: Any>(&self, handle: impl Into<AnyHandle>, event: E) {
        let letter = Letter {
            handle: handle.into(),
            contents: Contents::Sent(Rc::new(event)),
            name: TypeName::of::<E>,
            is_from_outside: true,
        };
        self.world.mail.borrow_mut().push_back(letter);
    }

    #[inline]
    pub(super) fn post_notices(&self, all: &[Notices], listening: &Listening, owner: AnyHandle, is_added: bool) {
        if listening.0.get() != Some((self.world.listeners_version.get(), false)) {
            self.post_notices_if_heard(all, listening, owner, is_added);
        }
    }

    fn post_notices_if_heard(&self, all: &[Notices], listening: &Listening, owner: AnyHandle, is_added: bool) {
        let version = self.world.listeners_version.get();
        if listening.0.get() != Some((version, true)) {
            let is_heard = all.iter().any(|it| self.may_hear(it.added.event) || self.may_hear(it.removed.event));
            listening.0.set(Some((version, is_heard)));
            if !is_heard {
                return;
            }
        }
        for notices in all {
            let notice = if is_added { notices.added } else { notices.removed };
            let letter = Letter {
                handle: owner,
                contents: Contents::Notice(notice),
                name: notices.name,
                is_from_outside: false,
            };
            self.world.mail.borrow_mut().push_back(letter);
        }
    }

    /// It depends only on the world, and not on which types an undone step has brought.
    fn may_hear(&self, event: TypeId) -> bool {
        let arrivals = self.world.components.arrivals.borrow();
        let components = arrivals.iter().map(|&column| &self.world.component_types[column].hooks);
        let built = (0..self.world.providers.len()).filter(|&slot| self.world.services.is_filled(slot));
        let mut tables = built.map(|slot| self.world.providers[slot].hooks()).chain(components);
        tables.any(|hooks| hooks.matching(HookKind::Event, Some(event)).next().is_some())
    }

    /// No hook may be running.
    pub(crate) fn deliver_mail(&self) {
        let mail = &self.world.mail;
        let mut allowed = mail.borrow().len() * 16 + MOST_REPLIES;
        while self.sides.has_world() && !self.is_exiting() {
            let Some(letter) = mail.borrow_mut().pop_front() else { return };
            match &letter.contents {
                Contents::Sent(event) => {
                    self.deliver_to(letter.handle, &**event);
                    self.tell_overhearers(&**event, Some(letter.handle));
                }
                Contents::Notice(notice) => (notice.raise)(letter.handle, &|event| self.raise(event)),
            }
            allowed -= 1;
            if allowed < mail.borrow().len() {
                let name = (letter.name)();
                let message = format!(
                    "the handlers of `{name}` events keep causing more in one step; use `emit`, which waits for the next"
                );
                self.fail(Error::msg(message));
            }
        }
    }

    fn deliver_to(&self, handle: AnyHandle, event: &dyn Any) {
        let Some(column) = self.world.components.find(handle).map(|at| at.column) else { return };
        let hooks = &self.world.component_types[column].hooks;
        for hook in hooks.matching(HookKind::Event, Some(event.type_id())) {
            let Some(at) = self.world.components.find(handle).filter(|_| !self.is_exiting()) else { return };
            let mut args = HookArgs { event: Some(event), ..HookArgs::default() };
            self.call_components(column, hook, at.index..at.index + 1, flag::NOT_ATTACHED, &mut args);
        }
    }
}
