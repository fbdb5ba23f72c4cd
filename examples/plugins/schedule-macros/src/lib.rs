use proc_macro::TokenStream;
use quote::quote;
use syn::{Expr, ItemFn, parse_macro_input};

/// Calls a function every so many seconds of game time, with its parameters injected.
#[proc_macro_attribute]
pub fn every(seconds: TokenStream, item: TokenStream) -> TokenStream {
    let seconds = parse_macro_input!(seconds as Expr);
    let function = parse_macro_input!(item as ItemFn);
    let name = &function.sig.ident;
    quote! {
        #function

        ::schedule::engine::register!(
            ::schedule::TASKS,
            name = stringify!(#name),
            value = ::schedule::Task {
                seconds: #seconds,
                run: |cx| ::schedule::engine::hooks::Outcome::into_result(cx.call(#name)?),
            },
        );
    }
    .into()
}
