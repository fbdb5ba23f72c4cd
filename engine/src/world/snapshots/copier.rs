//! How the values of one type get into a snapshot and back, with the type erased.

use super::{
    abilities::{Can, Parts},
    fields::{Codec, VariantInfo, WHOLE},
    values::{Form, SavedValues, Show, Values},
};
use crate::world::{
    components::{Column, FindSurvivor, SavedSlot},
    hooks::{HookTable, Hooks, OnService, Owner},
};
use std::{any::Any, cell::OnceCell, marker::PhantomData};

pub(crate) enum State {
    /// The type was written by hand, and says nothing.
    Unknown,
    Transient,
    Copied(Box<dyn Copier>),
}

/// What snapshots know of a type.
pub(crate) struct StateInfo {
    pub state: State,
    pub variants: &'static [VariantInfo],
    /// What the type was called before.
    #[cfg_attr(not(feature = "storage"), expect(dead_code))]
    pub old_names: &'static [&'static str],
    /// A device is in a test's snapshot, but `Timeline` leaves it as it is.
    pub is_device: bool,
    is_rebuilt: bool,
    faults: OnceCell<Vec<String>>,
}

impl StateInfo {
    pub fn unknown() -> Self {
        let (state, faults) = (State::Unknown, OnceCell::new());
        Self { state, variants: &[], old_names: &[], is_device: false, is_rebuilt: false, faults }
    }
}

impl HookTable {
    pub fn copier(&self) -> &dyn Copier {
        let State::Copied(copier) = &self.snapshots.state else { unreachable!("a type with no fault has a copier") };
        &**copier
    }

    /// Each reason why a snapshot cannot hold it, with the fix.
    pub fn faults(&self) -> &[String] {
        let (owner, info) = (self.owner, &self.snapshots);
        info.faults.get_or_init(|| match info.state {
            State::Unknown => vec![format!(
                "`{owner}`, whose fields the engine cannot see: call `hooks.state_by_clone()` among its hooks, or if it is a \
                 service, declare it `transient`"
            )],
            State::Transient => Vec::new(),
            State::Copied(_) => {
                let fields = info.variants.iter().flat_map(|variant| variant.fields.iter().map(move |it| (variant, it)));
                fields.filter_map(|(variant, it)| Some(variant.fault(owner, it, it.fix(owner, info.is_rebuilt)?))).collect()
            }
        })
    }
}

/// A `live` value is the `Box<T>` of a service, or the `Column<T>` of a component.
pub(crate) trait Copier {
    fn save(&self, live: &dyn Any) -> Box<dyn SavedValues>;
    fn restore(&self, live: &mut dyn Any, saved: &dyn SavedValues, find_survivor: FindSurvivor<'_>);
    /// With only this `T` or `Box<T>` in it, or nothing.
    fn save_one(&self, boxed: Option<&dyn Any>) -> Box<dyn SavedValues>;
    /// Of a single component.
    fn duplicate(&self, component: &dyn Any) -> Option<Box<dyn Any>>;
}

/// `S` is what a snapshot keeps of a `T`.
struct Functions<T, K, S, Save, Assign, Build> {
    save: Save,
    assign: Assign,
    build: Build,
    form: Form<S>,
    types: PhantomData<(T, K)>,
}

const OWN_TYPE: &str = "a copier is given its own type";

impl<T, K, S: Any, Save, Assign, Build> Functions<T, K, S, Save, Assign, Build> {
    fn values(&self, slots: Vec<SavedSlot<S>>) -> Box<dyn SavedValues> {
        Box::new(Values { slots, form: Form { ..self.form } })
    }
}

// The conditions are constant, so that only one branch of each is compiled.
impl<T: Any, K: Owner, S: Any, Save: Fn(&T) -> S, Assign: Fn(&mut T, &S), Build: Fn(&S) -> T> Copier
    for Functions<T, K, S, Save, Assign, Build>
{
    fn save(&self, live: &dyn Any) -> Box<dyn SavedValues> {
        if const { K::IS_COMPONENT } {
            self.values(live.downcast_ref::<Column<T>>().expect(OWN_TYPE).save(&self.save))
        } else {
            self.save_one(Some(live))
        }
    }

    fn restore(&self, live: &mut dyn Any, saved: &dyn SavedValues, find_survivor: FindSurvivor<'_>) {
        let slots = &(saved as &dyn Any).downcast_ref::<Values<S>>().expect(OWN_TYPE).slots;
        if const { K::IS_COMPONENT } {
            live.downcast_mut::<Column<T>>().expect(OWN_TYPE).restore(slots, find_survivor, &self.assign, &self.build);
        } else if let Some(saved) = &slots[0].value {
            (self.assign)(live.downcast_mut::<Box<T>>().expect(OWN_TYPE), saved);
        }
    }

    fn save_one(&self, boxed: Option<&dyn Any>) -> Box<dyn SavedValues> {
        let Some(boxed) = boxed else { return self.values(Vec::new()) };
        let live = boxed.downcast_ref::<Box<T>>().map(Box::as_ref).or_else(|| boxed.downcast_ref());
        let value = Some((self.save)(live.expect(OWN_TYPE)));
        self.values(vec![SavedSlot { entry: 0, flags: 0, value }])
    }

    fn duplicate(&self, component: &dyn Any) -> Option<Box<dyn Any>> {
        if const { K::IS_COMPONENT } {
            Some(Box::new((self.build)(&(self.save)(component.downcast_ref()?))))
        } else {
            None
        }
    }
}

/// What a type that is copied whole does on its way to a file.
pub(crate) trait WholeForm<T> {
    const CODEC: Option<Codec> = None;
}

impl<T> WholeForm<T> for () {}

impl<T: Any, K: Owner> Hooks<T, K> {
    /// Lets snapshots in memory hold a type whose trait is implemented by hand, as a clone of the whole value.
    /// `assert_rewinds` does not look inside it.
    pub fn state_by_clone(&mut self) -> &mut Self
    where
        T: Clone,
    {
        self.whole_state::<()>()
    }

    /// The value is the one field of its snapshot.
    pub(crate) fn whole_state<F: WholeForm<T>>(&mut self) -> &mut Self
    where
        T: Clone,
    {
        let variants = const {
            &[VariantInfo {
                names: &[""],
                fields: &[Can::field(&[WHOLE], Some([Some(T::clone), None]), (None, None, None, F::CODEC, None))],
            }]
        };
        self.__fields(&[], variants);
        self.__state(T::clone, T::clone_from, T::clone, |value, show| show("", &[value]), |_, parts| Can::take(parts));
        self
    }

    #[doc(hidden)]
    pub fn __fields(&mut self, old_names: &'static [&'static str], variants: &'static [VariantInfo]) {
        let is_enum = variants.iter().any(|variant| !variant.names[0].is_empty());
        let is_rebuilt = K::IS_COMPONENT || is_enum;
        self.table.snapshots = StateInfo { variants, old_names, is_rebuilt, ..StateInfo::unknown() };
    }

    /// It comes after `__fields`.
    #[doc(hidden)]
    pub fn __state<S: Any>(
        &mut self,
        save: impl Fn(&T) -> S + 'static,
        assign: impl Fn(&mut T, &S) + 'static,
        build: impl Fn(&S) -> T + 'static,
        show: fn(&S, Show<'_>),
        assemble: fn(&str, &mut Parts) -> S,
    ) {
        let form = Form { variants: self.table.snapshots.variants, show, assemble };
        let types = PhantomData::<(T, K)>;
        self.table.snapshots.state = State::Copied(Box::new(Functions { save, assign, build, form, types }));
    }

    #[doc(hidden)]
    pub fn __enum_state(&mut self, copy: fn(&T) -> T, show: fn(&T, Show<'_>), assemble: fn(&str, &mut Parts) -> T) {
        self.__state(copy, move |value, saved| *value = copy(saved), copy, show, assemble);
    }
}

impl<S: Any> Hooks<S, OnService> {
    /// Makes snapshots leave a service as it is, as `#[service(transient)]` does.
    pub fn transient(&mut self) -> &mut Self {
        self.table.snapshots.state = State::Transient;
        self
    }

    /// For a service that only says what the player is doing.
    pub(crate) fn device(&mut self) -> &mut Self
    where
        S: Clone,
    {
        self.state_by_clone().table.snapshots.is_device = true;
        self
    }
}
