//! The hooks that run once: when the game starts, and when it ends.

use super::{Context, dispatch::Owners};
use crate::{
    Result,
    base::type_name::TypeName,
    world::{
        StartupEnding,
        discovery::{ComponentEntry, ENGINE_COMPONENT_REGISTRY},
        hooks::HookKind,
        phases,
        services::Caller,
    },
};

impl Context {
    /// Fails if the services cannot be built. A later error makes the game exit instead, so that it is shut down.
    pub(crate) fn start(&mut self) -> Result {
        self.phases = phases::plan(&self.registrations(&phases::PHASES))?.into();
        self.build_services()?;
        self.start_services();
        self.stepper().into_iter().for_each(|stepper| stepper.keep_origin(self));
        self.start_game();
        Ok(())
    }

    pub(crate) fn start_game(&mut self) {
        self.run_hooks(HookKind::Initialize, &[Owners::Game]);
        self.run_hooks(HookKind::LoadContent, &[Owners::Game]);
        self.add_auto_components(|_| true);
        self.world.end_step();
        self.try_complete_startup();
    }

    /// The startup is complete once it has run with no error and no `exit`, and no service has more of it to do.
    pub(crate) fn try_complete_startup(&mut self) {
        if self.has_started || !self.sides.has_world() {
            return;
        }
        let ending = StartupEnding::new();
        self.raise_to_services(&ending);
        self.has_started = !ending.is_held() && !self.is_exiting();
    }

    /// Goes back to a world from before the game's `initialize`, from which it has to start again.
    pub(crate) fn return_to_origin(&mut self, origin: &crate::world::SavedWorld) -> Result {
        self.has_started = false;
        self.restore_quietly(origin)
    }

    pub(crate) fn add_auto_components(&self, is_wanted: impl Fn(&ComponentEntry) -> bool) {
        let caller = Caller { owner: TypeName::of::<Self>(), hook: "add_component" };
        let registered = self.scope.select(ENGINE_COMPONENT_REGISTRY.iter()).into_iter();
        for entry in registered.filter(|entry| entry.auto && !self.is_exiting() && is_wanted(entry)) {
            if let Err(error) = self.call_and_run_deferred(caller, || self.spawn_kind(&entry.kind, &mut |_| Ok(()))) {
                self.fail(error);
            }
        }
    }

    /// Gives the error that ended the game, if one did.
    pub(crate) fn shut_down(mut self) -> Result {
        self.exit();
        self.world.apply_changes();
        // Games save in this hook, and one that has not started would save its defaults over the player's progress.
        if self.has_started {
            self.drop_unstarted_services();
            self.run_hooks(HookKind::UnloadContent, &[Owners::Components, Owners::Game]);
        }
        self.raise_to_services(&crate::world::GameEnding);
        self.error.take().map_or(Ok(()), Err)
    }
}
