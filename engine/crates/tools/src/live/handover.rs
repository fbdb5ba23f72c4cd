//! What one build leaves for the next: the world, or the reason why it could not be saved, the player's own
//! fields, and the window's place.

use engine::{
    Context, Error, Fullscreen, Result, Window,
    plugin::{
        Driving, Leniency, Stepping, files,
        host::Runner,
        platform::{Platform, WindowRequest},
        snapshot_format,
        storage::Failures,
    },
};
use glam::{IVec2, UVec2};
use serde::{Deserialize, Serialize};
use serde_json_lenient as json;
use std::{fs, path::PathBuf};

pub(super) struct Handover {
    world: PathBuf,
    remarks: PathBuf,
    window: PathBuf,
    player: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct Placement {
    position: Option<IVec2>,
    size: UVec2,
}

impl Handover {
    pub fn in_folder(folder: PathBuf) -> Self {
        let names = ["world.snapshot", "remarks.txt", "window.json", "player.json"];
        let [world, remarks, window, player] = names.map(|name| folder.join(name));
        Self { world, remarks, window, player }
    }

    /// A game that has stopped has left its world already.
    pub fn save_world(&self, runner: &mut Runner) {
        let Some(cx) = runner.context_mut() else { return };
        self.save_player_fields(cx).unwrap_or_else(|error| log::warn!("the player's settings start afresh: {error}"));
        // Nothing needs it after a power cut, so it need not wait for the disk.
        let saved = snapshot_format::encode(cx).and_then(|(bytes, _)| Ok(fs::write(&self.world, bytes)?));
        if let Err(error) = saved {
            let written = files::remove(&self.world).and_then(|()| Ok(fs::write(&self.remarks, error.to_string())?));
            written.unwrap_or_else(|error| log::error!("{error}"));
        }
    }

    fn save_player_fields(&self, cx: &Context) -> Result {
        let fields = json::to_vec(&cx.export_player_state()?).map_err(Error::invalid)?;
        Ok(fs::write(&self.player, fields)?)
    }

    /// Gives what the author should know of it, if anything.
    pub fn load_world(&self, runner: &mut Runner) -> Option<String> {
        let mut load = || -> Result<Vec<String>> {
            if let Some((bytes, cx)) = fs::read(&self.player).ok().zip(runner.context()) {
                cx.import_player_state(&json::from_slice(&bytes).map_err(Error::invalid)?)?;
            }
            if let Ok(refusal) = fs::read_to_string(&self.remarks) {
                return files::remove(&self.remarks).and(Err(Error::msg(refusal)));
            }
            let Some((bytes, cx)) = fs::read(&self.world).ok().zip(runner.context_mut()) else { return Ok(Vec::new()) };
            let loaded =
                snapshot_format::load(&bytes, cx, Leniency::ResetChangedFields).map_err(|fault| fault.error)?;
            Ok(loaded.warnings.into_iter().collect())
        };
        let remarks =
            load().map_or_else(|error| format!("The game starts afresh: {error}"), |warnings| warnings.join("\n"));
        Some(remarks).filter(|it| !it.is_empty()).inspect(|remarks| log::warn!("{remarks}"))
    }

    pub fn save_window(&self, runner: &Runner, platform: &dyn Platform) {
        let is_full = |cx: &Context| cx.built_in::<Window>().fullscreen() != Fullscreen::Off;
        if !runner.context().is_some_and(is_full) {
            let (pixels, scale) = platform.surface();
            let placement =
                Placement { position: platform.position(), size: (pixels.as_vec2() / scale).round().as_uvec2() };
            let written = json::to_vec(&placement).map_err(Into::into).and_then(|bytes| fs::write(&self.window, bytes));
            written.unwrap_or_else(|cause| log::warn!("the next window may open elsewhere: {cause}"));
        }
    }

    pub fn place_window(&self, request: &mut WindowRequest) {
        if let Some(Placement { position, size }) =
            fs::read(&self.window).ok().and_then(|it| json::from_slice(&it).ok())
        {
            (request.position, request.size) = (position, size.max(UVec2::ONE));
        }
    }
}
