//! A type with a `version` writes it beside its value, and migrates as it is read, wherever it lies.
//!
//! serde is told to derive plain functions in place of its traits, and the traits then go through the engine.

use super::SerdeAttributes;
use crate::{arguments::Arguments, errors::Errors};
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{
    Data, DeriveInput, Expr, Field, Generics, Token, Type, WherePredicate, ext::IdentExt, parse::Parser, parse_quote,
    punctuated::Punctuated,
};

#[derive(Clone, Copy)]
pub struct Version<'a> {
    pub number: Option<&'a Expr>,
    pub migrate: Option<&'a Expr>,
}

impl<'a> Version<'a> {
    pub fn parse(arguments: &'a Arguments, errors: &mut Errors) -> Self {
        let number = arguments.expression("version", errors);
        let migrate = arguments.expression("migrate", errors);
        if let (None, Some(migrate)) = (arguments.name("version"), migrate) {
            errors.at(migrate, "this would never run; give the type a `version`, such as `version = 2`");
        }
        Self { number, migrate }
    }

    fn migrate_function(self, engine: &TokenStream) -> TokenStream {
        let outcome = self.migrate.map_or(quote!(None), |migrate| quote!(Some((#migrate)(__old))));
        quote! {
            fn migrate(__old: &#engine::storage::OldValue) -> ::core::option::Option<#engine::Result<Self>> {
                ::core::option::Option::#outcome
            }
        }
    }

    pub fn items_of_stored(self, engine: &TokenStream) -> TokenStream {
        if self.number.is_none() {
            return TokenStream::new();
        }
        quote! {
            const VERSION: u32 = <Self as #engine::__private::Versioned>::VERSION;
            const __IS_MARKED: bool = <Self as #engine::__private::Versioned>::VERSION > 1;

            fn migrate(old: &#engine::storage::OldValue) -> ::core::option::Option<#engine::Result<Self>> {
                <Self as #engine::__private::Versioned>::migrate(old)
            }
        }
    }

    /// An attribute for serde's derive, and the impls that take the place of its own.
    pub fn wrap_serde(
        self,
        item: &DeriveInput,
        old_names: &[String],
        engine: &TokenStream,
    ) -> (TokenStream, TokenStream) {
        let Some(number) = self.number else { return Default::default() };
        let serde = quote!(#engine::serde);
        let private = quote!(#engine::__private);
        let result = quote!(::core::result::Result);
        let ident = &item.ident;
        let name = ident.unraw().to_string();
        let mut label = String::from("$versioned");
        if can_look_like_a_field(item) {
            label = [&[label, name.clone()], old_names].concat().join(" ");
        }
        let migrate = self.migrate_function(engine);

        let (plain, type_arguments, plain_bounds) = item.generics.split_for_impl();
        let this = quote!(#ident #type_arguments);
        let writing = bounded(item, &quote!(#serde::Serialize), "serialize");
        let writing_bounds = &writing.where_clause;
        let mut reading = bounded(item, &quote!(#serde::Deserialize<'__de>), "deserialize");
        reading.params.insert(0, parse_quote!('__de));
        let (reading, _, reading_bounds) = reading.split_for_impl();
        let impls = quote! {
            #[automatically_derived]
            impl #plain #private::Versioned for #this #plain_bounds {
                const NAME: &'static str = #name;
                const VERSION: u32 = #number;
                const LABEL: &'static str = #label;
                #migrate
            }

            #[automatically_derived]
            impl #plain #private::WritePlain for #this #writing_bounds {
                fn write_plain<__S: #serde::Serializer>(&self, to: __S) -> #result<__S::Ok, __S::Error> {
                    Self::serialize(self, to)
                }
            }

            #[automatically_derived]
            impl #plain #serde::Serialize for #this #writing_bounds {
                fn serialize<__S: #serde::Serializer>(&self, to: __S) -> #result<__S::Ok, __S::Error> {
                    #private::serialize_versioned(self, to)
                }
            }

            #[automatically_derived]
            impl #reading #private::ReadPlain<'__de> for #this #reading_bounds {
                fn read_plain<__D: #serde::Deserializer<'__de>>(from: __D) -> #result<Self, __D::Error> {
                    Self::deserialize(from)
                }
            }

            #[automatically_derived]
            impl #reading #serde::Deserialize<'__de> for #this #reading_bounds {
                fn deserialize<__D: #serde::Deserializer<'__de>>(from: __D) -> #result<Self, __D::Error> {
                    #private::deserialize_versioned(from)
                }
            }
        };
        (quote!(#[serde(remote = "Self")]), impls)
    }
}

/// Those that serde writes or reads.
fn fields(item: &DeriveInput) -> Vec<&Field> {
    let all = match &item.data {
        Data::Struct(data) => data.fields.iter().collect(),
        Data::Enum(data) => data.variants.iter().flat_map(|variant| &variant.fields).collect(),
        Data::Union(_) => Vec::new(),
    };
    all.into_iter().filter(|field| !SerdeAttributes::of(&field.attrs).has_any(&["skip"])).collect()
}

/// Whether a file may have one of its fields, with that field's version, in the place of the whole.
fn can_look_like_a_field(item: &DeriveInput) -> bool {
    let is_newtype = matches!(&item.data, Data::Struct(data) if data.fields.len() == 1 && data.fields.iter().all(|it| it.ident.is_none()));
    let is_flattened = |field: &&Field| SerdeAttributes::of(&field.attrs).has_any(&["flatten"]);
    is_newtype
        || SerdeAttributes::of(&item.attrs).has_any(&["transparent", "untagged", "tag", "from", "try_from", "into"])
        || fields(item).iter().any(is_flattened)
}

fn has_token(tokens: TokenStream, is_it: &dyn Fn(&TokenTree) -> bool) -> bool {
    tokens.into_iter().any(|token| match &token {
        TokenTree::Group(group) => has_token(group.stream(), is_it),
        other => is_it(other),
    })
}

/// With the bounds that serde's derive asks for: those of `#[serde(bound)]`, or else its trait on each parameter that a
/// field holds.
fn bounded(item: &DeriveInput, serde_trait: &TokenStream, direction: &str) -> Generics {
    let mut generics = item.generics.clone();
    let predicates = &mut generics.make_where_clause().predicates;
    let written = |attributes| {
        let text = SerdeAttributes::of(attributes).text_for("bound", direction)?.replace("'de", "'__de");
        Some(Punctuated::<WherePredicate, Token![,]>::parse_terminated.parse_str(&text).unwrap_or_default())
    };
    if let Some(bounds) = written(&item.attrs) {
        predicates.extend(bounds);
        return generics;
    }
    let mut fields = fields(item);
    predicates.extend(fields.iter().filter_map(|field| written(&field.attrs)).flatten());
    let functions = ["with", &format!("{direction}_with")];
    fields.retain(|field| written(&field.attrs).is_none() && !SerdeAttributes::of(&field.attrs).has_any(&functions));
    let is_marker =
        |ty: &Type| matches!(ty, Type::Path(it) if it.path.segments.last().is_some_and(|it| it.ident == "PhantomData"));
    for parameter in item.generics.type_params() {
        let name = &parameter.ident;
        let is_name = |token: &TokenTree| matches!(token, TokenTree::Ident(word) if word == name);
        let holds_it = |field: &&Field| !is_marker(&field.ty) && has_token(field.ty.to_token_stream(), &is_name);
        if fields.iter().any(holds_it) {
            predicates.push(parse_quote!(#name: #serde_trait));
        }
        let has_default = |field: &&Field| SerdeAttributes::of(&field.attrs).has_bare("default");
        if direction == "deserialize" && fields.iter().filter(|it| holds_it(it)).any(has_default) {
            predicates.push(parse_quote!(#name: ::core::default::Default));
        }
    }
    if direction == "deserialize" && SerdeAttributes::of(&item.attrs).has_bare("default") {
        predicates.push(parse_quote!(Self: ::core::default::Default));
    }
    generics
}
