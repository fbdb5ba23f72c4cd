//! From winit's input events to the engine's.

use crate::{
    input::{InputEvent, Key, LayoutWatcher, MouseButton, TouchId, TouchPhase, with_keys},
    platform::PlatformEvent,
};
use glam::vec2;
use winit::{
    event::{Ime, KeyEvent, MouseScrollDelta, WindowEvent},
    keyboard::{Key as LogicalKey, KeyCode, ModifiersState, PhysicalKey},
    platform::modifier_supplement::KeyEventExtModifierSupplement,
};

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_IN_A_NOTCH: f32 = 40.0;

/// Turns winit's events into the engine's.
#[derive(Default)]
pub struct Translator {
    modifiers: ModifiersState,
    layout: LayoutWatcher,
}

impl Translator {
    /// Everything but the window's size and visibility, which need the window.
    pub fn translate(&mut self, event: &WindowEvent, mut emit: impl FnMut(PlatformEvent)) {
        let mut input = |event| emit(PlatformEvent::Input(event));
        match event {
            // Made-up presses are for keys that were held when the focus came, such as the Tab of Alt-Tab.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.translate_key(event, input),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Ime(Ime::Preedit(text, _)) => input(InputEvent::Composition(text.clone())),
            WindowEvent::Ime(Ime::Commit(text)) => typed(text, None, ModifiersState::empty()).for_each(input),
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
            WindowEvent::Touch(touch) => {
                let (id, at) = (TouchId(touch.id as u32), touch.location);
                emit(PlatformEvent::Touched(id, touch_phase(touch.phase), vec2(at.x as f32, at.y as f32)));
            }
            WindowEvent::Focused(focused) => emit(PlatformEvent::Focused(*focused)),
            WindowEvent::DroppedFile(path) => emit(PlatformEvent::FileDropped(path.clone())),
            WindowEvent::CloseRequested => emit(PlatformEvent::CloseRequested),
            _ => {}
        }
    }

    fn translate_key(&mut self, event: &KeyEvent, mut emit: impl FnMut(InputEvent)) {
        let pressed = event.state.is_pressed();
        if let PhysicalKey::Code(code) = event.physical_key
            && let Some(key) = key(code)
        {
            if pressed && let Some(meaning) = self.layout.event_for(key, &name_of(&event.logical_key)) {
                emit(meaning);
            }
            emit(match (pressed, event.repeat) {
                (true, false) => InputEvent::KeyPressed(key),
                (true, true) => InputEvent::KeyRepeated(key),
                (false, _) => InputEvent::KeyReleased(key),
            });
        }
        if let Some(text) = event.text.as_ref().filter(|_| pressed) {
            typed(text, event.text_with_all_modifiers(), self.modifiers).for_each(emit);
        }
    }
}

/// winit has the names of its logical keys from the web.
fn name_of(key: &LogicalKey) -> String {
    match key {
        LogicalKey::Character(text) => text.to_string(),
        LogicalKey::Named(name) => format!("{name:?}"),
        LogicalKey::Dead(_) | LogicalKey::Unidentified(_) => "Unidentified".to_owned(),
    }
}

/// A shortcut types nothing. With every modifier applied Ctrl+C is a control character, but Cmd+C is still a "c".
fn typed(text: &str, with_all_modifiers: Option<&str>, modifiers: ModifiersState) -> impl Iterator<Item = InputEvent> {
    let is_shortcut =
        modifiers.super_key() || with_all_modifiers.is_some_and(|text| text.starts_with(char::is_control));
    text.chars().filter(move |character| !is_shortcut && !character.is_control()).map(InputEvent::Text)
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

fn touch_phase(phase: winit::event::TouchPhase) -> TouchPhase {
    use winit::event::TouchPhase as Winit;
    match phase {
        Winit::Started => TouchPhase::Pressed,
        Winit::Moved => TouchPhase::Moved,
        Winit::Ended => TouchPhase::Released,
        Winit::Cancelled => TouchPhase::Cancelled,
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortcuts_type_nothing_but_alt_gr_does() {
        let count = |text, with_all, modifiers| typed(text, Some(with_all), modifiers).count();
        assert_eq!([count("c", "\u{3}", ModifiersState::CONTROL), count("c", "c", ModifiersState::SUPER)], [0, 0]);
        assert_eq!(
            [count("C", "C", ModifiersState::SHIFT), count("@", "@", ModifiersState::CONTROL | ModifiersState::ALT)],
            [1, 1]
        );
    }

    #[test]
    fn a_composed_letter_is_typed_once() {
        let (mut translator, mut seen) = (Translator::default(), Vec::new());
        for event in [Ime::Preedit("´".into(), None), Ime::Preedit(String::new(), None), Ime::Commit("é".into())] {
            translator.translate(&WindowEvent::Ime(event), |event| seen.push(event));
        }
        let expected =
            [InputEvent::Composition("´".into()), InputEvent::Composition(String::new()), InputEvent::Text('é')];
        assert_eq!(seen, expected.map(PlatformEvent::Input));
    }
}
