//! A component of any type that is not in the world yet, such as a scene that waits for a transition.

use crate::world::{
    Context,
    context::kind::{ComponentType, ErasedComponent},
};
use crate::{
    Error, Result,
    world::{AnyHandle, Component, snapshots::fields::refuse_faults},
};
use std::{
    any::{Any, TypeId},
    cell::{OnceCell, RefCell},
    fmt,
    rc::Rc,
};

/// A component of any type that is not in the world yet, such as a scene that waits for a transition.
///
/// A field can hold one, and snapshots and their files then keep it.
#[derive(Clone)]
pub struct LooseComponent(pub(crate) Rc<Shared>);

#[derive(Default)]
pub(crate) struct Shared {
    /// It is empty only while a file is being read.
    pub contents: OnceCell<Contents>,
    /// What the file has.
    #[cfg(feature = "storage")]
    pub record: Option<crate::world::snapshots::record::ServiceRecord>,
}

pub(crate) struct Contents {
    pub about: ComponentType,
    /// Or the reason why a snapshot could not keep a copy.
    pub value: RefCell<Result<Box<dyn Any>>>,
}

impl Contents {
    fn copy(&self, value: &Result<Box<dyn Any>>) -> Result<Box<dyn Any>> {
        let hooks = &self.about.hooks;
        refuse_faults(hooks.faults().into())?;
        let saved = hooks.copier().save_one(Some(&**value.as_ref().map_err(Error::msg)?));
        Ok(hooks.copier().build_one(&*saved))
    }
}

impl LooseComponent {
    /// Takes the component, and runs none of its hooks.
    pub fn new<C: Component>(component: C) -> Self {
        let shared = Shared::default();
        let value = RefCell::new(Ok(Box::new(component) as Box<dyn Any>));
        shared.contents.get_or_init(|| Contents { about: ErasedComponent::of::<C>().about, value });
        Self(Rc::new(shared))
    }

    pub(crate) fn contents(&self) -> &Contents {
        self.0.contents.get().expect("a file is loaded only once all of it has been read")
    }

    /// The type of the component inside.
    pub fn component_type(&self) -> TypeId {
        self.contents().about.id
    }

    /// As [`Context::add_as_group`]. A snapshot that shares it is left a copy.
    ///
    /// # Errors
    ///
    /// If a clone of it has been added already, and the component has a field that a snapshot cannot hold.
    pub fn add_as_group(self, cx: &Context) -> Result<AnyHandle> {
        let contents = self.contents();
        let is_shared = Rc::strong_count(&self.0) > 1;
        let left_behind =
            |value: &mut _| if is_shared { contents.copy(value) } else { Err(Error::msg("it was added")) };
        let component = contents.value.replace_with(left_behind)?;
        Ok((contents.about.add_boxed)(cx, component, crate::world::components::flag::GROUP))
    }
}

impl fmt::Debug for LooseComponent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.contents().about.hooks.owner.0.fmt(f)
    }
}
