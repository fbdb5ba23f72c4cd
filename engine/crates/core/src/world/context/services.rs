//! Borrowing services.

use super::{Context, GAME};
use crate::world::{
    Service, ServicePlan,
    services::{Ref, RefMut, ServiceKey},
};
use crate::{Error, Result};

use std::{
    any::{Any, TypeId},
    cell,
};

/// A service's `__PLAN`.
type Planning = Option<fn() -> ServicePlan>;

/// Views the boxed value in a slot as the trait object `S`.
pub(crate) struct Upcast<S: ?Sized> {
    pub shared: fn(&dyn Any) -> Option<&S>,
    pub unique: fn(&mut dyn Any) -> Option<&mut S>,
}

impl Context {
    /// Borrows a service, building it first if nothing has needed it yet.
    ///
    /// # Errors
    ///
    /// [`MissingService`](crate::ErrorKind::MissingService) if nothing provides it, and
    /// [`BusyService`](crate::ErrorKind::BusyService) if it is borrowed mutably; the message names who holds it. An
    /// error from building the service is passed on.
    #[inline]
    pub fn get_service<S: Service + ?Sized>(&self) -> Result<Ref<'_, S>> {
        self.borrow_service(ServiceKey::of::<S>(), S::__PLAN, unboxed)
    }

    /// As [`get_service`](Self::get_service), to change it.
    ///
    /// # Errors
    ///
    /// As for [`get_service`](Self::get_service), except that any other borrow makes the service busy.
    #[inline]
    pub fn get_service_mut<S: Service + ?Sized>(&self) -> Result<RefMut<'_, S>> {
        self.borrow_service_mut(ServiceKey::of::<S>(), S::__PLAN, |boxed| Some(&mut **boxed.downcast_mut::<Box<S>>()?))
    }

    /// Whether anything provides the service. It need not have been built.
    pub fn has_service<S: Service + ?Sized>(&self) -> bool {
        self.world.services.find(TypeId::of::<S>()).is_some()
    }

    /// Borrows a service without building it.
    pub(crate) fn built_service<S: Service>(&self) -> Option<Ref<'_, S>> {
        let services = &self.world.services;
        services.find(TypeId::of::<S>()).filter(|&slot| services.is_filled(slot))?;
        self.borrow_service(ServiceKey::of::<S>(), None, unboxed).ok()
    }

    /// The game as its trait, which `G` must be.
    pub(crate) fn game_as<G: ?Sized + 'static>(&self) -> Result<Ref<'_, G>> {
        self.borrow_service(self.world.providers[GAME].key, None, self.upcast()?.shared)
    }

    pub(crate) fn game_as_mut<G: ?Sized + 'static>(&self) -> Result<RefMut<'_, G>> {
        self.borrow_service_mut(self.world.providers[GAME].key, None, self.upcast()?.unique)
    }

    fn upcast<G: ?Sized + 'static>(&self) -> Result<&Upcast<G>> {
        self.game_upcast.downcast_ref().ok_or_else(wrong_type)
    }

    #[inline]
    fn borrow_service<S: ?Sized>(
        &self,
        key: ServiceKey,
        plan: Planning,
        view: fn(&dyn Any) -> Option<&S>,
    ) -> Result<Ref<'_, S>> {
        let boxed = self.borrow_boxed(key, plan)?;
        cell::Ref::filter_map(boxed, view).map(Ref::of_service).map_err(|_| wrong_type())
    }

    #[inline]
    fn borrow_service_mut<S: ?Sized>(
        &self,
        key: ServiceKey,
        plan: Planning,
        view: fn(&mut dyn Any) -> Option<&mut S>,
    ) -> Result<RefMut<'_, S>> {
        let boxed = self.borrow_boxed_mut(key, plan)?;
        cell::RefMut::filter_map(boxed, view).map(RefMut::of_service).map_err(|_| wrong_type())
    }

    fn borrow_boxed(&self, key: ServiceKey, plan: Planning) -> Result<cell::Ref<'_, dyn Any>> {
        Ok(self.world.services.borrow(self.slot_of(key, plan)?, self.running.get())?)
    }

    fn borrow_boxed_mut(&self, key: ServiceKey, plan: Planning) -> Result<cell::RefMut<'_, dyn Any>> {
        Ok(self.world.services.borrow_mut(self.slot_of(key, plan)?, self.running.get())?)
    }

    fn slot_of(&self, key: ServiceKey, plan: Planning) -> Result<usize> {
        let slot = self.world.services.find(key.id).ok_or_else(|| self.missing(key))?;
        if !self.world.services.is_filled(slot) {
            self.find_named(key.id, plan);
            self.provide(slot)?;
        }
        Ok(slot)
    }

    /// One of the services that the loop adds itself, between two hooks, when nothing else can hold it.
    pub(crate) fn built_in<S: Service>(&self) -> RefMut<'_, S> {
        self.get_service_mut().expect("the loop's own services are free between hooks")
    }
}

fn unboxed<S: ?Sized + 'static>(boxed: &dyn Any) -> Option<&S> {
    Some(boxed.downcast_ref::<Box<S>>()?)
}

#[cold]
fn wrong_type() -> Error {
    unreachable!("a slot holds the type that it is found by")
}
