use crate::{
    annotated::{Annotated, Kind, register},
    arguments::Arguments,
    embedding,
    errors::Errors,
    linking,
    markers::without_markers,
    shipping,
};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};

/// The methods of `Options` that can be written as a bare name.
const SWITCHES: &[&str] = &[
    "resizable",
    "fullscreen",
    "vsync",
    "visible",
    "cursor_visible",
    "depth",
    "variable_timestep",
    "pause_on_focus_loss",
    "offscreen",
    "list",
    "mods",
];
/// Its other methods.
const VALUES: &[&str] = &[
    "title",
    "id",
    "icon",
    "size",
    "min_size",
    "monitor",
    "orientation",
    "frame_cap",
    "cursor_grab",
    "cursor_icon",
    "resolution",
    "scaling",
    "clear_color",
    "filter",
    "update_rate",
    "rewind",
    "rewind_mebibytes",
    "scheme",
    "frames",
    "screenshot",
    "record",
    "replay",
    "data_folder",
    "moved_assets",
    "seed",
    "without_plugin",
    "log_level",
];

pub fn expand(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let arguments =
        Arguments::parse(arguments, "game", &[VALUES, SWITCHES, &["plugins", "embed_assets"]].concat(), &mut errors);
    let engine = &arguments.engine;
    let game = Annotated::parse(&item, Kind::Game, "game", engine, &mut errors);
    let item = without_markers(&item, &mut errors);
    let Some(game) = game else {
        return quote!(#item #errors);
    };

    let mut options = TokenStream::new();
    for (name, value) in arguments.expressions().filter(|(name, _)| *name != "embed_assets") {
        match value {
            Some(value) => options.extend(quote_spanned!(name.span()=> .#name(#value))),
            None if SWITCHES.iter().any(|switch| name == switch) => options.extend(quote!(.#name(true))),
            None => errors.at(name, format!("`{name}` needs a value, as in `{name} = ...`")),
        }
    }
    let crates = match arguments.types("plugins", &mut errors) {
        Some(named) => Some(named.iter().map(ToTokens::to_token_stream).collect()),
        None => linking::dependencies(),
    };
    let (links_crates, crates) = (crates.is_some(), crates.unwrap_or_default());
    let embedded = arguments
        .flag("embed_assets", &mut errors)
        .map(|flag| embedding::assets().map_err(|cause| syn::Error::new_spanned(flag, cause)));
    let listing = embedded.is_some().then(shipping::track_asset_listing);
    let embedded = embedded.and_then(|embedded| errors.keep(embedded)).unwrap_or(quote!(&[]));
    if arguments.name("id").is_none()
        && let Some(message) = shipping::missing_id()
    {
        errors.at(&game.item.ident, message);
    }
    let folder = shipping::package_folder();
    let tracking = shipping::track_variables();
    let implementation = game.implement(
        quote! {
            fn options() -> #engine::Options {
                #engine::Options::new()
                    .__package(::core::option_env!("CARGO_PKG_NAME"), #folder, #links_crates, #embedded)
                    #options
            }
        },
        TokenStream::new(),
        false,
        false,
    );
    let name = &game.item.ident;
    let (entry_type, entry) = (quote!(fn() -> ::core::any::TypeId), quote!(::core::any::TypeId::of::<#name>));
    let registration = register(&arguments, name, "ENGINE_GAME_REGISTRY", entry_type, entry, &mut errors);

    quote! {
        #item
        #implementation
        #registration
        #tracking
        #listing
        #errors

        #[allow(dead_code)]
        impl #name {
            /// Runs the game until it exits.
            pub fn run(self) -> #engine::Result {
                #engine::run(self, #engine::Options::new())
            }

            /// Runs the game until it exits, with options that replace those of its attribute.
            pub fn run_with(self, options: #engine::Options) -> #engine::Result {
                #engine::run(self, options)
            }
        }

        #[allow(unused_imports)]
        const _: () = {
            #(use #crates as _;)*
        };
    }
}
