//! What `#[game]` does differently in a build for players. `cargo engine ship` and `web` say so with variables.

use proc_macro2::TokenStream;
use quote::quote;
use std::hash::{BuildHasher, RandomState};

const HIDES_PATHS: &str = "ENGINE_BUILD_HIDES_PATHS";
const NEEDS_ID: &str = "ENGINE_BUILD_NEEDS_ID";
const ASSET_LISTING: &str = "ENGINE_BUILD_ASSET_LISTING";

/// Makes cargo compile the game again when either variable changes. It does not see what a macro reads.
pub fn track_variables() -> TokenStream {
    quote! {
        const _: [::core::option::Option<&str>; 2] = [::core::option_env!(#HIDES_PATHS), ::core::option_env!(#NEEDS_ID)];
    }
}

/// Makes cargo compile the game again when `ship` finds another set of assets. Cargo sees only those that were embedded.
pub fn track_asset_listing() -> TokenStream {
    quote! {
        const _: ::core::option::Option<&str> = ::core::option_env!(#ASSET_LISTING);
    }
}

/// An expression for the package's folder, which a game for players must not hold.
pub fn package_folder() -> TokenStream {
    if std::env::var_os(HIDES_PATHS).is_some() {
        quote!(::core::option::Option::None)
    } else {
        quote!(::core::option_env!("CARGO_MANIFEST_DIR"))
    }
}

/// The error for a game that has no `id`, if this build needs one.
pub fn missing_id() -> Option<String> {
    std::env::var_os(NEEDS_ID)?;
    let package = std::env::var("CARGO_PKG_NAME").unwrap_or_default();
    let random = RandomState::new().hash_one(0);
    Some(format!(
        "this game needs an `id` before it goes to players, or it shares its saves with every game whose package is \
         named `{package}`\n\
         for a first release, add this to `#[game(..)]`, and never change it: id = \"{package:.47}-{random:016x}\"\n\
         if players have the game already, keep their saves with: id = \"{package}\", or the id that it gives `run_with`"
    ))
}
