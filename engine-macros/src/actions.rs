use crate::{annotated::register, arguments::Arguments, errors::Errors, markers};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{Data, DeriveInput, Expr, Token, ext::IdentExt, punctuated::Punctuated, spanned::Spanned};

pub fn expand(item: TokenStream) -> syn::Result<TokenStream> {
    let item: DeriveInput = syn::parse2(item)?;
    let (Data::Enum(data), true) = (&item.data, item.generics.params.is_empty()) else {
        return Err(syn::Error::new_spanned(&item.ident, "actions are a plain enum, with one variant for each"));
    };
    let mut errors = Errors::default();
    let given = item.attrs.iter().find(|attribute| attribute.path().is_ident("actions"));
    let given = given.map(|attribute| attribute.meta.require_list().map(|list| list.tokens.clone())).transpose()?;
    let arguments = Arguments::parse(given.unwrap_or_default(), "actions", &["game"], &mut errors);
    let (engine, name) = (&arguments.engine, &item.ident);

    markers::refuse_reused_names(&item.data, &mut errors);
    let mut defaults = Vec::new();
    for variant in &data.variants {
        if !variant.fields.is_empty() {
            return Err(syn::Error::new_spanned(
                &variant.fields,
                "an action carries no data; give each case a variant of its own",
            ));
        }
        let lists = variant.attrs.iter().filter(|attribute| attribute.path().is_ident("bind"));
        let lists =
            lists.filter_map(|list| errors.keep(list.parse_args_with(Punctuated::<Expr, Token![,]>::parse_terminated)));
        let bindings =
            lists.flatten().map(|binding| quote_spanned!(binding.span()=> ::core::convert::Into::into(#binding)));
        defaults.push(quote!(::std::vec![#(#bindings),*]));
    }
    let old_names = data.variants.iter().map(|variant| {
        markers::check_was(&variant.attrs, &mut errors);
        let names = markers::old_names(&variant.attrs);
        quote!(&[#(#names),*])
    });
    let old_names = Vec::from_iter(old_names);
    let variants: Vec<_> = data.variants.iter().map(|variant| &variant.ident).collect();
    let (names, indices) = (variants.iter().map(|variant| variant.unraw().to_string()), 0..variants.len());

    let (service, entry_type) = (quote!(#engine::bindings::Bindings<#name>), quote!(#engine::__private::ServiceEntry));
    // Early among the services, so that every handler and update sees this step's input.
    let entry = quote! {
        #entry_type {
            key: #engine::__private::service_key::<#service>,
            building: #engine::__private::Building::WhenNeeded(#engine::__private::ServicePlan::for_files::<#service>),
            order: #engine::order::BINDINGS,
            transient: false,
            device: true,
            before: &[],
            after: &[],
        }
    };
    let registration = register(&arguments, name, "ENGINE_SERVICE_REGISTRY", entry_type, entry, &mut errors);
    Ok(quote! {
        #[automatically_derived]
        impl #engine::bindings::Actions for #name {
            const ALL: &'static [Self] = &[#(Self::#variants),*];

            fn index(self) -> usize {
                match self { #(Self::#variants => #indices,)* }
            }

            fn name(self) -> &'static str {
                match self { #(Self::#variants => #names,)* }
            }

            fn old_names(self) -> &'static [&'static str] {
                match self { #(Self::#variants => #old_names,)* }
            }

            fn default_bindings(self) -> ::std::vec::Vec<#engine::bindings::Binding> {
                match self { #(Self::#variants => #defaults,)* }
            }
        }

        #registration
        #errors
    })
}
