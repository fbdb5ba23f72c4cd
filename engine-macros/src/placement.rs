//! `#[transform]` and `#[body]`, which mark a component's fields, and the options that go with them.

use crate::{
    arguments::Arguments,
    errors::Errors,
    markers::{conditions, is_bare},
};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{Attribute, Data, DeriveInput, spanned::Spanned};

/// What the marks add to the `Component` impl.
pub struct Placement {
    pub items: TokenStream,
    /// Statements for its `hooks` function.
    pub hooks: TokenStream,
}

struct Marked<'a> {
    mark: &'a Attribute,
    conditions: TokenStream,
    /// A `MarkedField`.
    access: TokenStream,
}

fn find<'a>(item: &'a DeriveInput, name: &str, engine: &TokenStream, errors: &mut Errors) -> Option<Marked<'a>> {
    let mark_of = |field: &'a syn::Field| field.attrs.iter().find(|it| is_bare(it, name));
    let fields = match &item.data {
        Data::Struct(data) => &data.fields,
        Data::Enum(data) => {
            for mark in data.variants.iter().flat_map(|it| &it.fields).filter_map(mark_of) {
                errors
                    .at(mark, format!("`#[{name}]` goes on a field of a struct; keep the enum in another field of it"));
            }
            return None;
        }
        Data::Union(_) => return None,
    };
    let mut marked =
        fields.iter().zip(fields.members()).filter_map(|(field, member)| Some((field, member, mark_of(field)?)));
    let (field, member, mark) = marked.next()?;
    for (_, _, second) in marked {
        errors.at(second, format!("a component has one `#[{name}]`; give the second to a child"));
    }
    let (get, get_mut) = (
        quote_spanned!(field.ty.span()=> |this| &this.#member),
        quote_spanned!(field.ty.span()=> |this| &mut this.#member),
    );
    let access = quote!(#engine::__private::MarkedField { get: #get, get_mut: #get_mut });
    Some(Marked { mark, conditions: conditions(&field.attrs), access })
}

pub fn of(item: &DeriveInput, arguments: &Arguments, errors: &mut Errors) -> Placement {
    let engine = &arguments.engine;
    let [transform, body] = ["transform", "body"].map(|name| find(item, name, engine, errors));
    let (layer, y_sort) = (arguments.expression("layer", errors).into_iter(), arguments.flag("y_sort", errors));
    if transform.is_none() {
        let fix = "needs a place; add a field `#[transform] at: Transform`";
        y_sort.into_iter().for_each(|option| errors.at(option, format!("`y_sort` {fix}")));
        body.iter().for_each(|body| errors.at(body.mark, format!("a `#[body]` {fix}")));
    }
    let y_sort = y_sort.map(|_| {
        quote!(
            const __Y_SORT: bool = true;
        )
    });
    let transform = transform.map(|Marked { conditions, access, .. }| {
        quote! {
            #conditions
            const __TRANSFORM: ::core::option::Option<#engine::__private::MarkedField<Self, #engine::scene::Transform>> =
                ::core::option::Option::Some(#access);
        }
    });
    let hooks = body.map(
        |Marked { conditions, access, .. }| quote!(#conditions { #engine::__private::body_field!(hooks, #access); }),
    );
    let layer = quote!(#(const __LAYER: ::core::option::Option<&'static str> = ::core::option::Option::Some(#layer);)*);
    Placement { items: quote!(#transform #layer #y_sort), hooks: hooks.unwrap_or_default() }
}
