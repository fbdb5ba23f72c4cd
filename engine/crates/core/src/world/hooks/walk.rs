//! The loops that call a hook. Only those of the updates, of events and of `draw` are compiled for each type.

use super::{
    Outcome,
    fetch::{Fetch, HookArgs},
    round::{Round, Running},
    table::{Body, Subject},
};
use crate::{
    Result,
    world::{
        Context,
        components::{
            flag,
            raw::{Lent, LentMut, Member},
        },
    },
};
use glam::Vec2;
use std::{any::Any, cell::Cell, marker::PhantomData};

#[cold]
fn mismatch() -> ! {
    unreachable!("a hook is given the subject that it was made for")
}

/// A hook of a `T`, with its parameters as nested pairs.
pub(super) trait Call<T, F: Fetch>: 'static {
    const CHANGES_OWNER: bool;
    type Loan<'a>;

    fn borrow<'a>(components: &Member<'a, T>, index: usize) -> Option<Self::Loan<'a>>;
    fn call_lent<'a>(&self, loan: &'a mut Self::Loan<'_>, parameters: F::Item<'a>) -> Result;
    fn call<'a>(&self, me: &'a mut T, parameters: F::Item<'a>) -> Result;
}

/// A hook that takes `&mut self`.
pub(super) struct Changing<H, R>(pub H, pub PhantomData<R>);
/// A hook that takes `&self`. The components that it adds can read its owner meanwhile.
pub(super) struct Reading<H, R>(pub H, pub PhantomData<R>);

impl<T: 'static, F: Fetch, R: Outcome + 'static, H> Call<T, F> for Changing<H, R>
where
    H: for<'a> Fn(&'a mut T, F::Item<'a>) -> R + 'static,
{
    const CHANGES_OWNER: bool = true;
    type Loan<'a> = LentMut<'a, T>;

    #[inline]
    fn borrow<'a>(components: &Member<'a, T>, index: usize) -> Option<LentMut<'a, T>> {
        components.borrow_mut(index)
    }

    #[inline]
    fn call_lent<'a>(&self, loan: &'a mut LentMut<'_, T>, parameters: F::Item<'a>) -> Result {
        self.0(loan, parameters).into_result()
    }

    #[inline]
    fn call<'a>(&self, me: &'a mut T, parameters: F::Item<'a>) -> Result {
        self.0(me, parameters).into_result()
    }
}

impl<T: 'static, F: Fetch, R: Outcome + 'static, H> Call<T, F> for Reading<H, R>
where
    H: for<'a> Fn(&'a T, F::Item<'a>) -> R + 'static,
{
    const CHANGES_OWNER: bool = false;
    type Loan<'a> = Lent<'a, T>;

    #[inline]
    fn borrow<'a>(components: &Member<'a, T>, index: usize) -> Option<Lent<'a, T>> {
        components.borrow(index)
    }

    #[inline]
    fn call_lent<'a>(&self, loan: &'a mut Lent<'_, T>, parameters: F::Item<'a>) -> Result {
        self.0(loan, parameters).into_result()
    }

    #[inline]
    fn call<'a>(&self, me: &'a mut T, parameters: F::Item<'a>) -> Result {
        self.0(me, parameters).into_result()
    }
}

/// For the game or a service.
pub(super) fn one<T: 'static, F: Fetch, H: Call<T, F>>(hook: H) -> Body {
    Box::new(move |cx: &Context, subject, mut args| {
        let Subject::One(boxed) = subject else { mismatch() };
        let Some(me) = boxed.downcast_mut::<Box<T>>() else { mismatch() };
        let mut guard = F::fetch(cx)?;
        hook.call(me, F::item(&mut guard, &mut args.reborrow(0))?)
    })
}

/// For any hook of a component but the updates, events and `draw`.
pub(super) fn shared_loop<T: 'static, F: Fetch, H: Call<T, F>>(hook: H) -> Body {
    Box::new(move |cx: &Context, subject, args| borrow_each(&hook, cx, subject, args))
}

fn borrow_each<T: 'static, F: Fetch, H: Call<T, F>>(
    hook: &H,
    cx: &Context,
    subject: Subject<'_, '_>,
    mut args: HookArgs<'_>,
) -> Result {
    let Subject::Slots { column, range, skip } = subject else { mismatch() };
    let Some(components) = column.values::<T>() else { mismatch() };
    let mut guard = F::fetch(cx)?;
    let round =
        Round { cx, column, left: range, skip, to_change: H::CHANGES_OWNER, sees_components: F::SEES_COMPONENTS };
    round.run_erased(&mut |index, entry| {
        let Some(mut component) = H::borrow(&components, index) else { return Ok(()) };
        hook.call_lent(&mut component, F::item(&mut guard, &mut args.reborrow(entry))?)
    })
}

/// For an event or an update that can reach other components.
pub(super) fn own_loop<T: 'static, F: Fetch, H: Call<T, F>>(hook: H) -> Body {
    Box::new(move |cx: &Context, subject, args| {
        let Subject::Slots { column, range, skip } = subject else { mismatch() };
        let Some(components) = column.values::<T>() else { mismatch() };
        let mut guard = F::fetch(cx)?;
        let round =
            Round { cx, column, left: range, skip, to_change: H::CHANGES_OWNER, sees_components: F::SEES_COMPONENTS };
        round.run(|index, entry| {
            let Some(mut component) = H::borrow(&components, index) else { return Ok(()) };
            hook.call_lent(
                &mut component,
                F::item(&mut guard, &mut HookArgs { entry, event: args.event, ..HookArgs::default() })?,
            )
        })
    })
}

/// For an update that cannot reach them. Nothing can borrow, remove or disable a component meanwhile, so it goes over plain slices.
pub(super) fn dense_updates<T: 'static, F: Fetch, H: Call<T, F>>(hook: H) -> Body {
    Box::new(move |cx: &Context, subject, _| over_slices(&hook, cx, subject, None))
}

/// The same for an event, unless that goes to one component, which may be new, or comes while some are borrowed.
pub(super) fn dense_events<T: 'static, F: Fetch, H: Call<T, F>>(hook: H) -> Body {
    Box::new(move |cx: &Context, subject, args| {
        let Subject::Slots { column, range, .. } = &subject else { mismatch() };
        if range.len() > 1 && !cx.has_loans() && !column.is_walked() {
            over_slices(&hook, cx, subject, args.event)
        } else {
            borrow_each(&hook, cx, subject, args)
        }
    })
}

fn over_slices<T: 'static, F: Fetch, H: Call<T, F>>(
    hook: &H,
    cx: &Context,
    subject: Subject<'_, '_>,
    event: Option<&dyn Any>,
) -> Result {
    let Subject::Slots { column, range, skip } = subject else { mismatch() };
    let mut guard = F::fetch(cx)?;
    let running = Running::new(cx);
    let entries = column.headers().1;
    while let Some(mut run) = column.next_run(range, skip, H::CHANGES_OWNER) {
        let entries = &entries[run.indices()];
        over_slice(hook, run.values(), entries, &mut guard, &running, event)?;
    }
    Ok(())
}

/// As the parameter of a function of its own, the slice is known to overlap with no service.
#[inline(never)]
fn over_slice<T, F: Fetch>(
    hook: &impl Call<T, F>,
    components: &mut [T],
    entries: &[Cell<u32>],
    guard: &mut F::Guard<'_>,
    running: &Running<'_>,
    event: Option<&dyn Any>,
) -> Result {
    let event = event.and_then(F::recognised);
    // An iterator would be a dozen more functions for each type.
    let entries = &entries[..components.len()];
    let mut index = 0;
    while index < components.len() {
        if F::MAY_ASK_WHO_CALLS {
            running.set(entries[index].get());
        }
        hook.call(&mut components[index], F::item(guard, &mut HookArgs { event, ..HookArgs::default() })?)?;
        index += 1;
    }
    Ok(())
}

/// For `draw`.
pub(super) fn listed<T: 'static, F: Fetch, H: Call<T, F>>(hook: H) -> Body {
    const SKIPPED: u8 = flag::NOT_ATTACHED | flag::NOT_DRAWN;
    Box::new(move |cx: &Context, subject, mut args| {
        let Subject::Listed { column, items, flags, canvas_state } = subject else { mismatch() };
        let Some(components) = column.values::<T>() else { mismatch() };
        let Some(canvas) = args.canvas.take() else { mismatch() };
        let store = cx.store();
        let fraction = cx.time().step_fraction();
        let transforms = column.transforms();
        let lending =
            if F::SEES_COMPONENTS && transforms.is_some() { Some(store.motion.begin_lending()) } else { None };
        let running = if F::SEES_COMPONENTS { Some((Running::new(cx), cx.note_loan())) } else { None };
        let mut guard = F::fetch(cx)?;
        let interrupted = cx.interrupted();
        let all_flags = column.first_flags();
        let mut left = *items;
        let own_column = left[0].column;
        while let Some((item, rest)) = left.split_first()
            && item.column == own_column
        {
            let index = item.index as usize;
            let differences = (all_flags[index].get() ^ flags) & (SKIPPED | flag::NOT_UPDATED);
            if differences != 0 && differences & SKIPPED == 0 {
                break;
            }
            left = rest;
            if differences != 0 {
                continue;
            }
            if let Some(transforms) = &transforms {
                let Some(transform) = transforms.copy(index) else { continue };
                if let Some(lending) = &lending {
                    lending.lend(item.entry, transform);
                }
                store.place(canvas, canvas_state, item.entry, &transform, fraction);
            }
            let Some(mut component) = H::borrow(&components, index) else { continue };
            if H::CHANGES_OWNER {
                column.note_change(item.entry);
            }
            if let Some((running, _)) = &running {
                running.set(item.entry);
            }
            let mut args = HookArgs { canvas: Some(&mut *canvas), entry: item.entry, ..HookArgs::default() };
            hook.call_lent(&mut component, F::item(&mut guard, &mut args)?)?;
            canvas.end_component(item.entry, canvas_state);
            if interrupted.get() {
                break;
            }
        }
        if transforms.is_some() {
            canvas.shift_from(canvas_state, Vec2::ZERO);
        }
        *items = left;
        Ok(())
    })
}
