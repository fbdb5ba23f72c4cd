//! Tells the engine how to copy an annotated type's fields into a snapshot, and back.

use crate::{
    markers::{conditions, is_player, is_transient, old_names},
    stored::SerdeAttributes,
};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Attribute, Data, DeriveInput, Field, Fields, Ident, Member, Type, ext::IdentExt, spanned::Spanned};

/// A struct, whose name is empty, or one variant of an enum.
struct Variant<'a> {
    ident: Option<&'a Ident>,
    /// Its name, and then its earlier ones.
    names: Vec<String>,
    conditions: TokenStream,
    parts: Vec<Part>,
}

/// One field.
struct Part {
    member: Member,
    names: Vec<String>,
    /// Its name as a variable, and in the copy.
    local: Ident,
    /// A `#[player]` field is transient too.
    is_transient: bool,
    is_player: bool,
    /// Whether it is written as a `Vec`, which snapshots may be able to share.
    is_list: bool,
    /// The function that `#[serde(default)]` names, on a type that is `#[stored]` too.
    declared_default: Option<TokenStream>,
    conditions: TokenStream,
    /// `Can::<Type>`, whose constants say what the type can do.
    can: TokenStream,
}

fn names(name: String, attributes: &[Attribute]) -> Vec<String> {
    [name].into_iter().chain(old_names(attributes)).collect()
}

fn declared_default(field: &Field) -> Option<TokenStream> {
    let serde = SerdeAttributes::of(&field.attrs);
    if serde.has_bare("default") {
        return Some(quote!(::core::default::Default::default));
    }
    serde.text("default")?.parse().ok()
}

impl<'a> Variant<'a> {
    /// `None` if a field that may be compiled out shifts the numbers of those after it.
    fn new(ident: Option<&'a Ident>, attributes: &[Attribute], fields: &Fields) -> Option<Self> {
        let part = |(number, (field, member)): (usize, (&Field, Member))| {
            let (conditions, field_type) = (conditions(&field.attrs), &field.ty);
            let name = field.ident.as_ref().map_or(number.to_string(), |ident| ident.unraw().to_string());
            (field.ident.is_some() || conditions.is_empty() || number + 1 == fields.len()).then(|| Part {
                member,
                names: names(name, &field.attrs),
                local: Ident::new(&format!("__field{number}"), Span::call_site()),
                is_transient: field.attrs.iter().any(|it| is_transient(it) || is_player(it)),
                is_player: field.attrs.iter().any(is_player),
                is_list: matches!(field_type, Type::Path(it) if it.path.segments.last().is_some_and(|last| last.ident == "Vec")),
                declared_default: declared_default(field),
                conditions,
                can: quote!(__Can::<#field_type>),
            })
        };
        let parts = fields.iter().zip(fields.members()).enumerate().map(part).collect::<Option<_>>()?;
        let name = ident.map(|ident| ident.unraw().to_string()).unwrap_or_default();
        Some(Self { ident, names: names(name, attributes), conditions: conditions(attributes), parts })
    }

    /// What `write` gives for each field, under the field's conditions.
    fn each(&self, write: impl Fn(&Part) -> TokenStream) -> TokenStream {
        self.parts.iter().flat_map(|part| [part.conditions.clone(), write(part)]).collect()
    }

    /// The same without the transient ones.
    fn each_kept(&self, write: impl Fn(&Part) -> TokenStream) -> TokenStream {
        let kept = self.parts.iter().filter(|part| !part.is_transient);
        kept.flat_map(|part| [part.conditions.clone(), write(part)]).collect()
    }

    /// The fields of a new value: what `state` gives, and defaults in the transient ones.
    fn fields(&self, state: impl Fn(&Part) -> TokenStream) -> TokenStream {
        self.each(|part @ Part { member, can, .. }| {
            let value = if part.is_transient { quote!(#can::fresh(#can::DEFAULT)) } else { state(part) };
            quote!(#member: #value,)
        })
    }

    fn about(&self) -> TokenStream {
        let (names, conditions) = (&self.names, &self.conditions);
        let fields = self.each(|Part { names, can, is_transient, is_player, declared_default, .. }| {
            let copying = if *is_transient { quote!(None) } else { quote!(Some([#can::CLONE, #can::STORED])) };
            let abilities =
                quote!((#can::DEFAULT, #can::EQUALS, #can::DEBUG, #can::CODEC, #can::ITEMS, #can::NEEDS_MUT));
            let player = is_player.then(|| quote!(.for_player()));
            let default = declared_default.as_ref().map(|make| quote!(.or_else(|| #can::boxed(#make()))));
            quote!(#can::field(&[#(#names),*], ::core::option::Option::#copying, #abilities) #default #player,)
        });
        quote!(#conditions __Variant { names: &[#(#names),*], fields: &[#fields] },)
    }
}

impl Part {
    fn copy(&self, from: TokenStream) -> TokenStream {
        let can = &self.can;
        quote!(#can::copy(#can::CLONE, #can::STORED, #from))
    }

    /// A reference to its value in the copy of a struct.
    fn in_copy(&self) -> TokenStream {
        let local = &self.local;
        if self.is_list { quote!(&*__saved.#local) } else { quote!(&__saved.#local) }
    }
}

/// A statement for the type's `hooks` function. It is empty for a type whose fields cannot be named.
pub fn describe(item: &DeriveInput, is_transient: bool, engine: &TokenStream) -> TokenStream {
    let variants = match &item.data {
        Data::Struct(data) => Variant::new(None, &[], &data.fields).map(|only| vec![only]),
        Data::Enum(data) => {
            data.variants.iter().map(|it| Variant::new(Some(&it.ident), &it.attrs, &it.fields)).collect()
        }
        Data::Union(_) => None,
    };
    let Some(variants) = variants else { return TokenStream::new() };
    let (old_names, about) = (old_names(&item.attrs), variants.iter().map(Variant::about));
    let copying = match &item.data {
        _ if is_transient => TokenStream::new(),
        Data::Struct(_) => of_struct(&variants[0]),
        _ if variants.iter().flat_map(|variant| &variant.parts).any(|part| part.is_player) => {
            let message = "an enum cannot have a `#[player]` field, since a load may change its variant; use a struct";
            syn::Error::new_spanned(&item.ident, message).into_compile_error()
        }
        _ => of_enum(&variants),
    };
    quote! {
        #[allow(unused_imports, unused_variables, unused_parens, unreachable_code, deprecated)]
        {
            use #engine::__private::{Can as __Can, Cannot as _, Kept as __Kept, VariantInfo as __Variant, was_refused as __was_refused};
            hooks.__fields(&[#(#old_names),*], const { &[#(#about)*] });
            #copying
        }
    }
}

/// The copy is a struct of its own, so that it needs no transient field and runs no `Drop` of the game's.
fn of_struct(only: &Variant) -> TokenStream {
    let parameter = |part: &Part| format_ident!("T{}", part.local.to_string().replace('_', ""));
    let parameters = only.each_kept(|part| [parameter(part).into_token_stream(), quote!(,)].into_iter().collect());
    let inferred = only.each_kept(|_| quote!(_,));
    let declared = only.each_kept(|part| {
        let (local, parameter) = (&part.local, parameter(part));
        quote!(#local: #parameter,)
    });
    let saved = only.each_kept(|part @ Part { member, local, can, .. }| {
        let copy = part.copy(quote!(&__this.#member));
        if !part.is_list {
            return quote!(#local: #copy,);
        }
        let before = quote!(::core::option::Option::map(__before, |it: &__Saved<#inferred>| &it.#local));
        quote!(#local: __Kept::new([#can::SHARE_BY_BYTES, #can::SHARE_BY_VALUE], &__this.#member, #before, || #copy),)
    });
    let assigned = only.each_kept(|part| {
        let (member, copy) = (&part.member, part.copy(part.in_copy()));
        quote!({ __this.#member = #copy; })
    });
    let built = only.fields(|part| part.copy(part.in_copy()));
    let shown = only.each_kept(|part| [part.in_copy(), quote!(,)].into_iter().collect());
    let taken = only.each_kept(|Part { local, can, is_list, .. }| {
        let wrap = is_list.then(|| quote!(__Kept::Own));
        quote!(#local: #wrap(#can::take(__parts)),)
    });
    let summed = only.each_kept(
        |Part { member, can, .. }| quote!({ #can::digest(#can::SUM, #can::DEBUG, &__this.#member, __sums); }),
    );
    let player_fields =
        only.parts.iter().filter(|part| part.is_player).map(|Part { member, names, can, conditions, .. }| {
            let name = &names[0];
            let add = quote_spanned!(member.span()=> __player_field);
            quote!(#conditions { hooks.#add(#name, |__this| &mut __this.#member, #can::CODEC); })
        });
    let shares = only.parts.iter().any(|part| part.is_list && !part.is_transient);
    quote! {
        struct __Saved<#parameters> { #declared }
        hooks.__state::<#shares, _>(
            |__this, __before| __Saved { #saved },
            |__this, __saved| { #assigned },
            |__saved| Self { #built },
            |__this, _, __sums| { #summed },
            |__saved, __show| __show("", &[#shown]),
            |_, __parts| __Saved { #taken },
        );
        #(#player_fields)*
    }
}

/// The copy is another value of the enum.
fn of_enum(variants: &[Variant]) -> TokenStream {
    let (mut copies, mut views, mut assemblies) = (TokenStream::new(), TokenStream::new(), TokenStream::new());
    for variant @ Variant { ident, names, conditions, .. } in variants {
        let (text, bound) = (&names[0], variant.each(|Part { member, local, .. }| quote!(#member: ref #local,)));
        let pattern = quote!(#conditions Self::#ident { #bound });
        let copied = variant.fields(|part| part.copy(part.local.to_token_stream()));
        let shown = variant.each_kept(|Part { local, .. }| quote!(#local,));
        let taken = variant.fields(|Part { can, .. }| quote!(#can::take(__parts)));
        copies.extend(quote!(#pattern => Self::#ident { #copied },));
        views.extend(quote!(#pattern => __show(#text, &[#shown]),));
        assemblies.extend(quote!(#conditions #text => Self::#ident { #taken },));
    }
    quote! {
        hooks.__enum_state(
            |__this| match *__this { #copies },
            |__this, __show| match *__this { #views },
            |__variant, __parts| match __variant { #assemblies _ => __was_refused() },
        );
    }
}
