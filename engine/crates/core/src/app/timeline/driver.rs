//! Keeps the history, and carries out the timeline's requests where no hook is running.

use super::{
    checkpoints::{CheckpointList, CheckpointRequest, Checkpoints},
    history::{Change, History},
    service::{Request, Shared, Status, Timeline, TimelineEvent, ToolRequest},
    viewer::Viewer,
};
use crate::base::reach::TIME_TRAVEL;
use crate::{
    Context, Error, Result,
    app::{Rehearsal, StepMode, options::Settings},
};
use std::rc::Rc;

/// What a tool can look back on.
const TOOL_SECONDS: u64 = 60;

pub(crate) struct TimelineDriver {
    pub(super) shared: Rc<Shared>,
    pub(super) history: History,
    checkpoints: Checkpoints,
    rate: u64,
    /// The game's own `rewind`. A tool may keep more, but that must not change how the game plays.
    game_steps: u64,
    /// The earliest step that the game can still go back to.
    floor: u64,
    is_wanted_by_tool: bool,
    /// While a replay plays in a window.
    pub(super) viewer: Option<Viewer>,
    /// Why the last snapshot failed. The history starts again after a second.
    pub(super) fault: Option<(String, u64)>,
    last_logged: String,
}

impl TimelineDriver {
    /// `replay_frames` is the length of a replay that someone watches.
    pub fn new(settings: &Settings, replay_frames: Option<u64>) -> Self {
        let game_steps = (settings.rewind_seconds * settings.update_rate as f32).ceil() as u64;
        let rehearsal = settings.info.rehearsal.clone();
        Self {
            shared: Rc::new(Shared {
                requests: Default::default(),
                rehearsal,
                steps_kept: 0.into(),
                checkpoints: Default::default(),
                checkpoint_visits: 0.into(),
                status: Default::default(),
            }),
            history: History::new(game_steps, settings.rewind_bytes),
            checkpoints: Checkpoints::new(settings.rewind_bytes),
            rate: settings.update_rate.into(),
            game_steps,
            floor: 0,
            is_wanted_by_tool: false,
            viewer: replay_frames.map(Viewer::new),
            fault: None,
            last_logged: String::new(),
        }
    }

    pub fn service(&self) -> Timeline {
        Timeline(self.shared.clone())
    }

    pub fn rehearsal(&self) -> &Rehearsal {
        &self.shared.rehearsal
    }

    /// For when hooks have run outside a step.
    pub fn note_possible_change(&mut self) {
        if self.history.change == Change::None {
            self.history.change = Change::Possible;
        }
    }

    /// What a tool calls the present.
    pub(super) fn present_place(&self) -> u64 {
        self.viewer.as_ref().map_or(self.history.present(), |viewer| viewer.frames_played)
    }

    pub fn step(&mut self, cx: &mut Context) {
        if cx.stepper().is_some_and(|stepper| stepper.step(cx)) {
            return self.history.clear();
        }
        if self.history.most_steps == 0 || self.rehearsal().is(StepMode::Ahead) {
            return cx.step();
        }
        TIME_TRAVEL.expect();
        self.forget_future();
        if self.rehearsal().take_outside_influence() || cx.has_events_from_outside() || cx.is_paused() {
            self.history.change = Change::Certain;
        }
        self.fault = self.fault.take().filter(|(_, wait)| *wait > 0).map(|(fault, wait)| (fault, wait - 1));
        let is_kept = !cx.is_paused() && self.fault.is_none() && {
            // A replay's frame under way is counted already.
            let added = self.history.add_moment(self.present_place() - u64::from(self.viewer.is_some()), cx);
            self.note_fault(added).is_ok()
        };
        cx.step();
        if is_kept {
            self.history.finish_step(cx.step_input());
        }
        self.publish();
    }

    pub(super) fn note_fault(&mut self, outcome: Result) -> Result {
        if let Err(error) = &outcome {
            self.history.clear();
            self.fault = Some((error.to_string(), self.rate));
            if self.game_steps > 0 {
                self.log_once(&Error::msg(format!("the game cannot rewind: {error}")));
            }
        }
        outcome
    }

    /// A key that is held would repeat it in every step.
    fn log_once(&mut self, error: &Error) {
        if std::mem::replace(&mut self.last_logged, error.to_string()) != self.last_logged {
            log::error!("{error}");
        }
    }

    #[inline]
    pub fn has_requests(&self) -> bool {
        !self.shared.requests.borrow().is_empty()
    }

    /// Those that the hooks of one make wait for the next call.
    pub fn apply_requests(&mut self, cx: &mut Context) {
        TIME_TRAVEL.expect();
        self.rehearsal().set_muted(false);
        for request in self.shared.requests.take() {
            let event = match request {
                Request::Tool(request) => {
                    let outcome = self.serve_tool(request, cx);
                    let _ = self.note_fault(outcome);
                    continue;
                }
                // A tool still sees the earlier steps.
                Request::ForgetHistory => {
                    self.floor = self.history.position();
                    continue;
                }
                _ if cx.has_failed() => continue,
                Request::Rewind(steps) => match self.rewind(steps, cx) {
                    Ok(steps) => TimelineEvent::Rewound { steps },
                    Err(error) => TimelineEvent::NotRewound { error },
                },
                Request::Checkpoint(request) => match self.serve_checkpoints(request, cx) {
                    Ok(false) => continue,
                    Ok(true) => TimelineEvent::Restored,
                    Err(error) => TimelineEvent::CheckpointFailed { error },
                },
                Request::Work(work) => {
                    // A game may save as it exits, and that takes hooks.
                    let was_exiting = cx.is_exiting();
                    cx.cancel_exit();
                    let event = work(cx);
                    if was_exiting {
                        cx.exit();
                    }
                    if matches!(event, TimelineEvent::Loaded { .. })
                        && let Err(error) = self.serve_checkpoints(CheckpointRequest::StartAnew, cx)
                    {
                        self.log_once(&error);
                    }
                    event
                }
            };
            if let TimelineEvent::NotSaved { error, .. }
            | TimelineEvent::NotLoaded { error, .. }
            | TimelineEvent::CheckpointFailed { error }
            | TimelineEvent::NotRewound { error } = &event
            {
                self.log_once(error);
            }
            cx.emit(event);
        }
        self.publish();
    }

    /// True if the world has gone to one.
    fn serve_checkpoints(&mut self, request: CheckpointRequest, cx: &mut Context) -> Result<bool> {
        self.shared.checkpoint_visits.update(|count| count + u64::from(matches!(request, CheckpointRequest::Go(_))));
        if cx.is_exiting() { Ok(false) } else { self.checkpoints.serve(request, self.history.position(), cx) }
    }

    pub fn checkpoints(&self) -> &CheckpointList {
        self.checkpoints.list()
    }

    pub fn set_checkpoints(&mut self, list: CheckpointList) {
        self.checkpoints.set_list(list);
        self.publish();
    }

    /// The checkpoints of that future end with it.
    fn forget_future(&mut self) {
        if self.history.is_visiting() {
            self.checkpoints.rewind_to(self.history.position());
            self.history.forget_future();
            self.publish();
        }
    }

    fn rewind(&mut self, steps: u32, cx: &mut Context) -> Result<u32> {
        cx.refuse_in_match()?;
        if self.game_steps == 0 {
            return Err(Error::msg(
                "the game keeps no history to rewind; give it `#[game(rewind = 10.0)]`, in seconds",
            ));
        }
        if let Some((fault, _)) = &self.fault {
            return Err(Error::invalid(format!("the game cannot rewind: {fault}")));
        }
        self.publish();
        let steps = if cx.is_exiting() { 0 } else { steps.min(self.shared.steps_kept.get()) };
        if steps > 0 {
            let outcome = self.seek(self.history.position() - u64::from(steps), cx);
            self.note_fault(outcome)?;
            // The game itself never goes forward again, and a replay must not take this for its viewer's doing.
            self.forget_future();
        }
        Ok(steps)
    }

    pub(super) fn seek(&mut self, step: u64, cx: &mut Context) -> Result {
        self.history.start_visit(self.present_place(), cx)?;
        self.history.seek(step, cx, &self.shared.rehearsal)
    }

    fn serve_tool(&mut self, request: ToolRequest, cx: &mut Context) -> Result {
        let (position, present) = (self.history.position(), self.history.present());
        match request {
            ToolRequest::KeepHistory => {
                let steps = if self.viewer.is_some() { u64::MAX } else { TOOL_SECONDS * self.rate };
                (self.history.most_steps, self.is_wanted_by_tool) = (steps.max(self.game_steps), true);
            }
            ToolRequest::Watch(_) => self.serve_viewer(request, cx)?,
            // What a replay itself does to the timeline is served as it was when it was recorded.
            _ if self.is_watched() => self.serve_viewer(request, cx)?,
            ToolRequest::Nudge(true) if position == present => cx.force_step(),
            ToolRequest::Nudge(true) => self.seek(position + 1, cx)?,
            ToolRequest::Nudge(false) => self.seek(position.saturating_sub(1), cx)?,
            ToolRequest::Seek(step) => self.seek(step, cx)?,
            ToolRequest::Hold(_) | ToolRequest::TakeOver => {}
        }
        Ok(())
    }

    pub(super) fn publish(&mut self) {
        let (history, position) = (&self.history, self.history.position());
        if !history.is_visiting() {
            self.floor = self.floor.max(position.saturating_sub(self.game_steps)).min(position);
        }
        self.checkpoints.keep_edits_after(history.first());
        self.shared.checkpoints.set(self.checkpoints.counts());
        let kept = position.saturating_sub(self.floor.max(history.first()));
        self.shared.steps_kept.set(kept.try_into().unwrap_or(u32::MAX));
        if self.is_wanted_by_tool {
            let viewer = self.viewer.as_ref().filter(|_| self.is_watched());
            let place_of = |step| viewer.map_or(step, |_| history.place_of(step).unwrap_or(self.present_place()));
            let earliest = history.present().saturating_sub(self.game_steps.max(TOOL_SECONDS * self.rate));
            self.shared.status.replace(Status {
                oldest: place_of(history.first().max(if viewer.is_some() { 0 } else { earliest })),
                position: place_of(position),
                newest: viewer.map_or(history.present(), |viewer| viewer.frames),
                rate: self.rate,
                bytes: history.bytes(),
                fault: self.fault.as_ref().map(|(fault, _)| fault.clone()),
                replay_is_held: viewer.map(|viewer| viewer.is_held),
            });
        }
    }
}
