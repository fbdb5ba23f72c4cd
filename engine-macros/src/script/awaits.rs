//! Finds the waits of a body. Those in a closure, an `async` block or an item are not the script's.

use super::marks::words_of;
use proc_macro2::Span;
use quote::ToTokens;
use syn::{
    Block, Expr, ExprAwait, Item, LitInt, Macro, Stmt, parse_quote,
    visit::{self, Visit},
    visit_mut::{self, VisitMut},
};

pub struct FoundWait {
    pub span: Span,
    /// How many times the word `await` comes before it in the body.
    pub ordinal: usize,
    /// Of what is awaited.
    pub words: Vec<String>,
}

#[derive(Default)]
pub struct Survey {
    pub waits: Vec<FoundWait>,
    /// Whether `?` may return from the script.
    pub has_try: bool,
    awaits_seen: usize,
    /// How many closures, `async` blocks and items the visit is in.
    depth: usize,
}

/// Gives each wait its number, as an attribute.
pub fn number(body: &mut Block) -> Survey {
    let mut survey = Survey::default();
    survey.visit_block_mut(body);
    survey
}

pub fn number_of(wait: &ExprAwait) -> usize {
    let number = wait.attrs.last().and_then(|attribute| attribute.parse_args::<LitInt>().ok()?.base10_parse().ok());
    number.expect("each wait has been numbered")
}

impl VisitMut for Survey {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let is_nested = matches!(expr, Expr::Closure(_) | Expr::Async(_));
        self.has_try |= self.depth == 0 && matches!(expr, Expr::Try(_));
        self.depth += usize::from(is_nested);
        visit_mut::visit_expr_mut(self, expr);
        self.depth -= usize::from(is_nested);
    }

    fn visit_expr_await_mut(&mut self, wait: &mut ExprAwait) {
        let words = words_of(wait.base.to_token_stream());
        visit_mut::visit_expr_await_mut(self, wait);
        if self.depth == 0 {
            let number = self.waits.len();
            wait.attrs.push(parse_quote!(#[wait(#number)]));
            self.waits.push(FoundWait { span: wait.await_token.span, ordinal: self.awaits_seen, words });
        }
        self.awaits_seen += 1;
    }

    fn visit_item_mut(&mut self, item: &mut Item) {
        self.depth += 1;
        visit_mut::visit_item_mut(self, item);
        self.depth -= 1;
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        self.awaits_seen += words_of(call.tokens.clone()).iter().filter(|word| *word == "await").count();
        let mut inside = Self { depth: self.depth, ..Self::default() };
        for argument in super::macro_calls::arguments_of(call).iter_mut().flatten() {
            inside.visit_expr_mut(argument);
        }
        self.has_try |= inside.has_try;
    }
}

struct FirstWait(Option<Span>);

impl Visit<'_> for FirstWait {
    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            _ if self.0.is_some() => {}
            Expr::Await(wait) => self.0 = Some(wait.await_token.span),
            Expr::Closure(_) | Expr::Async(_) => {}
            _ => visit::visit_expr(self, expr),
        }
    }

    fn visit_item(&mut self, _: &Item) {}
}

/// The span of an `await` in it.
pub fn wait_in(expr: &Expr) -> Option<Span> {
    let mut search = FirstWait(None);
    search.visit_expr(expr);
    search.0
}

pub fn has_wait(expr: &Expr) -> bool {
    wait_in(expr).is_some()
}

pub fn statement_has_wait(statement: &Stmt) -> bool {
    let mut search = FirstWait(None);
    search.visit_stmt(statement);
    search.0.is_some()
}
