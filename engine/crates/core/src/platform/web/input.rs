//! From a page's input events to the engine's.

use super::{Listeners, document, inbox::Inbox, input_method::is_text_box, window};
use crate::{
    input::{InputEvent, Key, LayoutWatcher, MouseButton, TouchId, TouchPhase, is_key_in_use, with_keys},
    platform::PlatformEvent,
};
use glam::{Vec2, vec2};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlCanvasElement, KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

/// How far the wheel turns in a notch, for each of a page's units: pixels, lines and pages.
const NOTCH: [f64; 3] = [100.0, 3.0, 1.0];

/// The code of a key that an input method has taken.
const COMPOSING_KEY: u32 = 229;

pub(super) fn listen(listeners: &mut Listeners, canvas: &HtmlCanvasElement, inbox: &Inbox) {
    let window = window();
    macro_rules! on {
        ($target:expr, $name:expr, |$event:tt: $type:ty, $inbox:tt, $canvas:tt| $body:expr) => {{
            let (target, $inbox, $canvas) = ($target.clone(), inbox.clone(), canvas.clone());
            listeners.add(&target, $name, move |$event: $type| $body);
        }};
    }
    let mut layout = LayoutWatcher::default();
    on!(window, "keydown", |event: KeyboardEvent, inbox, _| press_key(&event, &inbox, &mut layout));
    on!(window, "keyup", |event: KeyboardEvent, inbox, _| {
        key(&event.code()).into_iter().for_each(|key| inbox.input(InputEvent::KeyReleased(key)))
    });
    for (name, focused) in [("focus", true), ("blur", false)] {
        on!(window, name, |_: Event, inbox, _| inbox.push(PlatformEvent::Focused(focused)));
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

fn press_key(event: &KeyboardEvent, inbox: &Inbox, layout: &mut LayoutWatcher) {
    let is_for_the_page =
        |element: Element| element.matches("input, textarea, select, button, [contenteditable]").unwrap_or(false);
    let active = document().active_element();
    // The engine's own text box reports what is typed in it, and an input method keeps its keys.
    let is_typing = active.as_ref().is_some_and(is_text_box);
    if !is_typing && active.is_some_and(is_for_the_page) || !event.is_instance_of::<KeyboardEvent>() {
        return;
    }
    if is_typing && (event.is_composing() || event.key_code() == COMPOSING_KEY) {
        return;
    }
    let character = event.key().parse::<char>().ok();
    // The page hears of the clipboard only if the browser gets to paste.
    let is_paste = event.shift_key() && event.key() == "Insert";
    let is_shortcut = is_paste || (event.ctrl_key() || event.meta_key()) && !event.get_modifier_state("AltGraph");
    if let Some(key) = key(&event.code()) {
        if let Some(meaning) = layout.event_for(key, &event.key()) {
            inbox.input(meaning);
        }
        inbox.input(if event.repeat() { InputEvent::KeyRepeated(key) } else { InputEvent::KeyPressed(key) });
        // Reloading, the browser's tools and leaving by Tab go on working, unless the game has a use for that key.
        let is_the_browsers = key == Key::Tab || key.is_function_key();
        let is_for_the_box = is_typing && (character.is_some() || event.key() == "Dead");
        if !is_shortcut
            && !event.alt_key()
            && !is_for_the_box
            && (!is_the_browsers || is_key_in_use(key) || is_typing && key == Key::Tab)
        {
            event.prevent_default();
        }
    }
    if let Some(character) = character.filter(|_| !is_shortcut && !is_typing) {
        inbox.input(InputEvent::Text(character));
    }
}

/// winit has its names from the web, but for two.
fn key(code: &str) -> Option<Key> {
    macro_rules! matching {
        ($($name:ident = $code:ident,)*) => {
            match &*code.replace("Meta", "Super") {
                $(stringify!($code) => Some(Key::$name),)*
                _ => None,
            }
        };
    }
    with_keys!(matching)
}
