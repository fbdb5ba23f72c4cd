//! The window that drags through the last minute, or through a replay.

use crate::imgui::{Condition, Ui};
use engine::{
    Error, GameInfo, Result,
    plugin::host::{Reader, Status, TimelineTools, ToolRequest},
    snapshots::Timeline,
};
use std::{
    path::Path,
    process::{Command, Stdio},
};

const HEIGHT: f32 = 104.0;
const MARGIN: f32 = 8.0;
const MIN_WIDTH: f32 = 320.0;

#[derive(Default)]
pub(super) struct TimelineWindow {
    replay_path: String,
    /// Why that could not be opened.
    refusal: Option<String>,
}

impl TimelineWindow {
    /// `left` is where the room beside the inspector begins. True if time is to stand still.
    pub fn show(&mut self, ui: &Ui, left: f32, timeline: &Timeline, info: &GameInfo) -> bool {
        let [width, height] = ui.io().display_size();
        let window = ui.window("Timeline").position([left, height - HEIGHT - MARGIN], Condition::FirstUseEver);
        let window = window.size([(width - left - MARGIN).max(MIN_WIDTH), HEIGHT], Condition::FirstUseEver);
        let contents = || {
            let status = timeline.status();
            let request = status.fault.as_ref().map_or_else(
                || scrub(ui, &status),
                |fault| {
                    ui.text_wrapped(fault);
                    None
                },
            );
            request.into_iter().for_each(|request| timeline.ask(request));
            match status.replay_is_held {
                Some(is_held) => control_replay(ui, is_held || request.is_some(), timeline, is_held),
                None => self.offer_replay(ui, info),
            }
            request.is_some()
        };
        window.build(contents).unwrap_or(false)
    }

    fn offer_replay(&mut self, ui: &Ui, info: &GameInfo) {
        let is_pressed = ui.button("Open replay");
        ui.same_line();
        ui.set_next_item_width(-1.0);
        ui.input_text("##replay", &mut self.replay_path).hint("the path of a file that ENGINE_RECORD wrote").build();
        if is_pressed {
            self.refusal = open_replay(self.replay_path.trim().as_ref(), info).err().map(|error| error.to_string());
        }
        self.refusal.iter().for_each(|refusal| ui.text_wrapped(refusal));
    }
}

fn scrub(ui: &Ui, status: &Status) -> Option<ToolRequest> {
    let Status { oldest, mut position, newest, rate, .. } = *status;
    ui.set_next_item_width(-1.0);
    let is_dragged = ui.slider_config("##position", oldest, newest).build(&mut position);
    let mut request = is_dragged.then_some(ToolRequest::Seek(position));
    for (label, is_forward) in [("< Step", false), ("Step >", true)] {
        request = request.or(ui.button(label).then_some(ToolRequest::Nudge(is_forward)));
        ui.same_line();
    }
    let (seconds, mebibytes) = (|steps: u64| steps as f32 / rate as f32, status.bytes as f32 / (1 << 20) as f32);
    ui.text(match status.replay_is_held {
        Some(_) => format!("frame {position} of {newest}"),
        None => format!("{:.2} s ago, of {:.1} s", seconds(newest.saturating_sub(position)), seconds(newest - oldest)),
    });
    ui.same_line();
    ui.text_disabled(format!("{mebibytes:.1} MiB"));
    request
}

fn control_replay(ui: &Ui, holds: bool, timeline: &Timeline, was_held: bool) {
    let holds = holds ^ ui.button_with_size(if holds { "Play###hold" } else { "Pause###hold" }, [64.0, 0.0]);
    if holds != was_held {
        timeline.ask(ToolRequest::Hold(holds));
    }
    ui.same_line();
    if ui.button("Take over from here") {
        timeline.ask(ToolRequest::TakeOver);
    }
}

/// A replay begins where its game did, so it gets a run of its own.
fn open_replay(path: &Path, info: &GameInfo) -> Result {
    Reader::open(path, info.id())?;
    let mut viewer = Command::new(std::env::current_exe()?);
    viewer.args(std::env::args_os().skip(1)).env("ENGINE_REPLAY", path).env("ENGINE_INSPECTOR", "1");
    let started = viewer.env_remove("ENGINE_RECORD").env_remove("ENGINE_LIVE").stdin(Stdio::null()).spawn();
    let mut viewer = started.map_err(|cause| Error::from(cause).context("cannot start the game again"))?;
    std::thread::Builder::new().name("replay viewer".into()).spawn(move || viewer.wait())?;
    Ok(())
}
