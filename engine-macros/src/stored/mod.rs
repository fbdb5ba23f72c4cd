mod serde_attributes;
mod shape;

pub use serde_attributes::SerdeAttributes;

use crate::{arguments::Arguments, errors::Errors, markers};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, parse_quote};

pub fn expand(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let arguments = Arguments::parse(arguments, "stored", &["version", "migrate"], &mut errors);
    let Some(mut parsed) = errors.keep(syn::parse2::<DeriveInput>(item.clone())) else {
        return quote!(#item #errors);
    };
    let old_names = markers::old_names(&parsed.attrs);
    markers::with_aliases(&mut parsed, &mut errors);
    let (engine, registration) = (&arguments.engine, shape::register(&parsed, &old_names, &arguments, &mut errors));
    let item = quote!(#parsed);
    let DeriveInput { ident, mut generics, .. } = parsed;
    let serde = quote!(#engine::serde).to_string();
    let [version, migrate] = ["version", "migrate"].map(|name| arguments.expression(name, &mut errors).into_iter());
    generics
        .make_where_clause()
        .predicates
        .push(parse_quote!(Self: #engine::serde::Serialize + #engine::serde::de::DeserializeOwned));
    let (generics, type_arguments, bounds) = generics.split_for_impl();
    quote! {
        #[derive(#engine::serde::Serialize, #engine::serde::Deserialize)]
        #[serde(crate = #serde)]
        #item

        #[automatically_derived]
        impl #generics #engine::storage::Stored for #ident #type_arguments #bounds {
            #(const VERSION: u32 = #version;)*
            #(fn migrate(old: &#engine::storage::OldValue) -> ::core::option::Option<#engine::Result<Self>> {
                ::core::option::Option::Some(#migrate(old))
            })*
        }

        #registration
        #errors
    }
}
