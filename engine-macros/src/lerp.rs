use crate::arguments::Arguments;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{Data, DeriveInput, parse_quote, spanned::Spanned};

pub fn expand(item: TokenStream) -> syn::Result<TokenStream> {
    let mut item: DeriveInput = syn::parse2(item)?;
    let Data::Struct(data) = &item.data else {
        return Err(syn::Error::new_spanned(
            &item.ident,
            "only a struct can be blended field by field; implement `Lerp` by hand",
        ));
    };
    let engine = Arguments::engine_of_derive(&item.attrs, "lerp")?;
    for parameter in item.generics.type_params_mut() {
        parameter.bounds.push(parse_quote!(#engine::kit::Lerp));
    }
    let blended = data.fields.iter().zip(data.fields.members()).map(|(field, member)| {
        let field_type = &field.ty;
        let lerp = quote_spanned!(field_type.span()=> <#field_type as #engine::kit::Lerp>::lerp);
        quote!(#member: #lerp(self.#member, other.#member, t))
    });
    let (name, (generics, arguments, bounds)) = (&item.ident, item.generics.split_for_impl());
    Ok(quote! {
        #[automatically_derived]
        impl #generics #engine::kit::Lerp for #name #arguments #bounds {
            fn lerp(self, other: Self, t: f32) -> Self {
                Self { #(#blended),* }
            }
        }
    })
}
