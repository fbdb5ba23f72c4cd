//! The attribute of the `forces` plugin.

use proc_macro::TokenStream;
use quote::quote;
use syn::{ItemFn, parse::Nothing, parse_macro_input};

/// Makes a function a force. It is given a place in the world and the time, and returns the push there.
#[proc_macro_attribute]
pub fn force(arguments: TokenStream, item: TokenStream) -> TokenStream {
    parse_macro_input!(arguments as Nothing);
    let function = parse_macro_input!(item as ItemFn);
    let name = &function.sig.ident;
    quote! {
        #function

        ::forces::engine::register!(::forces::FORCES, name = stringify!(#name), value = #name);
    }
    .into()
}
