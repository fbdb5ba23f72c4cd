//! How the values of one type get into a snapshot and back, with the type erased.

use super::{
    abilities::{Can, Parts, Summing},
    fields::{Codec, VariantInfo, WHOLE, digest_of},
    player_fields::PlayerField,
    typed::{Functions, Live, Target, Typed},
    values::{Form, SavedValues, Show, Values},
};
use crate::base::digest::Digest;
use crate::world::{
    components::{
        Column,
        raw::{RawColumn, ValueType},
    },
    hooks::{HookTable, Hooks, OnService, Owner},
};
use std::{
    any::Any,
    cell::{OnceCell, RefCell},
    marker::PhantomData,
    rc::{Rc, Weak},
    slice::IterMut,
};

pub(crate) enum State {
    /// The type was written by hand, and says nothing.
    Unknown,
    Transient,
    Copied(Copier),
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
    /// Whether it only shows the world, so that each machine of a match may have it in its own way.
    pub is_view: bool,
    pub player_fields: Vec<PlayerField>,
    /// Its values in the newest snapshot, which the next may share.
    last_saved: RefCell<Option<Weak<dyn SavedValues>>>,
    is_rebuilt: bool,
    pub is_added_part: bool,
    faults: OnceCell<Vec<String>>,
}

impl StateInfo {
    pub fn unknown() -> Self {
        Self {
            state: State::Unknown,
            variants: &[],
            old_names: &[],
            is_device: false,
            is_view: false,
            player_fields: Vec::new(),
            last_saved: RefCell::default(),
            is_rebuilt: false,
            is_added_part: false,
            faults: OnceCell::new(),
        }
    }
}

impl HookTable {
    pub fn copier(&self) -> &Copier {
        let State::Copied(copier) = &self.snapshots.state else { unreachable!("a type with no fault has a copier") };
        copier
    }

    fn set_fields(&mut self, old_names: &'static [&'static str], variants: &'static [VariantInfo], is_component: bool) {
        let is_rebuilt = is_component || variants.iter().any(|variant| !variant.names[0].is_empty());
        self.snapshots = StateInfo { variants, old_names, is_rebuilt, ..StateInfo::unknown() };
    }

    fn set_copier(&mut self, state: ValueType, typed: Box<dyn Typed>) {
        self.snapshots.state = State::Copied(Copier(Rc::new(Form { variants: self.snapshots.variants, state, typed })));
    }

    /// `was_lent` says whether a `&mut` to any of the values has been given out since the last call.
    pub fn save_values(&self, live: &dyn Any, was_lent: bool) -> Rc<dyn SavedValues> {
        let info = &self.snapshots;
        let last = info.last_saved.take().and_then(|last| last.upgrade());
        let is_unchanged = |last: &dyn SavedValues| {
            !was_lent
                && info.variants.iter().flat_map(VariantInfo::state).all(|field| field.needs_mut)
                && live.downcast_ref::<Column>().is_none_or(|column| column.has_flags_of(states_of(last)))
        };
        let values = match last {
            Some(last) if is_unchanged(&*last) => last,
            last => Rc::from(self.copier().save(live, last.as_deref())),
        };
        info.last_saved.replace(Some(Rc::downgrade(&values)));
        values
    }

    /// Each reason why a snapshot cannot hold it, with the fix.
    pub fn faults(&self) -> &[String] {
        let (owner, info) = (self.owner, &self.snapshots);
        info.faults.get_or_init(|| match info.state {
            State::Unknown if info.variants.is_empty() => vec![format!(
                "`{owner}`, whose fields the engine cannot see: call `hooks.state_by_clone()` among its hooks, or if it is a \
                 service, declare it `transient`"
            )],
            State::Transient => Vec::new(),
            // A part can be cloned, which leaves one reason.
            _ if info.is_added_part => Vec::from_iter(info.variants[0].fields[0].fix(owner, false).map(|_| {
                format!("the added part `{owner}`: a clone would share its value, and not rewind; own the value")
            })),
            State::Unknown | State::Copied(_) => {
                let fields = info.variants.iter().flat_map(|variant| variant.fields.iter().map(move |it| (variant, it)));
                fields.filter_map(|(variant, it)| Some(variant.fault(owner, it, it.fix(owner, info.is_rebuilt)?))).collect()
            }
        })
    }
}

/// A `live` value is the `Box<T>` of a service, or the `Column` of a component.
pub(crate) struct Copier(Rc<Form>);

fn states_of(saved: &dyn SavedValues) -> &RawColumn {
    &(saved as &dyn Any).downcast_ref::<Values>().expect("a copier is given what it has saved").states
}

impl Copier {
    /// It may share parts with `before`.
    fn save(&self, live: &dyn Any, before: Option<&dyn SavedValues>) -> Box<dyn SavedValues> {
        let before = before.map(states_of);
        let Some(column) = live.downcast_ref::<Column>() else { return self.save_alone(live, before) };
        let mut values = Values::empty(&self.0);
        column.save(&mut values.states, &|run, states| self.0.typed.save(Live::Run(run), states, before));
        values
    }

    fn save_alone(&self, value: &dyn Any, before: Option<&RawColumn>) -> Box<dyn SavedValues> {
        let mut values = Values::empty(&self.0);
        values.states.settle(1);
        self.0.typed.save(Live::One(value), &mut values.states, before);
        values
    }

    /// With only this `T` or `Box<T>` in it, or nothing.
    pub fn save_one(&self, value: Option<&dyn Any>) -> Box<dyn SavedValues> {
        match value {
            Some(value) => self.save_alone(value, None),
            None => Values::empty(&self.0),
        }
    }

    /// The first sum gets the handles, flags and variants, and then each field of each variant has one.
    pub fn digest(&self, live: &dyn Any, sums: &mut [Digest]) {
        if let Some((header, fields)) = sums.split_first_mut() {
            self.0.typed.digest(live, header, fields);
        }
    }

    pub fn restore(&self, live: &mut dyn Any, saved: &dyn SavedValues) {
        let (typed, states) = (&*self.0.typed, states_of(saved));
        if let Some(column) = live.downcast_mut::<Column>() {
            let build = |column: &RawColumn, index| {
                states.borrow_any(index).and_then(|state| typed.build(&*state, Some((column, index))));
            };
            column.restore(states, &|survivors, states| typed.assign(Target::Run(survivors), states), &build);
        } else if let Some(mut only) = states.next_run(&mut (0..1), 0) {
            typed.assign(Target::Service(live), &mut only);
        }
    }

    /// Makes a component of what `save_one` gave.
    pub fn build_one(&self, saved: &dyn SavedValues) -> Box<dyn Any> {
        let state = states_of(saved).borrow_any(0).expect("it has one value");
        self.0.typed.build(&*state, None).expect("a service is changed in place")
    }
}

/// What a type that is copied whole does on its way to a file.
pub(crate) trait WholeForm<T> {
    const CODEC: Option<Codec> = None;
    const SUM: Summing<T> = None;
    /// If not, what it has on the heap is too little to count.
    const MAY_BE_LARGE: bool = true;
}

struct Device;

impl<T> WholeForm<T> for Device {
    const MAY_BE_LARGE: bool = false;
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
                fields: &[Can::field(
                    &[WHOLE],
                    Some([Some(T::clone), None]),
                    (None, None, None, F::CODEC, None, false),
                )
                .weighed_if(F::MAY_BE_LARGE)],
            }]
        };
        self.__fields(&[], variants);
        self.__state::<false, _>(
            |value, _| value.clone(),
            T::clone_from,
            T::clone,
            |value, _, sums| Can::digest(F::SUM, None, value, sums),
            |value, show| show("", &[value]),
            |_, parts| Can::take(parts),
        );
        self
    }

    /// Says that the type only shows the world, as `#[component(view)]` and `#[service(view)]` do. Call it last.
    pub fn view(&mut self) -> &mut Self {
        self.table.snapshots.is_view = true;
        self
    }

    #[doc(hidden)]
    pub fn __fields(&mut self, old_names: &'static [&'static str], variants: &'static [VariantInfo]) {
        self.table.set_fields(old_names, variants, K::IS_COMPONENT);
    }

    /// It comes after `__fields`.
    #[doc(hidden)]
    pub fn __state<const SHARES: bool, S: Any>(
        &mut self,
        save: impl Fn(&T, Option<&S>) -> S + 'static,
        assign: impl Fn(&mut T, &S) + 'static,
        build: impl Fn(&S) -> T + 'static,
        sum: impl Fn(&T, &mut Digest, &mut IterMut<'_, Digest>) + 'static,
        show: impl Fn(&S, Show<'_>) + 'static,
        assemble: impl Fn(&str, &mut Parts) -> S + 'static,
    ) {
        let functions: Functions<T, K, S, _, _, _, _, _, _, SHARES> =
            Functions { save, assign, build, sum, show, assemble, types: PhantomData };
        self.table.set_copier(const { ValueType::of::<S>() }, Box::new(functions));
    }

    #[doc(hidden)]
    pub fn __enum_state(&mut self, copy: fn(&T) -> T, show: fn(&T, Show<'_>), assemble: fn(&str, &mut Parts) -> T) {
        let variants = self.table.snapshots.variants;
        self.__state::<false, _>(
            move |value, _| copy(value),
            move |value, saved| *value = copy(saved),
            copy,
            move |value, header, sums| {
                show(value, &mut |name, values| sum_up_variant(variants, name, values, header, sums))
            },
            show,
            assemble,
        );
    }
}

fn sum_up_variant(
    variants: &[VariantInfo],
    name: &str,
    values: &[&dyn Any],
    header: &mut Digest,
    sums: &mut IterMut<'_, Digest>,
) {
    header.add_bytes(name.as_bytes());
    let Some(place) = variants.iter().position(|variant| variant.names[0] == name) else { return };
    let earlier_fields = variants[..place].iter().flat_map(VariantInfo::state).count();
    for ((info, &value), sum) in variants[place].state().zip(values).zip(sums.skip(earlier_fields)) {
        sum.add(digest_of(info.codec, info.debug, value).unwrap_or(0));
    }
}

impl<S: Any> Hooks<S, OnService> {
    /// Makes snapshots leave a service as it is, as `#[service(transient)]` does.
    pub fn transient(&mut self) -> &mut Self {
        self.table.snapshots.state = State::Transient;
        self
    }

    /// For a service that only says what the player is doing.
    pub fn device(&mut self) -> &mut Self
    where
        S: Clone,
    {
        self.whole_state::<Device>().table.snapshots.is_device = true;
        self
    }
}
