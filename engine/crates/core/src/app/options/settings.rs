//! Options, checked and with their defaults filled in.

use super::Options;
use crate::base::reach::TIME_TRAVEL;
use crate::{
    Error, ErrorKind, Result,
    app::GameInfo,
    base::type_name::TypeName,
    graphics::{Color, Image, ScreenSetup},
    platform::{Window, WindowSettings, install},
    replay::Reader,
    world::Timestep,
};
use glam::UVec2;
use std::path::{Path, PathBuf};

pub struct Settings {
    pub info: GameInfo,
    pub window: WindowSettings,
    pub size: UVec2,
    pub screen: ScreenSetup,
    pub timestep: Timestep,
    pub update_rate: u32,
    pub(crate) rewind_seconds: f32,
    pub(crate) rewind_bytes: usize,
    pub(crate) on_focus_loss: OnFocusLoss,
    /// The size below which a page scales the picture down.
    pub(crate) least_size: Option<UVec2>,
    pub(crate) frames: Option<u64>,
    pub(crate) screenshot: Option<PathBuf>,
    pub(crate) record: Option<PathBuf>,
    /// The data folder of a game that a test has started with `run`. Dropping it deletes it.
    #[cfg(feature = "storage")]
    _temporary_folder: Option<tempfile::TempDir>,
}

/// What a game does while the keys go elsewhere.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OnFocusLoss {
    GoOn,
    Pause,
    /// No steps run, as in a hidden tab. The game need not know how to pause.
    StandStill,
}

fn require(holds: bool, message: impl FnOnce() -> String) -> Result {
    if holds { Ok(()) } else { Err(Error::new(ErrorKind::InvalidOption, message())) }
}

fn fresh_seed() -> u64 {
    cfg_select! {
    // The standard library has no source of chance there.
    target_family = "wasm" => (js_sys::Math::random() * (1_u64 << 53) as f64) as u64,
    _ => std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0),
    }
}

pub(super) fn is_png(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"))
}

impl Options {
    pub(in crate::app) fn title_of(&self, game: TypeName) -> String {
        self.title.clone().unwrap_or_else(|| game.to_string())
    }

    pub(in crate::app) fn id_of(&self, game: TypeName) -> Result<String> {
        let id = self.id.clone().or(self.package.and_then(|package| package.name).map(Into::into));
        let id = id.unwrap_or_else(|| game.to_string().to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-"));
        let is_plain = id.starts_with(|c: char| c.is_alphanumeric() || c == '_')
            && id.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
        require(is_plain && id.len() <= 64, || {
            format!(
                "the `id` option is {id:?}; use up to 64 letters, digits, `-`, `_` and `.`, and start with a letter"
            )
        })?;
        Ok(id)
    }
}

impl Settings {
    pub(crate) fn new(game: TypeName, options: Options, is_test: bool) -> Result<Self> {
        for (name, size) in [("size", options.size), ("min_size", options.min_size), ("resolution", options.resolution)]
        {
            let size = size.unwrap_or(UVec2::ONE);
            require(size.min_element() > 0 && size.max_element() <= Window::MAX_SIDE, || {
                format!("the `{name}` option is ({}, {}); make each side 1 to {}", size.x, size.y, Window::MAX_SIDE)
            })?;
        }
        let update_rate = options.update_rate.unwrap_or(60);
        require((1..=Timestep::MAX_RATE).contains(&update_rate), || {
            format!("the `update_rate` option is {update_rate}; make it 1 to {}", Timestep::MAX_RATE)
        })?;
        let rewind_seconds = options.rewind.unwrap_or(0.0);
        require(rewind_seconds >= 0.0, || {
            format!("the `rewind` option is {rewind_seconds}; make it 0 or more seconds")
        })?;
        if let Some(path) = &options.screenshot {
            require(is_png(path), || {
                format!("the screenshot (ENGINE_SCREENSHOT) is to be {path:?}; give it a name that ends in .png")
            })?;
        }
        require(options.record.is_none() || options.replay.is_none(), || {
            "ENGINE_RECORD and ENGINE_REPLAY are both set, and a run can do only one; unset the other".into()
        })?;
        let title = options.title_of(game);
        let id = options.id_of(game)?;
        // A page has an icon of its own.
        let icon = if cfg!(target_family = "wasm") { None } else { options.icon.map(Image::decode) };
        let icon = icon.transpose().map_err(|error| error.context("the `icon` option"))?;
        let offscreen = options.offscreen.unwrap_or(false);
        let repeatable = is_test || options.frames.is_some();
        let seed = options.seed.unwrap_or_else(|| if repeatable { 0 } else { fresh_seed() });
        let size = options.size.unwrap_or(UVec2::new(1280, 720)).max(options.min_size.unwrap_or_default());
        // A page has the size that the player gives it, so a game that cannot be resized is scaled to fit.
        let fixed_size = (cfg!(target_family = "wasm") && options.resizable == Some(false)).then_some(size);
        let least_size = options.min_size.or(options.size).filter(|_| cfg!(target_family = "wasm"));
        let on_focus_loss = match options.pause_on_focus_loss {
            Some(true) => OnFocusLoss::Pause,
            None if cfg!(target_family = "wasm") && options.replay.is_none() && !repeatable => OnFocusLoss::StandStill,
            _ => OnFocusLoss::GoOn,
        };
        let package_folder = options.package.and_then(|package| package.folder).map(Into::into);
        let is_run_by_test = !is_test && install::runs_tests();
        let data_folder = options.data_folder;
        #[cfg(feature = "storage")]
        let temporary_folder = (is_run_by_test && data_folder.is_none()).then(tempfile::tempdir).transpose()?;
        #[cfg(feature = "storage")]
        let data_folder = data_folder.or(temporary_folder.as_ref().map(|folder| folder.path().into()));

        Ok(Self {
            info: GameInfo {
                id,
                title: title.clone(),
                scheme: options.scheme,
                package_folder,
                embedded_assets: cfg_select! {
                target_family = "wasm" => &[],
                _ => options.package.map_or(&[], |package| package.embedded_assets),
                },
                data_folder,
                has_mods: options.mods.unwrap_or(false),
                moved_assets: options.moved_assets.unwrap_or_default(),
                seed,
                offscreen,
                is_test,
                is_run_by_test,
                is_replay: false,
                is_offline: options.is_offline,
                rewinds: rewind_seconds > 0.0,
                rehearsal: Default::default(),
            },
            window: WindowSettings {
                title,
                icon,
                min_size: options.min_size,
                resizable: options.resizable.unwrap_or(true),
                fullscreen: options.fullscreen.unwrap_or_default(),
                monitor: options.monitor,
                vsync: options.vsync.unwrap_or(true) && options.frames.is_none(),
                frame_cap: options.frame_cap.filter(|&cap| cap > 0),
                visible: options.visible.unwrap_or(true),
                cursor_visible: options.cursor_visible.unwrap_or(true),
                cursor_grab: options.cursor_grab.unwrap_or_default(),
                cursor_icon: options.cursor_icon.unwrap_or_default(),
                resolution: options.resolution.or(fixed_size),
                scaling: options.scaling.unwrap_or_default(),
                clear_color: options.clear_color.unwrap_or(Color::BLACK),
                text_input: false,
                caret: None,
                touched_field: None,
                orientation: options.orientation.unwrap_or_default(),
            },
            size,
            screen: ScreenSetup {
                // A driver may round differently in a window, and a screenshot should be the same with or without one.
                offscreen: offscreen || options.screenshot.is_some(),
                depth: options.depth.unwrap_or(false),
                strict: is_test,
                keep_last_frame: options.screenshot.is_some(),
                default_filter: options.filter.unwrap_or_default(),
            },
            timestep: match (options.frames, options.variable_timestep) {
                (Some(_), _) => Timestep::Lockstep,
                (None, Some(true)) => Timestep::Variable,
                (None, _) => Timestep::Fixed,
            },
            update_rate,
            rewind_seconds,
            rewind_bytes: (options.rewind_mebibytes.unwrap_or(256) as usize).saturating_mul(1 << 20),
            on_focus_loss,
            least_size,
            frames: options.frames,
            screenshot: options.screenshot,
            record: options.record,
            #[cfg(feature = "storage")]
            _temporary_folder: temporary_folder,
        })
    }

    /// Takes over what the recorded run began with.
    pub(crate) fn open_replay(&mut self, path: &Path) -> Result<Reader> {
        TIME_TRAVEL.expect();
        let reader = Reader::open(path, &self.info.id)?;
        let header = &reader.header;
        (self.info.seed, self.info.is_replay) = (header.seed, true);
        (self.timestep, self.update_rate) = (header.timestep, header.update_rate);
        self.size = (header.pixels.as_vec2() / header.scale_factor)
            .as_uvec2()
            .clamp(UVec2::ONE, UVec2::splat(Window::MAX_SIDE));
        // The frame is drawn at its recorded size, whatever size the window that shows it gets.
        self.screen.offscreen = true;
        Ok(reader)
    }
}
