//! The part of an awaited expression that is evaluated again at each look.

use super::lowering::{Lowering, take};
use quote::format_ident;
use syn::{Expr, ExprCall, parse_quote};

/// What is evaluated again at each look: a closure or a `&mut` that is the first argument of the call, or of a call in
/// a tuple or an array there.
pub fn lent_by(awaited: &Expr) -> Option<Expr> {
    let each = |elements: &syn::punctuated::Punctuated<Expr, _>| {
        let lent = Vec::from_iter(elements.iter().map(lent_by));
        let has_any = lent.iter().any(Option::is_some);
        has_any.then(|| Vec::from_iter(lent.into_iter().map(|lent| lent.unwrap_or_else(nothing))))
    };
    match awaited {
        Expr::Paren(syn::ExprParen { expr, .. }) | Expr::Group(syn::ExprGroup { expr, .. }) => lent_by(expr),
        Expr::MethodCall(option) => lent_by(&option.receiver),
        Expr::Call(call) => match call.args.first()? {
            Expr::Tuple(tuple) => each(&tuple.elems).map(|lent| parse_quote!((#(#lent,)*))),
            Expr::Array(array) => each(&array.elems).map(|lent| parse_quote!([#(#lent),*])),
            lent @ (Expr::Closure(_) | Expr::Reference(syn::ExprReference { mutability: Some(_), .. })) => {
                Some(lent.clone())
            }
            _ => None,
        },
        _ => None,
    }
}

pub fn nothing() -> Expr {
    parse_quote!(__script::Nothing)
}

/// Visits each call to which `lent_by` finds a `&mut` lent.
fn visit_borrowing_calls(awaited: &mut Expr, visit: &mut dyn FnMut(&mut Expr)) {
    match awaited {
        Expr::Paren(syn::ExprParen { expr, .. })
        | Expr::Group(syn::ExprGroup { expr, .. })
        | Expr::MethodCall(syn::ExprMethodCall { receiver: expr, .. }) => visit_borrowing_calls(expr, visit),
        Expr::Call(call) => match call.args.first_mut() {
            Some(Expr::Tuple(syn::ExprTuple { elems, .. }) | Expr::Array(syn::ExprArray { elems, .. })) => {
                for element in elems {
                    visit_borrowing_calls(element, visit);
                }
            }
            Some(Expr::Reference(syn::ExprReference { mutability: Some(_), .. })) => visit(awaited),
            _ => {}
        },
        _ => {}
    }
}

/// Evaluates a call's other arguments before its `&mut`, so that they can read the place: `tween(&mut x, x + 1.0, 0.5)`.
pub fn borrow_last(awaited: &mut Expr) {
    visit_borrowing_calls(awaited, &mut |expr| {
        let Expr::Call(call) = expr else { return };
        let names = Vec::from_iter((1..call.args.len()).map(|number| format_ident!("__argument_{number}")));
        let others = call.args.iter_mut().skip(1).zip(&names);
        let values = Vec::from_iter(others.map(|(value, name)| std::mem::replace(value, parse_quote!(#name))));
        *expr = parse_quote!((match (#(#values,)*) { (#(#names,)*) => #call }));
    });
}

impl Lowering<'_> {
    /// Evaluates the indices in each `&mut` once, so that a tween stays with the element that it began with.
    pub fn fix_lent_places(&mut self, awaited: &mut Expr) {
        visit_borrowing_calls(awaited, &mut |expr| {
            if let Expr::Call(ExprCall { args, .. }) = expr {
                self.fix_indices(&mut args[0]);
            }
        });
    }

    fn fix_indices(&mut self, place: &mut Expr) {
        match place {
            Expr::Index(index) => {
                self.fix_indices(&mut index.expr);
                if !matches!(*index.index, Expr::Lit(_)) {
                    *index.index = self.put_aside(take(&mut index.index));
                }
            }
            Expr::Field(syn::ExprField { base: expr, .. })
            | Expr::Group(syn::ExprGroup { expr, .. })
            | Expr::MethodCall(syn::ExprMethodCall { receiver: expr, .. })
            | Expr::Paren(syn::ExprParen { expr, .. })
            | Expr::Reference(syn::ExprReference { expr, .. })
            | Expr::Try(syn::ExprTry { expr, .. })
            | Expr::Unary(syn::ExprUnary { expr, .. }) => self.fix_indices(expr),
            _ => {}
        }
    }

    pub fn refuse_moving_closures(&mut self, lent: &Expr) {
        match lent {
            Expr::Closure(syn::ExprClosure { capture: Some(keyword), .. }) => {
                self.errors
                    .at(keyword, "this closure is made anew at each look, so it can own nothing; leave out `move`");
            }
            Expr::Tuple(syn::ExprTuple { elems, .. }) | Expr::Array(syn::ExprArray { elems, .. }) => {
                for element in elems {
                    self.refuse_moving_closures(element);
                }
            }
            _ => {}
        }
    }
}
