//! A stored file: JSON with the engine's `format`, the game's `version`, and the `data`.

use super::{
    reader::{self, ReadError, ReadErrorKind},
    shape,
    writer::{self, Written},
};
use crate::{
    Error, Result,
    base::{json::advice, text_file, type_name::TypeName},
    bindings::{Actions, Bindings, leaving_out_misspelt},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json_lenient::{self as json, Value};

/// Format 2 adds the writer's spellings for what JSON lacks. A file that has none of them is still written as 1.
const FORMAT: u32 = 2;

const SERDE_LIMITS: &str = "under `flatten`, `tag` or `untagged`, serde reads no 128-bit number and no number as a key";

/// A value that [`Storage`](super::Storage) can keep. [`#[stored]`](macro@super::stored) implements it, and serde's traits.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the whole value of a slot",
    note = "mark your own type `#[stored]`, and wrap any other in one: `#[stored] #[derive(Default)] struct Best(u32);`"
)]
pub trait Stored: Serialize + DeserializeOwned {
    /// Raise it when old files need more than defaults for the fields that they lack.
    const VERSION: u32 = 1;

    /// Makes a value from what an earlier version stored. `None` reads it as if it were the current one.
    fn migrate(old: &OldValue) -> Option<Result<Self>> {
        let _ = old;
        None
    }
}

impl<A: Actions> Stored for Bindings<A> {}

/// What an earlier version of the game stored.
pub struct OldValue {
    version: u32,
    data: Value,
}

impl OldValue {
    /// The [`Stored::VERSION`] that it was stored with.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// Reads it as a type that has the fields of that version. Those that the type has gained since get their defaults.
    ///
    /// # Errors
    ///
    /// If the data does not fit the type, or if it both lacks a field and has a key that the type does not know. It was
    /// then stored from another type, so a migration can try several in turn.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        if let Some((field, key)) =
            shape::find(std::any::type_name::<T>(), false).and_then(|it| it.mismatch(&self.data))
        {
            let name = TypeName::of::<T>();
            return Err(Error::invalid(format!(
                "it has `{key}` and no `{field}`, so it is no `{name}`; if it is, give `{field}` a `#[serde(default)]`"
            )));
        }
        reader::read(&self.data, None).map(|(value, _)| value).map_err(Error::invalid)
    }
}

#[derive(Serialize)]
struct File<'a> {
    format: u32,
    version: u32,
    data: &'a Value,
}

pub(super) enum Fault {
    /// It should be set aside.
    Damaged(String),
    /// It may be whole, and must stay where it is.
    Unreadable(Error),
}

impl From<ReadError> for Fault {
    fn from(error: ReadError) -> Self {
        match error.kind {
            ReadErrorKind::Unreadable => Self::Unreadable(Error::invalid(error)),
            _ => Self::Damaged(error.to_string()),
        }
    }
}

pub(super) fn encode<T: Stored>(value: &T) -> Result<Vec<u8>> {
    let Written { value: data, extensions } = writer::write(value).map_err(Error::invalid)?;
    let text = json::to_string_pretty(&File {
        format: if extensions > 0 { FORMAT } else { 1 },
        version: T::VERSION,
        data: &data,
    })? + "\n";
    let refuse = |cause: &dyn std::fmt::Display| Error::invalid(format!("it would not load again: {cause}"));
    let parsed: Value = json::from_str(&text).map_err(|cause| refuse(&cause))?;
    let (loaded, _) = leaving_out_misspelt(|| reader::read::<T>(&parsed["data"], None))
        .0
        .map_err(|cause| refuse(&format_args!("{cause} ({SERDE_LIMITS})")))?;
    // Under `untagged`, "Infinity" could come back as text.
    if extensions > 0 && writer::write(&loaded).is_ok_and(|again| again.extensions < extensions) {
        return Err(refuse(
            &"an infinity, a wide number or a map in it is taken for another variant; remove `untagged`",
        ));
    }
    Ok(text.into_bytes())
}

/// As far as it can be read without knowing the fields.
pub(super) fn open(bytes: &[u8], current_version: u32) -> Result<OldValue, Fault> {
    let decoded = text_file::decode(bytes);
    let damaged = |cause: json::Error| Fault::Damaged(format!("{cause}{}", advice(&decoded.text, &cause)));
    // What is no JSON in any encoding is damaged, and must not block the slot.
    let mut whole: Value = json::from_str_lenient(&decoded.text).map_err(damaged)?;
    decoded.strict().map_err(Fault::Unreadable)?;
    let number = |key| {
        let read = whole.get(key).map_or(Ok(1), |value| reader::read::<u64>(value, None).map(|(number, _)| number));
        read.map_err(|cause| Fault::Damaged(format!("{key}: {cause}")))
    };
    // The format comes first, since a newer one may mean something else by the rest.
    if number("format")? > FORMAT.into() || number("version")? > current_version.into() {
        return Err(Fault::Unreadable(Error::invalid("a newer version of the game wrote it; update the game")));
    }
    let version = number("version")? as u32;
    let data = whole.get_mut("data").ok_or_else(|| Fault::Damaged("missing field `data`".into()))?.take();
    Ok(OldValue { version, data })
}

/// Also gives a warning for each kind of thing that was passed over.
pub(super) fn decode<T: Stored + Default>(bytes: &[u8]) -> Result<(T, Vec<String>), Fault> {
    let old = open(bytes, T::VERSION)?;
    let (outcome, misspelt) = leaving_out_misspelt(|| upgrade(&old));
    let (value, unknown) = outcome?;
    let keys = (!unknown.is_empty()).then(|| format!("has keys that the game does not use: {unknown:?}"));
    let bindings = misspelt.into_iter().map(|cause| format!("has a binding that is left out: {cause}"));
    Ok((value, keys.into_iter().chain(bindings).collect()))
}

/// Also gives the keys that `T` has no field for.
fn upgrade<T: Stored + Default>(old: &OldValue) -> Result<(T, Vec<String>), Fault> {
    if let Some(migrated) = (old.version < T::VERSION).then(|| T::migrate(old)).flatten() {
        let failed =
            |error: Error| Fault::Unreadable(error.context(format_args!("migrating from version {}", old.version)));
        return migrated.map(|value| (value, Vec::new())).map_err(failed);
    }
    Ok(reader::read(&old.data, writer::write_default(&T::default()).as_ref())?)
}

/// The version of a file that is about to be replaced by a `T`. Fails if it must not be.
pub(super) fn version_to_replace<T: Stored>(bytes: &[u8]) -> Result<u32, Fault> {
    let old = open(bytes, T::VERSION)?;
    match leaving_out_misspelt(|| reader::read::<T>(&old.data, None)).0 {
        Err(error) if error.kind == ReadErrorKind::Unreadable => Err(error.into()),
        _ => Ok(old.version),
    }
}

opaque_debug!(OldValue);
