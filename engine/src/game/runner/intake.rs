//! What passes between the platform and the game's services.

use crate::{
    game::{CloseRequested, Context, FileDropped, FocusChanged, InputArrived, WindowResized},
    graphics::View,
    input::{Gamepads, InputEvent, InputQueue, Keyboard, Mouse},
    platform::{Platform, PlatformEvent, Window},
};
use glam::Vec2;

pub(super) struct Intake {
    pub events: Vec<PlatformEvent>,
    pub is_replay: bool,
    pause_on_focus_loss: bool,
    paused_by_focus: bool,
    /// In pixels, with the view through which the game was last told of it.
    pointer: Option<(Vec2, View)>,
}

impl Intake {
    pub fn new(pause_on_focus_loss: bool, is_replay: bool) -> Self {
        Self { events: Vec::new(), is_replay, pause_on_focus_loss, paused_by_focus: false, pointer: None }
    }

    pub fn apply_settings(&mut self, platform: &mut dyn Platform, cx: &Context) {
        let window = &mut *cx.built_in::<Window>();
        match std::mem::take(&mut window.changed) {
            true if self.is_replay => platform.configure(&window.settings.for_spectator(), None),
            true => platform.configure(&window.settings, window.wanted_size.take()),
            false => {}
        }
    }

    /// It makes no difference to the game how events are split among calls, so a recording need not say.
    pub fn deliver(&mut self, cx: &Context) {
        self.follow_view(cx);
        let mut events = std::mem::take(&mut self.events);
        for event in events.drain(..) {
            self.take(event, cx);
            self.follow_view(cx);
        }
        self.events = events;
    }

    fn take(&mut self, event: PlatformEvent, cx: &Context) {
        let window = || cx.built_in::<Window>();
        match event {
            // Real gamepads are polled and go straight to the queue, so a test's do too.
            PlatformEvent::Input(event @ InputEvent::Gamepad(..)) => cx.built_in::<InputQueue>().push(event),
            PlatformEvent::Input(event) => arrive(event, cx),
            PlatformEvent::PointerMoved(pixel) => self.point_at(pixel, cx),
            PlatformEvent::Resized(pixels, scale) => {
                let mut window = window();
                if (pixels, scale) != (window.pixels, window.scale_factor) {
                    (window.pixels, window.scale_factor) = (pixels, scale);
                    cx.emit(WindowResized { size: window.size() });
                }
            }
            PlatformEvent::Monitors(monitors) => window().monitors = monitors,
            PlatformEvent::Focused(focused) => self.focus(focused, cx),
            PlatformEvent::Hidden(hidden) => window().covered = hidden,
            PlatformEvent::FileDropped(path) => cx.emit(FileDropped { path }),
            PlatformEvent::CloseRequested if cx.has_handler::<CloseRequested>() => {
                cx.emit(CloseRequested::new());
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
        self.pointer = Some((pixel, view));
        arrive(InputEvent::MouseMoved(view.to_units(pixel)), cx);
    }

    /// A pointer that stands still points at something else once the picture under it is scaled.
    fn follow_view(&mut self, cx: &Context) {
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
        // A pause that the game asked for itself outlasts the loss of focus.
        if !focused && self.pause_on_focus_loss && !cx.is_paused() {
            self.paused_by_focus = true;
            cx.pause();
        } else if focused && std::mem::take(&mut self.paused_by_focus) {
            cx.resume();
        }
    }
}

fn arrive(event: InputEvent, cx: &Context) {
    let arrived = InputArrived { event, consumed: false.into() };
    cx.raise(&arrived);
    if !arrived.is_consumed() {
        cx.built_in::<InputQueue>().push(arrived.event);
    }
}

/// Moves as much of the waiting input into the devices as one step can show, and lists it in `seen`.
pub(super) fn advance_input(cx: &Context, seen: &mut Vec<InputEvent>) {
    let (mut keyboard, mut mouse, mut gamepads) =
        (cx.built_in::<Keyboard>(), cx.built_in::<Mouse>(), cx.built_in::<Gamepads>());
    keyboard.begin_step();
    mouse.begin_step();
    gamepads.begin_step();
    let mut queue = cx.built_in::<InputQueue>();
    seen.extend(std::iter::from_fn(|| {
        queue.pop_if(|event| keyboard.take(event) && mouse.take(event) && gamepads.take(event))
    }));
}
