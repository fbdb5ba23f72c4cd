//! `#[part]`, `#[transform]` and `#[body]`, which mark a component's fields, and the options that go with them.

use crate::{
    arguments::Arguments,
    errors::Errors,
    markers::{PART_MARKS, conditions, is_bare},
};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::{Attribute, Data, DeriveInput, Field, Member, spanned::Spanned};

/// What the marks add to the `Component` impl.
pub struct Parts {
    pub items: TokenStream,
    /// Statements for its `hooks` function.
    pub hooks: TokenStream,
}

struct Marked<'a> {
    /// One of `PART_MARKS`.
    name: &'static str,
    mark: &'a Attribute,
    field: &'a Field,
    member: Member,
}

fn mark_of(field: &Field) -> Option<(&'static str, &Attribute)> {
    let marked_as = |name| Some((name, field.attrs.iter().find(|it| is_bare(it, name))?));
    PART_MARKS.into_iter().rev().find_map(marked_as)
}

fn find<'a>(item: &'a DeriveInput, errors: &mut Errors) -> Vec<Marked<'a>> {
    let fields = match &item.data {
        Data::Struct(data) => &data.fields,
        Data::Enum(data) => {
            for (name, mark) in data.variants.iter().flat_map(|it| &it.fields).filter_map(mark_of) {
                errors
                    .at(mark, format!("`#[{name}]` goes on a field of a struct; keep the enum in another field of it"));
            }
            return Vec::new();
        }
        Data::Union(_) => return Vec::new(),
    };
    let type_of = |field: &Field| field.ty.to_token_stream().to_string();
    let mut found = Vec::<Marked>::new();
    for (field, member) in fields.iter().zip(fields.members()) {
        let Some((name, mark)) = mark_of(field) else { continue };
        // Two fields under `#[cfg]` may never both be there.
        let is_same_part =
            |other: &Marked| type_of(other.field) == type_of(field) && conditions(&field.attrs).is_empty();
        if name != "part" && found.iter().any(|other| other.name == name) {
            errors.at(mark, format!("a component has one `#[{name}]`; give the second to a child"));
        } else if found.iter().any(is_same_part) {
            errors.at(mark, "a component has one part of each type; wrap this one in a type of its own");
        } else {
            found.push(Marked { name, mark, field, member });
        }
    }
    found
}

impl Marked<'_> {
    /// Its item in the list of parts.
    fn listing(&self, engine: &TokenStream) -> TokenStream {
        let member = &self.member;
        let conditions = conditions(&self.field.attrs);
        let expected = match self.name {
            "transform" => Some(quote!(#engine::scene::Transform)),
            "body" => Some(quote!(#engine::physics::Body)),
            _ => None,
        };
        let check = expected.map(|expected| {
            // A reference would also take a `Box` of the type.
            let field = quote_spanned!(self.field.ty.span()=> &raw const this.#member);
            let this = quote_spanned!(self.field.ty.span()=> this);
            quote!(let _ = |#this: &Self| -> *const #expected { #field };)
        });
        quote!(#conditions { #check #engine::plugin::part_field!(Self, #member) },)
    }

    fn hooks(&self, engine: &TokenStream) -> TokenStream {
        let part = &self.field.ty;
        let conditions = conditions(&self.field.attrs);
        quote!(#conditions {
            #[allow(unused_imports)]
            use #engine::__private::NoPartHooks as _;
            #engine::__private::HooksOfPart::<#part>::add(hooks);
        })
    }
}

pub fn of(item: &DeriveInput, arguments: &Arguments, errors: &mut Errors) -> Parts {
    let engine = &arguments.engine;
    let marked = find(item, errors);
    let y_sort = arguments.flag("y_sort", errors);
    if marked.iter().all(|it| it.name != "transform") {
        let fix = "needs a place; add a field `#[transform] at: Transform`";
        if let Some(option) = y_sort {
            errors.at(option, format!("`y_sort` {fix}"));
        }
        if let Some(body) = marked.iter().find(|it| it.name == "body") {
            errors.at(body.mark, format!("a `#[body]` {fix}"));
        }
    }
    let mut items = TokenStream::new();
    if y_sort.is_some() {
        items.extend(quote! { const Y_SORT: bool = true; });
    }
    if let Some(layer) = arguments.expression("layer", errors) {
        items.extend(quote!(const LAYER: ::core::option::Option<&'static str> = ::core::option::Option::Some(#layer);));
    }
    if !marked.is_empty() {
        let listings = marked.iter().map(|it| it.listing(engine));
        items.extend(quote! {
            #[allow(deprecated)]
            const PARTS: &'static [#engine::plugin::PartField] = &[#(#listings)*];
        });
    }
    Parts { items, hooks: marked.iter().map(|it| it.hooks(engine)).collect() }
}
