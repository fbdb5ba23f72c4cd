//! The marks on fields, such as `#[transient]`, which are no attributes of their own, and the `#[cfg]` that goes with a field.

use crate::{errors::Errors, stored::SerdeAttributes};
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Attribute, Data, DeriveInput, LitStr, Token, parse_quote, punctuated::Punctuated};

pub const PART_MARKS: [&str; 3] = ["part", "transform", "body"];

pub fn is_transient(attribute: &Attribute) -> bool {
    attribute.path().is_ident("transient")
}

pub fn is_player(attribute: &Attribute) -> bool {
    is_bare(attribute, "player")
}

fn is_was(attribute: &Attribute) -> bool {
    attribute.path().is_ident("was")
}

fn parse_was(attribute: &Attribute) -> syn::Result<Vec<String>> {
    let names = attribute.parse_args_with(Punctuated::<LitStr, Token![,]>::parse_separated_nonempty);
    let advice = |_| syn::Error::new_spanned(attribute, "give the earlier name in quotes, as in `#[was(\"speed\")]`");
    Ok(names.map_err(advice)?.iter().map(LitStr::value).collect())
}

pub fn check_was(attributes: &[Attribute], errors: &mut Errors) {
    for attribute in attributes.iter().filter(|it| is_was(it)) {
        errors.keep(parse_was(attribute));
    }
}

/// Those that `#[was]` gives, and serde's aliases.
pub fn old_names(attributes: &[Attribute]) -> Vec<String> {
    let marked = attributes.iter().filter(|it| is_was(it)).flat_map(parse_was).flatten();
    marked.chain(SerdeAttributes::of(attributes).aliases()).collect()
}

/// A file could not say which of two fields or variants it means by a name that both have had.
pub fn refuse_reused_names(data: &Data, errors: &mut Errors) {
    fn check(siblings: Vec<(String, &[Attribute])>, errors: &mut Errors) {
        for (own, attributes) in &siblings {
            for attribute in attributes.iter().filter(|it| is_was(it)) {
                let is_in_use = |old: &&String| *old != own && siblings.iter().any(|(name, _)| name == *old);
                if let Some(old) = parse_was(attribute).unwrap_or_default().iter().find(is_in_use) {
                    errors.at(
                        attribute,
                        format!(
                            "`{old}` is in use again, so old files would be misread; give the new one another name"
                        ),
                    );
                }
            }
        }
    }
    // One that serde renames is not called so in a file.
    fn named<'a>(ident: &syn::Ident, attributes: &'a [Attribute]) -> (String, &'a [Attribute]) {
        (SerdeAttributes::of(attributes).text("rename").unwrap_or_else(|| ident.to_string()), attributes)
    }
    fn of_fields(fields: &syn::Fields) -> Vec<(String, &[Attribute])> {
        fields.iter().filter_map(|field| Some(named(field.ident.as_ref()?, &field.attrs))).collect()
    }
    match data {
        Data::Struct(data) => check(of_fields(&data.fields), errors),
        Data::Enum(data) => {
            check(data.variants.iter().map(|variant| named(&variant.ident, &variant.attrs)).collect(), errors);
            for variant in &data.variants {
                check(of_fields(&variant.fields), errors);
            }
        }
        Data::Union(_) => {}
    }
}

pub fn conditions(attributes: &[Attribute]) -> TokenStream {
    attributes.iter().filter(|it| it.path().is_ident("cfg")).map(ToTokens::to_token_stream).collect()
}

fn has_attribute(item: &DeriveInput, names: &[&str]) -> bool {
    let is_named =
        |it: &Attribute| it.path().segments.last().is_some_and(|last| names.iter().any(|it| last.ident == it));
    item.attrs.iter().any(is_named)
}

/// Those of each variant and field.
fn inner_attributes(data: &mut Data) -> Vec<&mut Vec<Attribute>> {
    match data {
        Data::Struct(data) => data.fields.iter_mut().map(|field| &mut field.attrs).collect(),
        Data::Enum(data) => {
            let variants = data.variants.iter_mut();
            variants.flat_map(|it| it.fields.iter_mut().map(|field| &mut field.attrs).chain([&mut it.attrs])).collect()
        }
        Data::Union(_) => Vec::new(),
    }
}

/// A game, service or component as the compiler should see it. `#[was]` stays for a `#[stored]` that follows.
pub fn without_markers(item: &TokenStream, errors: &mut Errors) -> TokenStream {
    let Ok(mut parsed) = syn::parse2::<DeriveInput>(item.clone()) else { return item.clone() };
    let is_stored = has_attribute(&parsed, &["stored"]);
    if !is_stored {
        refuse_reused_names(&parsed.data, errors);
    }
    let is_marker = |it: &mut Attribute| is_transient(it) || is_player(it) || (is_was(it) && !is_stored);
    let lists = inner_attributes(&mut parsed.data).into_iter().chain([&mut parsed.attrs]);
    let removed = Vec::from_iter(lists.flat_map(|list| list.extract_if(.., is_marker)));
    check_was(&removed, errors);
    let refused = refuse_part_markers(&mut parsed, errors);
    if removed.is_empty() && !refused { item.clone() } else { parsed.into_token_stream() }
}

/// With arguments it is the helper of some other macro.
pub fn is_bare(attribute: &Attribute, name: &str) -> bool {
    matches!(&attribute.meta, syn::Meta::Path(path) if path.is_ident(name))
}

/// A component without the marks of its parts.
pub fn without_part_markers(item: &TokenStream) -> TokenStream {
    let Ok(mut parsed) = syn::parse2::<DeriveInput>(item.clone()) else { return item.clone() };
    let is_marker = |it: &mut Attribute| PART_MARKS.iter().any(|mark| is_bare(it, mark));
    let removed =
        inner_attributes(&mut parsed.data).into_iter().flat_map(|list| list.extract_if(.., is_marker)).count();
    if removed == 0 { item.clone() } else { parsed.into_token_stream() }
}

/// For a type that is no component. A derive of another crate may have a helper of the same name, so that leaves it be.
/// True if it took any out.
fn refuse_part_markers(item: &mut DeriveInput, errors: &mut Errors) -> bool {
    const STANDARD: [&str; 9] = ["Clone", "Copy", "Debug", "Default", "Eq", "Hash", "Ord", "PartialEq", "PartialOrd"];
    let is_standard = |it: &Attribute| {
        let derives = || it.parse_args_with(Punctuated::<syn::Ident, Token![,]>::parse_terminated);
        let is_known = |name: &syn::Ident| STANDARD.iter().any(|it| name == it);
        ["doc", "stored", "was"].iter().any(|name| it.path().is_ident(name))
            || (it.path().is_ident("derive") && derives().is_ok_and(|names| names.iter().all(is_known)))
    };
    if !item.attrs.iter().all(is_standard) {
        return false;
    }
    let is_marker = |it: &mut Attribute| PART_MARKS.iter().any(|mark| is_bare(it, mark));
    let marks = inner_attributes(&mut item.data).into_iter().flat_map(|list| list.extract_if(.., is_marker));
    let marks = Vec::from_iter(marks);
    for mark in &marks {
        let name = mark.path().to_token_stream();
        errors
            .at(mark, format!("`#[{name}]` goes on a field of a `#[component]`; remove it, or move the field to one"));
    }
    !marks.is_empty()
}

/// Turns each `#[was]` inside a `#[stored]` type into serde's aliases. That of the type stays only for a `#[component]`
/// or its like that follows.
pub fn with_aliases(item: &mut DeriveInput, errors: &mut Errors) {
    refuse_reused_names(&item.data, errors);
    refuse_part_markers(item, errors);
    for attribute in inner_attributes(&mut item.data).into_iter().flatten().filter(|it| is_was(it)) {
        let names = errors.keep(parse_was(attribute)).unwrap_or_default();
        *attribute = parse_quote!(#[serde(#(alias = #names),*)]);
    }
    if !has_attribute(item, &["component", "service", "startup", "game"]) {
        item.attrs.extract_if(.., |it| is_was(it)).for_each(|it| _ = errors.keep(parse_was(&it)));
    }
}
