//! `#[registry]` and `register!`: a plugin's own distributed slice.
//!
//! Beside the static goes a hidden module of the same name, with all that an entry needs. One path, through any
//! re-export, then leads to both, and the crate that registers needs neither linkme nor the engine's name.

use crate::{
    annotated::{game_of, place_of, register},
    arguments::Arguments,
    errors::Errors,
};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{
    Attribute, Ident, Path, Token, Type, Visibility, bracketed,
    ext::IdentExt,
    parse::{ParseStream, Parser},
};

pub fn declare(arguments: TokenStream, item: TokenStream) -> syn::Result<TokenStream> {
    let parser = |input: ParseStream| -> syn::Result<(Vec<Attribute>, Visibility, Ident, Type)> {
        let (attributes, visibility, _, name, _) = (
            input.call(Attribute::parse_outer)?,
            input.parse()?,
            input.parse::<Token![static]>()?,
            input.parse()?,
            input.parse::<Token![:]>()?,
        );
        let element;
        bracketed!(element in input);
        input.parse::<Token![;]>()?;
        Ok((attributes, visibility, name, element.parse()?))
    };
    let misshapen = |error: syn::Error| {
        syn::Error::new(error.span(), "`#[registry]` goes on a declaration like `pub static NAME: [Entry];`")
    };
    let (attributes, visibility, name, element) = parser.parse2(item).map_err(misshapen)?;
    let mut errors = Errors::default();
    let arguments = Arguments::parse(arguments, "registry", &["unique", "plugin"], &mut errors);
    let (engine, unique, text) =
        (&arguments.engine, arguments.flag("unique", &mut errors).is_some(), name.unraw().to_string());
    // The linker knows a slice by its identifier alone, and two plugins may well choose the same.
    let [package, major, minor] = ["CARGO_CRATE_NAME", "CARGO_PKG_VERSION_MAJOR", "CARGO_PKG_VERSION_MINOR"]
        .map(|key| std::env::var(key).unwrap_or_default());
    let slice = format_ident!("ENGINE_{}_{major}_{minor}_{text}", package.to_uppercase());
    let listing = register(
        &arguments,
        &name,
        "ENGINE_REGISTRY_REGISTRY",
        quote!(&'static dyn #engine::__private::AnyRegistry),
        quote!(&#name),
        &mut errors,
    );
    Ok(quote! {
        #(#attributes)*
        #visibility static #name: #engine::Registry<#element> = #engine::Registry::__new(#unique, || #name::SLICE.iter().collect());

        #[doc(hidden)]
        #[allow(non_snake_case, missing_docs, unused_imports, private_interfaces, unsafe_code)]
        #visibility mod #name {
            use super::*;
            pub use #engine as __engine;

            pub type Entry = ::core::option::Option<__engine::Registration<#element>>;

            #[cfg(target_family = "wasm")]
            pub static #slice: #engine::__private::WebSlice<Entry> = #engine::__private::WebSlice::new();

            #[cfg(not(target_family = "wasm"))]
            #[#engine::__private::linkme::distributed_slice]
            #[linkme(crate = #engine::__private::linkme)]
            pub static #slice: [Entry];
            pub use #slice as SLICE;

            // Some linkers cannot take an empty slice.
            #[cfg(not(target_family = "wasm"))]
            #[#engine::__private::linkme::distributed_slice(#slice)]
            #[linkme(crate = #engine::__private::linkme)]
            static NOTHING: Entry = ::core::option::Option::None;
        }

        #listing
        #errors
    })
}

pub fn add(input: TokenStream) -> syn::Result<TokenStream> {
    let parser = |input: ParseStream| -> syn::Result<(Path, TokenStream)> {
        let registry = Path::parse_mod_style(input)?;
        input.parse::<Option<Token![,]>>()?;
        Ok((registry, input.parse()?))
    };
    let (registry, arguments) = parser.parse2(input)?;
    let mut errors = Errors::default();
    let arguments = Arguments::parse(arguments, "register", &["name", "value", "game", "plugin"], &mut errors);
    let (Some(name), Some(value)) =
        (arguments.expression("name", &mut errors), arguments.expression("value", &mut errors))
    else {
        errors.at(&registry, "write `register!(REGISTRY, name = \"...\", value = ...);`");
        return Ok(quote!(#errors));
    };
    let engine = quote!(#registry::__engine);
    let game = game_of(&arguments, &engine, &mut errors);
    let place = place_of(&arguments, &mut errors);
    let value = quote!(::core::option::Option::Some(#engine::Registration::__new(#name, #place, #game, #value)));
    let entry = crate::linking::slice_entry(&engine, quote!(#registry::SLICE), quote!(#registry::Entry), value);
    Ok(quote!(#entry #errors))
}
