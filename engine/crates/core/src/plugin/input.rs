//! Taking input before the game sees it, and asking what the game listens for.

pub use crate::{
    input::{
        analogue::StickPushes,
        notes::{InputNotes, PasswordEntry, PasswordQuestion},
        questions::{Listener, Question, Questions},
        queue::PollDevices,
        replay_rules::ReplayRules,
    },
    io::bindings::rebinding::cancels_rebinding,
};

use crate::{
    __private::forward,
    bindings::{Actions, Bindings},
    input::{
        Gamepad, GamepadButton, GamepadId, Gamepads, InputEvent, InputQueue, Key, Keyboard, Mouse, MouseButton, Stick,
        TouchId, TouchPhase, Touches, WidgetId,
    },
};
use glam::Vec2;

/// Hides keys from the game, and reads those that are hidden.
#[forward(Keyboard)]
pub trait TakingKeys {
    /// The game sees no more of this key until it is released.
    fn hide(&mut self, key: Key);

    /// Takes a character out of the text of this step.
    fn hide_character(&mut self, character: char);

    /// Whether the key was hidden in this step.
    fn was_hidden(&self, key: Key) -> bool;

    /// Whether the key is held, hidden or not.
    fn is_really_down(&self, key: Key) -> bool;

    /// The meanings of the keys that are held, hidden or not.
    fn meanings_held(&self) -> impl Iterator<Item = Key>;

    /// Each key that has been found to carry another letter than on a US keyboard, with that letter.
    fn moved_letters(&self) -> impl Iterator<Item = (Key, Key)>;

    /// What the readers of input tell each other.
    fn notes(&self) -> &InputNotes;

    /// The same, to change.
    fn notes_mut(&mut self) -> &mut InputNotes;

    /// Starts a step on a keyboard that the engine does not feed.
    fn begin_step(&mut self);

    /// Feeds it an event. False if the event has to wait for the next step.
    fn take(&mut self, event: &InputEvent) -> bool;
}

/// Hides the mouse from the game, and reads what is hidden.
#[forward(Mouse)]
pub trait TakingMouse {
    /// The game sees no more of this button until it is released.
    fn hide(&mut self, button: MouseButton);

    /// Takes so many notches off this step's wheel.
    fn hide_wheel(&mut self, notches: Vec2);

    /// Whether the button was hidden in this step.
    fn was_hidden(&self, button: MouseButton) -> bool;

    /// Whether the button is held, hidden or not.
    fn is_really_down(&self, button: MouseButton) -> bool;

    /// A position that the player did not move it to: where it was found, or where a change of scale has put it.
    fn resting_at(&self) -> Option<Vec2>;
}

/// Hides fingers from the game, and reads those that are hidden.
#[forward(Touches)]
pub trait TakingTouches {
    /// The game sees no more of this finger.
    fn hide(&mut self, id: TouchId);

    /// Whether the finger is down, hidden or not.
    fn is_really_down(&self, id: TouchId) -> bool;
}

/// Hides buttons and sticks from the game.
#[forward(Gamepads)]
pub trait TakingGamepads {
    /// The game sees no more of this button until it is released.
    fn hide(&mut self, id: GamepadId, button: GamepadButton);

    /// The game sees this stick at rest, on every gamepad.
    fn hide_stick(&mut self, stick: Stick);

    /// Whether the game has ever looked at the gamepads.
    fn is_watched(&self) -> bool;
}

/// Reads a [`Gamepad`] whatever is hidden.
#[forward(Gamepad)]
pub trait RawGamepad {
    /// Whether the button was hidden in this step.
    fn was_hidden(&self, button: GamepadButton) -> bool;

    /// Whether the button is held, hidden or not.
    fn is_really_down(&self, button: GamepadButton) -> bool;

    /// The directions in which a stick is pushed.
    fn pushes(&self, stick: Stick) -> StickPushes;
}

/// Sorts keys by what they do.
#[forward(Key)]
pub trait KeyKinds: Copy {
    /// Whether it is one of A to Z.
    fn is_letter(self) -> bool;

    /// Whether it is F1 or one of those that follow.
    fn is_function_key(self) -> bool;

    /// Whether it is a modifier, such as Shift.
    fn is_modifier(self) -> bool;

    /// Whether it edits text or moves the caret or the focus, and types no character.
    fn is_editing_key(self) -> bool;
}

/// Tells the phases that end a touch from the others.
#[forward(TouchPhase)]
pub trait TouchEnd: Copy {
    /// Whether the finger has lifted or was cancelled.
    fn is_end(self) -> bool;
}

/// Takes events out of an [`InputQueue`] of a plugin's own.
#[forward(InputQueue)]
pub trait TakingEvents {
    /// The oldest event, if `take` accepts it for this step.
    fn pop_if(&mut self, take: impl FnOnce(&InputEvent) -> bool) -> Option<InputEvent>;
}

/// What [`Bindings`] are listening for.
#[forward(Bindings<A>)]
pub trait BindingsState<A: Actions> {
    /// The action that waits for a control, and which part of its binding comes next.
    fn rebinding_part(&self) -> Option<(A, usize)>;

    /// The one gamepad that they read, if they do not read all.
    fn sole_gamepad(&self) -> Option<GamepadId>;
}

/// The number behind a [`WidgetId`], for a UI that hands them out.
#[forward(WidgetId)]
pub trait WidgetNumber: Copy {
    /// The id with this number.
    fn from_number(number: u64) -> Self;

    /// Its number.
    fn number(self) -> u64;
}
