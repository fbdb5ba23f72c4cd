//! Takes the waits out of an expression, so that it is still evaluated in Rust's order.

use super::{
    awaits::{has_wait, number_of, wait_in},
    graph::{Wait, placed_at, placeholder},
    lending::{borrow_last, lent_by, nothing},
    lowering::{Lowering, block_expr, take},
};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{BinOp, Block, Expr, ExprAwait, ExprIf, Ident, Stmt, UnOp, ext::IdentExt, parse_quote};

/// How an expression uses one of its operands.
#[derive(Clone, Copy, PartialEq)]
enum Usage {
    Value,
    /// If it is a variable or a field, it is borrowed or written, and so is looked up after the wait.
    Place,
}

/// Those that are evaluated in turn, each once.
fn operands_of(expr: &mut Expr) -> Vec<(&mut Expr, Usage)> {
    fn values<'a>(all: impl IntoIterator<Item = &'a mut Expr>) -> impl Iterator<Item = (&'a mut Expr, Usage)> {
        all.into_iter().map(|operand| (operand, Usage::Value))
    }
    match expr {
        Expr::Array(array) => values(&mut array.elems).collect(),
        Expr::Tuple(tuple) => values(&mut tuple.elems).collect(),
        Expr::Call(call) => [(&mut *call.func, Usage::Place)].into_iter().chain(values(&mut call.args)).collect(),
        Expr::MethodCall(call) => {
            [(&mut *call.receiver, Usage::Place)].into_iter().chain(values(&mut call.args)).collect()
        }
        Expr::Struct(built) => {
            values(built.fields.iter_mut().map(|field| &mut field.expr).chain(built.rest.as_deref_mut())).collect()
        }
        Expr::Range(range) => values(range.start.as_deref_mut().into_iter().chain(range.end.as_deref_mut())).collect(),
        Expr::Index(index) => vec![(&mut index.expr, Usage::Place), (&mut index.index, Usage::Value)],
        Expr::Assign(assign) => vec![(&mut assign.right, Usage::Value), (&mut assign.left, Usage::Place)],
        Expr::Binary(binary) => {
            use BinOp::*;
            match binary.op {
                Add(_) | Sub(_) | Mul(_) | Div(_) | Rem(_) | BitXor(_) | BitAnd(_) | BitOr(_) | Shl(_) | Shr(_)
                | And(_) | Or(_) => values([&mut *binary.left, &mut *binary.right]).collect(),
                Eq(_) | Ne(_) | Lt(_) | Le(_) | Gt(_) | Ge(_) => {
                    vec![(&mut binary.left, Usage::Place), (&mut binary.right, Usage::Place)]
                }
                // As for numbers, the right side of `+=` and its like comes first.
                _ => vec![(&mut binary.right, Usage::Value), (&mut binary.left, Usage::Place)],
            }
        }
        Expr::Return(syn::ExprReturn { expr, .. }) | Expr::Break(syn::ExprBreak { expr, .. }) => {
            values(expr.as_deref_mut()).collect()
        }
        Expr::Cast(syn::ExprCast { expr, .. })
        | Expr::Field(syn::ExprField { base: expr, .. })
        | Expr::Group(syn::ExprGroup { expr, .. })
        | Expr::Let(syn::ExprLet { expr, .. })
        | Expr::Paren(syn::ExprParen { expr, .. })
        | Expr::Reference(syn::ExprReference { expr, .. })
        | Expr::Repeat(syn::ExprRepeat { expr, .. })
        | Expr::Try(syn::ExprTry { expr, .. })
        | Expr::Unary(syn::ExprUnary { expr, .. }) => vec![(expr, Usage::Value)],
        _ => Vec::new(),
    }
}

fn has_let(condition: &Expr) -> bool {
    match condition {
        Expr::Binary(chain) if matches!(chain.op, BinOp::And(_)) => has_let(&chain.left) || has_let(&chain.right),
        other => matches!(other, Expr::Let(_)),
    }
}

impl Lowering<'_> {
    /// Lowers each wait in an expression, and leaves what stands for its output in its place.
    pub fn lift_waits(&mut self, expr: &mut Expr) {
        self.lift_waits_from_head(expr);
        if has_wait(expr) {
            *expr = self.put_aside(take(expr));
        }
    }

    /// As `lift_waits`, but for those in the branches of an `if` or a `match`, in a loop and in a block.
    pub fn lift_waits_from_head(&mut self, expr: &mut Expr) {
        match expr {
            _ if !has_wait(expr) => {}
            Expr::Await(wait) => *expr = self.lower_wait(wait),
            Expr::If(choice) => self.lift_waits_from_condition(&mut choice.cond),
            Expr::Match(choice) => self.lift_waits(&mut choice.expr),
            Expr::Binary(lazy) if matches!(lazy.op, BinOp::And(_) | BinOp::Or(_)) && has_wait(&lazy.right) => {
                let is_and = matches!(lazy.op, BinOp::And(_));
                let block = |value| Block { brace_token: Default::default(), stmts: vec![Stmt::Expr(value, None)] };
                let (right, decided) = (
                    block(take(&mut lazy.right)),
                    block(if is_and { parse_quote!(false) } else { parse_quote!(true) }),
                );
                let (then_branch, otherwise) = if is_and { (right, decided) } else { (decided, right) };
                let else_branch = Some((Default::default(), Box::new(block_expr(otherwise))));
                let cond = Box::new(take(&mut lazy.left));
                *expr = Expr::If(ExprIf {
                    attrs: Vec::new(),
                    if_token: Default::default(),
                    cond,
                    then_branch,
                    else_branch,
                });
                self.lift_waits_from_head(expr);
            }
            _ => {
                let mut operands = operands_of(expr);
                let last = operands.iter().rposition(|(operand, _)| has_wait(operand));
                for (index, (operand, usage)) in operands.iter_mut().enumerate().take(last.map_or(0, |last| last + 1)) {
                    self.lift_waits(operand);
                    if Some(index) != last {
                        self.evaluate_now(operand, *usage);
                    }
                }
            }
        }
    }

    fn lift_waits_from_condition(&mut self, condition: &mut Expr) {
        let is_chain = has_let(condition);
        match condition {
            Expr::Binary(chain) if is_chain => {
                if let Some(span) = wait_in(&chain.right) {
                    self.errors.at_span(
                        Some(span),
                        "in a condition with `let`, only the first part can wait; move the rest to an inner `if`",
                    );
                    *chain.right = parse_quote!(true);
                }
                self.lift_waits_from_condition(&mut chain.left);
            }
            _ => self.lift_waits(condition),
        }
    }

    /// For an operand that comes before a wait.
    fn evaluate_now(&mut self, operand: &mut Expr, usage: Usage) {
        let is_place = usage == Usage::Place;
        match operand {
            Expr::Lit(_) | Expr::Closure(_) => {}
            Expr::Path(path) => {
                let name = path.path.get_ident().map(|ident| ident.unraw().to_string()).unwrap_or_default();
                if !is_place && !name.starts_with("__value_") && self.scopes.find(&name).is_some() {
                    *operand = self.put_aside(take(operand));
                }
            }
            Expr::Paren(syn::ExprParen { expr, .. }) | Expr::Group(syn::ExprGroup { expr, .. }) => {
                self.evaluate_now(expr, usage)
            }
            Expr::Reference(borrow) => self.evaluate_now(&mut borrow.expr, Usage::Place),
            Expr::Field(field) if is_place => self.evaluate_now(&mut field.base, usage),
            Expr::Unary(inner) if is_place && matches!(inner.op, UnOp::Deref(_)) => {
                self.evaluate_now(&mut inner.expr, usage)
            }
            Expr::Index(index) if is_place => {
                self.evaluate_now(&mut index.expr, usage);
                self.evaluate_now(&mut index.index, Usage::Value);
            }
            _ => *operand = self.put_aside(take(operand)),
        }
    }

    /// Ends the block with the start of the wait, and goes on in one that begins by looking at it.
    fn lower_wait(&mut self, wait: &mut ExprAwait) -> Expr {
        let (number, span) = (number_of(wait), wait.await_token.span);
        self.refuse_conditions(&wait.attrs);
        let mut awaited = take(&mut wait.base);
        self.lift_waits(&mut awaited);
        if self.way.is_dead {
            return parse_quote!(::core::unreachable!());
        }
        self.fix_lent_places(&mut awaited);
        let mut lent = lent_by(&awaited).unwrap_or_else(nothing);
        self.refuse_moving_closures(&lent);
        self.resolve(&mut awaited);
        borrow_last(&mut awaited);
        let (slot, block) = (self.graph.new_piece(), self.graph.new_block());
        let (slot_name, place, begin) =
            (placeholder(slot), number + 1, placed_at(span, quote!(__script::begin::<Self, _>)));
        let located = Span::call_site().located_at(span);
        let others = placed_at(span, quote!(&mut #slot_name, __turn, #place));
        self.emit(quote_spanned!(located=> #begin(#awaited, #others);));
        self.go_to(block);

        self.enter(block);
        self.resolve(&mut lent);
        let lent_variables = self.graph.blocks[block].mentioned.clone();
        let (variable, output) = self.temporary("(await)".into(), span);
        self.declare(variable);
        let lent: TokenStream = quote!(#lent);
        self.graph.blocks[block].wait = Some(Wait { number, span, slot, lent, lent_variables, output: output.clone() });
        // As a call, it is a value that `#[must_use]` applies to.
        let moved = Ident::new("output_of", span);
        parse_quote!(__script::#moved(#output))
    }
}
