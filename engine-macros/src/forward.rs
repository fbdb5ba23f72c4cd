//! `#[forward(Type)]`: offers a type's crate-private methods through a trait, so that they stay off its own page.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{FnArg, GenericParam, ItemTrait, TraitItem, Type};

pub fn expand(target: Type, declared: ItemTrait) -> TokenStream {
    let methods = declared.items.iter().filter_map(|item| {
        let TraitItem::Fn(method) = item else { return None };
        let conditions = crate::markers::conditions(&method.attrs);
        let signature = &method.sig;
        let name = &signature.ident;
        let generics = signature.generics.params.iter().filter_map(|parameter| match parameter {
            GenericParam::Type(parameter) => Some(&parameter.ident),
            _ => None,
        });
        let arguments = signature.inputs.iter().map(|input| match input {
            FnArg::Receiver(_) => quote!(self),
            FnArg::Typed(typed) => {
                let name = &typed.pat;
                quote!(#name)
            }
        });
        // An inherent method comes before a trait's. Without one this would call itself, which the lint refuses.
        Some(quote! {
            #conditions
            #[inline]
            #[deny(unconditional_recursion)]
            #signature {
                Self::#name::<#(#generics),*>(#(#arguments),*)
            }
        })
    });
    let name = &declared.ident;
    let (generics, arguments, bounds) = declared.generics.split_for_impl();
    quote! {
        #declared
        impl #generics #name #arguments for #target #bounds { #(#methods)* }
    }
}
