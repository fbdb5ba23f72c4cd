//! The list of hooks. The engine's own types and checks for them are made from it too.

use crate::annotated::Kind::{self, Component, Game, Service};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Ident;

pub struct Hook {
    pub name: &'static str,
    pub owners: &'static [Kind],
    /// The compiler's message and label for any other kind of owner.
    refusal: [&'static str; 2],
}

const fn on_all(name: &'static str) -> Hook {
    Hook { name, owners: &[Game, Service, Component], refusal: ["", ""] }
}

const fn only_on(name: &'static str, owners: &'static [Kind], refusal: [&'static str; 2]) -> Hook {
    Hook { name, owners, refusal }
}

const NO_CONTENT: [&str; 2] = [
    "a service has no `load_content` or `unload_content` hook",
    "load in `new` or `initialize`, and clean up by implementing `Drop`",
];

pub const HOOKS: &[Hook] = &[
    only_on("configure", &[Game], ["only a game has a `configure` hook", "use `new` or `initialize` here"]),
    on_all("new"),
    on_all("initialize"),
    only_on("attach", &[Service], ["only a service has an `attach` hook", "use `initialize` here"]),
    only_on("load_content", &[Game, Component], NO_CONTENT),
    on_all("update"),
    on_all("late_update"),
    on_all("paused_update"),
    on_all("begin_frame"),
    on_all("configure_render_graph"),
    only_on(
        "draw",
        &[Game, Component],
        ["a service has no `draw` hook", "draw from a component, or add a pass in `configure_render_graph`"],
    ),
    on_all("end_frame"),
    on_all("restored"),
    only_on("unload_content", &[Game, Component], NO_CONTENT),
    only_on(
        "removed",
        &[Component],
        ["only a component has a `removed` hook", "use `unload_content` in a game, or implement `Drop`"],
    ),
];

impl Hook {
    /// Its name as a type, such as `LateUpdate`.
    pub fn type_name(&self) -> Ident {
        let words = self.name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]);
        format_ident!("{}", String::from_iter(words))
    }

    /// The function in `engine::__private` that refuses the other kinds of owner.
    pub fn check(&self) -> Option<Ident> {
        (self.owners.len() < 3).then(|| format_ident!("has_{}", self.name))
    }

    /// Whether a method of this name outside a `#[hooks]` block is a mistake. Any type may have a `new`.
    pub fn is_reserved(&self) -> bool {
        self.name != "new"
    }

    /// `configure` and `new` run before there is a value or a service, so each has a call of its own and no type.
    fn has_type(&self) -> bool {
        !matches!(self.name, "configure" | "new")
    }

    fn owner_types(&self) -> impl Iterator<Item = Ident> {
        self.owners.iter().map(|kind| kind.owner_type())
    }
}

/// The constant that says that a method of this name is in a `#[hooks]` block.
pub fn marker_of(hook: &str) -> Ident {
    format_ident!("__engine_has_{hook}")
}

/// Calls one of the engine's `macro_rules!` with the rows that it needs. Its name says which those are.
pub fn pass_to_macro(receiver: &Ident) -> TokenStream {
    let row = |hook: &Hook| {
        let (name, type_name, owners) = (hook.name, hook.type_name(), hook.owner_types());
        let (method, marker, [message, label]) = (format_ident!("{name}"), marker_of(name), hook.refusal);
        let check_trait = format_ident!("Has{type_name}");
        match &*receiver.to_string() {
            "hook_types" => hook.has_type().then(|| quote!(#type_name #name: #(#owners),*;)),
            // With a fallback for `new`, the compiler would advise importing it wherever a constructor is missing.
            "hook_fallbacks" => Some(if hook.is_reserved() { quote!(#marker #method,) } else { quote!(#marker,) }),
            _ => hook.check().map(|check| {
                quote!(#[diagnostic::on_unimplemented(message = #message, label = #label)] #check: #check_trait for #(#owners),*;)
            }),
        }
    };
    let rows = HOOKS.iter().filter_map(row);
    quote!(#receiver! { #(#rows)* })
}
