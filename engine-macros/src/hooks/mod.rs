//! `#[hooks]`: reads each method's signature, and writes the list that the engine calls them through.

mod glue;
mod method;

use crate::{annotated::Kind, arguments::Arguments, errors::Errors};
use method::Method;
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{Ident, ImplItem, ItemImpl, spanned::Spanned};

pub struct Hook {
    pub name: &'static str,
    /// Its type in `engine::hooks`.
    marker: &'static str,
    pub owners: &'static [Kind],
    /// The function in `engine::__private` that refuses the other kinds of owner.
    check: Option<&'static str>,
}

const fn hook(name: &'static str, marker: &'static str, owners: &'static [Kind], check: Option<&'static str>) -> Hook {
    Hook { name, marker, owners, check }
}

const ALL: &[Kind] = &[Kind::Game, Kind::Service, Kind::Component];
const DRAWN: &[Kind] = &[Kind::Game, Kind::Component];

pub const HOOKS: &[Hook] = &[
    hook("configure", "", &[Kind::Game], Some("has_configure")),
    hook("new", "", &[Kind::Service, Kind::Component], Some("has_new")),
    hook("initialize", "Initialize", ALL, None),
    hook("attach", "Attach", &[Kind::Service], Some("has_attach")),
    hook("load_content", "LoadContent", DRAWN, Some("has_content")),
    hook("update", "Update", ALL, None),
    hook("late_update", "LateUpdate", ALL, None),
    hook("paused_update", "PausedUpdate", ALL, None),
    hook("begin_frame", "BeginFrame", ALL, None),
    hook("configure_render_graph", "ConfigureRenderGraph", ALL, None),
    hook("draw", "Draw", DRAWN, Some("has_draw")),
    hook("end_frame", "EndFrame", ALL, None),
    hook("unload_content", "UnloadContent", DRAWN, Some("has_content")),
    hook("removed", "Removed", &[Kind::Component], Some("has_removed")),
];

/// The constant that says that a method of this name is in a `#[hooks]` block.
pub fn marker_of(hook: &str) -> Ident {
    format_ident!("__engine_has_{hook}")
}

pub fn expand(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let arguments = Arguments::parse(arguments, "hooks", &[], &mut errors);
    let mut block = match syn::parse2::<ItemImpl>(item.clone()) {
        Ok(block) if block.trait_.is_none() => block,
        // A half-typed block: the compiler's own message is better, and completion keeps working.
        Err(_) if item.clone().into_iter().any(|token| token.to_string() == "impl") => return item,
        _ => {
            let error = syn::Error::new(Span::call_site(), "`#[hooks]` goes on a plain `impl Type { ... }` block");
            let error = error.into_compile_error();
            return quote!(#item #error);
        }
    };

    let (engine, owner) = (&arguments.engine, block.self_ty.clone());
    let (mut glue, mut markers) = (TokenStream::new(), TokenStream::new());
    for item in &mut block.items {
        let ImplItem::Fn(function) = item else { continue };
        let conditions: Vec<_> = function.attrs.iter().filter(|it| it.path().is_ident("cfg")).cloned().collect();
        if let Some(hook) = HOOKS.iter().find(|hook| function.sig.ident == hook.name) {
            let marker = marker_of(hook.name);
            markers.extend(
                quote!(#(#conditions)* pub const #marker: #engine::__private::Present = #engine::__private::Present;),
            );
        }
        if let Some(method) = Method::parse(function, &owner, &mut errors) {
            let call = glue::write(&method, engine);
            glue.extend(quote!(#(#conditions)* { #call }));
        }
    }

    let (generics, _, bounds) = block.generics.split_for_impl();
    let kind = quote_spanned!(owner.span()=> <#owner as #engine::__private::Annotated>::Kind);
    let has_arguments = quote!(#owner).into_iter().any(|token| token.to_string() == "<");
    let sees_hooks = has_arguments.then(|| {
        let check = quote_spanned!(owner.span()=> __checks::sees_hooks(<#owner>::__engine_sees_hooks()));
        quote!({ use #engine::__private as __checks; #check; })
    });
    let mut generics: syn::Generics = syn::parse_quote!(#generics);
    generics.type_params_mut().for_each(|parameter| parameter.bounds.push(syn::parse_quote!('static)));
    quote! {
        #block
        #errors

        #[doc(hidden)]
        #[allow(dead_code, non_upper_case_globals, unused_variables)]
        impl #generics #owner #bounds {
            pub const __engine_has_hooks: #engine::__private::Present = #engine::__private::Present;
            #markers
            pub const __ENGINE_HOOKS: fn(&mut #engine::hooks::Hooks<Self, #kind>) = |__hooks| {
                #sees_hooks
                #glue
            };
        }
    }
}
