//! The attributes of the `engine` crate. Depend on that crate, which re-exports them.

#![warn(missing_docs)]

mod actions;
mod annotated;
mod arguments;
mod component;
mod embedding;
mod errors;
mod forward;
mod game;
mod hooks;
mod lerp;
mod linking;
mod markers;
mod parts;
mod registry;
mod script;
mod service;
mod shipping;
mod state;
mod stored;
mod vertex;

use proc_macro::TokenStream;

#[doc = include_str!("../docs/game.md")]
#[proc_macro_attribute]
pub fn game(arguments: TokenStream, item: TokenStream) -> TokenStream {
    game::expand(arguments.into(), item.into()).into()
}

#[doc = include_str!("../docs/component.md")]
#[proc_macro_attribute]
pub fn component(arguments: TokenStream, item: TokenStream) -> TokenStream {
    component::expand(arguments.into(), item.into()).into()
}

#[doc = include_str!("../docs/service.md")]
#[proc_macro_attribute]
pub fn service(arguments: TokenStream, item: TokenStream) -> TokenStream {
    service::expand(arguments.into(), item.into(), false).into()
}

#[doc = include_str!("../docs/startup.md")]
#[proc_macro_attribute]
pub fn startup(arguments: TokenStream, item: TokenStream) -> TokenStream {
    service::expand(arguments.into(), item.into(), true).into()
}

#[doc = include_str!("../docs/hooks.md")]
#[proc_macro_attribute]
pub fn hooks(arguments: TokenStream, item: TokenStream) -> TokenStream {
    hooks::expand(arguments.into(), item.into()).into()
}

#[doc = include_str!("../docs/event.md")]
#[proc_macro_attribute]
pub fn event(_: TokenStream, item: TokenStream) -> TokenStream {
    outside_hooks("an `#[event]` method is never called outside a `#[hooks]` block; put `#[hooks]` on its `impl`", item)
}

#[doc = include_str!("../docs/script.md")]
#[proc_macro_attribute]
pub fn script(_: TokenStream, item: TokenStream) -> TokenStream {
    outside_hooks(
        "a `#[script]` belongs in the `#[hooks]` block of a game, a component or a service; move it there",
        item,
    )
}

/// `#[hooks]` takes the attributes of its methods away, so one is expanded only where that is missing.
fn outside_hooks(message: &str, item: TokenStream) -> TokenStream {
    let error = syn::Error::new(proc_macro2::Span::call_site(), message).into_compile_error();
    item.into_iter().chain(TokenStream::from(error)).collect()
}

#[doc = include_str!("../docs/lerp.md")]
#[proc_macro_derive(Lerp, attributes(lerp))]
pub fn lerp(item: TokenStream) -> TokenStream {
    lerp::expand(item.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

#[doc = include_str!("../docs/vertex.md")]
#[proc_macro_derive(Vertex, attributes(vertex))]
pub fn vertex(item: TokenStream) -> TokenStream {
    vertex::expand(item.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

#[doc = include_str!("../docs/actions.md")]
#[proc_macro_derive(Actions, attributes(bind, actions, was))]
pub fn actions(item: TokenStream) -> TokenStream {
    actions::expand(item.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

#[doc = include_str!("../docs/stored.md")]
#[proc_macro_attribute]
pub fn stored(arguments: TokenStream, item: TokenStream) -> TokenStream {
    stored::expand(arguments.into(), item.into()).into()
}

#[doc = include_str!("../docs/registry.md")]
#[proc_macro_attribute]
pub fn registry(arguments: TokenStream, item: TokenStream) -> TokenStream {
    registry::declare(arguments.into(), item.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

#[doc = include_str!("../docs/register.md")]
#[proc_macro]
pub fn register(input: TokenStream) -> TokenStream {
    registry::add(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Registers a startup service of the engine whose `Service` is implemented by hand.
#[doc(hidden)]
#[proc_macro]
pub fn __register_startup(name: TokenStream) -> TokenStream {
    service::register_by_hand(name.into(), true).into()
}

/// The same for one that is built when it is needed.
#[doc(hidden)]
#[proc_macro]
pub fn __register_when_needed(name_and_options: TokenStream) -> TokenStream {
    service::register_by_hand(name_and_options.into(), false).into()
}

/// Implements a trait for a type of the same crate, by calling its inherent methods of the same names.
#[doc(hidden)]
#[proc_macro_attribute]
pub fn __forward(target: TokenStream, item: TokenStream) -> TokenStream {
    forward::expand(syn::parse_macro_input!(target), syn::parse_macro_input!(item)).into()
}

/// Hands the list of hooks to a macro inside the engine.
#[doc(hidden)]
#[proc_macro]
pub fn __with_hooks(receiver: TokenStream) -> TokenStream {
    hooks::pass_to_macro(&syn::parse_macro_input!(receiver)).into()
}
