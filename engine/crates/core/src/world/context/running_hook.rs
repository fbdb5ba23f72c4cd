//! Tells a service which hook is calling it.

use super::Context;
use crate::{
    base::type_name::TypeName,
    world::{AnyHandle, hooks::HookKind, services::Caller},
};
use std::{cell::Cell, rc::Rc};

/// Follows the hook that is running.
pub struct RunningHook {
    caller: Rc<Cell<Caller>>,
    component: Rc<Cell<Option<u32>>>,
    transient_services: Vec<TypeName>,
}

impl RunningHook {
    /// Whether it is one of these hooks.
    pub fn is_any_of(&self, kinds: &[HookKind]) -> bool {
        kinds.iter().any(|kind| kind.name() == self.caller.get().hook)
    }

    /// Whether time travel leaves alone what it does: it draws, or belongs to a transient service.
    pub fn is_outside_the_world(&self) -> bool {
        self.is_any_of(&[HookKind::BeginFrame, HookKind::ConfigureRenderGraph, HookKind::Draw, HookKind::EndFrame])
            || self.transient_services.contains(&self.caller.get().owner)
    }

    /// The index of its component.
    pub fn component(&self) -> Option<u32> {
        self.component.get()
    }
}

impl Context {
    pub(crate) fn running_hook(&self) -> RunningHook {
        let providers = self.world.providers.iter().enumerate();
        let transient = providers.filter(|&(slot, _)| self.world.is_transient(slot));
        RunningHook {
            caller: self.running.clone(),
            component: self.running_component.clone(),
            transient_services: transient.map(|(_, provider)| provider.hooks().owner).collect(),
        }
    }

    /// The handle of the component that is in an entry. It is stale if there is none.
    pub(crate) fn handle_of_entry(&self, entry: u32) -> AnyHandle {
        self.world.components.try_handle(entry).unwrap_or_default()
    }
}
