//! From the engine's input events to Dear ImGui's.

use dear_imgui_rs::{Io, Key as Their, MouseButton as TheirButton};
use engine::input::{InputEvent, Key, MouseButton};

const MODIFIERS: [(Their, [Key; 2]); 4] = [
    (Their::ModCtrl, [Key::ControlLeft, Key::ControlRight]),
    (Their::ModShift, [Key::ShiftLeft, Key::ShiftRight]),
    (Their::ModAlt, [Key::AltLeft, Key::AltRight]),
    (Their::ModSuper, [Key::SuperLeft, Key::SuperRight]),
];

/// A mouse position must be in the window's units already. `held` tracks the keys from call to call.
pub(super) fn feed(io: &mut Io, event: &InputEvent, held: &mut Vec<Key>) {
    match *event {
        InputEvent::KeyPressed(key) | InputEvent::KeyReleased(key) => {
            let down = matches!(event, InputEvent::KeyPressed(_));
            held.retain(|&other| other != key);
            held.extend(down.then_some(key));
            for (modifier, sides) in MODIFIERS.iter().filter(|(_, sides)| sides.contains(&key)) {
                io.add_key_event(*modifier, sides.iter().any(|side| held.contains(side)));
            }
            their_key(key).into_iter().for_each(|key| io.add_key_event(key, down));
        }
        InputEvent::Text(character) => io.add_input_character(character),
        InputEvent::MouseMoved(to) => io.add_mouse_pos_event(to.to_array()),
        InputEvent::MousePressed(button) | InputEvent::MouseReleased(button) => {
            if let Some(button) = their_button(button) {
                io.add_mouse_button_event(button, matches!(event, InputEvent::MousePressed(_)));
            }
        }
        InputEvent::Wheel(by) => io.add_mouse_wheel_event(by.to_array()),
        _ => {}
    }
}

fn their_button(button: MouseButton) -> Option<TheirButton> {
    Some(match button {
        MouseButton::Left => TheirButton::Left,
        MouseButton::Right => TheirButton::Right,
        MouseButton::Middle => TheirButton::Middle,
        MouseButton::Back => TheirButton::Extra1,
        MouseButton::Forward => TheirButton::Extra2,
        _ => return None,
    })
}

fn their_key(key: Key) -> Option<Their> {
    macro_rules! table {
        ($($same:ident)*; $($ours:ident $theirs:ident,)*) => {
            match key {
                $(Key::$same => Some(Their::$same),)*
                $(Key::$ours => Some(Their::$theirs),)*
                _ => None,
            }
        };
    }
    table! {
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
        Tab PageUp PageDown Home End Insert Delete Backspace Space Enter Escape
        Comma Minus Period Slash Semicolon Equal Backslash CapsLock ScrollLock NumLock PrintScreen Pause;
        Left LeftArrow, Right RightArrow, Up UpArrow, Down DownArrow, ContextMenu Menu, Quote Apostrophe,
        ControlLeft LeftCtrl, ShiftLeft LeftShift, AltLeft LeftAlt, SuperLeft LeftSuper,
        ControlRight RightCtrl, ShiftRight RightShift, AltRight RightAlt, SuperRight RightSuper,
        BracketLeft LeftBracket, BracketRight RightBracket, Backquote GraveAccent, NumpadEnter KeypadEnter,
        Digit0 Key0, Digit1 Key1, Digit2 Key2, Digit3 Key3, Digit4 Key4,
        Digit5 Key5, Digit6 Key6, Digit7 Key7, Digit8 Key8, Digit9 Key9,
    }
}
