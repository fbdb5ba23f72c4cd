use super::{
    Stored,
    assets::{self, Writing},
    files::{MAX_SLOT_BYTES, check_size, is_plain, read, set_aside_if_damaged},
    format,
    recorded::RecordedContents,
};
use crate::{
    Context, Error, GameInfo, Result,
    app::Rehearsal,
    base::{files, journal},
    content::Content,
    hooks,
    platform::install,
    replay::Recording,
    service,
};
use std::path::{Path, PathBuf};

const ENDING: &str = "json";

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
    pub(super) contents: RecordedContents,
    pub(super) rehearsal: Rehearsal,
    /// For the assets in a value.
    content: Option<Content>,
}

#[hooks]
impl Storage {
    fn new(info: &GameInfo, recording: &Recording, cx: &Context) -> Result<Self> {
        let is_temporary = info.is_replay() || (info.is_test() && info.data_folder().is_none());
        let temporary = (is_temporary && cfg!(not(target_family = "wasm"))).then(tempfile::tempdir).transpose()?;
        let folder = match &temporary {
            Some(temporary) => temporary.path().into(),
            None if is_temporary => Path::new("engine-replay").join(info.id()),
            None => install::data_folder(info.data_folder(), info.id())?,
        };
        files::remove_stale_temporaries(&folder);
        Ok(Self {
            folder,
            _temporary: temporary,
            recording: recording.clone(),
            contents: RecordedContents::default(),
            rehearsal: info.rehearsal.clone(),
            content: cx.get_service::<Content>().ok().map(|content| content.share()),
        })
    }

    /// `Content` may have been in use or not ready before.
    fn attach(&mut self, cx: &Context) {
        self.content = cx.get_service::<Content>().ok().map(|content| content.share()).or(self.content.take());
    }
}

impl Storage {
    /// Where the files are.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The value in a slot, or `None` if it is empty. A field that the file lacks gets its default.
    ///
    /// # Errors
    ///
    /// If the slot's name is not allowed, if the file cannot be read, if a newer version of the game wrote it, if its
    /// migration fails, or if it is damaged. A damaged file is renamed, which empties the slot, and the error says
    /// where it went.
    pub fn load<T: Stored + Default>(&self, slot: &str) -> Result<Option<T>> {
        let path = self.path_of(slot, ENDING)?;
        let Some(bytes) = self.read_recorded(slot, &path)? else { return Ok(None) };
        let assets = assets::enter(self.content.as_ref(), Writing::Held);
        let (value, warnings) = format::decode(&bytes).map_err(|fault| set_aside_if_damaged(&path, fault))?;
        assets.scope.apply_changes();
        warnings.iter().for_each(|warning| log::warn!("{} {warning}", path.display()));
        Ok(Some(value))
    }

    /// As [`load`](Self::load), with the default for an empty slot. An error is logged, and gives the default too.
    pub fn load_or_default<T: Stored + Default>(&self, slot: &str) -> T {
        self.load(slot).map_err(|error| log::error!("{error}")).ok().flatten().unwrap_or_default()
    }

    /// Puts a value in a slot. When this returns it is on the disk; until then the old one is.
    ///
    /// # Errors
    ///
    /// If the slot's name is not allowed, if the value cannot be serialized or takes more than 256 MiB, if a newer
    /// version of the game wrote the slot, or if the old file cannot be read or the new one written.
    pub fn save<T: Stored>(&self, slot: &str, value: &T) -> Result {
        let path = self.path_of(slot, ENDING)?;
        self.contents.note_write(slot);
        let _assets = assets::enter(self.content.as_ref(), Writing::InPlace);
        let bytes =
            format::encode(value).map_err(|error| error.context(format_args!("cannot write {}", path.display())))?;
        check_size(&path, bytes.len() as u64)?;
        let keep_old: fn(&Path, &[u8]) -> Result = keep_old_file::<T>;
        self.change_files(move || {
            read(&path)?.map_or(Ok(()), |old| keep_old(&path, &old))?;
            files::write_atomically(&path, &bytes)
        })
    }

    /// A step that is simulated again changes none, and one of a match does once it is confirmed.
    fn change_files(&self, change: impl FnOnce() -> Result + 'static) -> Result {
        if self.rehearsal.is_on() && !journal::is_open() { Ok(()) } else { journal::when_confirmed(change) }
    }

    /// Empties a slot. It succeeds if it is empty already.
    ///
    /// # Errors
    ///
    /// If the slot's name is not allowed, or the file cannot be removed.
    pub fn delete(&self, slot: &str) -> Result {
        self.delete_file(slot, &self.path_of(slot, ENDING)?)
    }

    /// The names of the slots that hold something, sorted.
    pub fn slots(&self) -> Vec<String> {
        self.list_recorded("engine/slots", ENDING)
    }

    /// `key` is the file's name in a recording.
    pub(super) fn read_recorded(&self, key: &str, path: &Path) -> Result<Option<Vec<u8>>> {
        self.rehearsal.note_outside_influence();
        self.contents.read(&self.recording, key, path, read)
    }

    pub(super) fn delete_file(&self, key: &str, path: &Path) -> Result {
        self.contents.note_write(key);
        let path = path.to_owned();
        self.change_files(move || files::remove(&path))
    }

    pub(super) fn list_recorded(&self, source: &str, ending: &str) -> Vec<String> {
        let listed = self.recording.capture(source, || Some(self.list_slots(ending).join("\n")));
        listed.map_or_else(|| self.list_slots(ending), |listed| listed.lines().map(String::from).collect())
    }

    fn list_slots(&self, ending: &str) -> Vec<String> {
        let names = files::names_in(&self.folder).into_iter();
        let mut slots: Vec<_> = names
            .filter_map(|name| name.strip_suffix(ending)?.strip_suffix('.').map(String::from))
            .filter(|slot| is_plain(slot))
            .collect();
        slots.sort();
        slots
    }

    pub(super) fn path_of(&self, slot: &str, ending: &str) -> Result<PathBuf> {
        if !is_plain(slot) {
            return Err(Error::invalid(format!(
                "{slot:?} cannot name a slot; use up to {MAX_SLOT_BYTES} bytes of letters, digits, spaces, `-` and `_`, and no device's name such as CON"
            )));
        }
        Ok(self.folder.join(format!("{slot}.{ending}")))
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
        Err(error) if files::exists(path) => Err(error),
        Err(error) => {
            log::error!("{error}");
            Ok(())
        }
    }
}

opaque_debug!(Storage);
