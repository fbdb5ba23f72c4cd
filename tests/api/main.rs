//! Prints the public API that the given rustdoc JSON files describe.

fn main() -> Result<(), public_api::Error> {
    for file in std::env::args_os().skip(1) {
        print!("{}", public_api::Builder::from_rustdoc_json(file).omit_blanket_impls(true).build()?);
    }
    Ok(())
}
