//! How the values of one type get into a snapshot and back, with the type erased.

use super::fields::{FieldInfo, FieldView};
use crate::{
    base::type_name::TypeName,
    world::{
        components::{Column, SavedColumn},
        hooks::{Hooks, OnService, Owner},
    },
};
use std::{any::Any, marker::PhantomData};

/// Is given the variant's name, which is empty for a struct, and the fields.
pub type Show<'s> = &'s mut dyn FnMut(&'static str, &[FieldView<'_>]);
/// For a component's entry: where that very component is in its column now, if it still exists.
pub(crate) type FindSurvivor<'a> = &'a dyn Fn(u32) -> Option<usize>;

pub(crate) enum State {
    /// The type was written by hand, and says nothing.
    Unknown,
    Transient,
    Copied {
        copier: Box<dyn Copier>,
        fields: Vec<FieldInfo>,
        is_rebuilt: bool,
    },
}

impl State {
    pub fn copier(&self) -> Option<&dyn Copier> {
        if let Self::Copied { copier, .. } = self { Some(&**copier) } else { None }
    }

    /// Each reason why a snapshot cannot hold it, with the fix.
    pub fn faults(&self, owner: TypeName) -> Vec<String> {
        match self {
            Self::Unknown => vec![format!(
                "`{owner}`, whose fields the engine cannot see: call `hooks.state_by_clone()` among its hooks, or if it is a \
                 service, declare it `transient`"
            )],
            Self::Transient => Vec::new(),
            Self::Copied { fields, is_rebuilt, .. } => {
                fields.iter().filter_map(|it| it.fault(owner, *is_rebuilt)).collect()
            }
        }
    }
}

/// A `live` value is the `Box<T>` of a service, or the `Column<T>` of a component.
pub(crate) trait Copier {
    fn save(&self, live: &dyn Any) -> Box<dyn Any>;
    fn restore(&self, live: &mut dyn Any, saved: &dyn Any, find_survivor: FindSurvivor<'_>);
    /// Shows the saved value at this index. There is none in a gap, or past the end.
    fn show(&self, saved: &dyn Any, index: usize, show: Show<'_>);
    /// Of a single component.
    fn duplicate(&self, _component: &dyn Any) -> Option<Box<dyn Any>> {
        None
    }
}

/// `S` is what a snapshot keeps of a `T`.
struct Functions<T, S, Save, Assign, Build> {
    save: Save,
    assign: Assign,
    build: Build,
    show: fn(&S, Show<'_>),
    types: PhantomData<T>,
}

struct OfService<F>(F);
struct OfComponents<F>(F);

const OWN_TYPE: &str = "a copier is given its own type";

impl<T: Any, S: Any, Save: Fn(&T) -> S, Assign: Fn(&mut T, &S), Build> Copier
    for OfService<Functions<T, S, Save, Assign, Build>>
{
    fn save(&self, live: &dyn Any) -> Box<dyn Any> {
        Box::new((self.0.save)(live.downcast_ref::<Box<T>>().expect(OWN_TYPE)))
    }

    fn restore(&self, live: &mut dyn Any, saved: &dyn Any, _: FindSurvivor<'_>) {
        (self.0.assign)(live.downcast_mut::<Box<T>>().expect(OWN_TYPE), saved.downcast_ref().expect(OWN_TYPE));
    }

    fn show(&self, saved: &dyn Any, _: usize, show: Show<'_>) {
        (self.0.show)(saved.downcast_ref().expect(OWN_TYPE), show);
    }
}

impl<T: Any, S: Any, Save: Fn(&T) -> S, Assign: Fn(&mut T, &S), Build: Fn(&S) -> T> Copier
    for OfComponents<Functions<T, S, Save, Assign, Build>>
{
    fn save(&self, live: &dyn Any) -> Box<dyn Any> {
        Box::new(live.downcast_ref::<Column<T>>().expect(OWN_TYPE).save(&self.0.save))
    }

    fn restore(&self, live: &mut dyn Any, saved: &dyn Any, find_survivor: FindSurvivor<'_>) {
        let (live, saved) = (live.downcast_mut::<Column<T>>().expect(OWN_TYPE), saved.downcast_ref().expect(OWN_TYPE));
        live.restore(saved, find_survivor, &self.0.assign, &self.0.build);
    }

    fn show(&self, saved: &dyn Any, index: usize, show: Show<'_>) {
        if let Some(value) = saved.downcast_ref::<SavedColumn<S>>().expect(OWN_TYPE).get(index) {
            (self.0.show)(value, show);
        }
    }

    fn duplicate(&self, component: &dyn Any) -> Option<Box<dyn Any>> {
        Some(Box::new((self.0.build)(&(self.0.save)(component.downcast_ref()?))))
    }
}

impl<T: Any, K: Owner> Hooks<T, K> {
    /// Lets snapshots hold a type whose trait is implemented by hand, as a clone of the whole value. `assert_rewinds`
    /// does not look inside it.
    pub fn state_by_clone(&mut self) -> &mut Self
    where
        T: Clone,
    {
        self.__state(&[], T::clone, T::clone_from, T::clone, |_, show| show("", &[]));
        self
    }

    #[doc(hidden)]
    pub fn __state<S: Any>(
        &mut self,
        fields: &[FieldInfo],
        save: impl Fn(&T) -> S + 'static,
        assign: impl Fn(&mut T, &S) + 'static,
        build: impl Fn(&S) -> T + 'static,
        show: fn(&S, Show<'_>),
    ) {
        let functions = Functions { save, assign, build, show, types: PhantomData };
        // A constant condition, so that only one of the two is compiled.
        let copier: Box<dyn Copier> =
            if const { K::IS_COMPONENT } { Box::new(OfComponents(functions)) } else { Box::new(OfService(functions)) };
        self.table.state = State::Copied { copier, fields: fields.into(), is_rebuilt: K::IS_COMPONENT };
    }

    #[doc(hidden)]
    pub fn __enum_state(&mut self, fields: &[FieldInfo], copy: fn(&T) -> T, show: fn(&T, Show<'_>)) {
        self.__state(fields, copy, move |value, saved| *value = copy(saved), copy, show);
        if let State::Copied { is_rebuilt, .. } = &mut self.table.state {
            *is_rebuilt = true;
        }
    }
}

impl<S: Any> Hooks<S, OnService> {
    /// Makes snapshots leave a service as it is, as `#[service(transient)]` does.
    pub fn transient(&mut self) -> &mut Self {
        self.table.state = State::Transient;
        self
    }
}
