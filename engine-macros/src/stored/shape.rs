//! Describes a stored type's fields to the engine, which fills in those that a file lacks.

use super::{
    serde_attributes::{SerdeAttributes, are_conditional},
    version::Version,
};
use crate::{annotated, arguments::Arguments, errors::Errors, markers::conditions};
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Data, DeriveInput, Field, Fields, GenericParam};

/// With one of these, a file has none of the type's own fields, or nothing that says which variant they belong to.
const OTHER_FORMS: &[&str] = &["from", "try_from", "transparent", "untagged", "remote"];

pub fn register(
    item: &DeriveInput,
    old_names: &[String],
    Version { number, migrate }: Version<'_>,
    arguments: &Arguments,
    errors: &mut Errors,
) -> TokenStream {
    let (engine, name, serde) = (&arguments.engine, &item.ident, SerdeAttributes::of(&item.attrs));
    let is_described = !serde.has_any(OTHER_FORMS) && !are_conditional(&item.attrs);
    if !is_described && !item.generics.params.is_empty() {
        return TokenStream::new();
    }
    let private = quote!(#engine::__private);
    let describer = Describer {
        item,
        private: &private,
        has_defaults: serde.has_any(&["default"]),
        is_tagged: serde.text("tag").is_some(),
    };
    let (mut tagging, rule) = (quote!(External), serde.text("rename_all"));
    let variants = match &item.data {
        _ if !is_described => TokenStream::new(),
        Data::Struct(data) => describer.variant(&[], &data.fields, rule.as_deref()),
        Data::Enum(data) => {
            if let Some(tag) = serde.text("tag") {
                let content = serde.text("content").map_or(quote!(None), |content| quote!(Some(#content)));
                tagging = quote!(Keyed(#tag, ::core::option::Option::#content));
            }
            let describe = |variant: &syn::Variant| {
                let own = SerdeAttributes::of(&variant.attrs);
                let field_rule = own.text("rename_all").or(serde.text("rename_all_fields"));
                let described = describer.variant(
                    &own.names(&variant.ident, rule.as_deref(), true),
                    &variant.fields,
                    field_rule.as_deref(),
                );
                let is_plain =
                    !own.has_any(&["untagged", "with", "deserialize_with"]) && !are_conditional(&variant.attrs);
                is_plain.then(|| TokenStream::from_iter([conditions(&variant.attrs), described]))
            };
            data.variants.iter().filter_map(describe).collect()
        }
        Data::Union(_) => return TokenStream::new(),
    };
    let (type_name, probed) = match item.generics.params.is_empty() {
        true => (quote!(Some(::core::any::type_name::<#name>)), quote!(#name)),
        false => (quote!(None), quote!(#private::Absent)),
    };
    let version = number.map_or(quote!(1), ToTokens::to_token_stream);
    let can_migrate = migrate.is_some();
    let shape = quote!({
        #[allow(unused_imports)]
        use #private::NoProbe as _;
        #private::Shape {
            type_name: ::core::option::Option::#type_name,
            default: #private::Probe::<#probed>::DEFAULT,
            tagging: #private::Tagging::#tagging,
            variants: &[#variants],
            old_names: &[#(#old_names),*],
            version: #version,
            can_migrate: #can_migrate,
            as_whole: #private::Probe::<#probed>::AS_WHOLE,
            as_part: #private::Probe::<#probed>::AS_PART,
        }
    });
    let registration =
        annotated::register(arguments, name, "ENGINE_STORED_REGISTRY", quote!(#private::Shape), shape, errors);
    quote!(#[allow(deprecated)] #registration)
}

struct Describer<'a> {
    item: &'a DeriveInput,
    private: &'a TokenStream,
    /// Whether the struct has `#[serde(default)]`.
    has_defaults: bool,
    is_tagged: bool,
}

impl Describer<'_> {
    fn variant(&self, names: &[String], fields: &Fields, rule: Option<&str>) -> TokenStream {
        // The engine reads a field by itself only where serde would hide its type, or where a list may be a tuple.
        let is_previewed = self.is_tagged
            || (matches!(fields, Fields::Unnamed(_)) && fields.len() > 1)
            || fields.iter().any(|field| SerdeAttributes::of(&field.attrs).has_any(&["flatten"]));
        let (private, fields) = (self.private, fields.iter().filter_map(|field| self.field(field, rule, is_previewed)));
        quote!(#private::Variant { names: #private::Spellings(&[#(#names),*]), fields: &[#(#fields)*] },)
    }

    fn field(&self, field: &Field, rule: Option<&str>, is_previewed: bool) -> Option<TokenStream> {
        let (private, serde) = (self.private, SerdeAttributes::of(&field.attrs));
        if serde.has_any(&["skip", "skip_deserializing"]) {
            return None;
        }
        let names = field.ident.as_ref().map(|ident| serde.names(ident, rule, false)).unwrap_or_default();
        let is_unknown = are_conditional(&field.attrs);
        // A field that is not always written is missing on purpose.
        let is_left_to_serde =
            self.has_defaults || is_unknown || serde.has_any(&["default", "skip_serializing", "skip_serializing_if"]);
        let (is_flattened, conditions) = (serde.has_any(&["flatten"]), conditions(&field.attrs));
        // A function of the game's own reads it in some other form than its type's.
        let known_type = self
            .nameable(field.ty.to_token_stream())
            .filter(|_| !is_unknown && !serde.has_any(&["with", "deserialize_with"]));
        let probed = known_type.unwrap_or(quote!(#private::Absent));
        let read = if is_previewed { probed.clone() } else { quote!(#private::Absent) };
        Some(quote! {
            #conditions
            #private::Field {
                names: #private::Spellings(&[#(#names),*]),
                is_left_to_serde: #is_left_to_serde,
                is_flattened: #is_flattened,
                default: #private::Probe::<#probed>::DEFAULT,
                read: #private::Probe::<#read>::READ,
            },
        })
    }

    /// A field's type as it is written outside the item. `None` if it depends on a generic parameter.
    fn nameable(&self, written: TokenStream) -> Option<TokenStream> {
        let parameters = &self.item.generics.params;
        let is_parameter = |word: &syn::Ident| {
            parameters.iter().any(|parameter| match parameter {
                GenericParam::Type(it) => it.ident == *word,
                GenericParam::Const(it) => it.ident == *word,
                GenericParam::Lifetime(it) => it.lifetime.ident == *word,
            })
        };
        let translate = |token| match token {
            TokenTree::Ident(word) if word == "Self" => parameters.is_empty().then(|| self.item.ident.clone().into()),
            TokenTree::Ident(word) if is_parameter(&word) => None,
            TokenTree::Group(group) => Some(Group::new(group.delimiter(), self.nameable(group.stream())?).into()),
            other => Some(other),
        };
        written.into_iter().map(translate).collect()
    }
}
