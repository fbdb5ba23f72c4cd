//! The loop. One `tick` runs a frame as far as it can without fresh events, so any event loop can drive it.

mod intake;
mod start;

use super::{
    BeforeStep, CloseRequested, Context, FrameGraph, InputAdvanced, Pacer,
    clock::Clock,
    context::Group,
    game_thread::Action,
    hooks::{HookKind, fetch::Own},
    options::Settings,
};
use crate::{
    Error, Result,
    graphics::{Renderer, View},
    input::InputEvent,
    platform::{App, Next, Platform, Window},
    replay::{Cue, Recording},
    services::Caller,
    type_name::TypeName,
};
use crossbeam_channel::Receiver;
use intake::Intake;
use start::Configured;
use std::{rc::Rc, time::Duration};

pub(crate) struct Runner {
    settings: Settings,
    /// Until the game starts.
    configured: Option<Configured>,
    /// From then until it stops.
    running: Option<Running>,
}

/// The context is dropped first, while the renderer still exists.
struct Running {
    graph: FrameGraph,
    cx: Context,
    renderer: Option<Rc<Renderer>>,
    posted: Receiver<Action>,
    clock: Clock,
    pacer: Pacer,
    intake: Intake,
    recording: Recording,
    /// Whether frames are drawn offscreen and then copied to a window, as those of a replay are.
    mirrors: bool,
    step_input: Vec<InputEvent>,
    /// When the frame under way began, and the steps that it still has to run.
    frame: Option<(Duration, u32)>,
    frames_left: Option<u64>,
    warned_of_no_draw: bool,
}

impl Runner {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn context(&self) -> Option<&Context> {
        self.running.as_ref().map(|running| &running.cx)
    }

    /// Forgets the time that has passed since the last frame.
    pub fn skip_time(&mut self, now: Duration) {
        self.running.iter_mut().for_each(|running| running.clock.skip_to(now));
    }

    /// Lets the game go on from where its replay is, with the platform's own time and input, even if it was about to exit.
    pub fn leave_replay(&mut self) {
        let Some(running) = &mut self.running else { return };
        running.recording.stop();
        running.intake.is_replay = false;
        running.cx.cancel_exit();
    }

    /// Lets the next frame start at once, whatever the limiter wanted.
    pub fn hurry(&mut self) {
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
        match running.tick(platform) {
            Ok(next) if !running.cx.is_exiting() => return next,
            Ok(_) => {}
            Err(error) => running.cx.fail(error),
        }
        Next::Exit
    }

    fn stop(&mut self, platform: &mut dyn Platform) -> Result {
        let Some(Running { mut cx, renderer, posted, graph, .. }) = self.running.take() else { return Ok(()) };
        drop((posted, graph));
        let active = platform.activate();
        cx.exit();
        cx.tidy(false);
        cx.call_all(HookKind::UnloadContent, &[Group::Components, Group::Game], Own::default());
        let outcome = cx.take_outcome().and(active);
        drop(cx);
        let (Some(path), Some(renderer)) = (&self.settings.screenshot, renderer) else { return outcome };
        let saved = platform.activate().and_then(|()| renderer.last_frame()).and_then(|frame| {
            let none =
                || Error::msg(format!("no frame was finished, so there is no screenshot for {}", path.display()));
            frame.ok_or_else(none)?.save_png(path)
        });
        outcome.and(saved)
    }
}

impl Running {
    fn tick(&mut self, platform: &mut dyn Platform) -> Result<Next> {
        if self.cx.is_exiting() || self.frames_left == Some(0) {
            return Ok(Next::Exit);
        }
        platform.activate()?;
        self.intake.apply_settings(platform, &self.cx);
        platform.take_events(&mut self.intake.events);
        let now = platform.now();
        let cue = match self.frame {
            Some(_) => Cue::Step,
            None if now < self.pacer.due() => Cue::Wait,
            None => Cue::Frame(self.clock.time_until(now)),
        };
        let Some(cue) = self.recording.pass(&mut self.intake.events, cue) else { return Ok(Next::Exit) };
        self.intake.deliver(&self.cx);
        let (start, mut steps) = match (self.frame.take(), cue) {
            (Some(frame), _) => frame,
            (None, Cue::Frame(time)) => {
                self.run_posted();
                self.clock.skip_to(now);
                (now, self.clock.begin_frame(time, self.cx.time_scale(), self.cx.step_forced.take()))
            }
            (None, _) => return Ok(Next::Frame(self.pacer.due())),
        };
        if steps > 0 {
            self.step();
            steps -= 1;
        }
        if steps > 0 {
            self.frame = Some((start, steps));
            return Ok(Next::Step);
        }
        self.intake.apply_settings(platform, &self.cx);
        let drawn = self.draw(platform)?;
        self.pace(platform, start, drawn);
        self.frames_left = self.frames_left.map(|left| left - 1);
        Ok(if self.frames_left == Some(0) { Next::Exit } else { Next::Frame(self.pacer.due()) })
    }

    fn run_posted(&mut self) {
        self.cx.time = self.clock.standing();
        let caller = Caller { owner: TypeName::of::<super::GameThread>(), hook: "post" };
        let cx = &self.cx;
        for action in self.posted.try_iter().take(self.posted.len()).take_while(|_| !cx.is_exiting()) {
            if let Err(error) = cx.attempt_and_settle(caller, || action(cx)) {
                log::error!("{error}");
            }
        }
    }

    fn step(&mut self) {
        self.cx.raise(&BeforeStep);
        let paused = self.cx.is_paused();
        self.cx.time = self.clock.step(paused);
        self.cx.tidy(false);
        let cx = &self.cx;
        intake::advance_input(cx, &mut self.step_input);
        cx.raise(&InputAdvanced);
        let waiting = cx.events.len();
        self.step_input.drain(..).for_each(|event| cx.raise(&event));
        cx.events.deliver(waiting, &|event| {
            cx.raise(event);
            if event.downcast_ref::<CloseRequested>().is_some_and(|request| !request.is_held()) {
                cx.exit();
            }
        });
        if paused {
            cx.call_all(HookKind::PausedUpdate, Group::OUTSIDE_IN, Own::default());
        } else {
            cx.call_all(HookKind::Update, Group::OUTSIDE_IN, Own::default());
            cx.call_all(HookKind::LateUpdate, Group::INSIDE_OUT, Own::default());
        }
    }

    /// False if the frame has no picture.
    fn draw(&mut self, platform: &mut dyn Platform) -> Result<bool> {
        let Some(renderer) = self.renderer.as_ref().filter(|_| !self.cx.is_exiting()) else { return Ok(false) };
        let (view, shown): (View, bool) = {
            let window = self.cx.built_in::<Window>();
            (window.view(), !window.covered && (window.settings.visible || window.offscreen))
        };
        if !shown {
            renderer.idle();
            return Ok(false);
        }
        self.cx.time = self.clock.draw(self.cx.is_paused());
        renderer.begin_frame(view)?;
        self.cx.tidy(false);
        self.cx.call_all(HookKind::BeginFrame, Group::OUTSIDE_IN, Own::default());

        self.cx.tidy(false);
        self.graph.reset(self.cx.built_in::<Window>().settings.clear_color);
        let add_passes = |groups, graph: &mut FrameGraph| {
            self.cx.call_all(HookKind::ConfigureRenderGraph, groups, Own { graph: Some(graph), ..Own::default() });
        };
        add_passes(&[Group::Game], &mut self.graph);
        if self.graph.is_empty() {
            self.graph.add_default_pass();
        }
        add_passes(&[Group::Services, Group::Components], &mut self.graph);
        if cfg!(debug_assertions)
            && self.graph.default_pass().is_none()
            && !std::mem::replace(&mut self.warned_of_no_draw, true)
        {
            log::warn!(
                "no `draw` hook runs, because `configure_render_graph` adds passes but not `add_default_pass()`"
            );
        }

        self.cx.tidy(true);
        self.graph.run(renderer, view.viewport.size() != view.pixels, &self.cx)?;
        self.cx.reporter.publish(|| self.graph.report());
        self.cx.call_all(HookKind::EndFrame, Group::INSIDE_OUT, Own::default());
        if !self.cx.is_exiting() {
            if self.mirrors {
                renderer.mirror(platform.surface().0);
            }
            renderer.end_frame()?;
            platform.present()?;
        }
        Ok(true)
    }

    fn pace(&mut self, platform: &dyn Platform, start: Duration, drawn: bool) {
        if let Some(recorded) = self.recording.next_frame_time() {
            let in_real_time = self.mirrors && self.frames_left.is_none();
            return self.pacer.schedule(start, recorded.min(super::MAX_FRAME_TIME) * u32::from(in_real_time));
        }
        let window = self.cx.built_in::<Window>();
        let cap = window.settings.frame_cap.map_or(Duration::ZERO, |cap| Duration::from_secs(1) / cap);
        match platform.refresh_period() {
            _ if self.frames_left.is_some() => {}
            _ if !drawn => self.pacer.schedule(start, self.clock.step_length()),
            Some(refresh) if window.has_vsync() && cap < refresh => {
                self.pacer.schedule_behind_vsync(start, platform.now(), refresh)
            }
            // With no display to wait for, there is nothing new to draw before the next step.
            None if window.has_vsync() => self.pacer.schedule(start, cap.max(self.clock.step_length())),
            _ => self.pacer.schedule(start, cap),
        }
    }
}
