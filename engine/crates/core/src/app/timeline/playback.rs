//! Lets a tool stop a replay and seek in it. What has been played is in the history, so the file is only read forwards.

use super::{TimelineDriver, service::ToolRequest};
use crate::base::reach::TIME_TRAVEL;
use crate::{Context, Result, app::StepMode};

/// What the loop is to do with its next frame.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Playback {
    Play,
    /// Without drawing or waiting.
    Hurry,
    /// It only draws.
    Hold,
    /// The replay is to end, and the game to go on with real input.
    Leave,
}

impl TimelineDriver {
    pub(super) fn serve_viewer(&mut self, request: ToolRequest, cx: &mut Context) -> Result {
        let (position, present) = (self.history.position(), self.history.present());
        let Some(viewer) = &mut self.viewer else { return Ok(()) };
        let played = viewer.frames_played;
        match request {
            ToolRequest::Hold(is_held) => viewer.is_held = is_held,
            ToolRequest::Watch(is_watched) => {
                (viewer.is_watched, viewer.is_held, viewer.is_in_charge) = (is_watched, false, true)
            }
            ToolRequest::TakeOver => viewer.is_taken_over = true,
            ToolRequest::Seek(frame) if frame >= played => viewer.hurries_to = frame.min(viewer.frames),
            ToolRequest::Seek(frame) => {
                viewer.hurries_to = 0;
                return self.seek(self.history.step_at(frame), cx);
            }
            ToolRequest::Nudge(true) if position == present => viewer.hurries_to = viewer.frames.min(played + 1),
            ToolRequest::Nudge(true) => return self.seek(position + 1, cx),
            ToolRequest::Nudge(false) => return self.seek(position.saturating_sub(1), cx),
            ToolRequest::KeepHistory => {}
        }
        if matches!(request, ToolRequest::Seek(_)) { self.history.end_visit(cx) } else { Ok(()) }
    }

    /// For when a frame is due.
    #[inline]
    pub fn playback(&mut self, cx: &mut Context) -> Playback {
        if self.viewer.is_none() {
            return Playback::Play;
        }
        TIME_TRAVEL.expect();
        let (playback, outcome) = self.advance_viewer(cx);
        let _ = self.note_fault(outcome);
        self.rehearsal().set(match playback {
            Playback::Play | Playback::Leave => StepMode::Real,
            Playback::Hurry => StepMode::Hurried,
            // What the drawing hooks do meanwhile is undone, and must not use up the replay's values.
            Playback::Hold => StepMode::Again,
        });
        self.publish();
        playback
    }

    fn advance_viewer(&mut self, cx: &mut Context) -> (Playback, Result) {
        let (position, present) = (self.history.position(), self.history.present());
        let Some(viewer) = self.viewer.as_mut().filter(|viewer| !viewer.is_taken_over) else {
            self.viewer = None;
            self.history.forget_future();
            return (Playback::Leave, Ok(()));
        };
        let (played, is_hurrying) = (viewer.frames_played, viewer.hurries_to > viewer.frames_played);
        viewer.is_held |= viewer.is_watched && played >= viewer.frames && position == present;
        match (is_hurrying, viewer.is_held) {
            _ if !viewer.is_in_charge => {
                viewer.frames_played += 1;
                (Playback::Play, Ok(()))
            }
            (false, true) if self.history.is_visiting() || self.fault.is_some() => (Playback::Hold, Ok(())),
            (false, true) => (Playback::Hold, self.history.start_visit(played, cx)),
            (false, false) if position < present => (Playback::Hold, self.seek(position + 1, cx)),
            _ => {
                viewer.frames_played += 1;
                (if is_hurrying { Playback::Hurry } else { Playback::Play }, self.history.end_visit(cx))
            }
        }
    }

    /// Whether someone is looking at a replay through a tool.
    pub fn is_watched(&self) -> bool {
        self.viewer.as_ref().is_some_and(|viewer| viewer.is_watched)
    }
}
