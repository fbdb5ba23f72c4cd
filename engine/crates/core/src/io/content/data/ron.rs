//! Data files in RON. Its text says what a value is only to one who knows the type, so RON's own reader reads it.

use super::fault;
use crate::{Result, base::lenient::Syntax, io::storage::findings};
use ron::{Deserializer, Options, error::SpannedError, extensions::Extensions};
use serde::de::DeserializeOwned;
use serde_ignored::Path;

/// As the other formats name it.
fn place_of(path: &Path<'_>) -> String {
    match path {
        Path::Root => String::new(),
        Path::Seq { parent, index } => format!("{}[{index}]", place_of(parent)),
        Path::Map { parent, key } => format!("{}.{key}", place_of(parent)).trim_start_matches('.').into(),
        Path::Some { parent } | Path::NewtypeStruct { parent } | Path::NewtypeVariant { parent } => place_of(parent),
    }
}

pub(super) fn read<T: DeserializeOwned>(text: &str) -> Result<T> {
    let describe = |cause: SpannedError, place: &str| fault(cause.span.end.line, place, cause.code);
    let options = Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let mut source = Deserializer::from_str_with_options(text, &options).map_err(|cause| describe(cause, ""))?;
    let mut unknown_keys = Vec::new();
    let mut note = |path: Path<'_>| findings::add_place(&mut unknown_keys, place_of(&path));
    let outcome = findings::suspended(|| {
        serde_path_to_error::deserialize(serde_ignored::Deserializer::new(Syntax::Ron.lenient(&mut source), &mut note))
    });
    findings::with(|findings| findings.unknown_keys = unknown_keys);
    let value = outcome.map_err(|error| {
        describe(source.span_error(error.inner().clone()), error.path().to_string().trim_start_matches('.'))
    })?;
    source.end().map_err(|cause| describe(source.span_error(cause), ""))?;
    Ok(value)
}
