//! The functions that [`Context::query`](crate::Context::query) calls, and what their parameters can be.

#![allow(missing_docs, reason = "no game names the hidden items")]

use crate::{
    Context,
    base::type_name::TypeName,
    world::components::{
        AnyHandle, PartColumn, Store,
        raw::{Claims, Lent, LentMut, Member, Reads, Writes},
    },
};
use std::any::{Any, TypeId};

/// A part that a query asks for.
#[derive(Clone, Copy)]
pub struct Want {
    pub(crate) id: TypeId,
    pub(crate) name: TypeName,
    pub(crate) to_change: bool,
    pub(crate) is_optional: bool,
}

/// The component that a query is at.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub(crate) store: &'a Store,
    pub(crate) entry: u32,
}

/// Where a parameter finds the parts that are no fields.
pub struct AddedSource<'a, P>(Option<(&'a PartColumn, Member<'a, P>)>);

/// The type of an added part that is in use.
pub struct InUse(pub(crate) TypeName);

/// A parameter of a query: `&P` or `&mut P` of a part or a component, an `Option` of those, or an `AnyHandle`.
#[diagnostic::on_unimplemented(
    message = "a query cannot ask for `{Self}`",
    note = "ask for `&P` or `&mut P` of a part or a component, an `Option` of such a reference, or an `AnyHandle`"
)]
pub trait QueryParam: 'static {
    type Item<'a>;
    type Claim: Claims;
    type Source<'s>;
    /// The borrow of an added part.
    type Loan<'s>: Default;

    fn list_wants(wants: &mut Vec<Want>);
    /// Whether it takes `&mut` of this type.
    fn changes(id: TypeId) -> bool;
    /// Whether the column has all that it needs as fields.
    fn has_fields(claim: &Self::Claim) -> bool;
    fn source(cx: &Context) -> Self::Source<'_>;
    fn borrow_added<'s>(source: &Self::Source<'s>, entry: u32) -> Result<Self::Loan<'s>, InUse>;
    /// `None` if a part that it needs is missing.
    fn item<'a, 'f: 'a>(
        field: <Self::Claim as Claims>::Members<'f>,
        added: &'a mut Self::Loan<'_>,
        row: Row<'_>,
    ) -> Option<Self::Item<'a>>;
}

#[diagnostic::do_not_recommend]
impl<A: QueryParam, B: QueryParam> QueryParam for (A, B) {
    type Item<'a> = (A::Item<'a>, B::Item<'a>);
    type Claim = (A::Claim, B::Claim);
    type Source<'s> = (A::Source<'s>, B::Source<'s>);
    type Loan<'s> = (A::Loan<'s>, B::Loan<'s>);

    fn list_wants(wants: &mut Vec<Want>) {
        A::list_wants(wants);
        B::list_wants(wants);
    }

    #[inline]
    fn changes(id: TypeId) -> bool {
        A::changes(id) || B::changes(id)
    }

    #[inline]
    fn has_fields(claim: &Self::Claim) -> bool {
        A::has_fields(&claim.0) && B::has_fields(&claim.1)
    }

    fn source(cx: &Context) -> Self::Source<'_> {
        (A::source(cx), B::source(cx))
    }

    #[inline]
    fn borrow_added<'s>(source: &Self::Source<'s>, entry: u32) -> Result<Self::Loan<'s>, InUse> {
        Ok((A::borrow_added(&source.0, entry)?, B::borrow_added(&source.1, entry)?))
    }

    #[inline]
    fn item<'a, 'f: 'a>(
        fields: <Self::Claim as Claims>::Members<'f>,
        added: &'a mut Self::Loan<'_>,
        row: Row<'_>,
    ) -> Option<Self::Item<'a>> {
        Some((A::item(fields.0, &mut added.0, row)?, B::item(fields.1, &mut added.1, row)?))
    }
}

impl QueryParam for AnyHandle {
    type Item<'a> = AnyHandle;
    type Claim = ();
    type Source<'s> = ();
    type Loan<'s> = ();

    fn list_wants(_: &mut Vec<Want>) {}

    #[inline]
    fn changes(_: TypeId) -> bool {
        false
    }

    #[inline]
    fn has_fields((): &()) -> bool {
        true
    }

    fn source(_: &Context) {}

    #[inline]
    fn borrow_added<'s>((): &Self::Source<'s>, _: u32) -> Result<Self::Loan<'s>, InUse> {
        Ok(())
    }

    #[inline]
    fn item<'a, 'f: 'a>((): <() as Claims>::Members<'f>, (): &'a mut (), row: Row<'_>) -> Option<AnyHandle> {
        Some(row.store.handle(row.entry))
    }
}

macro_rules! part_params {
    ($Claim:ident, $Lent:ident, $borrow:ident, $deref:ident, $to_change:literal $(, $mutable:tt)?) => {
        part_params!(@one &'static $($mutable)? P, &'a $($mutable)? P, false, |part| part, $Claim, $Lent, $borrow, $deref, $to_change);
        part_params!(@one Option<&'static $($mutable)? P>, Option<&'a $($mutable)? P>, true, |part| Some(part), $Claim, $Lent, $borrow, $deref, $to_change);
    };
    (@one $Param:ty, $Item:ty, $is_optional:literal, |$part:ident| $wrap:expr, $Claim:ident, $Lent:ident, $borrow:ident, $deref:ident, $to_change:literal) => {
        impl<P: Any> QueryParam for $Param {
            type Item<'a> = $Item;
            type Claim = $Claim<P>;
            type Source<'s> = AddedSource<'s, P>;
            type Loan<'s> = Option<$Lent<'s, P>>;

            fn list_wants(wants: &mut Vec<Want>) {
                let (id, name) = (TypeId::of::<P>(), TypeName::of::<P>());
                wants.push(Want { id, name, to_change: $to_change, is_optional: $is_optional });
            }

            #[inline]
            fn changes(id: TypeId) -> bool {
                $to_change && id == TypeId::of::<P>()
            }

            #[inline]
            fn has_fields(claim: &Self::Claim) -> bool {
                $is_optional || claim.is_there()
            }

            fn source(cx: &Context) -> AddedSource<'_, P> {
                let parts = cx.store().added_parts.column_of(TypeId::of::<P>());
                AddedSource(parts.and_then(|parts| Some((parts, parts.column.member()?))))
            }

            #[inline]
            fn borrow_added<'s>(source: &Self::Source<'s>, entry: u32) -> Result<Self::Loan<'s>, InUse> {
                let Some((parts, member)) = &source.0 else { return Ok(None) };
                let Some(index) = parts.index_of(entry) else { return Ok(None) };
                member.$borrow(index).map(Some).ok_or_else(|| InUse(TypeName::of::<P>()))
            }

            #[inline]
            fn item<'a, 'f: 'a>(
                field: <Self::Claim as Claims>::Members<'f>,
                added: &'a mut Self::Loan<'_>,
                _: Row<'_>,
            ) -> Option<$Item> {
                let $part = field.or(added.$deref());
                $wrap
            }
        }
    };
}

part_params!(Reads, Lent, borrow, as_deref, false);
part_params!(Writes, LentMut, borrow_mut, as_deref_mut, true, mut);

/// A function or closure that [`Context::query`](crate::Context::query) can call. It has 1 to 8 parameters: `&P` or
/// `&mut P` of a part or a component, an `Option` of those, or an `AnyHandle`.
///
/// `Marker` only tells the implementations apart; leave it to inference.
#[diagnostic::on_unimplemented(
    message = "this function cannot be a query",
    note = "give each parameter its type: `&P` or `&mut P` of a part or a component, an `Option` of such a reference, or an `AnyHandle`",
    note = "a query returns nothing; take services and `cx` from the hook around it"
)]
pub trait QueryFn<Marker> {
    /// As nested pairs.
    #[doc(hidden)]
    type Params: QueryParam;

    #[doc(hidden)]
    fn visit(&mut self, items: <Self::Params as QueryParam>::Item<'_>);
}

// As with hooks, the first bound lets the compiler infer the parameters' types, and the second is the one that is called.
macro_rules! queries {
    () => {};
    ($First:ident $first:ident $($P:ident $p:ident)*) => {
        impl<F, $First: QueryParam, $($P: QueryParam),*> QueryFn<fn($First, $($P),*)> for F
        where
            F: FnMut($First, $($P),*) + for<'a> FnMut($First::Item<'a>, $($P::Item<'a>),*),
        {
            type Params = nest!($First; $($P)*);

            #[inline]
            fn visit(&mut self, nest!($first; $($p)*): <Self::Params as QueryParam>::Item<'_>) {
                #[allow(clippy::too_many_arguments)]
                #[inline]
                fn invoke<$First, $($P),*>(f: &mut impl FnMut($First, $($P),*), $first: $First, $($p: $P),*) {
                    f($first, $($p),*);
                }
                invoke::<$First::Item<'_>, $($P::Item<'_>),*>(self, $first, $($p),*);
            }
        }

        queries!($($P $p)*);
    };
}

queries!(P0 p0 P1 p1 P2 p2 P3 p3 P4 p4 P5 p5 P6 p6 P7 p7);
