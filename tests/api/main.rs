//! Prints the public API of a crate, from its rustdoc JSON and that of the crates which it re-exports.
//!
//! The first argument is the crate's own file.

mod merge;

use public_api::PublicItem;
use std::{collections::HashSet, error::Error, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    let files = Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from));
    let merged_file = files.first().ok_or("give at least one JSON file")?.with_extension("merged");
    let mut crates = Vec::new();
    for file in &files {
        crates.push(serde_json::from_slice(&fs::read(file)?)?);
    }
    fs::write(&merged_file, merge::merge(&crates).to_string())?;

    let api = public_api::Builder::from_rustdoc_json(merged_file).omit_blanket_impls(true).build()?;
    let is_impl_of = |item: &PublicItem, module| {
        let line = item.to_string();
        line.starts_with("impl") && line.split_once(" for ").is_some_and(|(name, _)| name.contains(module))
    };
    // What a plugin's trait adds to a type is listed once, under the trait.
    let unlisted = api.items().filter(|item| is_impl_of(item, "::plugin::") || is_impl_of(item, "::__private::"));
    let unlisted = HashSet::<_>::from_iter(unlisted.map(PublicItem::id));
    let listed = api.items().filter(|item| !item.parent_id().is_some_and(|parent| unlisted.contains(&parent)));

    let mut lines = Vec::from_iter(listed.map(ToString::to_string).filter(|line| !is_noise(line)));
    lines.dedup();
    for line in lines {
        println!("{line}");
    }
    Ok(())
}

/// Traits that no game relies on, and methods that the line of their `impl` already promises.
fn is_noise(line: &str) -> bool {
    let traits = [
        "marker::Freeze",
        "marker::Unpin",
        "marker::UnsafeUnpin",
        "marker::StructuralPartialEq",
        "UnwindSafe",
        "__private::Annotated",
    ];
    let methods = ["clone", "fmt", "eq", "hash", "default", "drop", "cmp", "partial_cmp"];
    let is_named = |name: &&str| line.contains(&format!("::{name}(")) || line.contains(&format!("::{name}<"));
    match line.starts_with("impl") {
        true => line.contains(" !core::") || traits.iter().any(|name| line.contains(&format!("{name} for "))),
        false => methods.iter().any(is_named),
    }
}
