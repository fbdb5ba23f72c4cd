//! `#[hooks]`: reads each method's signature, and writes the list that the engine calls them through.

mod glue;
mod look_ups;
mod method;
mod table;

pub use method::{check_borrows, reference_in};
pub use table::{HOOKS, Hook, marker_of, pass_to_macro};

use crate::{arguments::Arguments, errors::Errors, script};
use method::Method;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{ImplItem, ItemImpl, spanned::Spanned};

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
    let (is_generic, mut scripts) = (!block.generics.params.is_empty(), Vec::new());
    for item in &mut block.items {
        let ImplItem::Fn(function) = item else { continue };
        if let Some(mark) = method::take_marks(function, "script").first() {
            if !matches!(mark.meta, syn::Meta::Path(_)) {
                errors.at(mark, "`#[script]` takes no arguments");
            }
            let script = script::expand(function, &owner, is_generic, engine, &mut errors);
            scripts.extend(script.entry);
            *item = ImplItem::Verbatim(script.items);
            continue;
        }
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
    let scripts = script::register(&scripts, &owner, engine);
    quote! {
        #block
        #scripts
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
