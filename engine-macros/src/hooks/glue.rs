//! Writes the call that adds one method to its type's list of hooks.

use super::{
    look_ups::LookUp,
    method::{Method, Role},
};
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{Ident, ReturnType, ext::IdentExt, spanned::Spanned};

pub fn write(method: &Method, engine: &TokenStream) -> TokenStream {
    let (name, text, types) = (&method.name, method.name.unraw().to_string(), &method.parameters);
    let mut values: Vec<_> = (0..types.len()).map(|index| format_ident!("__{index}")).collect();
    // An error about the return type, or about the hook as a whole, lands on the user's own token.
    let output = if let ReturnType::Type(_, output) = &method.output { output.span() } else { name.span() };
    let run = Ident::new(if method.is_shared { "run_shared" } else { "run" }, output);
    let build = Ident::new("build", output);
    let start = |hook: TokenStream| quote_spanned!(name.span()=> __hook::<#hook>(#text));
    let start_event = start(quote!(#engine::__private::Event));
    let (hooks, me) = (Ident::new("__hooks", Span::call_site()), Ident::new("__me", Span::call_site()));

    let fetch = if matches!(method.role, Role::Hook(hook) if hook.name == "new") { "injected" } else { "param" };
    let fetches = types.iter().map(|parameter| {
        let fetch = Ident::new(fetch, parameter.span());
        quote_spanned!(parameter.span()=> .#fetch::<#parameter>())
    });

    let hook = match &method.role {
        Role::Hook(hook) => hook,
        Role::Event(event) => {
            values.insert(0, format_ident!("__event"));
            let pattern = nest(&values);
            let call = quote_spanned!(output=> Self::#name(#me, #(#values),*));
            return quote! {
                #hooks.#start_event.event::<#event>()#(#fetches)*.#run(|#me, #pattern| #call);
            };
        }
    };
    let check = hook.check().map(|check| {
        let kind = quote_spanned!(name.span()=> <Self as __checks::Annotated>::Kind);
        quote!(use #engine::__private as __checks; __checks::#check::<#kind>();)
    });
    let pattern = nest(&values);
    let call = match hook.name {
        "configure" if !method.has_receiver => {
            quote!(#hooks.__configure_unbuilt(|__services| Self::#name(#(__checks::configure_param::<#types>(__services)),*));)
        }
        "configure" => {
            quote!(#hooks.__configure(|#me, __services| Self::#name(#me, #(__checks::configure_param::<#types>(__services)),*));)
        }
        "new" => quote! {
            #hooks.#start_event #(#fetches)*.#build(|#pattern| Self::#name(#(#values),*));
        },
        _ => {
            let (marker, call) = (hook.type_name(), quote_spanned!(output=> Self::#name(#me, #(#values),*)));
            let start = start(quote!(#engine::hooks::#marker));
            let look_ups = method.look_ups.iter().map(LookUp::glue);
            quote!(#hooks.#start #(#look_ups)* #(#fetches)*.#run(|#me, #pattern| #call);)
        }
    };
    quote!(#check #call)
}

/// `(((), a), b)`, as the engine hands parameters over.
fn nest(values: &[Ident]) -> TokenStream {
    values.iter().fold(quote!(()), |earlier, value| quote!((#earlier, #value)))
}
