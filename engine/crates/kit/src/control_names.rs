//! What keys and buttons are called on the screen, and the ids under which a game translates that.

use engine::{
    bindings::{Control, Direction},
    input::{GamepadButton, Key, MouseButton, Stick},
};
use std::fmt::{self, Display, Write};

/// Whose marks are printed on a gamepad's buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PadFamily {
    /// A, B, X and Y.
    #[default]
    Xbox,
    /// Cross, circle, square and triangle.
    PlayStation,
    /// As Xbox, with A and B swapped, and X and Y.
    Nintendo,
}

impl PadFamily {
    /// Guesses it from a gamepad's name.
    pub fn of(name: &str) -> Self {
        let mentions = |words: &[&str]| {
            words
                .iter()
                .any(|word| name.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes())))
        };
        // A browser gives the maker's number.
        if mentions(&["playstation", "dualshock", "dualsense", "sony", "ps3", "ps4", "ps5", "054c"]) {
            Self::PlayStation
        } else if mentions(&["nintendo", "switch", "joy-con", "057e"]) {
            Self::Nintendo
        } else {
            Self::Xbox
        }
    }
}

/// Writes a name in `CamelCase` as separate words.
pub struct Words<T> {
    name: T,
    is_id: bool,
}

impl<T: Display> Words<T> {
    /// As in "Open map".
    pub fn sentence(name: T) -> Self {
        Self { name, is_id: false }
    }

    /// As in "open-map".
    pub fn id(name: T) -> Self {
        Self { name, is_id: true }
    }
}

impl<T: Display> Display for Words<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        struct Splitter<'a, 'b> {
            out: &'a mut fmt::Formatter<'b>,
            is_id: bool,
            previous: Option<char>,
        }

        impl Write for Splitter<'_, '_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                for character in text.chars().filter(|&character| character != ' ') {
                    let previous = self.previous.replace(character);
                    if previous.is_some_and(|previous| {
                        character.is_uppercase() || previous.is_lowercase() && character.is_numeric()
                    }) {
                        self.out.write_char(if self.is_id { '-' } else { ' ' })?;
                    }
                    match previous {
                        None if !self.is_id => self.out.write_char(character)?,
                        _ => write!(self.out, "{}", character.to_lowercase())?,
                    }
                }
                Ok(())
            }
        }

        write!(Splitter { out, is_id: self.is_id, previous: None }, "{}", self.name)
    }
}

/// Such as "key-shift-left", "mouse-left", "gamepad-south" and "left-stick-up".
pub fn message_id(control: Control) -> impl Display {
    fmt::from_fn(move |f| {
        write!(f, "{}{}", if matches!(control, Control::Key(_)) { "key-" } else { "" }, Words::id(control))
    })
}

/// The English name of a control.
pub fn english(control: Control, family: PadFamily) -> impl Display {
    let arrow = |way: Direction| ["↑", "↓", "←", "→"][way as usize];
    fmt::from_fn(move |f| match control {
        Control::Key(key) => write_key(key, f),
        Control::Mouse(MouseButton::Left) => f.write_str("Left click"),
        Control::Mouse(MouseButton::Right) => f.write_str("Right click"),
        Control::Mouse(MouseButton::Middle) => f.write_str("Middle click"),
        Control::Wheel(way) => write!(f, "Wheel {}", arrow(way)),
        Control::Motion(way) => write!(f, "Mouse {}", arrow(way)),
        Control::Stick(stick, way) => {
            write!(f, "{} stick {}", if stick == Stick::Left { "L" } else { "R" }, arrow(way))
        }
        Control::Gamepad(button) => f.write_str(button_names(button)[family as usize]),
        _ => Words::sentence(control).fmt(f),
    })
}

fn write_key(key: Key, f: &mut fmt::Formatter) -> fmt::Result {
    use Key::*;
    const SIGNS: [(Key, &str); 16] = [
        (Up, "↑"),
        (Down, "↓"),
        (Left, "←"),
        (Right, "→"),
        (Escape, "Esc"),
        (Backquote, "`"),
        (Minus, "-"),
        (Equal, "="),
        (BracketLeft, "["),
        (BracketRight, "]"),
        (Backslash, "\\"),
        (Semicolon, ";"),
        (Quote, "'"),
        (Comma, ","),
        (Period, "."),
        (Slash, "/"),
    ];
    let name = key.name();
    let side = ["Left", "Right"].into_iter().find_map(|side| Some((side, name.strip_suffix(side)?)));
    match (SIGNS.iter().find(|sign| sign.0 == key), side) {
        (Some(sign), _) => f.write_str(sign.1),
        (_, Some((side, "Control"))) => write!(f, "{side} Ctrl"),
        (_, Some((side, modifier))) => write!(f, "{side} {modifier}"),
        _ => Words::sentence(name.strip_prefix("Digit").unwrap_or(name)).fmt(f),
    }
}

/// By [`PadFamily`].
fn button_names(button: GamepadButton) -> [&'static str; 3] {
    use GamepadButton::*;
    match button {
        South => ["A", "✕", "B"],
        East => ["B", "○", "A"],
        West => ["X", "□", "Y"],
        North => ["Y", "△", "X"],
        Up => ["Pad ↑"; 3],
        Down => ["Pad ↓"; 3],
        Left => ["Pad ←"; 3],
        Right => ["Pad →"; 3],
        LeftBumper => ["LB", "L1", "L"],
        RightBumper => ["RB", "R1", "R"],
        LeftTrigger => ["LT", "L2", "ZL"],
        RightTrigger => ["RT", "R2", "ZR"],
        LeftStick => ["LS", "L3", "LS"],
        RightStick => ["RS", "R3", "RS"],
        Start => ["Menu", "Options", "+"],
        Select => ["View", "Share", "-"],
        Guide => ["Guide", "PS", "Home"],
        _ => ["?"; 3],
    }
}

/// The English name of a direction, in small letters.
pub fn direction(way: Direction) -> &'static str {
    &direction_id(way)["ui-".len()..]
}

/// The id of the message that names a direction.
pub fn direction_id(way: Direction) -> &'static str {
    ["ui-up", "ui-down", "ui-left", "ui-right"][way as usize]
}

/// The id and the English name of four controls that have one name together.
pub fn of_group(binding: &engine::bindings::Binding) -> Option<(&'static str, &'static str)> {
    use engine::bindings::Binding;
    let groups = [
        (Binding::WASD, "keys-wasd", "WASD"),
        (Binding::ARROWS, "keys-arrows", "Arrows"),
        (Binding::DPAD, "gamepad-dpad", "D-pad"),
        (Binding::MOUSE_MOTION, "motion", "Mouse"),
        (Binding::WHEEL, "wheel", "Wheel"),
        (Stick::Left.into(), "left-stick", "L stick"),
        (Stick::Right.into(), "right-stick", "R stick"),
    ];
    groups.into_iter().find(|group| group.0 == *binding).map(|group| (group.1, group.2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_have_plain_names_and_ids() {
        let expected: [(Control, &str, &str); 7] = [
            (Key::W.into(), "key-w", "W"),
            (Key::F11.into(), "key-f11", "F11"),
            (Key::Digit1.into(), "key-digit-1", "1"),
            (Key::ControlLeft.into(), "key-control-left", "Left Ctrl"),
            (Key::PageUp.into(), "key-page-up", "Page up"),
            (GamepadButton::LeftBumper.into(), "gamepad-left-bumper", "LB"),
            (Control::Stick(Stick::Left, Direction::Up), "left-stick-up", "L stick ↑"),
        ];
        for (control, id, name) in expected {
            assert_eq!([message_id(control).to_string(), english(control, PadFamily::Xbox).to_string()], [id, name]);
        }
    }
}
