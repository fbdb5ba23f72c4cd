use crate::{
    Error, Result,
    input::{
        Gamepad, GamepadButton, GamepadId, Gamepads, Key, Keyboard, Mouse, MouseButton, Stick, direction::Direction,
    },
};
use std::{fmt, str::FromStr};

/// How far the wheel or the mouse must move in a step to count as down.
pub(super) const THRESHOLD: f32 = 0.5;

/// One thing that a player can press or push.
///
/// It is displayed and parsed by a name such as `Space`, `Mouse Left`, `Gamepad South` or `Left Stick Up`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Control {
    /// A key.
    Key(Key),
    /// A button of the mouse.
    Mouse(MouseButton),
    /// The wheel, turned one way. Its value is the notches in this step.
    Wheel(Direction),
    /// The mouse, moved one way. Its value is the distance in this step.
    Motion(Direction),
    /// A button or trigger of a gamepad.
    Gamepad(GamepadButton),
    /// A stick, pushed one way.
    Stick(Stick, Direction),
}

#[derive(Clone, Copy)]
pub(super) struct Devices<'a> {
    pub keyboard: &'a Keyboard,
    pub mouse: &'a Mouse,
    pub gamepads: &'a Gamepads,
    pub only_gamepad: Option<GamepadId>,
}

impl Devices<'_> {
    fn pads(&self) -> impl Iterator<Item = &Gamepad> {
        self.gamepads.iter().filter(|pad| self.only_gamepad.is_none_or(|id| id == pad.id()))
    }
}

impl Control {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let pushes = Direction::ALL.into_iter().flat_map(|way| {
            [Self::Wheel(way), Self::Motion(way), Self::Stick(Stick::Left, way), Self::Stick(Stick::Right, way)]
        });
        let buttons = MouseButton::ALL
            .iter()
            .map(|&it| Self::Mouse(it))
            .chain(GamepadButton::ALL.iter().map(|&it| Self::Gamepad(it)));
        Key::ALL.iter().map(|&key| Self::Key(key)).chain(buttons).chain(pushes)
    }

    /// Whether it is on a gamepad, and not on the keyboard or mouse.
    pub fn is_gamepad(self) -> bool {
        matches!(self, Self::Gamepad(_) | Self::Stick(..))
    }

    /// Whether its value is a distance, which has no upper limit.
    pub(super) fn is_relative(self) -> bool {
        matches!(self, Self::Wheel(_) | Self::Motion(_))
    }

    pub(super) fn is_stick(self) -> bool {
        matches!(self, Self::Stick(..))
    }

    pub(super) fn is_motion(self) -> bool {
        matches!(self, Self::Motion(_))
    }

    pub(super) fn is_down(self, devices: Devices<'_>) -> bool {
        match self {
            Self::Gamepad(button) => devices.pads().any(|pad| pad.is_down(button)),
            Self::Stick(stick, way) => devices.pads().any(|pad| pad.pushes(stick).is_down(way.vector())),
            _ => self.value(devices) > THRESHOLD,
        }
    }

    /// As `is_down`, by the rules of the replay that is playing.
    pub(super) fn is_still_held(self, devices: Devices<'_>) -> bool {
        if devices.keyboard.notes.rules.actions_follow_values {
            return self.value(devices) >= THRESHOLD;
        }
        self.is_down(devices) && (self.is_relative() || !self.was_pressed(devices))
    }

    pub(super) fn value(self, devices: Devices<'_>) -> f32 {
        let strongest = |value: &dyn Fn(&Gamepad) -> f32| devices.pads().map(value).fold(0.0, f32::max);
        match self {
            Self::Key(key) => devices.keyboard.is_down(key).into(),
            Self::Mouse(button) => devices.mouse.is_down(button).into(),
            Self::Wheel(way) => (-devices.mouse.wheel()).dot(way.vector()).max(0.0),
            Self::Motion(way) => devices.mouse.motion().dot(way.vector()).max(0.0),
            Self::Gamepad(button) => strongest(&|pad| pad.pressure(button)),
            Self::Stick(stick, way) => strongest(&|pad| pad.stick(stick).dot(way.vector())),
        }
    }

    /// Whether it was pressed in this step, which its value does not show if it is up again already.
    pub(super) fn was_pressed(self, devices: Devices<'_>) -> bool {
        match self {
            Self::Key(key) => devices.keyboard.was_pressed(key),
            Self::Mouse(button) => devices.mouse.was_pressed(button),
            Self::Gamepad(button) => devices.pads().any(|pad| pad.was_pressed(button)),
            Self::Wheel(_) => self.value(devices) > 0.0,
            Self::Stick(stick, way) => devices.pads().any(|pad| pad.pushes(stick).was_pressed(way.vector())),
            Self::Motion(_) => false,
        }
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Key(key) => write!(f, "{key}"),
            Self::Mouse(button) => write!(f, "Mouse {button:?}"),
            Self::Wheel(way) => write!(f, "Wheel {way:?}"),
            Self::Motion(way) => write!(f, "Motion {way:?}"),
            Self::Gamepad(button) => write!(f, "Gamepad {button:?}"),
            Self::Stick(stick, way) => write!(f, "{stick:?} Stick {way:?}"),
        }
    }
}

/// A name without what people vary in it: case, spaces, `_` and `-`.
pub(crate) fn folded(name: &str) -> String {
    crate::base::spelling::plain_letters(name).collect()
}

impl FromStr for Control {
    type Err = Error;

    /// Ignores case and spaces, and takes `1` for `Digit1`.
    fn from_str(text: &str) -> Result<Self> {
        let wanted = folded(text);
        let is_named = |control: &Self| {
            let name = folded(&control.to_string());
            name == wanted || name.strip_prefix("digit") == Some(&wanted)
        };
        Self::all().find(is_named).ok_or_else(|| {
            let examples = "\"A\", \"Space\", \"ShiftLeft\", \"Mouse Left\", \"Gamepad South\" or \"Left Stick Up\"";
            Error::invalid(format!("there is no control named {:?}; use a name such as {examples}", text.trim()))
        })
    }
}

macro_rules! controls_from {
    ($($variant:ident($source:ty)),*) => {$(
        impl From<$source> for Control {
            fn from(source: $source) -> Self {
                Self::$variant(source)
            }
        }

        impl From<$source> for super::Binding {
            fn from(source: $source) -> Self {
                Self::Button(source.into())
            }
        }
    )*};
}

controls_from!(Key(Key), Mouse(MouseButton), Gamepad(GamepadButton));
