//! A stored file: JSON with the engine's `format`, the game's `version`, and the `data`.

use crate::{
    Error, Result,
    base::text_file,
    bindings::{Actions, Bindings},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json_lenient::{
    Value, {self as json},
};
use serde_path_to_error::Segment;

const FORMAT: u32 = 1;
/// Each reads the value again, so a file that needs one in every item of a long list would take for ever.
const MAX_REPAIRS: usize = 1000;

/// A value that [`Storage`](super::Storage) can keep. [`#[stored]`](macro@super::stored) implements it, and serde's traits.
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

    /// Reads it as a type that has the fields of that version.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        serde_path_to_error::deserialize(&self.data).map_err(Error::invalid)
    }
}

#[derive(Serialize, Deserialize)]
struct File<T> {
    #[serde(default = "first")]
    format: u32,
    #[serde(default = "first")]
    version: u32,
    data: T,
}

fn first() -> u32 {
    1
}

pub(super) enum Fault {
    /// It should be set aside.
    Damaged(String),
    /// It is whole, and must stay where it is.
    NotForThisVersion(Error),
}

pub(super) fn encode<T: Stored>(value: &T) -> Result<Vec<u8>> {
    let text = json::to_string_pretty(&File { format: FORMAT, version: T::VERSION, data: value })
        .map_err(Error::invalid)?
        + "\n";
    // JSON writes a NaN as null, which would not load again.
    let check = serde_path_to_error::deserialize::<_, File<T>>(&mut json::Deserializer::from_str(&text));
    check
        .map_err(|cause| Error::invalid(format!("it would not load again; is a number infinite or NaN? ({cause})")))?;
    Ok(text.into_bytes())
}

/// As far as it can be read without knowing the fields.
pub(super) fn open(bytes: &[u8], current_version: u32) -> Result<OldValue, Fault> {
    let text = text_file::decode(bytes).strict().map_err(Fault::NotForThisVersion)?;
    let damaged = |cause: json::Error| Fault::Damaged(format!("{cause}{}", advice(&text, &cause)));
    let mut whole: Value = json::from_str_lenient(&text).map_err(damaged)?;
    ["format", "version"].into_iter().for_each(|key| _ = whole.get_mut(key).and_then(drop_point));
    let is_past = |key, known: u32| whole.get(key).and_then(Value::as_u64).is_some_and(|found| found > known.into());
    if is_past("format", FORMAT) || is_past("version", current_version) {
        return Err(Fault::NotForThisVersion(Error::invalid("a newer version of the game wrote it; update the game")));
    }
    let File { version, data, .. } = json::from_value(whole).map_err(damaged)?;
    Ok(OldValue { version, data })
}

fn advice(text: &str, cause: &json::Error) -> &'static str {
    let line = text.lines().nth(cause.line().wrapping_sub(1)).unwrap_or_default().as_bytes();
    let around = line.get(cause.column().wrapping_sub(3)..cause.column());
    if matches!(around, Some([b'0'..=b'9', b',', b'0'..=b'9'])) {
        " (write decimals with a point, as in 0.5)"
    } else {
        ""
    }
}

/// Also gives the keys that `T` has no field for.
pub(super) fn decode<T: Stored + Default>(bytes: &[u8]) -> Result<(T, Vec<String>), Fault> {
    let mut old = open(bytes, T::VERSION)?;
    if let Some(migrated) = (old.version < T::VERSION).then(|| T::migrate(&old)).flatten() {
        let failed = |error: Error| {
            Fault::NotForThisVersion(error.context(format_args!("migrating from version {}", old.version)))
        };
        return migrated.map(|value| (value, Vec::new())).map_err(failed);
    }
    // Only what is reported missing is filled in. Merging all the defaults would bring removed map entries back.
    let defaults = json::to_value(T::default()).unwrap_or_default();
    let mut repairs = 0;
    loop {
        let mut unknown = Vec::new();
        let mut note = |path: serde_ignored::Path| unknown.push(path.to_string());
        match serde_path_to_error::deserialize(serde_ignored::Deserializer::new(&old.data, &mut note)) {
            Ok(value) => return Ok((value, unknown)),
            Err(fault) if repairs == MAX_REPAIRS => return Err(Fault::Damaged(fault.to_string())),
            Err(fault) => {
                repairs += 1;
                make_whole(&mut old.data, &fault)
                    .or_else(|| fill_missing(&mut old.data, &defaults, &fault))
                    .ok_or_else(|| Fault::Damaged(fault.to_string()))?
            }
        }
    }
}

/// Where a whole number is wanted, `3.0` is 3: some tools write every number so. A list is mended all at once.
fn make_whole(data: &mut Value, fault: &serde_path_to_error::Error<json::Error>) -> Option<()> {
    fault.inner().to_string().strip_prefix("invalid type: floating point")?;
    let mut path = Vec::from_iter(fault.path());
    let in_list = path.pop_if(|last| matches!(last, Segment::Seq { .. })).is_some();
    let found = path.into_iter().try_fold(data, |value, segment| match segment {
        Segment::Map { key } | Segment::Enum { variant: key } => value.get_mut(key),
        Segment::Seq { index } => value.get_mut(index),
        Segment::Unknown => None,
    })?;
    let numbers = if in_list { &mut found.as_array_mut()?[..] } else { std::slice::from_mut(found) };
    (numbers.iter_mut().filter_map(drop_point).count() > 0).then_some(())
}

fn drop_point(value: &mut Value) -> Option<()> {
    let is_whole = |number: &f64| value.is_f64() && number.fract() == 0.0 && number.abs() < (1_u64 << 53) as f64;
    value.as_f64().filter(is_whole).map(|number| *value = (number as i64).into())
}

fn fill_missing(
    mut data: &mut Value,
    mut defaults: &Value,
    fault: &serde_path_to_error::Error<json::Error>,
) -> Option<()> {
    let message = fault.inner().to_string();
    let field = message.strip_prefix("missing field `")?.split('`').next()?;
    for segment in fault.path() {
        (data, defaults) = match segment {
            Segment::Map { key } | Segment::Enum { variant: key } => (data.get_mut(key)?, defaults.get(key)?),
            Segment::Seq { index } => (data.get_mut(index)?, defaults.get(index)?),
            Segment::Unknown => return None,
        };
    }
    let object = data.as_object_mut()?;
    // A key that someone typed in other letters is the one that was meant.
    let fold = |key: &str| key.trim().to_lowercase().replace([' ', '-'], "_");
    let retyped = object.keys().find(|key| fold(key) == fold(field) && defaults.get(key).is_none()).cloned();
    let value = retyped.and_then(|key| object.remove(&key)).or_else(|| defaults.get(field).cloned())?;
    object.insert(field.into(), value).is_none().then_some(())
}

opaque_debug!(OldValue);
