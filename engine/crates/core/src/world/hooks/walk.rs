//! The loops that call a hook. Each is compiled for one hook of one type, with the hook's body inlined.

use super::{
    Outcome,
    fetch::{Fetch, HookArgs},
    table::{Body, Subject},
};
use crate::world::{
    Context,
    components::{AnyColumn, Column, Slot, flag},
};
use glam::Vec2;
use std::{any::Any, cell::Cell, mem::needs_drop};

/// A hook, with its parameters as nested pairs.
pub trait Call<T, F: Fetch, R>: for<'a> Fn(&'a mut T, F::Item<'a>) -> R + 'static {}
impl<T, F: Fetch, R, B: for<'a> Fn(&'a mut T, F::Item<'a>) -> R + 'static> Call<T, F, R> for B {}

/// A hook that takes `&self`. The components that it adds can read its owner meanwhile.
pub trait SharedCall<T, F: Fetch, R>: for<'a> Fn(&'a T, F::Item<'a>) -> R + 'static {}
impl<T, F: Fetch, R, B: for<'a> Fn(&'a T, F::Item<'a>) -> R + 'static> SharedCall<T, F, R> for B {}

const MISMATCH: &str = "a hook is given the subject that it was made for";

fn typed<T: 'static>(column: &dyn AnyColumn) -> &Column<T> {
    (column as &dyn Any).downcast_ref().expect(MISMATCH)
}

/// Says which component's hook is running, so that it does not find itself, and the UI knows whose widgets it is given.
struct Running<'a> {
    entry: &'a Cell<Option<u32>>,
    outer: Option<u32>,
}

impl<'a> Running<'a> {
    fn new(cx: &'a Context) -> Self {
        Self { entry: cx.running_component(), outer: cx.running_component().get() }
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.entry.set(self.outer);
    }
}

pub(super) fn one<T: 'static, F: Fetch, R: Outcome>(hook: impl Call<T, F, R>) -> Body {
    Box::new(move |cx: &Context, subject, mut args| {
        let Subject::One(boxed) = subject else { unreachable!("{MISMATCH}") };
        let (me, mut guard) = (boxed.downcast_mut::<Box<T>>().expect(MISMATCH), F::fetch(cx)?);
        hook(me, F::item(&mut guard, &mut args.reborrow(0))?).into_result()
    })
}

macro_rules! loop_over_slots {
    ($name:ident, $Call:ident, $borrow:expr $(, $mutable:tt)?) => {
        pub(super) fn $name<T: 'static, F: Fetch, R: Outcome>(hook: impl $Call<T, F, R>, changes_owner: bool) -> Body {
            Box::new(move |cx: &Context, subject, mut args| {
                let Subject::Slots { column, range, skip } = subject else { unreachable!("{MISMATCH}") };
                let column = typed::<T>(column);
                let changing = column.changing_if(changes_owner);
                let slots =
                    column.settled().get(range.clone()).unwrap_or_else(|| std::slice::from_ref(column.slot(range.start)));
                let (mut guard, interrupted, mut left) = (F::fetch(cx)?, cx.interrupted(), slots.iter());
                let placed =
                    column.transform.filter(|_| F::SEES_COMPONENTS).map(|get| (get, cx.store().motion.begin_lending()));
                let _loan = F::SEES_COMPONENTS.then(|| cx.note_loan());
                // A service is held through a guard that has to be dropped.
                let running = (F::SEES_COMPONENTS || needs_drop::<F::Guard<'_>>()).then(|| Running::new(cx));
                for slot in &mut left {
                    let Some($($mutable)? component) = $borrow(slot, changing, skip) else { continue };
                    if let Some(running) = &running {
                        running.entry.set(Some(slot.entry));
                    }
                    if let Some((get, lending)) = &placed {
                        lending.lend(slot.entry, *get(&component));
                    }
                    hook(&$($mutable)? component, F::item(&mut guard, &mut args.reborrow(slot.entry))?).into_result()?;
                    if interrupted.get() {
                        break;
                    }
                }
                range.start = range.end - left.len();
                Ok(())
            })
        }
    };
}

loop_over_slots!(slots, Call, Slot::borrow_mut, mut);
loop_over_slots!(shared_slots, SharedCall, |slot, _, skip| Slot::borrow(slot, skip));

pub(super) fn listed<T: 'static, F: Fetch, R: Outcome>(hook: impl Call<T, F, R>, changes_owner: bool) -> Body {
    Box::new(move |cx: &Context, subject, mut args| {
        let Subject::Listed { column, items, flags, canvas_state } = subject else { unreachable!("{MISMATCH}") };
        let (column, canvas) = (typed::<T>(column), args.canvas.take().expect(MISMATCH));
        let (slots, store, fraction) = (column.settled(), cx.store(), cx.time().step_fraction());
        let placed = column.transform.map(|get| (get, F::SEES_COMPONENTS.then(|| store.motion.begin_lending())));
        let (mut guard, interrupted, mut left) = (F::fetch(cx)?, cx.interrupted(), *items);
        let _loan = F::SEES_COMPONENTS.then(|| cx.note_loan());
        let changing = column.changing_if(changes_owner);
        const SKIPPED: u8 = flag::NOT_ATTACHED | flag::NOT_DRAWN;
        let own_column = left[0].column;
        while let Some((item, rest)) = left.split_first().filter(|(item, _)| item.column == own_column) {
            let slot = &slots[item.index as usize];
            let differences = (slot.flags.get() ^ flags) & (SKIPPED | flag::NOT_UPDATED);
            if differences != 0 {
                if differences & SKIPPED == 0 {
                    break;
                }
                left = rest;
                continue;
            }
            left = rest;
            let Some(mut component) = slot.borrow_mut(changing, 0) else { continue };
            if let Some((get, lending)) = &placed {
                let transform = get(&component);
                if let Some(lending) = lending {
                    lending.lend(slot.entry, *transform);
                }
                store.place(canvas, canvas_state, slot.entry, transform, fraction);
            }
            let mut args = HookArgs { canvas: Some(&mut *canvas), entry: slot.entry, ..HookArgs::default() };
            hook(&mut component, F::item(&mut guard, &mut args)?).into_result()?;
            canvas.restore(canvas_state);
            if interrupted.get() {
                break;
            }
        }
        if placed.is_some() {
            canvas.shift_from(canvas_state, Vec2::ZERO);
        }
        *items = left;
        Ok(())
    })
}
