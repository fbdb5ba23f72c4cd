use super::{GamepadButton, Key, MouseButton, Stick};
use glam::Vec2;

/// One thing that the player did. Each is also raised as an event, in order, before the step that sees it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum InputEvent {
    /// A key went down.
    KeyPressed(Key),
    /// The system repeated a key that is held.
    KeyRepeated(Key),
    /// A key came up.
    KeyReleased(Key),
    /// A character was typed.
    Text(char),
    /// The pointer moved to this position, in the canvas's coordinates.
    MouseMoved(Vec2),
    /// The mouse itself moved by this much, even if the pointer is locked or at the screen's edge.
    MouseMotion(Vec2),
    /// A mouse button went down.
    MousePressed(MouseButton),
    /// A mouse button came up.
    MouseReleased(MouseButton),
    /// The wheel turned by this many notches.
    Wheel(Vec2),
    /// Something happened to a gamepad.
    Gamepad(GamepadId, GamepadEvent),
    /// A finger was pressed, moved, released or cancelled at this position, in the canvas's coordinates.
    Touch(TouchId, TouchPhase, Vec2),
    /// The unfinished text of an input method (IME), as for Japanese. It is empty once composing ends. The finished
    /// text arrives as [`Text`](Self::Text).
    Composition(String),
    /// A screen reader or a test acted on a widget.
    Widget(WidgetId, WidgetAction),
    /// What a key stands for in the player's layout: see [`Keyboard::meaning`](super::Keyboard::meaning). It comes
    /// before each press of a key that differs from a US keyboard's.
    KeyMeaning(Key, Option<Key>),
}

/// Identifies a widget from one step to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct WidgetId(pub(crate) u64);

impl WidgetId {
    pub(crate) fn from_number(number: u64) -> Self {
        Self(number)
    }

    pub(crate) fn number(self) -> u64 {
        self.0
    }
}

/// An action on a widget that comes from a screen reader or a test, not from a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum WidgetAction {
    /// Focuses it, and scrolls it into view.
    Focus,
    /// Presses it, as Enter would.
    Press,
    /// Moves a slider or a choice one step forward.
    Increase,
    /// Moves a slider or a choice one step back.
    Decrease,
}

/// Identifies a finger. A number may be used again once its finger has lifted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TouchId(pub u32);

/// What a finger did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum TouchPhase {
    /// The finger touched the screen.
    Pressed,
    /// The finger moved.
    Moved,
    /// The finger lifted.
    Released,
    /// The system cancelled the touch, as for a gesture of its own.
    Cancelled,
}

impl TouchPhase {
    pub(crate) fn is_end(self) -> bool {
        matches!(self, Self::Released | Self::Cancelled)
    }
}

/// Tells gamepads apart. The first one is 0, and a number is used again once its gamepad is unplugged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct GamepadId(pub u8);

/// What happened to a gamepad.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum GamepadEvent {
    /// It was plugged in, and has this name.
    Connected(String),
    /// It was unplugged.
    Disconnected,
    /// A button has this pressure, from 0 to 1.
    Button(GamepadButton, f32),
    /// A stick has this position before the dead zone: from -1 to 1, with y down.
    Stick(Stick, Vec2),
}
