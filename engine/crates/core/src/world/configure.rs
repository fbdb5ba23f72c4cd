use super::{
    Context, Service,
    hooks::{HookTable, Hooks, Injectable},
    traits::{ListFields, ServicePlan},
};
use crate::{Error, Result, base::reach::SNAPSHOT_FILES, world::services::ServiceKey};
use std::{any::Any, cell::Cell};

/// What the game's `configure` hook registers services with. No service exists yet, so none can be asked for.
///
/// ```
/// # use engine::prelude::*;
/// #[service(manual)]
/// trait Leaderboard {
///     fn submit(&mut self, score: u32);
/// }
///
/// struct Offline;
///
/// impl Leaderboard for Offline {
///     fn submit(&mut self, _: u32) {}
/// }
///
/// #[game]
/// struct Arcade;
///
/// #[hooks]
/// impl Arcade {
///     fn configure(&mut self, services: &mut Services) {
///         services.add_boxed::<dyn Leaderboard>(Box::new(Offline));
///     }
///
///     fn unload_content(&mut self, leaderboard: &mut dyn Leaderboard) {
///         leaderboard.submit(100);
///     }
/// }
/// ```
pub struct Services {
    pub(crate) plans: Vec<ServicePlan>,
}

impl ServicePlan {
    pub fn of<S: Service>() -> Self {
        Self { hooks: Hooks::collect(S::hooks), ..Self::without_hooks::<S>() }
    }

    /// What a registration has of a service that is built only when it is needed.
    pub fn for_files<S: Service>() -> Self {
        SNAPSHOT_FILES.expect();
        Self::of::<S>()
    }

    /// Stands for a service that no code has named yet.
    pub(crate) fn outline(key: ServiceKey) -> Self {
        Self { key, hooks: HookTable::for_owner(key.name), fields: |_| Vec::new(), value: None }
    }

    pub(crate) fn without_hooks<S: Service + ?Sized>() -> Self {
        let fields: ListFields = |boxed| boxed.downcast_mut::<Box<S>>().map_or_else(Vec::new, |it| S::fields(it));
        Self {
            key: ServiceKey::of::<S>(),
            hooks: HookTable::for_owner(ServiceKey::of::<S>().name),
            fields,
            value: None,
        }
    }

    pub(crate) fn holding<S: ?Sized + 'static>(self, service: Box<S>) -> Self {
        Self { value: Some(Box::new(service)), ..self }
    }

    #[track_caller]
    fn built_by<S: ?Sized + 'static, M, F, T>(mut self, factory: F, boxed: fn(T) -> Box<S>) -> Self
    where
        F: Injectable<M, Output = Result<T>> + 'static,
        T: 'static,
    {
        let factory = Cell::new(Some(factory));
        let build = move |cx: &Context| -> Result<Box<dyn Any>> {
            let factory = factory.take().ok_or_else(|| Error::msg("its factory has failed before"))?;
            Ok(Box::new(boxed(factory.call_with(cx)??)))
        };
        self.hooks.is_built_once = true;
        self.hooks.begin_hook("new");
        self.hooks.finish_constructor(F::needs, Box::new(build));
        self
    }
}

impl Services {
    /// An empty list, for a host that starts a game itself.
    #[expect(clippy::new_without_default, reason = "a game never makes one")]
    pub fn new() -> Self {
        Self { plans: Vec::new() }
    }

    /// Adds a service, in place of the one of that type that was discovered or added before. Its hooks run.
    pub fn add<S: Service>(&mut self, service: S) -> &mut Self {
        self.plan(ServicePlan::of::<S>().holding(Box::new(service)))
    }

    /// Adds a trait object, which hooks ask for as `&dyn Trait`. It has no hooks of its own.
    pub fn add_boxed<S: Service + ?Sized>(&mut self, service: Box<S>) -> &mut Self {
        self.plan(ServicePlan::without_hooks::<S>().holding(service))
    }

    /// Adds a service that `factory` builds once something needs it. The factory's parameters are injected.
    #[track_caller]
    pub fn add_factory<S: Service, M>(
        &mut self,
        factory: impl Injectable<M, Output = Result<S>> + 'static,
    ) -> &mut Self {
        self.plan(ServicePlan::of::<S>().built_by(factory, Box::new))
    }

    /// As [`add_factory`](Self::add_factory), for a trait object.
    #[track_caller]
    pub fn add_boxed_factory<S: Service + ?Sized, M>(
        &mut self,
        factory: impl Injectable<M, Output = Result<Box<S>>> + 'static,
    ) -> &mut Self {
        self.plan(ServicePlan::without_hooks::<S>().built_by(factory, |boxed| boxed))
    }

    pub(crate) fn plan(&mut self, plan: ServicePlan) -> &mut Self {
        match self.plans.iter_mut().find(|earlier| earlier.key.id == plan.key.id) {
            Some(earlier) => *earlier = plan,
            None => self.plans.push(plan),
        }
        self
    }

    pub(crate) fn extend(&mut self, later: Self) {
        later.plans.into_iter().for_each(|plan| _ = self.plan(plan));
    }
}

opaque_debug!(Services);
