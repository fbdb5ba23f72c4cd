//! How the values of one type get into a snapshot and back, with the type erased.

use super::{
    abilities::{Can, Parts},
    fields::{Codec, VariantInfo, WHOLE, digest_of},
    player_fields::PlayerField,
    values::{Form, SavedValues, Show, Values},
};
use crate::base::digest::Digest;
use crate::world::{
    components::{Column, SavedSlots, flag},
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
    pub fn copier(&self) -> &dyn Copier {
        let State::Copied(copier) = &self.snapshots.state else { unreachable!("a type with no fault has a copier") };
        &**copier
    }

    /// `was_lent` says whether a `&mut` to any of the values has been given out since the last call.
    pub fn save_values(&self, live: &dyn Any, was_lent: bool) -> Rc<dyn SavedValues> {
        let info = &self.snapshots;
        let last = info.last_saved.take().and_then(|last| last.upgrade());
        let is_unchanged = |last: &dyn SavedValues| {
            !was_lent
                && info.variants.iter().flat_map(VariantInfo::state).all(|field| field.needs_mut)
                && self.copier().has_same_flags(live, last)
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
pub(crate) trait Copier {
    /// It may share parts with `before`.
    fn save(&self, live: &dyn Any, before: Option<&dyn SavedValues>) -> Box<dyn SavedValues>;
    fn has_same_flags(&self, live: &dyn Any, saved: &dyn SavedValues) -> bool;
    /// The first sum gets the handles, flags and variants, and then each field of each variant has one.
    fn digest(&self, live: &dyn Any, sums: &mut [Digest]);
    fn restore(&self, live: &mut dyn Any, saved: &dyn SavedValues);
    /// With only this `T` or `Box<T>` in it, or nothing.
    fn save_one(&self, boxed: Option<&dyn Any>) -> Box<dyn SavedValues>;
    /// Makes a component of what `save_one` gave.
    fn build_one(&self, saved: &dyn SavedValues) -> Box<dyn Any>;
}

/// `S` is what a snapshot keeps of a `T`.
struct Functions<T, K, S, Save, Assign, Build, Sum> {
    save: Save,
    assign: Assign,
    build: Build,
    sum: Sum,
    form: Form<S>,
    types: PhantomData<(T, K)>,
}

const OWN_TYPE: &str = "a copier is given its own type";

fn slots_of<S: Any>(saved: &dyn SavedValues) -> &SavedSlots<S> {
    &(saved as &dyn Any).downcast_ref::<Values<S>>().expect(OWN_TYPE).slots
}

impl<T, K, S: Any, Save, Assign, Build, Sum> Functions<T, K, S, Save, Assign, Build, Sum> {
    fn values(&self, slots: SavedSlots<S>) -> Box<dyn SavedValues> {
        Box::new(Values { slots, form: Form { ..self.form }, weight: OnceCell::new() })
    }
}

// The conditions are constant, so that only one branch of each is compiled.
impl<T: Any, K: Owner, S: Any, Save, Assign, Build, Sum> Copier for Functions<T, K, S, Save, Assign, Build, Sum>
where
    Save: Fn(&T, Option<&S>) -> S,
    Assign: Fn(&mut T, &S),
    Build: Fn(&S) -> T,
    Sum: Fn(&T, &mut Digest, &mut IterMut<'_, Digest>),
{
    fn save(&self, live: &dyn Any, before: Option<&dyn SavedValues>) -> Box<dyn SavedValues> {
        let before = before.map_or(&[][..], |before| &slots_of(before).values);
        let save = |value: &T, index: usize| (self.save)(value, before.get(index).and_then(Option::as_ref));
        if const { K::IS_COMPONENT } {
            self.values(live.downcast_ref::<Column>().expect(OWN_TYPE).save(save))
        } else {
            let value = Some(save(live.downcast_ref::<Box<T>>().expect(OWN_TYPE), 0));
            self.values(SavedSlots::only(value))
        }
    }

    fn has_same_flags(&self, live: &dyn Any, saved: &dyn SavedValues) -> bool {
        if const { K::IS_COMPONENT } {
            live.downcast_ref::<Column>().expect(OWN_TYPE).has_flags(&slots_of::<S>(saved).flags)
        } else {
            true
        }
    }

    fn digest(&self, live: &dyn Any, sums: &mut [Digest]) {
        let Some((header, fields)) = sums.split_first_mut() else { return };
        if const { K::IS_COMPONENT } {
            let column = live.downcast_ref::<Column>().expect(OWN_TYPE);
            let components = column.values::<T>().expect(OWN_TYPE);
            for slot in column.slots().filter(|slot| slot.flags.get() & flag::REMOVED == 0) {
                if let Some(component) = components.borrow(slot.index) {
                    header.add(u64::from(slot.entry) << 8 | u64::from(slot.flags.get()));
                    (self.sum)(&component, header, &mut fields.iter_mut());
                }
            }
        } else {
            (self.sum)(live.downcast_ref::<Box<T>>().expect(OWN_TYPE), header, &mut fields.iter_mut());
        }
    }

    fn restore(&self, live: &mut dyn Any, saved: &dyn SavedValues) {
        let slots = slots_of::<S>(saved);
        if const { K::IS_COMPONENT } {
            live.downcast_mut::<Column>().expect(OWN_TYPE).restore(slots, &self.assign, &self.build);
        } else if let Some(saved) = &slots.values[0] {
            (self.assign)(live.downcast_mut::<Box<T>>().expect(OWN_TYPE), saved);
        }
    }

    fn save_one(&self, boxed: Option<&dyn Any>) -> Box<dyn SavedValues> {
        let Some(boxed) = boxed else { return self.values(SavedSlots::only(None)) };
        let live = boxed.downcast_ref::<Box<T>>().map(Box::as_ref).or_else(|| boxed.downcast_ref());
        let value = Some((self.save)(live.expect(OWN_TYPE), None));
        self.values(SavedSlots::only(value))
    }

    fn build_one(&self, saved: &dyn SavedValues) -> Box<dyn Any> {
        if const { K::IS_COMPONENT } {
            Box::new((self.build)(slots_of(saved).values[0].as_ref().expect("it has one value")))
        } else {
            unreachable!("a service is changed in place")
        }
    }
}

/// What a type that is copied whole does on its way to a file.
pub(crate) trait WholeForm<T> {
    const CODEC: Option<Codec> = None;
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
        self.__state(
            |value, _| value.clone(),
            T::clone_from,
            T::clone,
            |value, _, sums| Can::digest(F::CODEC, None, value, sums),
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
        let is_enum = variants.iter().any(|variant| !variant.names[0].is_empty());
        let is_rebuilt = K::IS_COMPONENT || is_enum;
        self.table.snapshots = StateInfo { variants, old_names, is_rebuilt, ..StateInfo::unknown() };
    }

    /// It comes after `__fields`.
    #[doc(hidden)]
    pub fn __state<S: Any>(
        &mut self,
        save: impl Fn(&T, Option<&S>) -> S + 'static,
        assign: impl Fn(&mut T, &S) + 'static,
        build: impl Fn(&S) -> T + 'static,
        sum: impl Fn(&T, &mut Digest, &mut IterMut<'_, Digest>) + 'static,
        show: fn(&S, Show<'_>),
        assemble: fn(&str, &mut Parts) -> S,
    ) {
        let form = Form { variants: self.table.snapshots.variants, show, assemble };
        let types = PhantomData::<(T, K)>;
        self.table.snapshots.state = State::Copied(Box::new(Functions { save, assign, build, sum, form, types }));
    }

    #[doc(hidden)]
    pub fn __enum_state(&mut self, copy: fn(&T) -> T, show: fn(&T, Show<'_>), assemble: fn(&str, &mut Parts) -> T) {
        let variants = self.table.snapshots.variants;
        self.__state(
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
