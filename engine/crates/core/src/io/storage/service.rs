use super::{
    Stored,
    assets::{self, Writing},
    backups::{self, Backup, BackupReason},
    files::{SlotFiles, check_size, read},
    format::{self, Decoded},
    keeper::{Fault, Keeper},
    recorded::RecordedContents,
};
use crate::{
    Context, Error, ErrorKind, GameInfo, Result,
    app::Rehearsal,
    base::{files, journal},
    content::Content,
    hooks,
    platform::install,
    replay::Recording,
    service,
};
use std::{any::type_name, path::Path, rc::Rc};

const ENDING: &str = "json";

/// The service that keeps values between runs, each in a named slot.
///
/// A slot is a JSON file that a person may edit. Writing is atomic and durable. A file that the game has not wholly
/// understood is kept as a [`Backup`] before it is replaced. A test or replay gets a temporary folder.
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
#[service(transient, plugin = "engine")]
pub struct Storage {
    pub(super) files: SlotFiles,
    pub(super) keeper: Rc<Keeper>,
    _temporary: Option<tempfile::TempDir>,
    recording: Recording,
    contents: RecordedContents,
    rehearsal: Rehearsal,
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
            files: SlotFiles::new(folder),
            keeper: Rc::default(),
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

    #[cfg(target_family = "wasm")]
    fn begin_frame(&self, cx: &Context) {
        super::durability::report_failures(cx);
    }
}

impl Storage {
    /// Where the files are.
    pub fn folder(&self) -> &Path {
        &self.files.folder
    }

    /// The value in a slot, or `None` if it is empty. A field that the file lacks gets its default.
    ///
    /// # Errors
    ///
    /// If the slot's name is not allowed, if the file cannot be read, if a newer version of the game wrote it, if a value
    /// does not fit its field, if a migration fails, or if an asset that it names is missing. The file then stays in its
    /// slot. One that is damaged becomes a backup, which empties the slot, and the error says where it went.
    pub fn load<T: Stored + Default>(&self, slot: &str) -> Result<Option<T>> {
        let path = self.files.path_of(slot, ENDING)?;
        let Some(bytes) = self.read_recorded(slot, &path)? else { return Ok(None) };
        let assets = self.enter(Writing::Held);
        match format::decode(&bytes, || Some(T::default())) {
            Ok(Decoded { value, findings, verdict }) => {
                self.keeper.note(&path, &bytes, type_name::<T>(), verdict);
                assets.scope.apply_changes();
                for warning in findings.into_warnings() {
                    log::warn!("{}: {warning}", path.display());
                }
                Ok(Some(value))
            }
            Err(Fault { reason, error }) => {
                self.keeper.note(&path, &bytes, type_name::<T>(), Some(reason));
                Err(if reason == BackupReason::Damaged {
                    set_aside(&path, &error)
                } else {
                    error.context(path.display())
                })
            }
        }
    }

    /// As [`load`](Self::load), with the default for an empty slot. An error is logged, and gives the default too. The
    /// file that failed is not lost: the next save keeps it as a [`Backup`].
    pub fn load_or_default<T: Stored + Default>(&self, slot: &str) -> T {
        self.load(slot).map_err(|error| log::error!("{error}")).ok().flatten().unwrap_or_default()
    }

    /// Puts a value in a slot. When this returns it is on the disk; until then the old one is. A browser writes it
    /// a moment later, and the game gets [`SaveFailed`](super::SaveFailed) if that fails.
    ///
    /// The old file is first kept as a [`Backup`], unless this run wrote it, or loaded it and understood all of it.
    ///
    /// # Errors
    ///
    /// If the slot's name is not allowed, if the value cannot be serialized or takes more than 256 MiB, or if the file or
    /// a backup that it needs cannot be written.
    pub fn save<T: Stored>(&self, slot: &str, value: &T) -> Result {
        let path = self.files.path_of(slot, ENDING)?;
        self.note_write(slot, &path);
        self.keeper.look_at(&path, type_name::<T>(), |old| {
            let _assets = self.enter(Writing::Held);
            format::decode::<T>(old, || None).map_or_else(|fault| Some(fault.reason), |decoded| decoded.verdict)
        });
        let encoded = {
            let _assets = self.enter(Writing::InPlace);
            format::encode(value)
        };
        let bytes = encoded.map_err(|error| error.context(format_args!("cannot write {}", path.display())))?;
        check_size(&path, bytes.len() as u64)?;
        let name = type_name::<T>();
        self.change_files(move |keeper| keeper.replace(&path, &bytes, name))
    }

    /// Empties a slot. It succeeds if it is empty already. A file that this run has failed to load, in whole or in part,
    /// becomes a [`Backup`].
    ///
    /// # Errors
    ///
    /// If the slot's name is not allowed, or the file cannot be removed.
    pub fn delete(&self, slot: &str) -> Result {
        self.delete_file(slot, &self.files.path_of(slot, ENDING)?)
    }

    /// The names of the slots that hold something, sorted.
    pub fn slots(&self) -> Vec<String> {
        self.list_recorded("engine/slots", || self.files.list(ENDING))
    }

    /// The files that were once in a slot and have been kept: by their reason, and the latest of each first.
    ///
    /// ```
    /// # use engine::{prelude::*, storage::BackupReason};
    /// /// For a player who went back to an older release, and has now updated again.
    /// fn recover(storage: &Storage) -> engine::Result {
    ///     match storage.backups("slot 1").iter().find(|backup| backup.reason() == BackupReason::Newer) {
    ///         Some(backup) => storage.restore_backup(backup),
    ///         None => Ok(()),
    ///     }
    /// }
    /// ```
    pub fn backups(&self, slot: &str) -> Vec<Backup> {
        self.list_backups(slot, ENDING)
    }

    /// Copies a backup into its slot, to be loaded as usual. What the slot held becomes a backup in turn.
    ///
    /// # Errors
    ///
    /// If the backup is gone or cannot be read, or a file cannot be written.
    pub fn restore_backup(&self, backup: &Backup) -> Result {
        let gone =
            || Error::new(ErrorKind::NotFound, "the backup is gone; list them again").context(backup.path().display());
        let bytes = self.read_recorded(&backup.file_name(), backup.path())?.ok_or_else(gone)?;
        let ending = backup.path().extension().unwrap_or_default().to_string_lossy();
        let path = self.files.path_of(backup.slot(), &ending)?;
        self.note_write(&recorded_name(backup.slot(), &ending), &path);
        self.change_files(move |keeper| keeper.restore(&path, &bytes))
    }

    /// Removes a backup for good. It succeeds if that is gone already.
    ///
    /// # Errors
    ///
    /// If the file cannot be removed.
    pub fn delete_backup(&self, backup: &Backup) -> Result {
        self.contents.note_write(&backup.file_name());
        let path = backup.path().to_owned();
        self.change_files(move |_| files::remove(&path))
    }

    fn enter(&self, writing: Writing) -> assets::Entered {
        assets::enter(self.content.as_ref().map(Content::for_stored_paths), writing)
    }

    /// A step that is simulated again changes none, and one of a match does once it is confirmed.
    fn change_files(&self, change: impl FnOnce(&Keeper) -> Result + 'static) -> Result {
        if self.rehearsal.is_on() && !journal::is_open() {
            return Ok(());
        }
        let keeper = self.keeper.clone();
        journal::when_confirmed(move || change(&keeper))
    }

    /// `key` is the file's name in a recording.
    pub(super) fn note_write(&self, key: &str, path: &Path) {
        self.contents.note_write(key);
        self.files.reserve(path);
    }

    pub(super) fn read_recorded(&self, key: &str, path: &Path) -> Result<Option<Vec<u8>>> {
        self.rehearsal.note_outside_influence();
        self.keeper.forget(path);
        if self.recording.is_replaying() {
            self.files.reserve(path);
        }
        self.contents.read(&self.recording, key, path, read)
    }

    pub(super) fn delete_file(&self, key: &str, path: &Path) -> Result {
        self.contents.note_write(key);
        let path = path.to_owned();
        self.change_files(move |keeper| keeper.remove(&path))
    }

    pub(super) fn list_recorded(&self, source: &str, list: impl Fn() -> Vec<String>) -> Vec<String> {
        let listed = self.recording.capture(source, || Some(list().join("\n")));
        listed.map_or_else(list, |listed| listed.lines().map(String::from).collect())
    }

    pub(super) fn list_backups(&self, slot: &str, ending: &str) -> Vec<Backup> {
        let Ok(path) = self.files.path_of(slot, ending) else { return Vec::new() };
        let names = self.list_recorded("engine/backups", || backups::of(&path).iter().map(Backup::file_name).collect());
        // A recording's names are a stranger's text.
        let plain = names.iter().filter(|name| !name.contains(['/', '\\', ':']));
        plain.filter_map(|name| Backup::at(self.folder().join(name))).collect()
    }
}

/// What a recording calls a slot's file.
pub(super) fn recorded_name(slot: &str, ending: &str) -> String {
    if ending == ENDING { slot.into() } else { format!("{slot}.{ending}") }
}

fn set_aside(path: &Path, cause: &Error) -> Error {
    let fate = match backups::move_aside(path, BackupReason::Damaged) {
        Ok(backup) => format!("It is now {}; mend it and rename it back", backup.display()),
        Err(failure) => format!("It cannot be set aside ({failure}); mend or remove it"),
    };
    Error::invalid(format!("{} is damaged: {cause}. {fate}", path.display()))
}

opaque_debug!(Storage);
