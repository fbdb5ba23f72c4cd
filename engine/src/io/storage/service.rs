use super::{
    Stored,
    format::{self, Fault},
    recorded::RecordedContents,
};
use crate::{
    Error, GameInfo, Result, app::Rehearsal, base::files, hooks, platform::install, replay::Recording, service,
};
use std::{
    fs, io,
    path::{Path, PathBuf},
};

const MAX_FILE_BYTES: usize = 256 << 20;
const MAX_SLOT_BYTES: usize = 100;

/// The service that keeps values between runs, each in a named slot.
///
/// A slot is a JSON file that a person may edit. Writing is atomic and durable. A damaged file is set aside and never
/// overwritten, and neither is one from a newer version. A test or replay gets a temporary folder.
///
/// ```
/// # use engine::prelude::*;
/// #[stored]
/// #[derive(Default)]
/// struct Best(u32);
///
/// fn submit(score: u32, storage: &Storage) -> engine::Result {
///     let Best(best) = storage.load_or_default("best");
///     storage.save("best", &Best(best.max(score)))
/// }
/// ```
#[service(transient)]
pub struct Storage {
    folder: PathBuf,
    _temporary: Option<tempfile::TempDir>,
    recording: Recording,
    contents: RecordedContents,
    rehearsal: Rehearsal,
}

#[hooks]
impl Storage {
    fn new(info: &GameInfo, recording: &Recording) -> Result<Self> {
        let is_temporary = info.is_replay() || (info.is_test() && info.data_folder().is_none());
        let temporary = is_temporary.then(tempfile::tempdir).transpose()?;
        let folder = match &temporary {
            Some(temporary) => temporary.path().into(),
            None => install::data_folder(info.data_folder(), info.id())?,
        };
        files::remove_stale_temporaries(&folder);
        Ok(Self {
            folder,
            _temporary: temporary,
            recording: recording.clone(),
            contents: RecordedContents::default(),
            rehearsal: info.rehearsal.clone(),
        })
    }
}

impl Storage {
    /// Where the files are.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The value in a slot, or `None` if it is empty. A field that the file lacks gets its default.
    ///
    /// A damaged file is renamed, which empties the slot, and the error says where it went.
    pub fn load<T: Stored + Default>(&self, slot: &str) -> Result<Option<T>> {
        let path = self.path_of(slot)?;
        let Some(bytes) = self.contents.read(&self.recording, slot, &path, read)? else { return Ok(None) };
        let (value, warnings) = format::decode(&bytes).map_err(|fault| set_aside_if_damaged(&path, fault))?;
        warnings.iter().for_each(|warning| log::warn!("{} {warning}", path.display()));
        Ok(Some(value))
    }

    /// As [`load`](Self::load), with the default for an empty slot. An error is logged, and gives the default too.
    pub fn load_or_default<T: Stored + Default>(&self, slot: &str) -> T {
        self.load(slot).map_err(|error| log::error!("{error}")).ok().flatten().unwrap_or_default()
    }

    /// Puts a value in a slot. When this returns it is on the disk; until then the old one is.
    pub fn save<T: Stored>(&self, slot: &str, value: &T) -> Result {
        let path = self.path_of(slot)?;
        self.contents.note_write(slot);
        let bytes =
            format::encode(value).map_err(|error| error.context(format_args!("cannot write {}", path.display())))?;
        check_size(&path, bytes.len() as u64)?;
        if self.rehearsal.is_on() {
            return Ok(());
        }
        if let Some(old) = read(&path)? {
            keep_old_file::<T>(&path, &old)?;
        }
        files::write_atomically(&path, &bytes)
    }

    /// Empties a slot. It succeeds if it is empty already.
    pub fn delete(&self, slot: &str) -> Result {
        self.contents.note_write(slot);
        let path = self.path_of(slot)?;
        if self.rehearsal.is_on() { Ok(()) } else { files::remove(&path) }
    }

    /// The names of the slots that hold something, sorted.
    pub fn slots(&self) -> Vec<String> {
        let listed = self.recording.capture("engine/slots", || Some(self.list_slots().join("\n")));
        listed.map_or_else(|| self.list_slots(), |listed| listed.lines().map(String::from).collect())
    }

    fn list_slots(&self) -> Vec<String> {
        let names = fs::read_dir(&self.folder)
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|entry| entry.file_name().into_string().ok());
        let mut slots: Vec<_> = names
            .filter_map(|name| name.strip_suffix(".json").map(String::from))
            .filter(|slot| is_plain(slot))
            .collect();
        slots.sort();
        slots
    }

    fn path_of(&self, slot: &str) -> Result<PathBuf> {
        if !is_plain(slot) {
            return Err(Error::invalid(format!(
                "{slot:?} cannot name a slot; use up to {MAX_SLOT_BYTES} bytes of letters, digits, spaces, `-` and `_`, and no device's name such as CON"
            )));
        }
        Ok(self.folder.join(format!("{slot}.json")))
    }
}

/// The same names work on every system, and none can leave the folder.
fn is_plain(slot: &str) -> bool {
    let upper = slot.to_ascii_uppercase();
    let is_device = matches!(
        upper.as_bytes(),
        b"CON" | b"PRN" | b"AUX" | b"NUL" | [b'C', b'O', b'M', b'0'..=b'9'] | [b'L', b'P', b'T', b'0'..=b'9']
    );
    (1..=MAX_SLOT_BYTES).contains(&slot.len())
        && slot.trim() == slot
        && !is_device
        && slot.chars().all(|c| c.is_alphanumeric() || " -_".contains(c))
}

fn check_size(path: &Path, bytes: u64) -> Result {
    if bytes > MAX_FILE_BYTES as u64 {
        return Err(Error::invalid(format!(
            "{} is larger than the limit of 256 MiB; split it into slots",
            path.display()
        )));
    }
    Ok(())
}

fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        about => check_size(path, about.map_err(files::error_at(path))?.len())
            .and_then(|()| files::retry_while_busy(|| fs::read(path)).map(Some).map_err(files::error_at(path))),
    }
}

/// Keeps an old file that the game may not have understood.
fn keep_old_file<T: Stored>(path: &Path, old: &[u8]) -> Result {
    match format::version_to_replace::<T>(old).map_err(|fault| set_aside_if_damaged(path, fault)) {
        // Its migration may have failed, and the game gone on with the default.
        Ok(older) if older < T::VERSION => {
            files::write_atomically(&path.with_extension(format!("version-{older}.json")), old)
        }
        Ok(_) => Ok(()),
        Err(error) if path.exists() => Err(error),
        Err(error) => {
            log::error!("{error}");
            Ok(())
        }
    }
}

fn set_aside_if_damaged(path: &Path, fault: Fault) -> Error {
    let cause = match fault {
        Fault::Unreadable(error) => return error.context(path.display()),
        Fault::Damaged(cause) => cause,
    };
    let aside = (1..)
        .map(|number| path.with_extension(format!("damaged-{number}.json")))
        .find(|name| !name.exists())
        .unwrap_or_default();
    let fate = match files::retry_while_busy(|| fs::rename(path, &aside)) {
        Ok(()) => format!("It is now {}; mend it and rename it back", aside.display()),
        Err(failure) => format!("It cannot be set aside ({failure}); mend or remove it"),
    };
    Error::invalid(format!("{} is damaged: {cause}. {fate}", path.display()))
}

opaque_debug!(Storage);
