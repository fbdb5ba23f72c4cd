//! `#[game(embed_assets)]`: lists the package's `assets` folder at compile time.

use proc_macro2::TokenStream;
use quote::quote;
use std::{fs, io, path::Path};

/// A folder that links to its own parent would go on for ever.
const MAX_DEPTH: usize = 32;

pub fn assets() -> Result<TokenStream, String> {
    let folder = Path::new(&std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join("assets");
    let mut files = Vec::new();
    list(&folder, "", &mut files)
        .map_err(|cause| format!("cannot embed {}: {cause}; put the game's files there", folder.display()))?;
    files.sort();
    let (names, paths): (Vec<_>, Vec<_>) = files.into_iter().unzip();
    // A page loads them beside the program, behind its progress bar.
    Ok(quote!(&[#(#[cfg(not(target_family = "wasm"))] (#names, ::core::include_bytes!(#paths))),*]))
}

fn list(folder: &Path, prefix: &str, files: &mut Vec<(String, String)>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let not_text = || io::Error::other(format!("the name of {} is not UTF-8", path.display()));
        let name = path.file_name().and_then(|name| name.to_str()).ok_or_else(not_text)?;
        if name.starts_with('.') {
            continue;
        }
        if !path.is_dir() {
            files.push((format!("{prefix}{name}"), path.to_str().ok_or_else(not_text)?.into()));
        } else if prefix.matches('/').count() < MAX_DEPTH {
            list(&path, &format!("{prefix}{name}/"), files)?;
        }
    }
    Ok(())
}
