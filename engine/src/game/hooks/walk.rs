//! The loops that call a hook. Each is compiled for one hook of one type, with the hook's body inlined.

use super::{
    Outcome,
    fetch::{Fetch, Own},
    table::{Body, Subject},
};
use crate::{
    components::{AnyColumn, Column, flag},
    game::Context,
};
use std::any::Any;

/// A hook, with its parameters as nested pairs.
pub trait Call<T, F: Fetch, R>: for<'a> Fn(&'a mut T, F::Item<'a>) -> R + 'static {}
impl<T, F: Fetch, R, B: for<'a> Fn(&'a mut T, F::Item<'a>) -> R + 'static> Call<T, F, R> for B {}

const MISMATCH: &str = "a hook is given the subject that it was made for";

fn typed<T: 'static>(column: &dyn AnyColumn) -> &Column<T> {
    (column as &dyn Any).downcast_ref().expect(MISMATCH)
}

pub(super) fn one<T: 'static, F: Fetch, R: Outcome>(hook: impl Call<T, F, R>) -> Body {
    Box::new(move |cx: &Context, subject, mut own| {
        let Subject::One(boxed) = subject else { unreachable!("{MISMATCH}") };
        let (me, mut guard) = (boxed.downcast_mut::<Box<T>>().expect(MISMATCH), F::fetch(cx)?);
        hook(me, F::item(&mut guard, &mut own.reborrow(0))?).into_result()
    })
}

pub(super) fn slots<T: 'static, F: Fetch, R: Outcome>(hook: impl Call<T, F, R>) -> Body {
    Box::new(move |cx: &Context, subject, mut own| {
        let Subject::Slots { column, range, skip } = subject else { unreachable!("{MISMATCH}") };
        let column = typed::<T>(column);
        let slots =
            column.settled().get(range.clone()).unwrap_or_else(|| std::slice::from_ref(column.slot(range.start)));
        let (mut guard, interrupted, mut left) = (F::fetch(cx)?, &cx.store().interrupted, slots.iter());
        for slot in &mut left {
            let Some(mut component) = slot.borrow_mut(skip) else { continue };
            hook(&mut component, F::item(&mut guard, &mut own.reborrow(slot.entry))?).into_result()?;
            if interrupted.get() {
                break;
            }
        }
        range.start = range.end - left.len();
        Ok(())
    })
}

pub(super) fn listed<T: 'static, F: Fetch, R: Outcome>(hook: impl Call<T, F, R>) -> Body {
    Box::new(move |cx: &Context, subject, mut own| {
        let Subject::Listed { column, items, canvas_state } = subject else { unreachable!("{MISMATCH}") };
        let (slots, canvas) = (typed::<T>(column).settled(), own.canvas.take().expect(MISMATCH));
        let (mut guard, interrupted, mut left) = (F::fetch(cx)?, &cx.store().interrupted, *items);
        let own_column = left[0].column;
        while let Some((item, rest)) = left.split_first().filter(|(item, _)| item.column == own_column) {
            left = rest;
            let slot = &slots[item.index as usize];
            let Some(mut component) = slot.borrow_mut(flag::NOT_ATTACHED | flag::HIDDEN) else { continue };
            let mut own = Own { canvas: Some(&mut *canvas), entry: slot.entry, ..Own::default() };
            hook(&mut component, F::item(&mut guard, &mut own)?).into_result()?;
            canvas.restore(canvas_state);
            if interrupted.get() {
                break;
            }
        }
        *items = left;
        Ok(())
    })
}
