//! From winit's input events to the engine's.

use super::PlatformEvent;
use crate::input::{InputEvent, Key, MouseButton, with_keys};
use glam::vec2;
use winit::{
    event::{KeyEvent, MouseScrollDelta, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
};

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_IN_A_NOTCH: f32 = 40.0;

/// Everything but the window's size and visibility, which need the window.
pub(crate) fn translate(event: &WindowEvent, mut emit: impl FnMut(PlatformEvent)) {
    let mut input = |event| emit(PlatformEvent::Input(event));
    match event {
        // Made-up presses are for keys that were held when the focus came, such as the Tab of Alt-Tab.
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => key_event(event, input),
        WindowEvent::MouseInput { state, button, .. } => {
            if let Some(button) = mouse_button(*button) {
                input(if state.is_pressed() {
                    InputEvent::MousePressed(button)
                } else {
                    InputEvent::MouseReleased(button)
                });
            }
        }
        WindowEvent::MouseWheel { delta, .. } => input(InputEvent::Wheel(match *delta {
            MouseScrollDelta::LineDelta(x, y) => vec2(x, y),
            MouseScrollDelta::PixelDelta(by) => vec2(by.x as f32, by.y as f32) / PIXELS_IN_A_NOTCH,
        })),
        WindowEvent::CursorMoved { position: at, .. } => {
            emit(PlatformEvent::PointerMoved(vec2(at.x as f32, at.y as f32)))
        }
        WindowEvent::Focused(focused) => emit(PlatformEvent::Focused(*focused)),
        WindowEvent::DroppedFile(path) => emit(PlatformEvent::FileDropped(path.clone())),
        WindowEvent::CloseRequested => emit(PlatformEvent::CloseRequested),
        _ => {}
    }
}

fn key_event(event: &KeyEvent, mut emit: impl FnMut(InputEvent)) {
    let pressed = event.state.is_pressed();
    if let PhysicalKey::Code(code) = event.physical_key
        && let Some(key) = key(code)
    {
        emit(match (pressed, event.repeat) {
            (true, false) => InputEvent::KeyPressed(key),
            (true, true) => InputEvent::KeyRepeated(key),
            (false, _) => InputEvent::KeyReleased(key),
        });
    }
    if pressed {
        // With every modifier applied, Ctrl+C is a control character and not a typed "c".
        use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
        let is_shortcut = event.text_with_all_modifiers().is_some_and(|text| text.starts_with(char::is_control));
        let typed = event.text.iter().filter(|_| !is_shortcut).flat_map(|text| text.chars());
        typed.filter(|character| !character.is_control()).map(InputEvent::Text).for_each(emit);
    }
}

fn key(code: KeyCode) -> Option<Key> {
    macro_rules! matching {
        ($($name:ident = $code:ident,)*) => {
            match code {
                $(KeyCode::$code => Some(Key::$name),)*
                _ => None,
            }
        };
    }
    with_keys!(matching)
}

fn mouse_button(button: winit::event::MouseButton) -> Option<MouseButton> {
    use winit::event::MouseButton as Winit;
    match button {
        Winit::Left => Some(MouseButton::Left),
        Winit::Right => Some(MouseButton::Right),
        Winit::Middle => Some(MouseButton::Middle),
        Winit::Back => Some(MouseButton::Back),
        Winit::Forward => Some(MouseButton::Forward),
        Winit::Other(_) => None,
    }
}
