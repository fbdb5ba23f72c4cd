mod serde_attributes;
mod shape;
mod version;

pub use serde_attributes::SerdeAttributes;

use crate::{arguments::Arguments, errors::Errors, markers};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, parse_quote};
use version::Version;

pub fn expand(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let arguments = Arguments::parse(arguments, "stored", &["version", "migrate"], &mut errors);
    let Some(mut parsed) = errors.keep(syn::parse2::<DeriveInput>(item.clone())) else {
        return quote!(#item #errors);
    };
    let engine = &arguments.engine;
    let version = Version::parse(&arguments, &mut errors);
    let old_names = markers::old_names(&parsed.attrs);
    markers::with_aliases(&mut parsed, &mut errors);
    let registration = shape::register(&parsed, &old_names, version, &arguments, &mut errors);

    let serde = quote!(#engine::serde).to_string();
    let (remote, serde_traits) = version.wrap_serde(&parsed, &old_names, engine);
    let name = &parsed.ident;
    let mut generics = parsed.generics.clone();
    generics
        .make_where_clause()
        .predicates
        .push(parse_quote!(Self: #engine::serde::Serialize + #engine::serde::de::DeserializeOwned));
    let (generics, type_arguments, bounds) = generics.split_for_impl();
    let stored_items = version.items_of_stored(engine);
    quote! {
        #[derive(#engine::serde::Serialize, #engine::serde::Deserialize)]
        #[serde(crate = #serde)]
        #remote
        #parsed

        #[automatically_derived]
        impl #generics #engine::storage::Stored for #name #type_arguments #bounds {
            #stored_items
        }

        #serde_traits
        #registration
        #errors
    }
}
