//! What keys mean in the player's layout, from the names that the system gives them.

use super::{InputEvent, Key};

/// The letters up to here are Latin. Keyboards for other scripts have the US letters printed on them too.
const LAST_LATIN: char = '\u{24f}';
const LETTER_COUNT: usize = 26;

/// A platform's memory of the keys that have ever meant something else than on a US keyboard.
#[derive(Default)]
pub(crate) struct LayoutWatcher {
    unusual_keys: Vec<Key>,
}

impl LayoutWatcher {
    /// The event that has to come before a press of `key`, if any. `name` is what the layout makes of the key, as the
    /// web's `KeyboardEvent.key` names that: "z", "Z", "я", "Home" or "Control".
    pub fn event_for(&mut self, key: Key, name: &str) -> Option<InputEvent> {
        let meaning = meaning_of(key, name);
        if meaning != Some(key) && !self.unusual_keys.contains(&key) {
            self.unusual_keys.push(key);
        }
        self.unusual_keys.contains(&key).then_some(InputEvent::KeyMeaning(key, meaning))
    }
}

impl Key {
    pub(crate) fn is_letter(self) -> bool {
        (self as usize) < LETTER_COUNT
    }

    pub(crate) fn is_function_key(self) -> bool {
        self != Self::F && self.name().starts_with('F')
    }

    pub(crate) fn is_modifier(self) -> bool {
        use Key::*;
        matches!(
            self,
            ShiftLeft | ShiftRight | ControlLeft | ControlRight | AltLeft | AltRight | SuperLeft | SuperRight
        )
    }

    pub(crate) fn is_editing_key(self) -> bool {
        use Key::*;
        let moves = matches!(self, Up | Down | Left | Right | Home | End | PageUp | PageDown | Tab);
        moves || matches!(self, Enter | NumpadEnter | Escape | Backspace | Delete | Insert)
    }
}

fn meaning_of(key: Key, name: &str) -> Option<Key> {
    match name.parse::<char>() {
        Ok(letter) if letter.is_ascii_alphabetic() => {
            Some(Key::ALL[usize::from(letter.to_ascii_lowercase() as u8 - b'a')])
        }
        Ok(sign) if key.is_letter() && sign <= LAST_LATIN => None,
        Ok(_) => Some(key),
        Err(_) => Some(key_named(name, key).unwrap_or(key)),
    }
}

/// For layouts that make Caps Lock a Control key, and for the number pad while Num Lock is off.
fn key_named(name: &str, place: Key) -> Option<Key> {
    let name = match name {
        // X11 calls Alt so while Shift is held.
        "Meta" if matches!(place, Key::AltLeft | Key::AltRight) => return None,
        "Meta" => "Super",
        "Enter" if place == Key::NumpadEnter => return None,
        _ => name.strip_prefix("Arrow").unwrap_or(name),
    };
    let has_name = |key: &Key| match key.name().strip_prefix(name) {
        Some("") => key.is_editing_key() || *key == Key::CapsLock,
        Some("Left" | "Right") => key.is_modifier(),
        _ => false,
    };
    if has_name(&place) {
        return Some(place);
    }
    Key::ALL.iter().copied().find(has_name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_mean_their_latin_letter_or_else_their_place() {
        use Key::*;
        let cases = [
            ("German", Y, "z", Some(Z)),
            ("French, with Shift", W, "Z", Some(Z)),
            ("French", M, ",", None),
            ("French", Digit2, "é", Some(Digit2)),
            ("Dvorak", Slash, "z", Some(Z)),
            ("Bépo", Z, "à", None),
            ("Russian", Z, "я", Some(Z)),
            ("Arabic", B, "لا", Some(B)),
            ("no Caps Lock", CapsLock, "Control", Some(ControlLeft)),
            ("US", ControlRight, "Control", Some(ControlRight)),
            ("US", SuperRight, "Meta", Some(SuperRight)),
            ("US, with Shift", AltLeft, "Meta", Some(AltLeft)),
            ("US", NumpadEnter, "Enter", Some(NumpadEnter)),
            ("German", AltRight, "AltGraph", Some(AltRight)),
            ("no Num Lock", Numpad0, "Insert", Some(Insert)),
            ("no Num Lock", Numpad4, "ArrowLeft", Some(Left)),
        ];
        for (layout, key, name, meaning) in cases {
            assert_eq!(meaning_of(key, name), meaning, "{layout}: {key}");
        }
    }

    #[test]
    fn a_change_back_to_the_us_layout_is_told_too() {
        let mut watcher = LayoutWatcher::default();
        assert_eq!(watcher.event_for(Key::Y, "y"), None);
        assert_eq!(watcher.event_for(Key::Y, "z"), Some(InputEvent::KeyMeaning(Key::Y, Some(Key::Z))));
        assert_eq!(watcher.event_for(Key::Y, "y"), Some(InputEvent::KeyMeaning(Key::Y, Some(Key::Y))));
    }
}
