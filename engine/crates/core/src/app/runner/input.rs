//! Gathers input: from the window and the devices, through the recording and the tools, into the queue for the next step.

use crate::{
    app::{
        Rehearsal,
        options::{OnFocusLoss, Settings},
    },
    graphics::{Scaling, View},
    input::{
        InputEvent, InputQueue, Keyboard, Mouse, MouseButton, PasswordQuestion, TouchId, TouchPhase, queue::PollDevices,
    },
    platform::{Platform, PlatformEvent, Window},
    replay::{PasswordGuard, Recording, TickKind},
    world::{CloseRequested, Context, FileDropped, FocusChanged, InputArrived, ViewerInput, WindowResized},
};
use glam::Vec2;
use std::time::Duration;

/// How long a game that is about to stand still goes on, to learn why. It is at least one step.
const TIME_TO_NOTICE: Duration = Duration::from_millis(50);

pub(super) struct InputGatherer {
    events: Vec<PlatformEvent>,
    /// What a recording gets in their place.
    recorded_events: Vec<PlatformEvent>,
    password_guard: PasswordGuard,
    devices: PollDevices,
    on_focus_loss: OnFocusLoss,
    /// How much more time may pass, for a game that stands still without the focus.
    time_left: Option<Duration>,
    step_length: Duration,
    /// In pixels, with the view through which the game was last told of it.
    pointer: Option<(Vec2, View)>,
    rehearsal: Rehearsal,
    /// Whether hooks have been shown input since this was last cleared.
    pub has_offered: bool,
    /// Whether a password field has been shown during the recording.
    pub has_seen_password: bool,
}

impl InputGatherer {
    pub fn new(settings: &Settings) -> Self {
        Self {
            events: Vec::new(),
            recorded_events: Vec::new(),
            password_guard: PasswordGuard::default(),
            devices: PollDevices::default(),
            on_focus_loss: settings.on_focus_loss,
            step_length: Duration::from_secs(1) / settings.update_rate,
            time_left: None,
            pointer: None,
            has_seen_password: false,
            rehearsal: settings.info.rehearsal.clone(),
            has_offered: false,
        }
    }

    /// Gives what the loop is to do now, which a replay may change. `None` when a replay is over.
    pub fn gather(
        &mut self,
        platform: &mut dyn Platform,
        recording: &Recording,
        due: TickKind,
        cx: &Context,
    ) -> Option<TickKind> {
        platform.take_events(&mut self.events);
        if recording.is_replaying() {
            self.show_to_viewer(platform, cx);
        } else {
            cx.raise_to_services(&self.devices);
            self.events.extend(self.devices.0.get_mut().drain(..).map(PlatformEvent::Input));
        }
        let kind = if recording.is_recording() {
            self.record(recording, due, cx)?
        } else {
            recording.record_or_replace(&mut self.events, due)?
        };
        let rules = recording.rules();
        {
            let notes = &mut cx.built_in::<Keyboard>().notes;
            notes.rules = rules;
            notes.is_before_format_3 = recording.format() < 3;
        }
        self.deliver(rules.gamepads_come_late, cx);
        Some(match (kind, &mut self.time_left) {
            // The other players would have to wait.
            (TickKind::Frame(time), Some(left)) if cx.refuse_in_match().is_ok() => {
                let time = time.min(*left);
                *left -= time;
                TickKind::Frame(time)
            }
            _ => kind,
        })
    }

    fn allow_time_to_notice(&mut self, cx: &Context) {
        let stands_still = self.on_focus_loss == OnFocusLoss::StandStill && !cx.built_in::<Window>().focused;
        self.time_left = stands_still.then(|| TIME_TO_NOTICE.max(self.step_length));
    }

    fn record(&mut self, recording: &Recording, due: TickKind, cx: &Context) -> Option<TickKind> {
        let question = PasswordQuestion::default();
        cx.raise_to_services(&question);
        self.has_seen_password |= question.0.get() != crate::input::PasswordEntry::NoField;
        let is_queue_empty = cx.built_in::<InputQueue>().is_empty();
        self.recorded_events.clear();
        self.password_guard.sift(&mut self.events, &mut self.recorded_events, question.0.get(), is_queue_empty);
        recording.record_or_replace(&mut self.recorded_events, due)
    }

    /// The window shows a replay's picture fitted in, so the pointer is mapped into that.
    fn show_to_viewer(&self, platform: &dyn Platform, cx: &Context) {
        for event in &self.events {
            cx.raise(&ViewerInput(match *event {
                PlatformEvent::Input(ref event) => event.clone(),
                PlatformEvent::PointerMoved(pixel) => {
                    let view = cx.built_in::<Window>().view();
                    let fitted = View::of_window(platform.surface().0, 1.0, Some(view.pixels), Scaling::Letterbox);
                    InputEvent::MouseMoved(view.to_units(fitted.to_units(pixel)))
                }
                _ => continue,
            }));
        }
    }

    /// It makes no difference to the game how events are split among calls, so a recording need not say.
    fn deliver(&mut self, gamepads_come_late: bool, cx: &Context) {
        self.follow_view(cx);
        let mut events = std::mem::take(&mut self.events);
        for event in events.drain(..) {
            match event {
                // No tool saw a gamepad when these were recorded.
                PlatformEvent::Input(event @ InputEvent::Gamepad(..)) if gamepads_come_late => {
                    cx.built_in::<InputQueue>().push(event)
                }
                event => self.take(event, cx),
            }
            self.follow_view(cx);
        }
        self.events = events;
    }

    fn take(&mut self, event: PlatformEvent, cx: &Context) {
        let window = || cx.built_in::<Window>();
        if !matches!(event, PlatformEvent::Input(_) | PlatformEvent::PointerMoved(_) | PlatformEvent::Touched(..)) {
            self.rehearsal.note_outside_influence();
        }
        match event {
            PlatformEvent::Input(event) => self.offer_to_tools(event, cx),
            PlatformEvent::PointerMoved(pixel) => self.point_at(pixel, cx),
            PlatformEvent::Touched(id, phase, pixel) => {
                let position = window().view().to_units(pixel);
                self.offer_to_tools(InputEvent::Touch(id, phase, position), cx);
            }
            PlatformEvent::FullscreenEnded => window().set_fullscreen(false),
            PlatformEvent::Resized(pixels, scale) => {
                let mut window = window();
                if (pixels, scale) != (window.pixels, window.scale_factor) {
                    (window.pixels, window.scale_factor) = (pixels, scale);
                    window.awaited_size = None;
                    log::debug!("the canvas is {} in a window of {pixels} pixels", window.size());
                    cx.emit(WindowResized { size: window.size() });
                }
            }
            PlatformEvent::Monitors(monitors) => window().monitors = monitors,
            PlatformEvent::Focused(focused) => self.focus(focused, cx),
            PlatformEvent::Hidden(hidden) => window().covered = hidden,
            PlatformEvent::FileDropped(path) => cx.emit(FileDropped { path }),
            PlatformEvent::CloseRequested if cx.has_handler::<CloseRequested>() => {
                cx.emit(CloseRequested::new());
                self.allow_time_to_notice(cx);
                // Or the window could not be closed while time stands still.
                if cx.time_scale() == 0.0 {
                    cx.force_step();
                }
            }
            PlatformEvent::CloseRequested => cx.exit(),
        }
    }

    fn point_at(&mut self, pixel: Vec2, cx: &Context) {
        let view = cx.built_in::<Window>().view();
        let is_resting = self.pointer.replace((pixel, view)).is_none_or(|(before, _)| before == pixel);
        let resting_at = is_resting.then(|| view.to_units(pixel));
        let rested_at = std::mem::replace(&mut cx.built_in::<Mouse>().resting_at, resting_at);
        // Only the last resting place is known as one that the player did not choose. A real move starts from it.
        if is_resting && let Some(position) = rested_at {
            cx.built_in::<InputQueue>().withdraw_move_to(position);
        }
        self.offer_to_tools(InputEvent::MouseMoved(view.to_units(pixel)), cx);
    }

    fn apply_margins(&self, cx: &Context) {
        let mut window = cx.built_in::<Window>();
        if window.margins == window.wanted_margins {
            return;
        }
        self.rehearsal.note_outside_influence();
        let old_size = window.size();
        window.margins = window.wanted_margins;
        if window.size() != old_size {
            cx.emit(WindowResized { size: window.size() });
        }
    }

    /// A pointer that stands still points at something else once the picture under it is scaled.
    fn follow_view(&mut self, cx: &Context) {
        self.apply_margins(cx);
        if let Some((pixel, _)) = self.pointer.filter(|(_, view)| *view != cx.built_in::<Window>().view()) {
            self.point_at(pixel, cx);
        }
    }

    fn focus(&mut self, focused: bool, cx: &Context) {
        if !focused {
            cx.built_in::<InputQueue>().release_all();
        }
        if std::mem::replace(&mut cx.built_in::<Window>().focused, focused) == focused {
            return;
        }
        cx.emit(FocusChanged { focused });
        self.allow_time_to_notice(cx);
        // A pause that the game asked for itself outlasts the loss of focus.
        if !focused && self.on_focus_loss == OnFocusLoss::Pause && !cx.is_paused() {
            cx.is_paused_by_focus.set(true);
            cx.pause();
        } else if focused && cx.is_paused_by_focus.take() {
            cx.resume();
        }
    }

    /// What no handler of [`InputArrived`] consumes goes on to the game.
    fn offer_to_tools(&mut self, event: InputEvent, cx: &Context) {
        let arrived = InputArrived { event, consumed: false.into() };
        cx.raise(&arrived);
        self.has_offered = self.has_offered || cx.has_handler::<InputArrived>();
        let is_consumed = arrived.is_consumed();
        if is_consumed {
            self.rehearsal.note_outside_influence();
        }
        let touch =
            if let InputEvent::Touch(id, phase, position) = arrived.event { Some((id, phase, position)) } else { None };
        if !is_consumed {
            cx.built_in::<InputQueue>().push(arrived.event);
        }
        if let Some((id, phase, position)) = touch.filter(|(_, phase, _)| !is_consumed || phase.is_end()) {
            self.work_mouse(id, phase, position, cx);
        }
    }

    fn work_mouse(&mut self, id: TouchId, phase: TouchPhase, position: Vec2, cx: &Context) {
        if !cx.built_in::<InputQueue>().follow_first_finger(id, phase) {
            return;
        }
        self.offer_to_tools(InputEvent::MouseMoved(position), cx);
        match phase {
            TouchPhase::Pressed => self.offer_to_tools(InputEvent::MousePressed(MouseButton::Left), cx),
            TouchPhase::Moved => {}
            TouchPhase::Released | TouchPhase::Cancelled => {
                self.offer_to_tools(InputEvent::MouseReleased(MouseButton::Left), cx);
            }
        }
    }
}
