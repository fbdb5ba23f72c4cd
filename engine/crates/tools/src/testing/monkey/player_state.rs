//! What belongs to the player, and so stays as it is when the world goes back in time.
//!
//! Two runs can be compared only if they began with the same, so the monkey puts back what it can.

use engine::{
    Context, Result, Window,
    plugin::{Stepping, Survey},
};
#[cfg(feature = "audio")]
use engine_audio::plugin::Monitoring;
#[cfg(feature = "netplay")]
use engine_netplay::plugin::Leaving;
use std::path::{Path, PathBuf};

pub(super) struct PlayerState {
    /// Each by its name: the engine's settings.
    settings: Vec<(&'static str, String)>,
    /// The fields of the game's transient services, by the service's type and the field's name.
    services: Vec<(String, Option<String>)>,
    files: Vec<(PathBuf, Vec<u8>)>,
    #[cfg(feature = "audio")]
    volumes: Option<engine_audio::plugin::Volumes>,
}

const VOLUME: &str = "volume";
const LANGUAGE: &str = "language";
const UI_SCALE: &str = "UI's scale";

impl PlayerState {
    pub fn of(cx: &Context) -> Self {
        let mut services = Vec::new();
        cx.survey_services(true, &mut |owner, name, field| services.push((format!("{owner}::{name}"), field.text())));
        Self {
            settings: settings(cx),
            services,
            files: files_of(cx),
            #[cfg(feature = "audio")]
            volumes: cx.built_service::<engine_audio::Audio>().map(|audio| audio.volumes()),
        }
    }

    /// Whether the two differ only in what the monkey can put back.
    pub fn is_within_reach_of(&self, now: &Self) -> bool {
        let is_fixed = |setting: &&(&str, String)| ![VOLUME, LANGUAGE, UI_SCALE].contains(&setting.0);
        self.services == now.services && self.settings.iter().filter(is_fixed).eq(now.settings.iter().filter(is_fixed))
    }

    /// Puts back what no snapshot has: the volumes and the saves.
    pub fn put_back(&self, cx: &Context) -> Result {
        #[cfg(feature = "audio")]
        if self.volumes.is_some() || cx.built_service::<engine_audio::Audio>().is_some() {
            cx.get_service::<engine_audio::Audio>()?.set_volumes(&self.volumes.clone().unwrap_or_default());
        }
        let now = Self::of(cx);
        // A transient service may know of a save, and must go on finding it.
        if now.files != self.files
            && now.services == self.services
            && let Some(folder) = folder_of(cx)
        {
            now.files.iter().try_for_each(|(name, _)| std::fs::remove_file(folder.join(name)))?;
            self.files.iter().try_for_each(|(name, bytes)| std::fs::write(folder.join(name), bytes))?;
        }
        Ok(())
    }

    /// A setting that has another value in `other`, with both values.
    pub fn changed_setting<'a>(&'a self, other: &'a Self) -> Option<(&'static str, &'a str, &'a str)> {
        self.settings.iter().find_map(|(name, value)| {
            let (_, other_value) = other.settings.iter().find(|(other_name, _)| other_name == name)?;
            (value != other_value).then_some((*name, value.as_str(), other_value.as_str()))
        })
    }

    /// Names something that differs, and may make the game play differently.
    pub fn difference(&self, other: &Self) -> Option<String> {
        if let Some((name, ..)) = self.changed_setting(other) {
            return Some(format!("the {name}"));
        }
        if self.files != other.files {
            return Some("a save".into());
        }
        let is_changed = |field: &&(String, _)| other.services.iter().any(|it| it.0 == field.0 && it.1 != field.1);
        self.services.iter().find(is_changed).map(|(name, _)| format!("`{name}`, in a transient service"))
    }

    #[cfg(feature = "storage")]
    pub fn copy_saves(&self) -> Result<SaveFiles> {
        SaveFiles::holding(&self.files)
    }
}

fn settings(cx: &Context) -> Vec<(&'static str, String)> {
    let window = cx.built_in::<Window>();
    #[cfg_attr(
        not(any(feature = "audio", feature = "netplay", feature = "translation", feature = "ui")),
        expect(unused_mut)
    )]
    let mut settings = vec![
        ("window's size", format!("{} at {}", window.pixel_size(), window.scale_factor())),
        ("window's focus", window.is_focused().to_string()),
        ("full screen", format!("{:?}", window.fullscreen())),
    ];
    #[cfg(feature = "audio")]
    if let Some(audio) = cx.built_service::<engine_audio::Audio>() {
        settings.push((VOLUME, format!("{:?}", audio.volumes())));
    }
    #[cfg(feature = "translation")]
    if let Some(texts) = cx.built_service::<engine_kit::translation::Translations>() {
        settings.push((LANGUAGE, texts.language().to_string()));
    }
    #[cfg(feature = "netplay")]
    if let Some(netplay) = cx.built_service::<engine_netplay::Netplay>() {
        settings.push(("network's status", format!("{:?}", netplay.status())));
        settings.push(("wish to leave the match", netplay.is_leaving().to_string()));
    }
    #[cfg(feature = "ui")]
    if let Some(ui) = cx.built_service::<engine_ui::ui::Ui>() {
        settings.push((UI_SCALE, ui.scale().to_string()));
    }
    settings
}

/// That of the saves, which the monkey or the `TestGame` has made for this one game.
#[cfg(feature = "storage")]
fn folder_of(cx: &Context) -> Option<PathBuf> {
    let storage = cx.built_service::<engine::storage::Storage>();
    let info = cx.built_in::<engine::GameInfo>();
    storage.as_deref().map(|storage| storage.folder()).or(info.data_folder()).map(Into::into)
}

#[cfg(not(feature = "storage"))]
fn folder_of(_: &Context) -> Option<PathBuf> {
    None
}

fn files_of(cx: &Context) -> Vec<(PathBuf, Vec<u8>)> {
    folder_of(cx).as_deref().map(read_files).unwrap_or_default()
}

/// The files that lie directly in a folder, sorted by name.
fn read_files(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files =
        Vec::from_iter(entries.filter_map(|entry| Some((entry.file_name().into(), std::fs::read(entry.path()).ok()?))));
    files.sort();
    files
}

/// A temporary folder with the saves that a game starts with. A game that has none makes its own.
#[derive(Default)]
pub(super) struct SaveFiles(#[cfg(feature = "storage")] Option<tempfile::TempDir>);

#[cfg(feature = "storage")]
impl SaveFiles {
    pub fn copy_of(folder: Option<&Path>) -> Result<Self> {
        Self::holding(&folder.map(read_files).unwrap_or_default())
    }

    fn holding(files: &[(PathBuf, Vec<u8>)]) -> Result<Self> {
        if files.is_empty() {
            return Ok(Self::default());
        }
        let folder = tempfile::tempdir()?;
        for (name, bytes) in files {
            std::fs::write(folder.path().join(name), bytes)?;
        }
        Ok(Self(Some(folder)))
    }

    pub fn folder(&self) -> Option<PathBuf> {
        self.0.as_ref().map(|folder| folder.path().into())
    }
}

#[cfg(not(feature = "storage"))]
impl SaveFiles {
    pub fn copy_of(_: Option<&Path>) -> Result<Self> {
        Ok(Self::default())
    }

    pub fn folder(&self) -> Option<PathBuf> {
        None
    }
}
