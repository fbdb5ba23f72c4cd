use crate::{
    annotated::{Annotated, Kind, plugin_of, register},
    arguments::Arguments,
    errors::Errors,
    markers::{without_markers, without_part_markers},
    parts::{self, Parts},
};
use proc_macro2::TokenStream;
use quote::quote;

pub fn expand(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let arguments = Arguments::parse(
        arguments,
        "component",
        &["auto", "draw_order", "update_order", "layer", "y_sort", "view", "game", "plugin"],
        &mut errors,
    );
    let engine = &arguments.engine;
    let component = Annotated::parse(&item, Kind::Component, "component", engine, &mut errors);
    let item = without_markers(&without_part_markers(&item), &mut errors);
    let Some(component) = component else {
        return quote!(#item #errors);
    };
    let draw_order = arguments.expression("draw_order", &mut errors).into_iter();
    let update_order = arguments.expression("update_order", &mut errors).into_iter();
    let Parts { items, hooks } = parts::of(&component.item, &arguments, &mut errors);
    let plugin = plugin_of(&arguments);
    let implementation = component.implement(
        quote! {
            #(const DRAW_ORDER: i32 = #draw_order;)*
            #(const UPDATE_ORDER: i32 = #update_order;)*
            #items
        },
        quote!(#hooks #plugin),
        false,
        arguments.flag("view", &mut errors).is_some(),
    );

    let (name, auto) = (&component.item.ident, arguments.flag("auto", &mut errors));
    if component.is_generic() {
        for option in auto.into_iter().chain(arguments.name("game")) {
            errors.at(
                option,
                format!(
                    "a generic component is not registered, so `{option}` cannot apply; add it with `cx.add_component`"
                ),
            );
        }
        return quote!(#item #implementation #errors);
    }
    let (constructible, auto) = (auto.map(|_| component.check_constructible()), auto.is_some());
    let entry_type = quote!(#engine::__private::ComponentEntry);
    let entry = quote!(#entry_type::of::<#name>(#auto));
    let registration = register(&arguments, name, "ENGINE_COMPONENT_REGISTRY", entry_type, entry, &mut errors);
    quote!(#item #implementation #constructible #registration #errors)
}
