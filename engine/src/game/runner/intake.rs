//! What passes between the platform and the game's services.

use crate::{
    game::{CloseRequested, Context, FileDropped, FocusChanged, WindowResized},
    graphics::View,
    input::{Gamepads, InputEvent, InputQueue, Keyboard, Mouse},
    platform::{Platform, PlatformEvent, Window},
};
use glam::Vec2;

pub(super) struct Intake {
    events: Vec<PlatformEvent>,
    pause_on_focus_loss: bool,
    paused_by_focus: bool,
    /// In pixels, with the view through which the game was last told of it.
    pointer: Option<(Vec2, View)>,
}

impl Intake {
    pub fn new(pause_on_focus_loss: bool) -> Self {
        Self { events: Vec::new(), pause_on_focus_loss, paused_by_focus: false, pointer: None }
    }

    pub fn apply_settings(&mut self, platform: &mut dyn Platform, cx: &Context) {
        let window = &mut *cx.built_in::<Window>();
        if std::mem::take(&mut window.changed) {
            platform.configure(&window.settings, window.wanted_size.take());
        }
    }

    pub fn exchange(&mut self, platform: &mut dyn Platform, cx: &Context) {
        self.apply_settings(platform, cx);
        platform.take_events(&mut self.events);
        let (mut window, mut input) = (cx.built_in::<Window>(), cx.built_in::<InputQueue>());
        let mut monitors_may_differ = false;
        for event in self.events.drain(..) {
            match event {
                PlatformEvent::Input(event) => input.push(event),
                PlatformEvent::PointerMoved(pixel) => {
                    self.pointer = Some((pixel, window.view()));
                    input.push(InputEvent::MouseMoved(window.view().to_units(pixel)));
                }
                PlatformEvent::Resized(pixels, scale) if (pixels, scale) != (window.pixels, window.scale_factor) => {
                    (window.pixels, window.scale_factor, monitors_may_differ) = (pixels, scale, true);
                    cx.emit(WindowResized { size: window.size() });
                }
                PlatformEvent::Resized(..) => {}
                PlatformEvent::Focused(focused) => {
                    if !focused {
                        input.release_all();
                    }
                    if std::mem::replace(&mut window.focused, focused) == focused {
                        continue;
                    }
                    monitors_may_differ |= focused;
                    cx.emit(FocusChanged { focused });
                    // A pause that the game asked for itself outlasts the loss of focus.
                    if !focused && self.pause_on_focus_loss && !cx.is_paused() {
                        self.paused_by_focus = true;
                        cx.pause();
                    } else if focused && std::mem::take(&mut self.paused_by_focus) {
                        cx.resume();
                    }
                }
                PlatformEvent::Hidden(hidden) => window.covered = hidden,
                PlatformEvent::FileDropped(path) => cx.emit(FileDropped { path }),
                PlatformEvent::CloseRequested if cx.has_handler::<CloseRequested>() => cx.emit(CloseRequested::new()),
                PlatformEvent::CloseRequested => cx.exit(),
            }
        }
        if monitors_may_differ {
            window.monitors = platform.monitors();
        }
        // A pointer that stands still points at something else once the picture under it is scaled.
        if let Some((pixel, view)) = self.pointer.as_mut().filter(|(_, view)| *view != window.view()) {
            *view = window.view();
            input.push(InputEvent::MouseMoved(view.to_units(*pixel)));
        }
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
