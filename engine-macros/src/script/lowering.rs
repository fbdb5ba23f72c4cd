//! Cuts a body into blocks. Whatever has no wait in it is left as it is.

use super::{
    awaits::{has_wait, statement_has_wait, wait_in},
    graph::{Graph, Jump, Variable, Variables, placeholder, slot},
    marks::words_of,
    scopes::Scopes,
    signature::Argument,
};
use crate::errors::Errors;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{
    Attribute, Block, Expr, ExprBlock, ExprForLoop, ExprIf, ExprMatch, ExprWhile, Ident, Label, Lifetime, Local, Pat,
    RangeLimits, Stmt, parse_quote, spanned::Spanned,
};

/// Where the value of an expression goes.
#[derive(Clone, Copy)]
pub enum Destination {
    Nowhere,
    /// The expression must not have one.
    Never,
    Caller,
    Variable(usize),
}

/// A loop or a labelled block that has been cut.
pub struct Target {
    pub label: Option<Lifetime>,
    /// The block that `continue` goes to, in a loop.
    pub head: Option<usize>,
    pub after: usize,
    pub destination: Destination,
}

/// How the code that is being looked at was reached from the start of its block.
#[derive(Clone, Default)]
pub struct Way {
    pub block: usize,
    pub piece: usize,
    pub assigned: Variables,
    pub is_dead: bool,
}

pub struct Lowering<'a> {
    pub graph: Graph,
    pub way: Way,
    pub scopes: Scopes,
    pub targets: Vec<Target>,
    /// Those that have been bound, and whose declarations are still to be noted.
    pub new_variables: Vec<usize>,
    /// The type that the body returns.
    pub progress: &'a TokenStream,
    pub errors: &'a mut Errors,
}

pub fn block_expr(block: Block) -> Expr {
    Expr::Block(ExprBlock { attrs: Vec::new(), label: None, block })
}

pub fn take(expr: &mut Expr) -> Expr {
    std::mem::replace(expr, Expr::PLACEHOLDER)
}

impl<'a> Lowering<'a> {
    pub fn run(
        body: Block,
        arguments: &[Argument],
        wait_count: usize,
        progress: &'a TokenStream,
        errors: &'a mut Errors,
    ) -> Graph {
        let mut graph = Graph { wait_count, order: vec![0], ..Graph::default() };
        graph.new_block();
        let (way, scopes) = Default::default();
        let mut this = Self { graph, way, scopes, targets: Vec::new(), new_variables: Vec::new(), progress, errors };
        this.scopes.open(true);
        for (number, argument) in arguments.iter().enumerate() {
            let (mut pattern, slot) = (argument.pattern.clone(), slot(number));
            this.bind(&mut pattern);
            let copy = Ident::new("copy", argument.name.span());
            this.emit(quote!(let #pattern = #slot.#copy();));
            this.note_declarations(true);
        }
        this.statements(body, Destination::Caller);
        this.graph
    }

    pub fn emit(&mut self, code: TokenStream) {
        self.graph.pieces[self.way.piece].extend(code);
    }

    fn note_declarations(&mut self, have_values: bool) {
        for variable in std::mem::take(&mut self.new_variables) {
            let piece = self.graph.new_piece();
            self.graph.variables[variable].declarations.push((piece, have_values));
            self.emit(placeholder(piece).into_token_stream());
        }
    }

    /// A variable for a value that has no name in the source.
    pub fn temporary(&mut self, name_in_files: String, span: Span) -> (usize, Ident) {
        let variable = self.graph.variables.len();
        let ident = format_ident!("__value_{variable}", span = Span::call_site().located_at(span));
        self.scopes.add_temporary(&ident, variable);
        self.graph.variables.push(Variable {
            ident: ident.clone(),
            is_mutable: true,
            name_in_files,
            declarations: Vec::new(),
        });
        (variable, ident)
    }

    /// Evaluates an expression here, and gives what stands for its value from now on.
    pub fn put_aside(&mut self, expr: Expr) -> Expr {
        let words = if has_wait(&expr) { Vec::new() } else { words_of(expr.to_token_stream()) };
        let (variable, ident) = self.temporary(format!("({})", words.concat()), expr.span());
        self.lower(expr, Destination::Variable(variable));
        parse_quote!(#ident)
    }

    pub fn declare(&mut self, variable: usize) {
        let block = &mut self.graph.blocks[self.way.block];
        block.declared.insert(variable);
        block.mentioned.insert(variable);
        self.way.assigned.insert(variable);
    }

    /// The statement that takes a value to its destination. Its names must have been resolved.
    pub fn delivery(&mut self, value: TokenStream, destination: Destination) -> TokenStream {
        let progress = self.progress;
        self.way.is_dead |= matches!(destination, Destination::Never | Destination::Caller);
        match destination {
            Destination::Nowhere => quote!(#value;),
            Destination::Never => quote!(match #value {}),
            Destination::Caller => quote!(return <#progress as __script::Progress>::returned(#value);),
            Destination::Variable(variable) => {
                self.declare(variable);
                let ident = &self.graph.variables[variable].ident;
                quote!(#[allow(unused_mut, unused_variables)] let mut #ident = #value;)
            }
        }
    }

    /// The statements that go to another block. Nothing follows them.
    pub fn jump_to(&mut self, to: usize) -> Option<Ident> {
        if std::mem::replace(&mut self.way.is_dead, true) {
            return None;
        }
        let piece = self.graph.new_piece();
        self.graph.jumps.push(Jump { from: self.way.block, to, assigned: self.way.assigned.clone(), piece });
        Some(placeholder(piece))
    }

    pub fn go_to(&mut self, block: usize) {
        let jump = self.jump_to(block);
        self.emit(jump.into_token_stream());
    }

    /// Goes on in a block, once the jumps to it from above are known.
    pub fn enter(&mut self, block: usize) {
        let is_reached = self.graph.jumps.iter().any(|jump| jump.to == block);
        if is_reached {
            self.graph.order.push(block);
        }
        self.way =
            Way { block, piece: self.graph.blocks[block].piece, assigned: Variables::new(), is_dead: !is_reached };
    }

    /// Lowers one of several ways on from here, and gives the placeholder of its start.
    fn branch(&mut self, expr: Expr, destination: Destination, after: usize) -> Ident {
        let (outer, piece) = (self.way.clone(), self.graph.new_piece());
        self.way.piece = piece;
        self.note_declarations(true);
        self.lower(expr, destination);
        self.go_to(after);
        self.way = outer;
        placeholder(piece)
    }

    pub fn lower(&mut self, mut expr: Expr, destination: Destination) {
        if self.way.is_dead {
            return;
        }
        if let Expr::Paren(syn::ExprParen { expr: inner, .. }) | Expr::Group(syn::ExprGroup { expr: inner, .. }) =
            &mut expr
            && has_wait(inner)
        {
            return self.lower(take(inner), destination);
        }
        self.lift_waits_from_head(&mut expr);
        match expr {
            _ if !has_wait(&expr) => {
                self.resolve(&mut expr);
                let delivery = self.delivery(expr.into_token_stream(), destination);
                self.emit(delivery);
            }
            Expr::If(choice) => self.lower_if(choice, destination),
            Expr::Match(choice) => self.lower_match(choice, destination),
            Expr::Loop(plain) => {
                self.refuse_conditions(&plain.attrs);
                self.lower_target(plain.label, plain.body, true, destination);
            }
            Expr::While(conditional) => self.lower_while(conditional, destination),
            Expr::ForLoop(each) => self.lower_for(each, destination),
            Expr::Block(ExprBlock { attrs, label, block }) => {
                self.refuse_conditions(&attrs);
                self.lower_target(label, block, false, destination);
            }
            _ => {
                self.errors.at_span(wait_in(&expr), "a script cannot wait inside this; wait in a `let` before it");
                self.way.is_dead = true;
            }
        }
    }

    pub fn refuse_conditions(&mut self, attributes: &[Attribute]) {
        for condition in attributes.iter().filter(|attribute| attribute.path().is_ident("cfg")) {
            self.errors.at(
                condition,
                "`#[cfg]` cannot apply to what waits, or is declared before a wait; write `if cfg!(..)`",
            );
        }
    }

    fn statements(&mut self, mut block: Block, destination: Destination) {
        let is_item = |statement: &mut Stmt| matches!(statement, Stmt::Item(_));
        self.graph.items.extend(block.stmts.extract_if(.., is_item).map(ToTokens::into_token_stream));
        let cut = block.stmts.iter().rposition(statement_has_wait).map_or(0, |last| last + 1);
        let mut statements = Vec::from_iter(block.stmts.drain(..cut));
        // What follows the last wait stays a block of its own, so that its value and its drops are Rust's own.
        let value = match statements.pop_if(|last| block.stmts.is_empty() && matches!(last, Stmt::Expr(_, None))) {
            Some(Stmt::Expr(value, _)) => value,
            _ => block_expr(block),
        };
        for statement in statements {
            match statement {
                _ if self.way.is_dead => {}
                Stmt::Local(local) => self.lower_let(local),
                Stmt::Expr(expr, _) if has_wait(&expr) => self.lower(expr, Destination::Nowhere),
                mut plain => {
                    self.resolve_statement(&mut plain);
                    self.emit(plain.into_token_stream());
                }
            }
        }
        self.lower(value, destination);
    }

    fn lower_let(&mut self, mut local: Local) {
        self.refuse_conditions(&local.attrs);
        if let Some(init) = &mut local.init {
            self.lift_waits(&mut init.expr);
            self.resolve(&mut init.expr);
            if let Some((_, otherwise)) = &mut init.diverge {
                let piece = self.branch(take(otherwise), Destination::Never, 0);
                **otherwise = parse_quote!({ #piece });
            }
        }
        self.bind(&mut local.pat);
        self.emit(local.to_token_stream());
        self.note_declarations(local.init.is_some());
    }

    fn lower_if(
        &mut self,
        ExprIf { attrs, if_token, mut cond, then_branch, else_branch }: ExprIf,
        destination: Destination,
    ) {
        self.refuse_conditions(&attrs);
        let after = self.graph.new_block();
        self.scopes.open(true);
        self.resolve(&mut cond);
        let then = self.branch(block_expr(then_branch), destination, after);
        self.scopes.close();
        let otherwise =
            else_branch.map_or_else(|| Expr::Verbatim(quote_spanned!(if_token.span=> {})), |(_, otherwise)| *otherwise);
        let otherwise = self.branch(otherwise, destination, after);
        self.emit(quote!(#if_token #cond { #then } else { #otherwise }));
        self.enter(after);
    }

    fn lower_match(&mut self, mut choice: ExprMatch, destination: Destination) {
        self.refuse_conditions(&choice.attrs);
        let after = self.graph.new_block();
        self.resolve(&mut choice.expr);
        for arm in &mut choice.arms {
            self.refuse_conditions(&arm.attrs);
            if let Pat::Guard(guarded) = &mut arm.pat
                && let Some(span) = wait_in(&guarded.guard)
            {
                self.errors
                    .at_span(Some(span), "a script cannot wait in a guard; wait before the `match`, or inside the arm");
            }
            self.scopes.open(true);
            self.bind(&mut arm.pat);
            let piece = self.branch(take(&mut arm.body), destination, after);
            *arm.body = parse_quote!({ #piece });
            self.scopes.close();
        }
        self.emit(choice.into_token_stream());
        self.enter(after);
    }

    fn lower_target(&mut self, label: Option<Label>, body: Block, is_loop: bool, destination: Destination) {
        let (head, after) = (is_loop.then(|| self.graph.new_block()), self.graph.new_block());
        if let Some(head) = head {
            self.go_to(head);
            self.enter(head);
        }
        self.targets.push(Target { label: label.map(|label| label.name), head, after, destination });
        self.scopes.open(true);
        self.statements(body, if is_loop { Destination::Nowhere } else { destination });
        self.go_to(head.unwrap_or(after));
        self.scopes.close();
        self.targets.pop();
        self.enter(after);
    }

    fn lower_while(&mut self, ExprWhile { attrs, label, cond, body, .. }: ExprWhile, destination: Destination) {
        self.refuse_conditions(&attrs);
        let mut round: ExprIf = parse_quote!(if true {
        } else {
            break;
        });
        (round.cond, round.then_branch) = (cond, body);
        self.lower_rounds(label, Expr::If(round), destination);
    }

    fn lower_for(
        &mut self,
        ExprForLoop { attrs, label, pat, mut expr, body, .. }: ExprForLoop,
        destination: Destination,
    ) {
        self.refuse_conditions(&attrs);
        self.lift_waits(&mut expr);
        let span = expr.span();
        let (variable, items) = self.temporary(format!("for {}", words_of(pat.to_token_stream()).join(" ")), span);
        self.resolve(&mut expr);
        let (made, next) = match &*expr {
            Expr::Range(range) if matches!(range.limits, RangeLimits::HalfOpen(_)) => (quote!(#expr), quote!(next)),
            Expr::Range(_) => (quote!(__script::Through(::core::option::Option::Some(#expr))), quote!(next)),
            _ => (quote_spanned!(span=> __script::items_of(#expr)), quote!(pop_front)),
        };
        let delivery = self.delivery(made, Destination::Variable(variable));
        self.emit(delivery);
        let mut round: ExprMatch = parse_quote!(match #items.#next() { ::core::option::Option::Some(#pat) => {} ::core::option::Option::None => break });
        *round.arms[0].body = block_expr(body);
        self.lower_rounds(label, Expr::Match(round), destination);
    }

    fn lower_rounds(&mut self, label: Option<Label>, round: Expr, destination: Destination) {
        let body = Block { brace_token: Default::default(), stmts: vec![Stmt::Expr(round, None)] };
        self.lower_target(label, body, true, destination);
    }
}
