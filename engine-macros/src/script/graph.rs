//! The blocks of a script, the variables that pass between them, and the code that is made of both.
//!
//! Code is collected in pieces. One names another by a placeholder, which is filled in at the end, when it is known which
//! variables are still needed at each jump.

use super::signature::Argument;
use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::{format_ident, quote};
use std::collections::{BTreeMap, BTreeSet};
use syn::{Ident, Index};

const PLACEHOLDER: &str = "__script_piece_";

/// Numbers of variables.
pub type Variables = BTreeSet<usize>;

pub struct Variable {
    pub ident: Ident,
    pub is_mutable: bool,
    pub name_in_files: String,
    /// The pieces that follow its declarations, each with whether it has a value there.
    pub declarations: Vec<(usize, bool)>,
}

#[derive(Default)]
pub struct Block {
    pub piece: usize,
    pub mentioned: Variables,
    pub declared: Variables,
    /// Those that it may read before it has given them a value.
    pub read_first: Variables,
    pub wait: Option<Wait>,
}

/// What a block begins with, if it follows a wait.
pub struct Wait {
    pub number: usize,
    pub span: Span,
    /// The piece that names its slot.
    pub slot: usize,
    pub lent: TokenStream,
    /// The variables that `lent` mentions.
    pub lent_variables: Variables,
    pub output: Ident,
}

pub struct Jump {
    pub from: usize,
    pub to: usize,
    /// Those that have surely been given a value since the start of the block.
    pub assigned: Variables,
    pub piece: usize,
}

#[derive(Default)]
pub struct Graph {
    pub variables: Vec<Variable>,
    pub blocks: Vec<Block>,
    /// The blocks that can be reached, in the order of the source. The compiler infers types in that order.
    pub order: Vec<usize>,
    pub jumps: Vec<Jump>,
    pub pieces: Vec<TokenStream>,
    /// Those that are declared among the script's statements.
    pub items: TokenStream,
    pub wait_count: usize,
}

pub struct Machine {
    /// An expression that makes each.
    pub slots: Vec<TokenStream>,
    /// For each slot, the arm of a `match` that finds it by its number.
    pub finders: Vec<TokenStream>,
    pub code: TokenStream,
    /// By wait: the slots that are filled there. `None` if it cannot be reached.
    pub kept: Vec<Option<TokenStream>>,
}

pub fn placeholder(piece: usize) -> Ident {
    format_ident!("{PLACEHOLDER}{piece}")
}

impl Machine {
    /// Gives its number. `check` is the function that demands of its type that it can be kept.
    fn add_slot(&mut self, empty: TokenStream, check: &str, span: Span) -> usize {
        let number = self.slots.len();
        let (check, slot) = (format_ident!("{check}"), slot(number));
        self.slots.push(empty);
        self.finders.push(placed_at(span, quote!(#number => __script::#check(&#slot),)));
        number
    }
}

pub fn slot(number: usize) -> TokenStream {
    let index = Index::from(number);
    quote!(__slots.#index)
}

/// The same tokens, at which the compiler reports errors as if they stood at `span`.
pub fn placed_at(span: Span, tokens: TokenStream) -> TokenStream {
    let place = |mut token: TokenTree| {
        let placed = token.span().located_at(span);
        if let TokenTree::Group(group) = &token {
            token = Group::new(group.delimiter(), placed_at(span, group.stream())).into();
        }
        token.set_span(placed);
        token
    };
    tokens.into_iter().map(place).collect()
}

impl Graph {
    pub fn new_piece(&mut self) -> usize {
        self.pieces.push(TokenStream::new());
        self.pieces.len() - 1
    }

    pub fn new_block(&mut self) -> usize {
        let piece = self.new_piece();
        self.blocks.push(Block { piece, ..Block::default() });
        self.blocks.len() - 1
    }

    /// By block: the variables whose values are still needed at its start.
    fn needed(&self) -> Vec<Variables> {
        let mut needed = Vec::from_iter(self.blocks.iter().map(|block| block.read_first.clone()));
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for jump in self.jumps.iter().rev() {
                for variable in Vec::from_iter(needed[jump.to].difference(&jump.assigned).copied()) {
                    has_grown |= needed[jump.from].insert(variable);
                }
            }
        }
        needed
    }

    /// Its number in the `match`. A block that follows a wait has that wait's place.
    fn label(&self, block: usize) -> usize {
        match &self.blocks[block].wait {
            Some(wait) => wait.number + 1,
            None if block == 0 => 0,
            None => self.wait_count + block,
        }
    }

    pub fn assemble(mut self, arguments: &[Argument], progress: &TokenStream) -> Machine {
        let needed = self.needed();
        let mut machine =
            Machine { slots: Vec::new(), finders: Vec::new(), code: quote!(), kept: vec![None; self.wait_count] };
        for Argument { name, written_type, .. } in arguments {
            machine.add_slot(quote!(__script::Slot::<#written_type>::empty()), "kept", name.span());
        }
        let (homes, passing) = self.find_homes(&needed, &mut machine);
        let waiting = quote!(return <#progress as __script::Progress>::WAITING;);
        let writer = Writer { variables: &self.variables, homes: &homes, waiting: &waiting };

        for &variable in homes.keys() {
            for &(piece, has_value) in &self.variables[variable].declarations {
                self.pieces[piece] = writer.tie(variable, has_value);
            }
        }
        for jump in &self.jumps {
            let from = &self.blocks[jump.from];
            let kept = needed[jump.to].intersection(&from.mentioned).map(|&variable| writer.keep(variable));
            let unused =
                needed[jump.from].difference(&needed[jump.to]).filter(|variable| !from.mentioned.contains(variable));
            let (unused, label) = (unused.map(|variable| &homes[variable]), self.label(jump.to));
            self.pieces[jump.piece] = quote!(#(#kept)* #(#unused.clear();)* __block = #label; continue '__script;);
        }
        let arms = self.order.iter().map(|&block| {
            let (label, body) = (self.label(block), placeholder(self.blocks[block].piece));
            let start = writer.start_of(&self.blocks[block], &needed[block]);
            // Inside a labelled block, a `break` that a macro hides does not compile, and so cannot leave this loop.
            quote!(#label => '__block: { #start #body })
        });
        let items = &self.items;
        let code = quote! {
            #items
            #(let mut #passing = __script::Slot::variable();)*
            #[allow(unused_mut)]
            let mut __block = __turn.place;
            '__script: loop {
                match __block { #(#arms)* _ => __script::was_empty() }
            }
        };
        machine.code = self.filled_in(code);
        machine
    }

    /// Gives the place of each variable that leaves a block. One that no wait needs only passes through a variable
    /// outside the loop, whose name is listed.
    fn find_homes(
        &mut self,
        needed: &[Variables],
        machine: &mut Machine,
    ) -> (BTreeMap<usize, TokenStream>, Vec<Ident>) {
        let mut numbers = BTreeMap::new();
        for &block in &self.order {
            let Some(wait) = &self.blocks[block].wait else { continue };
            let own = machine.add_slot(quote!(__script::Slot::empty()), "awaited", wait.span);
            self.pieces[wait.slot] = placed_at(wait.span, slot(own));
            let (mut kept, mut names) = (quote!((#own, "await"),), Vec::new());
            for &variable in &needed[block] {
                let Variable { ident, name_in_files: name, .. } = &self.variables[variable];
                let number = *numbers
                    .entry(variable)
                    .or_insert_with(|| machine.add_slot(quote!(__script::Slot::variable()), "kept", ident.span()));
                let namesakes = names.iter().filter(|other| **other == name).count();
                names.push(name);
                let name = if namesakes == 0 { name.clone() } else { format!("{name} {}", namesakes + 1) };
                kept.extend(quote!((#number, #name),));
            }
            machine.kept[wait.number] = Some(kept);
        }
        let mut homes = BTreeMap::from_iter(numbers.into_iter().map(|(variable, number)| (variable, slot(number))));
        let mut passing = Vec::new();
        for &block in &self.order {
            for &variable in self.blocks[block].mentioned.difference(&self.blocks[block].declared).chain(&needed[block])
            {
                homes.entry(variable).or_insert_with(|| {
                    let name = passing.push_mut(format_ident!("__passing_{variable}"));
                    quote!(#name)
                });
            }
        }
        (homes, passing)
    }

    fn filled_in(&self, tokens: TokenStream) -> TokenStream {
        let mut filled = TokenStream::new();
        for token in tokens {
            match token {
                TokenTree::Group(group) => {
                    let mut new = Group::new(group.delimiter(), self.filled_in(group.stream()));
                    new.set_span(group.span());
                    filled.extend([TokenTree::Group(new)]);
                }
                TokenTree::Ident(word)
                    if let Some(Ok(piece)) = word.to_string().strip_prefix(PLACEHOLDER).map(str::parse::<usize>) =>
                {
                    filled.extend(self.filled_in(self.pieces[piece].clone()));
                }
                other => filled.extend([other]),
            }
        }
        filled
    }
}

/// Writes the statements that move variables to their homes and back.
struct Writer<'a> {
    variables: &'a [Variable],
    homes: &'a BTreeMap<usize, TokenStream>,
    /// Returns from the body.
    waiting: &'a TokenStream,
}

impl Writer<'_> {
    fn keep(&self, variable: usize) -> TokenStream {
        let (home, ident) = (&self.homes[&variable], &self.variables[variable].ident);
        quote!(#home.set(#ident);)
    }

    /// Gives the variable and its home one type. It also counts as a use, since the real ones may be in other blocks.
    fn tie(&self, variable: usize, has_value: bool) -> TokenStream {
        let (home, Variable { ident, is_mutable, .. }, waiting) =
            (&self.homes[&variable], &self.variables[variable], self.waiting);
        let mutable = is_mutable.then(|| quote!(mut));
        let tie = quote!(#home.is_for(&#mutable #ident););
        if has_value { tie } else { quote!(if false { #ident = #home.take(); #tie #waiting }) }
    }

    fn declare(&self, variable: usize, has_value: bool) -> TokenStream {
        let (home, Variable { ident, is_mutable, .. }) = (&self.homes[&variable], &self.variables[variable]);
        let mutable = is_mutable.then(|| quote!(mut));
        let rest = if has_value {
            quote!(= #home.take();)
        } else {
            [quote!(;), self.tie(variable, false)].into_iter().collect()
        };
        quote!(#[allow(unused_mut, unused_variables, unused_assignments)] let #mutable #ident #rest)
    }

    /// While a wait goes on, only the variables that are lent to it leave their slots.
    fn start_of(&self, block: &Block, needed: &Variables) -> TokenStream {
        let declare = |variable: &usize| self.declare(*variable, needed.contains(variable));
        let outer = Variables::from_iter(
            block.mentioned.iter().copied().filter(|it| needed.contains(it) || !block.declared.contains(it)),
        );
        let Some(Wait { span, slot, lent, lent_variables, output, .. }) = &block.wait else {
            return outer.iter().map(declare).collect();
        };
        let (first, rest) = (lent_variables.iter().map(declare), outer.difference(lent_variables).map(declare));
        let kept = lent_variables.iter().map(|&variable| self.keep(variable));
        let (slot, waiting) = (placeholder(*slot), self.waiting);
        let (poll, slot) = (placed_at(*span, quote!(__script::poll)), placed_at(*span, quote!(&mut #slot)));
        quote! {
            #(#first)*
            #[allow(unused_mut)]
            let ::core::option::Option::Some(mut #output) = #poll(#slot, #lent, __turn) else { #(#kept)* #waiting };
            #(#rest)*
        }
    }
}
