use super::{GamepadEvent, GamepadId, Key, MouseButton, TouchId, TouchPhase};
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
    /// A finger did something at this position, in the canvas's coordinates.
    Touch(TouchId, TouchPhase, Vec2),
    /// An input method, as for Japanese, has this text so far, or none any more. What the player settles on arrives as
    /// [`Text`](Self::Text).
    Composition(String),
    /// A screen reader or a test acted on a widget.
    Widget(WidgetId, WidgetAction),
}

/// What a widget is known by from one step to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct WidgetId(pub(crate) u64);

/// What can be done to a widget with no pointer and no keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum WidgetAction {
    /// It gets the focus, and is scrolled into view.
    Focus,
    /// As Enter would.
    Press,
    /// A slider or a choice goes one step on.
    Increase,
    /// It goes one step back.
    Decrease,
}
