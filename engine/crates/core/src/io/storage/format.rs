//! A stored file: JSON with the engine's `format`, the game's `version`, and the `data`.

use super::{
    assets,
    backups::BackupReason,
    coverage::{self, Coverage},
    findings::{self, Findings, Origin},
    keeper::{Fault, Verdict},
    reader::{self, Start},
    versions::OldValue,
    writer::{self, Written},
};
use crate::{
    Error, Result,
    base::{
        json::advice,
        text_file,
        tree::{Buffer, Mark, Node, Tree},
    },
    bindings::{Actions, Bindings},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json_lenient as json;

/// Format 2 added spellings for what JSON lacks, and format 3 the versions of the types inside a value.
const FORMAT: u32 = 3;

const SERDE_LIMITS: &str = "under `flatten`, `tag` or `untagged`, serde reads no 128-bit number and no number as a key";

/// A value that [`Storage`](super::Storage) can keep. [`#[stored]`](macro@super::stored) implements it, and serde's traits.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the whole value of a slot",
    note = "mark your own type `#[stored]`, and wrap any other in one: `#[stored] #[derive(Default)] struct Best(u32);`"
)]
pub trait Stored: Serialize + DeserializeOwned {
    /// Raise it when old files need more than defaults for the fields that they lack.
    const VERSION: u32 = 1;

    /// Whether it writes its own version, as the attribute makes it do.
    #[doc(hidden)]
    const __IS_MARKED: bool = false;

    /// Makes a value from what an earlier version stored. `None` reads it as if it were the current one.
    fn migrate(old: &OldValue) -> Option<Result<Self>> {
        let _ = old;
        None
    }
}

impl<A: Actions> Stored for Bindings<A> {}

#[derive(Serialize)]
struct File<'a> {
    format: u32,
    version: u32,
    data: Node<'a>,
}

/// The file has the version of the outermost type beside its data.
fn data_of<T: Stored>(written: &Tree) -> Node<'_> {
    Mark::of(written.root()).filter(|_| T::__IS_MARKED).map_or(written.root(), |mark| mark.value)
}

fn start<T: Stored>(data: Node<'_>) -> Start<'_> {
    Start { is_migrated: T::__IS_MARKED, ..Start::at(data) }
}

pub(super) fn encode<T: Stored>(value: &T) -> Result<Vec<u8>> {
    let Written { tree, spellings } = writer::write(value).map_err(Error::invalid)?;
    let data = data_of::<T>(&tree);
    writer::check_depth(data, writer::MAX_DEPTH).map_err(Error::invalid)?;
    check_that_it_loads::<T>(data, spellings)?;
    let mut text = Buffer::default();
    json::to_writer_pretty(&mut text, &File { format: FORMAT, version: T::VERSION, data })?;
    text.append(b"\n");
    Ok(text.0)
}

fn check_that_it_loads<T: Stored>(data: Node<'_>, spellings: usize) -> Result {
    let refuse = |cause: &dyn std::fmt::Display| Error::invalid(format!("it would not load again: {cause}"));
    let (loaded, _) = findings::collect(Origin::Stored, || reader::read_from::<T>(start::<T>(data)));
    let loaded = loaded.map_err(|cause| refuse(&format_args!("{cause} ({SERDE_LIMITS})")))?;
    // Under `untagged`, "Infinity" could come back as text.
    if spellings > 0 && writer::write(&loaded).is_ok_and(|again| again.spellings < spellings) {
        return Err(refuse(
            &"an infinity, a wide number or a map in it is taken for another variant; remove `untagged`",
        ));
    }
    Ok(())
}

/// A file, as far as it can be read without knowing its fields.
struct Opened {
    whole: Tree,
    version: u32,
    origin: Origin,
}

fn open(bytes: &[u8], current_version: u32) -> Result<Opened, Fault> {
    let text = text_file::with_line_feeds(text_file::preview(bytes));
    let damaged = |cause: json::Error| Fault::damaged(format_args!("{cause}{}", advice(&text, &cause)));
    // What is no JSON in any encoding is damaged.
    let whole: Tree = json::from_str_lenient(&text).map_err(damaged)?;
    text_file::decode(bytes)?;
    let number = |key| {
        let read = whole.root().get(key).map_or(Ok(1), reader::read::<u64>);
        read.map_err(|cause| Fault::damaged(format_args!("{key}: {cause}")))
    };
    // The format comes first, since a newer one may mean something else by the rest.
    let format = number("format")?;
    if format > FORMAT.into() || number("version")? > current_version.into() {
        return Err(Fault::newer());
    }
    let origin = if format < 3 { Origin::StoredWithoutVersions } else { Origin::Stored };
    Ok(Opened { version: number("version")? as u32, origin, whole })
}

pub(super) struct Decoded<T> {
    pub value: T,
    pub findings: Findings,
    pub verdict: Verdict,
}

/// The fields that the file lacks are taken from `default`.
pub(super) fn decode<T: Stored>(bytes: &[u8], default: impl FnOnce() -> Option<T>) -> Result<Decoded<T>, Fault> {
    let Opened { whole, version, origin } = open(bytes, T::VERSION)?;
    let data = whole.root().get("data").ok_or_else(|| Fault::damaged("missing field `data`"))?;
    let older = (version < T::VERSION).then_some(BackupReason::Older(version));
    let (outcome, findings) = findings::collect(origin, || {
        if older.is_some()
            && let Some(migrated) = OldValue::new(version, data.to_tree(), origin).migrate(T::migrate)
        {
            return migrated.map(|value| (value, Coverage::Partial));
        }
        let default = default().and_then(|default| writer::write_default(&default));
        let start = Start { default: default.as_ref().map(data_of::<T>), ..start::<T>(data) };
        let value = reader::read_from::<T>(start).map_err(Error::invalid)?;
        drop(default);
        let _held = assets::hold();
        let rewritten = writer::write_default(&value);
        Ok((value, rewritten.map_or(Coverage::Partial, |new| coverage::compare(data, data_of::<T>(&new)))))
    });
    let (value, coverage) =
        outcome.map_err(|error| Fault::of(error, &findings, older.unwrap_or(BackupReason::NotLoaded)))?;
    let is_partial = match coverage {
        Coverage::Newer => return Err(Fault::newer()),
        Coverage::Partial => true,
        Coverage::Whole => findings.has_lost_something() || has_foreign_keys(&whole),
    };
    Ok(Decoded { value, findings, verdict: older.or(is_partial.then_some(BackupReason::PartlyRead)) })
}

/// Beside the three that a file has.
fn has_foreign_keys(file: &Tree) -> bool {
    let mut own = vec!["format", "version", "data"];
    file.root().entries().any(|(key, _)| own.extract_if(.., |name| *name == key).count() == 0)
}
