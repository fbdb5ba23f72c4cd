//! Gets registrations through the linker, and finds the crates that the one being compiled depends on.
//!
//! The linker leaves out a crate that no code names, and its registrations with it. The compiler's own `--extern`
//! arguments name them exactly, renamed and optional ones included, where Cargo.toml would need resolving. That is no
//! documented interface, so where it fails the game is told, and refuses to start.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::atomic::{AtomicUsize, Ordering},
};

pub fn dependencies() -> Option<Vec<TokenStream>> {
    let mut arguments = Vec::new();
    for argument in std::env::args_os().map(|argument| argument.to_string_lossy().into_owned()) {
        match argument.strip_prefix('@') {
            Some(file) => arguments.extend(std::fs::read_to_string(file).ok()?.lines().map(String::from)),
            None => arguments.push(argument),
        }
    }
    // A game depends on the engine at least, so with no names at all this is not a compiler's command line.
    let names = Some(extern_names(&arguments)).filter(|names| !names.is_empty())?;
    Some(names.iter().map(|name| Ident::new_raw(name, Span::call_site())).map(|name| quote!(::#name)).collect())
}

/// Adds a value to a slice, by what the target's linker can do.
pub fn slice_entry(
    engine: &TokenStream,
    slice: TokenStream,
    entry_type: TokenStream,
    value: TokenStream,
) -> TokenStream {
    let export_name = unique_export_name();
    quote! {
        const _: () = {
            #[cfg_attr(
                not(target_family = "wasm"),
                #engine::__private::linkme::distributed_slice(#slice),
                linkme(crate = #engine::__private::linkme)
            )]
            static REGISTRATION: #entry_type = #value;

            // MinGW's linker drops a slice's entries unless code refers to each. It keeps start-up functions, so one does.
            #[cfg(all(windows, target_env = "gnu"))]
            #[used]
            #[unsafe(link_section = ".CRT$XCU")]
            static KEEP: extern "C" fn() = {
                extern "C" fn touch() {
                    ::core::hint::black_box(&REGISTRATION);
                }
                touch
            };

            #[cfg(target_family = "wasm")]
            #[unsafe(export_name = #export_name)]
            extern "C" fn register() {
                #slice.add(&REGISTRATION);
            }
        };
    }
}

/// One that no other entry of the program has, in this crate or another.
fn unique_export_name() -> String {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let mut hasher = DefaultHasher::new();
    let keys = ["CARGO_MANIFEST_DIR", "CARGO_PKG_VERSION", "CARGO_CRATE_NAME", "CARGO_BIN_NAME"];
    keys.map(std::env::var_os).hash(&mut hasher);
    format!("engine:{:x}:{}", hasher.finish(), COUNT.fetch_add(1, Ordering::Relaxed))
}

fn extern_names(arguments: &[String]) -> Vec<&str> {
    let separate = arguments.windows(2).filter(|pair| pair[0] == "--extern").map(|pair| pair[1].as_str());
    let joined = arguments.iter().filter_map(|argument| argument.strip_prefix("--extern="));
    let names = separate.chain(joined).filter_map(|value| {
        let head = value.split('=').next()?;
        let (modifiers, name) = head.split_once(':').unwrap_or(("", head));
        let is_identifier = syn::parse_str::<Ident>(&format!("r#{name}")).is_ok();
        (is_identifier && !modifiers.contains("noprelude")).then_some(name)
    });
    names.collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_form_of_extern_is_read() {
        let line =
            "rustc --extern a=/x/liba.rlib --extern=b=C:\\b.rlib --extern priv:c=c --extern noprelude:std=s --extern d";
        let arguments: Vec<_> = line.split(' ').map(String::from).collect();
        assert_eq!(super::extern_names(&arguments), ["a", "c", "d", "b"]);
    }
}
