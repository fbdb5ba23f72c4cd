use crate::arguments::Arguments;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DataStruct, DeriveInput, Fields, ext::IdentExt};

pub fn expand(item: TokenStream) -> syn::Result<TokenStream> {
    let item: DeriveInput = syn::parse2(item)?;
    let Data::Struct(DataStruct { fields: Fields::Named(fields), .. }) = &item.data else {
        let message = "a vertex is a struct with named fields, which match the vertex shader's `in` variables";
        return Err(syn::Error::new_spanned(&item.ident, message));
    };
    let (engine, name) = (Arguments::engine_of_derive(&item.attrs, "vertex")?, &item.ident);
    let (generics, arguments, bounds) = item.generics.split_for_impl();
    let members: Vec<_> = fields.named.iter().flat_map(|field| &field.ident).collect();
    let (names, types) =
        (members.iter().map(|member| member.unraw().to_string()), fields.named.iter().map(|field| &field.ty));
    Ok(quote! {
        #[automatically_derived]
        impl #generics #engine::graphics::Vertex for #name #arguments #bounds {
            const ATTRIBUTES: &'static [#engine::graphics::VertexAttribute] =
                &[#(#engine::graphics::VertexAttribute::new(#names, <#types as #engine::graphics::Floats>::COUNT)),*];

            fn write(&self, out: &mut ::std::vec::Vec<f32>) {
                #(#engine::graphics::Floats::write(&self.#members, out);)*
            }
        }
    })
}
