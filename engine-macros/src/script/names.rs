//! Goes through code that has no wait in it: notes which variables it uses, and rewrites `self`, `return`, and each
//! `break` and `continue` that leaves it.

use super::{
    graph::Variable,
    lowering::{Destination, Lowering, Way},
    macro_calls,
    scopes::{Binding, RECEIVER},
};
use quote::{ToTokens, quote};
use syn::{
    BinOp, Block, Expr, FieldPat, FieldValue, Ident, Item, Label, Lifetime, Local, Pat, PatIdent, Stmt,
    ext::IdentExt,
    visit::Visit,
    visit_mut::{self, VisitMut},
};

/// A loop or a labelled block that is left as it is.
struct Enclosing {
    label: Option<Lifetime>,
    is_loop: bool,
}

pub struct Resolver<'a, 'l> {
    pub lowering: &'a mut Lowering<'l>,
    enclosing: Vec<Enclosing>,
    is_in_closure: bool,
    /// Whether the code may have a jump to another block.
    may_jump: bool,
}

#[derive(Default)]
struct HasJump(bool);

impl Visit<'_> for HasJump {
    fn visit_expr(&mut self, expr: &Expr) {
        self.0 |= matches!(expr, Expr::Break(_) | Expr::Continue(_));
        syn::visit::visit_expr(self, expr);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.0 |= super::marks::words_of(call.tokens.clone()).iter().any(|word| word == "break" || word == "continue");
    }
}

impl<'l> Lowering<'l> {
    fn resolver(&mut self, search: impl FnOnce(&mut HasJump)) -> Resolver<'_, 'l> {
        let mut has_jump = HasJump::default();
        search(&mut has_jump);
        Resolver { lowering: self, enclosing: Vec::new(), is_in_closure: false, may_jump: has_jump.0 }
    }

    pub fn resolve(&mut self, expr: &mut Expr) {
        self.resolver(|search| search.visit_expr(expr)).visit_expr_mut(expr);
    }

    pub fn resolve_statement(&mut self, statement: &mut Stmt) {
        self.resolver(|search| search.visit_stmt(statement)).visit_stmt_mut(statement);
    }

    /// Declares a pattern's names in the innermost scope.
    pub fn bind(&mut self, pattern: &mut Pat) {
        self.resolver(|search| search.visit_pat(pattern)).bind(pattern);
    }
}

struct Binder<'a, 'b, 'l> {
    resolver: &'a mut Resolver<'b, 'l>,
    /// Each alternative of a pattern has the same names.
    bound: Vec<(Ident, Binding)>,
}

impl VisitMut for Binder<'_, '_, '_> {
    fn visit_pat_ident_mut(&mut self, pattern: &mut PatIdent) {
        visit_mut::visit_pat_ident_mut(self, pattern);
        let name = pattern.ident.unraw().to_string();
        // It is a constant or a variant, such as `None`.
        if name.starts_with(char::is_uppercase) {
            return;
        }
        let known = self.bound.iter().find(|(ident, _)| *ident == pattern.ident).map(|(_, binding)| binding.clone());
        let binding = known.unwrap_or_else(|| {
            let lowering = &mut *self.resolver.lowering;
            let variable = lowering.scopes.is_cut().then_some(lowering.graph.variables.len());
            let binding = lowering.scopes.bind(&pattern.ident, variable, variable.is_some() || self.resolver.may_jump);
            if let Some(variable) = variable {
                let ident = binding.new_name.clone().unwrap_or_else(|| pattern.ident.clone());
                let is_mutable = pattern.mutability.is_some() && pattern.by_ref.is_none();
                lowering.graph.variables.push(Variable {
                    ident,
                    is_mutable,
                    name_in_files: name,
                    declarations: Vec::new(),
                });
                lowering.declare(variable);
                lowering.new_variables.push(variable);
            }
            self.bound.push_mut((pattern.ident.clone(), binding)).1.clone()
        });
        if let Some(new_name) = binding.new_name {
            pattern.ident = Ident::new(&new_name.to_string(), pattern.ident.span());
        }
    }

    fn visit_field_pat_mut(&mut self, field: &mut FieldPat) {
        self.visit_pat_mut(&mut field.pat);
        if matches!((&field.member, &*field.pat), (syn::Member::Named(name), Pat::Ident(pattern)) if *name != pattern.ident)
        {
            field.colon_token.get_or_insert_default();
        }
    }

    /// A guard. The bindings that it could use are those before it.
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        self.resolver.maybe(|resolver| resolver.visit_expr_mut(expr));
    }
}

impl Resolver<'_, '_> {
    fn bind(&mut self, pattern: &mut Pat) {
        Binder { resolver: self, bound: Vec::new() }.visit_pat_mut(pattern);
    }

    /// Notes that a name is used, and gives it the name that it has in the expansion.
    pub fn mention(&mut self, ident: &mut Ident, is_assigned: bool) {
        let name = ident.unraw().to_string();
        if name == "self" {
            *ident = Ident::new(RECEIVER, ident.span());
        }
        let Lowering { scopes, graph, way, .. } = &mut *self.lowering;
        let Some(binding) = scopes.find(&name) else { return };
        if let Some(new_name) = &binding.new_name {
            *ident = Ident::new(&new_name.to_string(), ident.span());
        }
        let Some(variable) = binding.variable else { return };
        let block = &mut graph.blocks[way.block];
        block.mentioned.insert(variable);
        if is_assigned && !self.is_in_closure {
            way.assigned.insert(variable);
        } else if !way.assigned.contains(&variable) && !way.is_dead {
            block.read_first.insert(variable);
        }
    }

    /// For code that may not run.
    pub fn maybe(&mut self, visit: impl FnOnce(&mut Self)) {
        self.way_through(visit);
    }

    /// Gives the way at the end of the code, and goes back to that at its start.
    fn way_through(&mut self, visit: impl FnOnce(&mut Self)) -> Way {
        let (before, declared) = (self.lowering.way.clone(), self.lowering.new_variables.len());
        visit(self);
        let after = std::mem::replace(&mut self.lowering.way, before);
        // A `let` in a condition or a guard binds for the branch that follows.
        self.lowering.way.assigned.extend(&self.lowering.new_variables[declared..]);
        after
    }

    /// One of these ways has been taken.
    fn join(&mut self, ways: Vec<Way>) {
        let living = ways.into_iter().filter(|way| !way.is_dead).map(|way| way.assigned);
        match living.reduce(|one, other| &one & &other) {
            Some(assigned) => self.lowering.way.assigned = assigned,
            None => self.lowering.way.is_dead = true,
        }
    }

    fn scoped<R>(&mut self, visit: impl FnOnce(&mut Self) -> R) -> R {
        self.lowering.scopes.open(false);
        let outcome = visit(self);
        self.lowering.scopes.close();
        outcome
    }

    fn enclosed(&mut self, label: &Option<Label>, is_loop: bool, visit: impl FnOnce(&mut Self)) {
        self.enclosing.push(Enclosing { label: label.as_ref().map(|label| label.name.clone()), is_loop });
        self.maybe(|this| this.scoped(visit));
        self.enclosing.pop();
    }

    fn in_closure(&mut self, visit: impl FnOnce(&mut Self)) {
        let was_in_closure = std::mem::replace(&mut self.is_in_closure, true);
        self.maybe(|this| this.scoped(visit));
        self.is_in_closure = was_in_closure;
    }

    fn assign_to(&mut self, place: &mut Expr) {
        match place {
            Expr::Path(path) if path.path.get_ident().is_some() => self.mention(&mut path.path.segments[0].ident, true),
            Expr::Tuple(tuple) => tuple.elems.iter_mut().for_each(|element| self.assign_to(element)),
            _ => self.visit_expr_mut(place),
        }
    }

    /// The index of the target of a `break` or a `continue`, unless that is in the code that is left as it is.
    fn target_of(&self, label: &Option<Lifetime>) -> Option<usize> {
        let is_meant = |own: &Option<Lifetime>, is_loop| if label.is_some() { own == label } else { is_loop };
        if self.is_in_closure || self.enclosing.iter().any(|inner| is_meant(&inner.label, inner.is_loop)) {
            return None;
        }
        self.lowering.targets.iter().rposition(|target| is_meant(&target.label, target.head.is_some()))
    }

    /// Gives what replaces it, if anything does.
    fn leave(&mut self, expr: &mut Expr) -> Option<Expr> {
        visit_mut::visit_expr_mut(self, expr);
        let value_of = |value: &Option<Box<Expr>>| value.as_ref().map_or(quote!({}), ToTokens::to_token_stream);
        let (delivery, block) = match expr {
            Expr::Return(leaving) if !self.is_in_closure => {
                let (value, progress) = (value_of(&leaving.expr), self.lowering.progress);
                leaving.expr =
                    Some(Box::new(Expr::Verbatim(quote!(<#progress as __script::Progress>::returned(#value)))));
                return None;
            }
            Expr::Break(leaving) => {
                let target = &self.lowering.targets[self.target_of(&leaving.label)?];
                let (destination, after) = (target.destination, target.after);
                let has_value = leaving.expr.is_some() || !matches!(destination, Destination::Nowhere);
                (has_value.then(|| self.lowering.delivery(value_of(&leaving.expr), destination)), after)
            }
            Expr::Continue(leaving) => (None, self.lowering.targets[self.target_of(&leaving.label)?].head?),
            _ => return None,
        };
        let jump = self.lowering.jump_to(block).map_or(quote!(::core::unreachable!()), ToTokens::into_token_stream);
        Some(Expr::Verbatim(quote!({ #delivery #jump })))
    }
}

impl VisitMut for Resolver<'_, '_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Path(path) if path.qself.is_none() && path.path.get_ident().is_some() => {
                self.mention(&mut path.path.segments[0].ident, false);
            }
            Expr::Assign(assign) => {
                self.visit_expr_mut(&mut assign.right);
                self.assign_to(&mut assign.left);
            }
            Expr::Binary(lazy) if matches!(lazy.op, BinOp::And(_) | BinOp::Or(_)) => {
                self.visit_expr_mut(&mut lazy.left);
                self.maybe(|this| this.visit_expr_mut(&mut lazy.right));
            }
            Expr::Let(test) => {
                self.visit_expr_mut(&mut test.expr);
                self.bind(&mut test.pat);
            }
            Expr::If(choice) => {
                let then = self.scoped(|this| {
                    this.visit_expr_mut(&mut choice.cond);
                    this.way_through(|this| this.visit_block_mut(&mut choice.then_branch))
                });
                let otherwise = self.way_through(|this| {
                    choice.else_branch.iter_mut().for_each(|(_, branch)| this.visit_expr_mut(branch))
                });
                self.join(vec![then, otherwise]);
            }
            Expr::Match(choice) => {
                self.visit_expr_mut(&mut choice.expr);
                let visit_arm = |this: &mut Self, arm: &mut syn::Arm| {
                    this.bind(&mut arm.pat);
                    this.visit_expr_mut(&mut arm.body);
                };
                let ways = choice
                    .arms
                    .iter_mut()
                    .map(|arm| self.way_through(|this| this.scoped(|this| visit_arm(this, arm))))
                    .collect();
                self.join(ways);
            }
            Expr::Loop(plain) => self.enclosed(&plain.label, true, |this| this.visit_block_mut(&mut plain.body)),
            Expr::While(conditional) => self.enclosed(&conditional.label, true, |this| {
                this.visit_expr_mut(&mut conditional.cond);
                this.visit_block_mut(&mut conditional.body);
            }),
            Expr::ForLoop(each) => {
                self.visit_expr_mut(&mut each.expr);
                self.enclosed(&each.label, true, |this| {
                    this.bind(&mut each.pat);
                    this.visit_block_mut(&mut each.body);
                });
            }
            Expr::Block(inner) if inner.label.is_some() => {
                self.enclosed(&inner.label, false, |this| this.visit_block_mut(&mut inner.block))
            }
            Expr::Closure(closure) => self.in_closure(|this| {
                closure.inputs.iter_mut().for_each(|input| this.bind(input));
                this.visit_expr_mut(&mut closure.body);
            }),
            Expr::Async(future) => self.in_closure(|this| this.visit_block_mut(&mut future.block)),
            Expr::Return(_) | Expr::Break(_) | Expr::Continue(_) => {
                if let Some(replacement) = self.leave(expr) {
                    *expr = replacement;
                }
                self.lowering.way.is_dead = true;
            }
            Expr::Macro(call) => {
                if let Some(replacement) = macro_calls::resolve(&mut call.mac, self) {
                    *expr = Expr::Verbatim(replacement);
                }
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        self.scoped(|this| visit_mut::visit_block_mut(this, block));
    }

    fn visit_stmt_mut(&mut self, statement: &mut Stmt) {
        // What `#[cfg]` takes away neither assigns nor leaves.
        let is_conditional = !matches!(statement, Stmt::Local(_)) && has_attributes(statement);
        let mut visit = |this: &mut Self| match statement {
            Stmt::Macro(call) => {
                if let Some(replacement) = macro_calls::resolve(&mut call.mac, this) {
                    let attributes = &call.attrs;
                    *statement = Stmt::Expr(Expr::Verbatim(quote!(#(#attributes)* #replacement)), call.semi_token);
                }
            }
            _ => visit_mut::visit_stmt_mut(this, statement),
        };
        if is_conditional { self.maybe(visit) } else { visit(self) }
    }

    fn visit_local_mut(&mut self, local: &mut Local) {
        if let Some(init) = &mut local.init {
            self.visit_expr_mut(&mut init.expr);
            self.maybe(|this| init.diverge.iter_mut().for_each(|(_, otherwise)| this.visit_expr_mut(otherwise)));
        }
        self.bind(&mut local.pat);
    }

    fn visit_field_value_mut(&mut self, field: &mut FieldValue) {
        self.visit_expr_mut(&mut field.expr);
        if !matches!((&field.member, &field.expr), (syn::Member::Named(name), Expr::Path(path)) if path.path.is_ident(name))
        {
            field.colon_token.get_or_insert_default();
        }
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}

fn has_attributes(statement: &Stmt) -> bool {
    #[derive(Default)]
    struct Search(bool);

    impl Visit<'_> for Search {
        fn visit_attribute(&mut self, _: &syn::Attribute) {
            self.0 = true;
        }

        fn visit_block(&mut self, _: &Block) {}
    }

    let mut search = Search::default();
    search.visit_stmt(statement);
    search.0
}
