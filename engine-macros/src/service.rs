//! `#[service]` and `#[startup]`.

use crate::{
    annotated::{Annotated, Kind, plugin_of, register},
    arguments::Arguments,
    errors::Errors,
    markers::without_markers,
};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Ident, ItemTrait, parse_quote};

pub fn expand(arguments: TokenStream, item: TokenStream, startup: bool) -> TokenStream {
    let mut errors = Errors::default();
    let known = ["before", "after", "order", "game", "transient", "device", "view", "plugin", "manual"];
    let (attribute, known) = if startup { ("startup", &known[..8]) } else { ("service", &known[..]) };
    let arguments = Arguments::parse(arguments, attribute, known, &mut errors);
    let (engine, manual) = (&arguments.engine, arguments.flag("manual", &mut errors).is_some());

    if let Ok(mut item) = syn::parse2::<ItemTrait>(item.clone()) {
        if !manual {
            errors.at(
                &item.ident,
                "the engine cannot build a trait; write `#[service(manual)]`, and add one in `configure`",
            );
        }
        if !item.generics.params.is_empty() {
            errors.at(&item.generics, "a service cannot be generic, as there is only one of it");
            return quote!(#item #errors);
        }
        // Without this bound, `&dyn Trait` in a hook would be a type that lives only as long as the reference.
        item.colon_token.get_or_insert_default();
        item.supertraits.push(parse_quote!('static));
        let name = &item.ident;
        let registration = register_service(&arguments, name, quote!(dyn #name), None, &mut errors);
        return quote!(#item impl #engine::Service for dyn #name {} #registration #errors);
    }

    let service = Annotated::parse(&item, Kind::Service, attribute, engine, &mut errors);
    let item = without_markers(&item, &mut errors);
    let Some(service) = service else {
        return quote!(#item #errors);
    };
    let name = &service.item.ident;
    let plan = (!manual && !startup).then(|| {
        quote! {
            const __PLAN: ::core::option::Option<fn() -> #engine::__private::ServicePlan> =
                ::core::option::Option::Some(#engine::__private::ServicePlan::of::<#name>);
        }
    });
    let implementation = service.implement(
        plan.unwrap_or_default(),
        plugin_of(&arguments).unwrap_or_default(),
        arguments.name("transient").is_some(),
        arguments.flag("view", &mut errors).is_some(),
    );
    let constructible = (!manual).then(|| service.check_constructible());
    let registration = register_service(&arguments, name, quote!(#name), (!manual).then_some(startup), &mut errors);
    quote!(#item #implementation #constructible #registration #errors)
}

/// The registration that the attributes make, alone. It is given the name, and perhaps a comma and an `order`.
pub fn register_by_hand(input: TokenStream, startup: bool) -> TokenStream {
    let mut errors = Errors::default();
    let mut tokens = input.into_iter();
    let Some(name) = errors.keep(syn::parse2::<Ident>(tokens.next().into_iter().collect())) else {
        return quote!(#errors);
    };
    let arguments =
        Arguments::parse(quote!(plugin = "engine" #(#tokens)*), "service", &["plugin", "order"], &mut errors);
    let registration = register_service(&arguments, &name, quote!(#name), Some(startup), &mut errors);
    quote!(#registration #errors)
}

/// `startup` is `None` for a service that the engine does not build.
fn register_service(
    arguments: &Arguments,
    name: &Ident,
    service: TokenStream,
    startup: Option<bool>,
    errors: &mut Errors,
) -> TokenStream {
    let engine = &arguments.engine;
    let [before, after] = ["before", "after"].map(|side| arguments.types(side, errors).unwrap_or_default());
    let order = arguments.expression("order", errors).map_or(quote!(0), |order| quote!(#order));
    let [transient, device] = ["transient", "device"].map(|name| arguments.flag(name, errors).is_some());
    let building = match startup {
        Some(true) => quote!(AtStartup(#engine::__private::ServicePlan::of::<#service>)),
        Some(false) => quote!(WhenNeeded(#engine::__private::ServicePlan::for_files::<#service>)),
        None => quote!(Never),
    };
    let entry_type = quote!(#engine::__private::ServiceEntry);
    let entry = quote! {
        #entry_type {
            key: #engine::__private::service_key::<#service>,
            building: #engine::__private::Building::#building,
            order: #order,
            transient: #transient,
            device: #device,
            before: &[#(#engine::__private::service_key::<#before>),*],
            after: &[#(#engine::__private::service_key::<#after>),*],
        }
    };
    register(arguments, name, "ENGINE_SERVICE_REGISTRY", entry_type, entry, errors)
}
