mod environment;
mod settings;

pub(crate) use settings::OnFocusLoss;
pub(super) use settings::Settings;

use crate::base::reach::TIME_TRAVEL;
use crate::{
    Result,
    graphics::{Color, Filter, Scaling},
    platform::{CursorGrab, CursorIcon, Fullscreen, Orientation, install},
};
use glam::UVec2;
use std::path::{Path, PathBuf};

macro_rules! options {
    ($($(#[$attribute:meta])* $name:ident($argument:ty): $stored:ty $(, sets $flag:ident)?;)*) => {
        /// How a game starts. Each option can also be given in the attribute, as in `#[game(title = "Spin")]`.
        ///
        /// What is passed to `run_with` comes first, then the `ENGINE_` variables, then the attribute. In a test,
        /// only what is passed can name a `data_folder`, which is otherwise a temporary one.
        ///
        /// ```
        /// # use engine::prelude::*;
        /// #[game(title = "Spin", size = (640, 360))]
        /// struct Spin;
        ///
        /// Spin.run_with(Options::new().offscreen(true).frames(3))?;
        /// # Ok::<(), engine::Error>(())
        /// ```
        #[derive(Clone, Debug, Default)]
        #[must_use]
        pub struct Options {
            $(pub(crate) $name: Option<$stored>,)*
            pub(crate) left_out: Vec<String>,
            pub(crate) package: Option<Package>,
            pub(crate) is_offline: bool,
            /// Why each was ignored, to be logged once there is a logger.
            pub(crate) ignored_variables: Vec<String>,
        }

        impl Options {
            $(
                $(#[$attribute])*
                pub fn $name(self, $name: $argument) -> Self {
                    $($flag.set();)?
                    Self { $name: Some($name.into()), ..self }
                }
            )*

            pub(crate) fn or(self, weaker: Self) -> Self {
                Self {
                    $($name: self.$name.or(weaker.$name),)*
                    left_out: [self.left_out, weaker.left_out].concat(),
                    package: self.package.or(weaker.package),
                    is_offline: self.is_offline || weaker.is_offline,
                    ignored_variables: [self.ignored_variables, weaker.ignored_variables].concat(),
                }
            }
        }
    };
}

options! {
    /// The window's title. Unless set, it is the name of the game's type.
    title(impl Into<String>): String;
    /// The name that the system knows the game by, for its folders, links and desktop entry: letters, digits, `-`, `_`
    /// and `.`. Unless set, it is the package's name, which other games may have too, so `cargo engine ship` and `web`
    /// ask for one in the attribute. Changing it after a release loses the players' saves.
    id(impl Into<String>): String;
    /// The window's icon, as the bytes of an image file: `include_bytes!("icon.png")`.
    icon(&'static [u8]): &'static [u8];
    /// The size of the window's inside. Unless set, it is (1280, 720). A page that is smaller than a size which is set
    /// scales the picture down to fit.
    size(impl Into<UVec2>): UVec2;
    /// How small the player can make the window. A page then scales the picture down only below this size.
    min_size(impl Into<UVec2>): UVec2;
    /// Whether the player can change the window's size. Unless set, they can.
    resizable(bool): bool;
    /// Whether to start in full screen: `true`, or a [`Fullscreen`].
    fullscreen(impl Into<Fullscreen>): Fullscreen;
    /// Which monitor full screen uses, counted from 0.
    monitor(usize): usize;
    /// Which way a phone should be held. Unless set, the player chooses.
    orientation(Orientation): Orientation;
    /// Whether frames wait for the display. Unless set, they do, also where the driver ignores the request.
    vsync(bool): bool;
    /// The most frames to draw in a second. 0 is no limit.
    frame_cap(u32): u32;
    /// Whether the window is shown at the start. Unless set, it is.
    visible(bool): bool;
    /// Whether the pointer is shown over the window. Unless set, it is.
    cursor_visible(bool): bool;
    /// How the window holds the pointer.
    cursor_grab(CursorGrab): CursorGrab;
    /// The pointer's shape.
    cursor_icon(CursorIcon): CursorIcon;
    /// A virtual resolution: the canvas and the mouse have this size, whatever the window's.
    resolution(impl Into<UVec2>): UVec2;
    /// How the virtual resolution is fitted into the window.
    scaling(Scaling): Scaling;
    /// The colour that the default pass starts with. Unless set, it is black.
    clear_color(Color): Color;
    /// The filter of textures that choose none. Unless set, it is linear.
    filter(Filter): Filter;
    /// Whether the window has a depth buffer, for meshes.
    depth(bool): bool;
    /// How many steps there are in a second, from 1 to 10,000. Unless set, there are 60.
    update_rate(u32): u32;
    /// Whether to update once a frame with the real time, in place of fixed steps.
    variable_timestep(bool): bool;
    /// How many seconds back [`Timeline::rewind`](crate::snapshots::Timeline::rewind) can go. Unless set, it is 0.
    rewind(f32): f32, sets TIME_TRAVEL;
    /// The most memory to keep for that, in MiB. Unless set, it is 256.
    rewind_mebibytes(u32): u32;
    /// Whether to pause while another window has the focus. Unless set, a desktop goes on, and a page lets time stand still.
    pause_on_focus_loss(bool): bool;
    /// The URL scheme whose links the game gets, such as `"mygame"`. It needs the `links` feature.
    scheme(impl Into<String>): String;
    /// Whether to run with no window and no display server, as `ENGINE_OFFSCREEN=1` does.
    offscreen(bool): bool;
    /// Runs this many frames of exactly one step each, as fast as it can, then exits, as `ENGINE_FRAMES` does.
    frames(u64): u64;
    /// Saves the last finished frame to this PNG file on exit, as `ENGINE_SCREENSHOT` does.
    screenshot(impl Into<PathBuf>): PathBuf;
    /// Records the run to this file, as `ENGINE_RECORD` does.
    record(impl Into<PathBuf>): PathBuf, sets TIME_TRAVEL;
    /// Plays a recorded run, and exits at its end, as `ENGINE_REPLAY` does.
    replay(impl Into<PathBuf>): PathBuf, sets TIME_TRAVEL;
    /// Where `Storage` keeps its files, as `ENGINE_DATA_FOLDER` says. Unless set, it is named for the game's `id`, among
    /// the user's application data.
    data_folder(impl Into<PathBuf>): PathBuf;
    /// Assets that have moved since a release, so that its saves and snapshots still find them: the old and the new path
    /// of each file or folder, as in `&[("hero.png", "art/hero.png")]`. Add each new move at the end.
    /// What is renamed in a map is written as in `("cave.tmx#layer=walls", "cave.tmx#layer=rock")`, or with `level=` or
    /// `tileset=`.
    moved_assets(&'static [(&'static str, &'static str)]): MovedAssets;
    /// Whether the folders in `mods` are laid over the assets. `Content` then loads nothing from outside them.
    mods(bool): bool;
    /// The seed of the `Random` service, as `ENGINE_SEED` gives it. Unless set, it differs from run to run, but is 0 in
    /// a test and with `frames`.
    seed(u64): u64;
    /// Whether to print every registration and exit without starting, as `ENGINE_LIST=1` does.
    list(bool): bool;
    /// How much the engine's own logger prints, as `ENGINE_LOG` says. Unless set, it prints warnings and errors.
    log_level(log::LevelFilter): log::LevelFilter;
}

/// Each file's path in the assets folder, and its bytes.
pub(crate) type EmbeddedAssets = &'static [(&'static str, &'static [u8])];

/// Each old path of an asset or a folder, and its new one.
pub(crate) type MovedAssets = &'static [(&'static str, &'static str)];

/// What `#[game]` knows at compile time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Package {
    pub name: Option<&'static str>,
    pub folder: Option<&'static str>,
    pub links_crates: bool,
    pub embedded_assets: EmbeddedAssets,
}

impl Options {
    /// With nothing set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves out all that a crate registers, by the name in its own Cargo.toml. Call it once for each.
    pub fn without_plugin(mut self, crate_name: &str) -> Self {
        self.left_out.push(crate_name.replace('-', "_"));
        self
    }

    pub(crate) fn completed(self, mut attribute: Self) -> Result<Self> {
        let mut environment = Self::from_environment()?;
        if install::runs_tests() {
            environment.data_folder = None;
            attribute = attribute.without_outputs();
        }
        Ok(self.or(environment).or(attribute))
    }

    pub(crate) fn without_outputs(self) -> Self {
        Self { data_folder: None, record: None, screenshot: None, ..self }
    }

    #[doc(hidden)]
    pub fn __package(
        self,
        name: Option<&'static str>,
        folder: Option<&'static str>,
        links_crates: bool,
        embedded_assets: EmbeddedAssets,
    ) -> Self {
        Self { package: Some(Package { name, folder, links_crates, embedded_assets }), ..self }
    }

    pub(crate) fn for_trial(self, data_folder: Option<PathBuf>, seed: u64) -> Self {
        Self {
            data_folder,
            record: None,
            replay: None,
            screenshot: None,
            frames: None,
            is_offline: true,
            seed: self.seed.or(Some(seed)),
            ..self
        }
    }

    pub(crate) fn given_data_folder(&self) -> Option<&Path> {
        self.data_folder.as_deref()
    }

    pub(crate) fn given_recording(&self) -> Option<&Path> {
        self.record.as_deref()
    }
}
