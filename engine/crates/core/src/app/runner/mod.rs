//! The loop. One `tick` runs a frame as far as it can without fresh events, so any event loop can drive it.

mod input;
mod start;

use super::{
    Pacer,
    launch::Supervisor,
    options::Settings,
    replay::{Recording, StateChecks, TickKind},
    timeline::{CheckpointList, Playback, TimelineDriver},
};
use crate::{
    Context, Error, FrameGraph, Result,
    graphics::Renderer,
    input::{InputQueue, Keyboard},
    platform::{App, Next, Platform, Vsync, Window},
    world::{Action, MAX_FRAME_TIME},
};
use crossbeam_channel::Receiver;
use input::InputGatherer;
use start::Configured;
use std::{rc::Rc, time::Duration};

/// A game with its loop. A platform drives it as an [`App`].
pub struct Runner {
    settings: Settings,
    /// Until the game starts.
    configured: Option<Configured>,
    /// From then until it stops.
    running: Option<Running>,
    supervisor: Option<Supervisor>,
}

/// The context is dropped first, while the renderer still exists.
struct Running {
    graph: FrameGraph,
    cx: Context,
    renderer: Option<Rc<Renderer>>,
    posted: Receiver<Action>,
    pacer: Pacer,
    input: InputGatherer,
    recording: Recording,
    checks: StateChecks,
    timeline: TimelineDriver,
    /// Whether frames are drawn offscreen and then copied to a window, as those of a replay are.
    mirrors: bool,

    /// When the frame under way began, and the steps that it still has to run.
    frame: Option<(Duration, u32)>,
    frames_left: Option<u64>,
    playback: Playback,
    defers_requests: bool,
}

impl Runner {
    /// What its options came to.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn take_supervisor(&mut self) -> Option<Supervisor> {
        self.supervisor.take()
    }

    /// A snapshot of the world. `None` if the game is not running, or none can be taken.
    pub fn snapshot(&mut self) -> Option<crate::world::SavedWorld> {
        self.running.as_mut()?.cx.snapshot().ok()
    }

    /// The caller may change the world through it.
    pub fn context(&self) -> Option<&Context> {
        self.settings.info.rehearsal.note_outside_influence();
        self.running.as_ref().map(|running| &running.cx)
    }

    /// For a caller that changes nothing.
    pub fn peek(&self) -> Option<&Context> {
        self.running.as_ref().map(|running| &running.cx)
    }

    /// The context, while the game is running.
    pub fn context_mut(&mut self) -> Option<&mut Context> {
        self.settings.info.rehearsal.note_outside_influence();
        self.running.as_mut().map(|running| &mut running.cx)
    }

    /// Forgets the time that has passed since the last frame.
    pub fn skip_time(&mut self, now: Duration) {
        self.running.iter_mut().for_each(|running| running.cx.clock().skip_to(now));
    }

    /// Lets the game go on from where its replay is, with the platform's own time and input, even if it was about to exit.
    pub fn leave_replay(&mut self) {
        let Some(running) = &mut self.running else { return };
        running.recording.stop();

        running.cx.cancel_exit();
    }

    /// How the world has come to differ from the replay that is playing, if it has.
    pub fn replay_difference(&self) -> Option<&str> {
        self.running.as_ref()?.checks.difference.as_deref()
    }

    /// Keeps the timeline's requests back, or carries them out now.
    pub fn defer_requests(&mut self, defers: bool) {
        let Some(running) = &mut self.running else { return };
        running.defers_requests = defers;
        running.apply_requests();
    }

    /// The checkpoints that the game has made.
    pub fn checkpoints(&self) -> CheckpointList {
        self.running.as_ref().map(|running| running.timeline.checkpoints().clone()).unwrap_or_default()
    }

    /// Replaces the checkpoints.
    pub fn set_checkpoints(&mut self, list: &CheckpointList) {
        self.running.iter_mut().for_each(|running| running.timeline.set_checkpoints(list.clone()));
    }

    /// Lets the next frame start at once, whatever the limiter wanted.
    pub fn skip_frame_limit(&mut self) {
        self.running.iter_mut().for_each(|running| running.pacer = Pacer::default());
    }
}

impl App for Runner {
    fn start(&mut self, platform: &mut dyn Platform) -> Result {
        let configured = self.configured.take().ok_or_else(|| Error::msg("the game has been started already"))?;
        self.running = Some(configured.start(&self.settings, platform)?);
        Ok(())
    }

    fn tick(&mut self, platform: &mut dyn Platform) -> Next {
        let Some(running) = &mut self.running else { return Next::Exit };
        let next = running.tick(platform);
        // The viewer may want to look back from the end.
        if running.timeline.is_watched() {
            running.cx.cancel_exit();
        }
        match next {
            Ok(next) if !running.cx.is_exiting() => return next,
            Ok(_) => {}
            Err(error) => running.cx.fail(error),
        }
        Next::Exit
    }

    fn stop(&mut self, platform: &mut dyn Platform) -> Result {
        let Some(Running { cx, renderer, posted, graph, .. }) = self.running.take() else { return Ok(()) };
        drop((posted, graph));
        let active = platform.activate();
        let outcome = cx.shut_down().and(active);
        if cfg!(target_family = "wasm") {
            return outcome;
        }
        let (Some(path), Some(renderer)) = (&self.settings.screenshot, renderer) else { return outcome };
        let saved = renderer.last_frame().and_then(|frame| {
            let none =
                || Error::msg(format!("no frame was finished, so there is no screenshot for {}", path.display()));
            frame.ok_or_else(none)?.save_png(path)
        });
        outcome.and(saved)
    }
}

impl Running {
    /// Gathers input, simulates at most one step, and draws if that was the frame's last.
    fn tick(&mut self, platform: &mut dyn Platform) -> Result<Next> {
        if self.cx.is_exiting() || self.frames_left == Some(0) {
            return Ok(Next::Exit);
        }
        platform.activate()?;
        #[cfg(target_family = "wasm")]
        if let Some((renderer, context)) = self.renderer.as_ref().zip(platform.take_restored_context()) {
            renderer.reset(crate::graphics::gl::Device::new(&context)?)?;
            self.cx.raise(&crate::GraphicsReset);
        }
        self.apply_window_settings(platform);
        let now = platform.now();
        if platform.take_frame_signal() {
            self.pacer.display_is_ready();
        }
        self.apply_requests();
        let due = match self.frame {
            Some(_) => TickKind::Step,
            None if now < self.pacer.due() => TickKind::Wait,
            None => {
                self.playback = self.timeline.playback(&mut self.cx);
                match self.playback {
                    Playback::Hold => return self.hold(platform, now),
                    Playback::Leave => self.take_over_from_replay(),
                    Playback::Play | Playback::Hurry => {}
                }
                TickKind::Frame(self.cx.clock().time_until(now))
            }
        };
        let Some(kind) = self.input.gather(platform, &self.recording, due, &self.cx) else { return Ok(Next::Exit) };
        let (start, mut steps) = match (self.frame.take(), kind) {
            (Some(frame), _) => frame,
            (None, TickKind::Frame(time)) => {
                self.cx.clock().skip_to(now);
                let posted = self.posted.try_iter().take(self.posted.len());
                (now, self.cx.begin_frame(time, posted.inspect(|_| self.timeline.rehearsal().note_outside_influence())))
            }
            (None, _) => return Ok(Next::Frame(self.pacer.due())),
        };
        if steps > 0 {
            if std::mem::take(&mut self.input.has_offered) {
                self.timeline.note_possible_change();
            }
            self.timeline.step(&mut self.cx);
            // From the checksums before and after a key, anyone could work out what it typed.
            if self.input.has_seen_password {
                self.checks.end();
            }
            self.checks.after_step(&self.recording, &self.cx);
            self.apply_requests();
            steps = if self.cx.clock().is_stopped() { 0 } else { steps - 1 };
        }
        if steps > 0 {
            self.frame = Some((start, steps));
            return Ok(Next::Step);
        }
        if self.playback == Playback::Hurry {
            return Ok(Next::Step);
        }
        self.apply_window_settings(platform);
        let drawn = self.draw(platform)?;
        self.pace(platform, start, drawn);
        self.frames_left = self.frames_left.map(|left| left - 1);
        Ok(if self.frames_left == Some(0) { Next::Exit } else { Next::Frame(self.pacer.due()) })
    }

    #[inline]
    fn apply_requests(&mut self) {
        if self.timeline.has_requests() && !self.defers_requests {
            self.timeline.apply_requests(&mut self.cx);
        }
    }

    /// A frame in which a replay does not go on.
    fn hold(&mut self, platform: &mut dyn Platform, now: Duration) -> Result<Next> {
        if self.input.gather(platform, &self.recording, TickKind::Wait, &self.cx).is_none() {
            return Ok(Next::Exit);
        }
        let clock = self.cx.clock();
        clock.stand_still(clock.time_until(now));
        clock.skip_to(now);
        self.pacer.schedule(now, clock.step_length());
        self.draw(platform).map(|_| Next::Frame(self.pacer.due()))
    }

    fn take_over_from_replay(&mut self) {
        self.recording.stop();
        self.cx.built_in::<InputQueue>().release_all();
        self.cx.built_in::<Window>().changed = true;
    }

    fn apply_window_settings(&self, platform: &mut dyn Platform) {
        #[cfg(all(feature = "accessibility", not(target_family = "wasm")))]
        platform.tell_screen_reader(&|| {
            let question = crate::world::DescribeScreen::default();
            self.cx.raise_to_services(&question);
            question.0.into_inner()
        });
        let window = &mut *self.cx.built_in::<Window>();
        if let Some(is_text_read) = self.cx.built_in::<Keyboard>().notes.take_text_read() {
            window.update_text_input(is_text_read);
        }
        match std::mem::take(&mut window.changed) {
            true if self.recording.is_replaying() => platform.configure(&window.settings.for_replay(), None),
            true => platform.configure(&window.settings, window.wanted_size.take()),
            false => {}
        }
    }

    /// False if the frame has no picture.
    fn draw(&mut self, platform: &mut dyn Platform) -> Result<bool> {
        let Some(renderer) = self.renderer.as_ref().filter(|_| !self.cx.is_exiting()) else { return Ok(false) };
        let (view, shown) = {
            let window = self.cx.built_in::<Window>();
            (window.view(), !window.covered && (window.settings.visible || window.offscreen))
        };
        if !shown {
            return renderer.idle().map(|()| false);
        }
        self.timeline.note_possible_change();
        self.cx.draw_frame(&mut self.graph, renderer, view)?;
        if !self.cx.is_exiting() {
            if self.mirrors {
                renderer.mirror(platform.surface().0)?;
            }
            renderer.end_frame()?;
            platform.present()?;
        }
        Ok(true)
    }

    fn pace(&mut self, platform: &dyn Platform, start: Duration, drawn: bool) {
        if let Some(recorded) = self.recording.next_frame_time() {
            let in_real_time = self.mirrors && self.frames_left.is_none();
            return self.pacer.schedule(start, recorded.min(MAX_FRAME_TIME) * u32::from(in_real_time));
        }
        let step = self.cx.clock().step_length();
        let window = self.cx.built_in::<Window>();
        let cap = window.settings.frame_cap.map_or(Duration::ZERO, |cap| Duration::from_secs(1) / cap);
        match platform.vsync() {
            _ if self.frames_left.is_some() => {}
            _ if !drawn => self.pacer.schedule(start, step),
            _ if !window.has_vsync() => self.pacer.schedule(start, cap),
            // With no display to wait for, there is nothing new to draw before the next step.
            Vsync::NoDisplay => self.pacer.schedule(start, cap.max(step)),
            Vsync::Swap(refresh) => {
                let conditions = (window.pixels, window.focused);
                self.pacer.schedule_behind_swap(start, cap, refresh, conditions);
            }
            Vsync::Signal => self.pacer.schedule_behind_signal(start, cap),
        }
    }
}
