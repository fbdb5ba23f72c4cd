//! Prints the public API that the given rustdoc JSON files describe.

fn main() -> Result<(), public_api::Error> {
    for file in std::env::args_os().skip(1) {
        let api = public_api::Builder::from_rustdoc_json(file).omit_blanket_impls(true).build()?;
        let mut lines = Vec::from_iter(api.items().map(ToString::to_string).filter(|line| !is_noise(line)));
        lines.dedup();
        lines.iter().for_each(|line| println!("{line}"));
    }
    Ok(())
}

/// Traits that no game relies on, and methods that the line of their `impl` already promises.
fn is_noise(line: &str) -> bool {
    let traits =
        ["marker::Freeze", "marker::Unpin", "marker::UnsafeUnpin", "marker::StructuralPartialEq", "UnwindSafe"];
    let methods = ["clone", "fmt", "eq", "hash", "default", "drop", "cmp", "partial_cmp"];
    let is_named = |name: &&str| line.contains(&format!("::{name}(")) || line.contains(&format!("::{name}<"));
    match line.starts_with("impl") {
        true => line.contains(" !core::") || traits.iter().any(|name| line.contains(&format!("{name} for "))),
        false => methods.iter().any(is_named),
    }
}
