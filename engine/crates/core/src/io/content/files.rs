//! Where an asset's bytes come from.

use super::watch::Watch;
#[cfg(not(target_family = "wasm"))]
use super::{mods::Mods, pack::Pack, stored_paths::is_inside};
#[cfg(target_family = "wasm")]
use crate::base::page_files;
use crate::{Error, ErrorKind, Result, base::text_file};
use std::{
    fs,
    path::{Component, Path, PathBuf},
    sync::Arc,
};

const MAX_FILE_BYTES: u64 = 1 << 30;

pub(super) struct Files {
    /// Absolute, so that changing the working directory changes nothing.
    pub folders: Vec<PathBuf>,
    pub embedded: crate::app::EmbeddedAssets,
    #[cfg(not(target_family = "wasm"))]
    pub pack: Option<Pack>,
    /// `None` unless the game allows them.
    #[cfg(not(target_family = "wasm"))]
    pub mods: Option<Mods>,
}

impl Files {
    pub fn new(folders: Vec<PathBuf>, embedded: crate::app::EmbeddedAssets) -> Self {
        Self {
            folders,
            embedded,
            #[cfg(not(target_family = "wasm"))]
            pack: None,
            #[cfg(not(target_family = "wasm"))]
            mods: None,
        }
    }

    fn places(&self, path: &Path) -> Vec<PathBuf> {
        if path.is_absolute() {
            vec![path.into()]
        } else {
            self.folders.iter().map(|folder| folder.join(path)).collect()
        }
    }

    fn places_of_folder(&self, folder: &Path) -> Vec<PathBuf> {
        #[cfg(not(target_family = "wasm"))]
        if let Some(mods) = &self.mods {
            let all = self.places(folder).into_iter().chain(mods.folders_for(folder));
            return all.filter(|_| is_inside(folder)).collect();
        }
        self.places(folder)
    }

    /// Adds the pack that lies beside its folders, and the game's mods. Those may also be among the saves, where a player
    /// can always write. A test has only the save folder that it names.
    #[cfg(not(target_family = "wasm"))]
    pub fn with_pack_and_mods(mut self, info: &crate::GameInfo) -> Result<Self> {
        let pack = self.folders.iter().map(|folder| folder.with_extension("pack")).find(|pack| pack.is_file());
        self.pack = pack.as_deref().map(Pack::open).transpose()?;
        if info.has_mods {
            let save_folder = crate::platform::install::data_folder(info.data_folder(), info.id()).ok();
            let save_folder = save_folder.filter(|_| !info.is_test() || info.data_folder().is_some());
            let beside_assets = self.folders.iter().filter_map(|folder| folder.parent().map(PathBuf::from));
            self.mods = Some(Mods::find(beside_assets.chain(save_folder)));
        }
        Ok(self)
    }

    /// Those of the assets that are in the executable or the pack, or come with the page.
    fn packed_paths(&self) -> impl Iterator<Item = &Path> {
        cfg_select! {
            target_family = "wasm" => page_files::asset_names().iter().map(Path::new),
            _ => self.embedded.iter().map(|(name, _)| Path::new(name)).chain(self.pack.iter().flat_map(Pack::paths)),
        }
    }

    fn read(&self, path: &Path, watch: &mut Watch) -> Result<Vec<u8>> {
        #[cfg(target_family = "wasm")]
        if self.folders.is_empty() {
            return page_files::read_asset(path).ok_or_else(|| self.not_found(path, &[]));
        }
        #[cfg(not(target_family = "wasm"))]
        if let Some(mods) = &self.mods
            && let Some(place) = mods.file_for(path)?
        {
            watch.add(&place);
            return read_file(&place).map_err(|error| error.context(place.display()));
        }
        #[cfg(not(target_family = "wasm"))]
        if let Some(packed) = self.pack.as_ref().and_then(|pack| pack.read(path)) {
            return packed;
        }
        let embedded = self.embedded.iter().find(|(name, _)| Path::new(name) == path).map(|(_, bytes)| *bytes);
        let on_disk = self.places(path);
        // A debug build prefers the file, which can be edited while the game runs.
        let found =
            on_disk.iter().find(|place| place.exists()).filter(|_| cfg!(debug_assertions) || embedded.is_none());
        match (found, embedded) {
            (Some(place), _) => {
                watch.add(place);
                warn_of_letter_case(path, place);
                read_file(place)
            }
            (None, Some(bytes)) => Ok(bytes.into()),
            (None, None) => {
                on_disk.iter().for_each(|place| watch.add(place));
                Err(self.not_found(path, &on_disk))
            }
        }
    }

    fn not_found(&self, path: &Path, tried: &[PathBuf]) -> Error {
        let in_other_case = self.packed_paths().find(|name| name.as_os_str().eq_ignore_ascii_case(path));
        let in_other_format =
            |name: &&Path| name.with_extension("") == path.with_extension("") && may_stand_in(name, path);
        let embedded = in_other_case.or_else(|| self.packed_paths().find(in_other_format)).map(PathBuf::from);
        let message = match tried.iter().find_map(|place| similar_path(place)).or(embedded) {
            Some(there) => {
                format!("there is no such file, but there is {}; use that name, letter case included", there.display())
            }
            None if tried.is_empty() => "there is no such file; put it in the game's `assets` folder".into(),
            None => format!(
                "there is no such file; put it at {}",
                Vec::from_iter(tried.iter().map(|it| it.display().to_string())).join(" or ")
            ),
        };
        Error::new(ErrorKind::NotFound, message)
    }
}

/// Windows and macOS find a file by any letter case. Linux and embedded assets do not, so the game would fail for others.
fn warn_of_letter_case(asked: &Path, found: &Path) {
    let actual = fs::canonicalize(found).ok().filter(|actual| asked.is_relative() && differs_in_case(asked, actual));
    if let Some(actual) = actual {
        log::warn!(
            "{} is really {}; use its letter case, or other systems will not find it",
            asked.display(),
            actual.display()
        );
    }
}

fn differs_in_case(asked: &Path, actual: &Path) -> bool {
    let pairs = || asked.iter().rev().zip(actual.iter().rev()).map(|(a, b)| (a.to_string_lossy(), b.to_string_lossy()));
    pairs().take_while(|(a, b)| a.to_lowercase() == b.to_lowercase()).any(|(a, b)| a != b)
}

fn read_file(place: &Path) -> Result<Vec<u8>> {
    let about = fs::metadata(place)?;
    // Reading a pipe or a device might never end.
    if !about.is_file() {
        return Err(Error::invalid("this is a folder or a device; name a file"));
    }
    if about.len() > MAX_FILE_BYTES {
        return Err(Error::invalid("the file is larger than the limit of 1 GiB; split it"));
    }
    Ok(fs::read(place)?)
}

/// A file whose path differs only in letter case, or else in its ending.
fn similar_path(place: &Path) -> Option<PathBuf> {
    if place.exists() {
        return Some(place.into());
    }
    let entries: Vec<_> =
        fs::read_dir(similar_path(place.parent()?)?).ok()?.flatten().map(|entry| entry.path()).collect();
    let same = |part: fn(&Path) -> Option<&std::ffi::OsStr>| {
        let lower = |path| part(path).map(|name| name.to_string_lossy().to_lowercase());
        entries
            .iter()
            .filter(|entry| entry.is_dir() == place.extension().is_none() && may_stand_in(entry, place))
            .find(|entry| lower(entry) == lower(place))
            .cloned()
    };
    same(Path::file_name).or_else(|| same(Path::file_stem))
}

/// False if the endings show that the two hold different things, as a font and its picture do.
fn may_stand_in(found: &Path, wanted: &Path) -> bool {
    const KINDS: [&[&str]; 8] = [
        &["png", "jpg", "jpeg", "gif", "bmp", "webp", "tga", "qoi", "ase", "aseprite"],
        &["wav", "ogg", "mp3", "flac"],
        &["ttf", "otf", "ttc", "fnt"],
        &["tmx", "tmj", "ldtk", "json"],
        &["tsx", "tsj", "json"],
        &["tx", "tj", "json"],
        &["atlas", "ase", "aseprite", "json"],
        &["toml", "ron", "jsonc", "json"],
    ];
    let found = ending_of(found);
    let wanted = ending_of(wanted);
    let kinds_wanted = || KINDS.iter().filter(|kind| kind.contains(&&*wanted));
    kinds_wanted().next().is_none() || kinds_wanted().any(|kind| kind.contains(&&*found))
}

fn ending_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// One spelling for each file: without `.` and needless `..`, and with `\` read as `/`.
pub(super) fn normalized(path: &Path) -> PathBuf {
    let slashed = path.to_str().filter(|_| path.is_relative()).map(|text| PathBuf::from(text.replace('\\', "/")));
    let mut tidy = PathBuf::new();
    for part in slashed.as_deref().unwrap_or(path).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => _ = tidy.pop(),
            part => tidy.push(part),
        }
    }
    // Windows joins the parts with `\`, and messages and tests must name an asset alike on every system.
    match tidy.to_str() {
        Some(text) if cfg!(windows) && tidy.is_relative() => text.replace('\\', "/").into(),
        _ => tidy,
    }
}

/// The file that an asset is being decoded from, and the way to those that it refers to.
///
/// In a debug build, a change to any file that is read here loads the asset again.
pub struct AssetFile {
    pub(super) path: PathBuf,
    pub(super) files: Arc<Files>,
    pub(super) watch: Watch,
}

impl AssetFile {
    /// The path that it was asked for by.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn ending(&self) -> String {
        ending_of(&self.path)
    }

    /// The file's bytes.
    ///
    /// # Errors
    ///
    /// [`NotFound`](ErrorKind::NotFound) if there is no such file. It also fails if the file cannot be read, is a
    /// folder or a device, or is larger than 1 GiB.
    pub fn bytes(&mut self) -> Result<Vec<u8>> {
        self.files.read(&self.path, &mut self.watch)
    }

    /// Its text, from UTF-8 or from UTF-16 with a byte order mark.
    ///
    /// # Errors
    ///
    /// As for [`bytes`](Self::bytes), and if the bytes are not valid text.
    pub fn text(&mut self) -> Result<String> {
        Ok(text_file::decode(&self.bytes()?)?.into_owned())
    }

    pub(crate) fn text_with_line_feeds(&mut self) -> Result<String> {
        Ok(text_file::with_line_feeds(self.text()?).into_owned())
    }

    pub(crate) fn read_text(&mut self, path: &Path) -> Result<String> {
        let bytes = self.read(path)?;
        let text = text_file::decode(&bytes).map_err(|error| error.context(path.display()))?;
        Ok(text_file::with_line_feeds(text).into_owned())
    }

    pub(crate) fn beside(file: &Path, name: &str) -> PathBuf {
        normalized(&file.parent().unwrap_or(file).join(name.replace('\\', "/")))
    }

    pub(crate) fn names_beside(&mut self) -> std::collections::BTreeSet<String> {
        let folder = self.path.parent().unwrap_or(&self.path);
        for place in self.files.places(folder) {
            self.watch.add(&place);
        }
        self.names_in(folder)
    }

    pub(crate) fn names_in(&self, folder: &Path) -> std::collections::BTreeSet<String> {
        let mut paths =
            Vec::from_iter(self.files.packed_paths().filter(|path| path.parent() == Some(folder)).map(PathBuf::from));
        for place in self.files.places_of_folder(folder) {
            paths.extend(fs::read_dir(place).into_iter().flatten().flatten().map(|entry| entry.path()));
        }
        paths.iter().filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect()
    }

    /// The bytes of another file, by a path as [`Content::load`](super::Content::load) takes it. For one beside this
    /// file, use `file.path().with_file_name(name)`.
    ///
    /// # Errors
    ///
    /// As for [`bytes`](Self::bytes). The message names the path.
    pub fn read(&mut self, path: impl AsRef<Path>) -> Result<Vec<u8>> {
        let path = normalized(path.as_ref());
        self.files.read(&path, &mut self.watch).map_err(|error| error.context(path.display()))
    }
}

opaque_debug!(AssetFile);

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_or_folder_in_another_letter_case_is_noticed_but_a_link_is_not() {
        let differs = |asked: &str, actual: &str| super::differs_in_case(asked.as_ref(), actual.as_ref());
        assert!(differs("Player.png", "/game/assets/player.png") && differs("Ärger/a.png", "/game/assets/ärger/a.png"));
        assert!(!differs("art/a.png", "/Game/assets/art/a.png") && !differs("art/a.png", "/Art/linked.png"));
    }
}
