//! From a page's events of the mouse and of fingers to the engine's.

use super::{Listeners, inbox::Inbox, window};
use crate::{
    input::{InputEvent, MouseButton, TouchId, TouchPhase},
    platform::PlatformEvent,
};
use glam::{Vec2, vec2};
use web_sys::{Event, HtmlCanvasElement, MouseEvent, PointerEvent, WheelEvent};

/// How far the wheel turns in a notch, for each of a page's units: pixels, lines and pages.
const NOTCH: [f64; 3] = [100.0, 3.0, 1.0];

pub(super) fn listen(listeners: &mut Listeners, canvas: &HtmlCanvasElement, inbox: &Inbox) {
    let window = window();
    macro_rules! on {
        ($target:expr, $name:expr, |$event:tt: $type:ty, $inbox:tt, $canvas:tt| $body:expr) => {{
            let (target, $inbox, $canvas) = ($target.clone(), inbox.clone(), canvas.clone());
            listeners.add(&target, $name, move |$event: $type| $body);
        }};
    }
    on!(window, "mousemove", |event: MouseEvent, inbox, canvas| {
        inbox.push(PlatformEvent::PointerMoved(pixel_of(&event, &canvas)));
        let motion = vec2(event.movement_x() as f32, event.movement_y() as f32);
        inbox
            .0
            .borrow_mut()
            .extend((motion != Vec2::ZERO).then_some(PlatformEvent::Input(InputEvent::MouseMotion(motion))));
    });
    on!(canvas, "mousedown", |event: MouseEvent, inbox, canvas| {
        event.prevent_default();
        let _ = canvas.focus();
        inbox.push(PlatformEvent::PointerMoved(pixel_of(&event, &canvas)));
        button(&event).into_iter().for_each(|button| inbox.input(InputEvent::MousePressed(button)));
    });
    on!(window, "mouseup", |event: MouseEvent, inbox, canvas| {
        // The thumb buttons would leave the page.
        if event.target().as_ref() == Some(&canvas) {
            event.prevent_default();
        }
        button(&event).into_iter().for_each(|button| inbox.input(InputEvent::MouseReleased(button)));
    });
    on!(canvas, "wheel", |event: WheelEvent, inbox, _| {
        event.prevent_default();
        let notch = NOTCH[(event.delta_mode() as usize).min(2)];
        inbox.input(InputEvent::Wheel(-vec2((event.delta_x() / notch) as f32, (event.delta_y() / notch) as f32)));
    });
    for name in ["contextmenu", "touchstart"] {
        on!(canvas, name, |event: Event, _, _| event.prevent_default());
    }
    let phases = [
        ("pointerdown", TouchPhase::Pressed),
        ("pointermove", TouchPhase::Moved),
        ("pointerup", TouchPhase::Released),
        ("pointercancel", TouchPhase::Cancelled),
    ];
    for (name, phase) in phases {
        on!(canvas, name, |event: PointerEvent, inbox, canvas| if event.pointer_type() != "mouse" {
            event.prevent_default();
            if phase == TouchPhase::Pressed {
                let _ = (canvas.focus(), canvas.set_pointer_capture(event.pointer_id()));
            }
            inbox.push(PlatformEvent::Touched(TouchId(event.pointer_id() as u32), phase, pixel_of(&event, &canvas)));
        });
    }
}

fn pixel_of(event: &MouseEvent, canvas: &HtmlCanvasElement) -> Vec2 {
    let area = canvas.get_bounding_client_rect();
    let inside = vec2(event.client_x() as f32 - area.x() as f32, event.client_y() as f32 - area.y() as f32);
    inside * vec2(canvas.width() as f32, canvas.height() as f32)
        / vec2(area.width() as f32, area.height() as f32).max(Vec2::ONE)
}

fn button(event: &MouseEvent) -> Option<MouseButton> {
    use MouseButton::*;
    [Left, Middle, Right, Back, Forward].get(usize::try_from(event.button()).ok()?).copied()
}
