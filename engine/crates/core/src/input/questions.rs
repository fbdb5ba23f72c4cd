//! Notes what a game asks the devices about, so that a tool can learn how it is played.
//!
//! While nothing listens, a question costs one load and one branch.

use super::{GamepadButton, Key, MouseButton, Stick};
use std::{
    cell::Cell,
    sync::atomic::{AtomicUsize, Ordering},
};

/// Something that a game can ask a device.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    /// The state of a key.
    Key(Key),
    /// The state of a button of the mouse.
    MouseButton(MouseButton),
    /// The state of a button of a gamepad.
    GamepadButton(GamepadButton),
    /// The position of a stick.
    Stick(Stick),
    /// The list of the keys that are held or were pressed.
    AnyKey,
    /// The text that was typed.
    Text,
    /// The position of the pointer.
    Pointer,
    /// The motion of the mouse.
    Motion,
    /// The turn of the wheel.
    Wheel,
    /// The list of the gamepads.
    Gamepads,
    /// The fingers on the screen.
    Touches,
}

const FIRST_BUTTON: usize = 9;
const FIRST_PAD_BUTTON: usize = FIRST_BUTTON + MouseButton::ALL.len();
const FIRST_KEY: usize = FIRST_PAD_BUTTON + GamepadButton::ALL.len();
const WORDS: usize = (FIRST_KEY + Key::ALL.len()).div_ceil(64);

/// How many listeners there are, on all threads.
static LISTENERS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static ASKED: [Cell<u64>; WORDS] = const { [const { Cell::new(0) }; WORDS] };
}

impl Question {
    /// Notes that the game asks it.
    #[inline(always)]
    pub(crate) fn note(self) {
        if LISTENERS.load(Ordering::Relaxed) != 0 {
            self.write_down();
        }
    }

    #[cold]
    fn write_down(self) {
        let place = self.place();
        ASKED.with(|words| words[place / 64].set(words[place / 64].get() | 1 << (place % 64)));
    }

    fn place(self) -> usize {
        match self {
            Self::Stick(stick) => stick as usize,
            Self::AnyKey => 2,
            Self::Text => 3,
            Self::Pointer => 4,
            Self::Motion => 5,
            Self::Wheel => 6,
            Self::Gamepads => 7,
            Self::Touches => 8,
            Self::MouseButton(button) => FIRST_BUTTON + button as usize,
            Self::GamepadButton(button) => FIRST_PAD_BUTTON + button as usize,
            Self::Key(key) => FIRST_KEY + key as usize,
        }
    }

    /// Every question that there is.
    pub fn all() -> impl Iterator<Item = Self> {
        let plain = [Self::AnyKey, Self::Text, Self::Pointer, Self::Motion, Self::Wheel, Self::Gamepads, Self::Touches];
        [Stick::Left, Stick::Right]
            .map(Self::Stick)
            .into_iter()
            .chain(plain)
            .chain(MouseButton::ALL.iter().copied().map(Self::MouseButton))
            .chain(GamepadButton::ALL.iter().copied().map(Self::GamepadButton))
            .chain(Key::ALL.iter().copied().map(Self::Key))
    }
}

/// A set of questions.
#[derive(Clone, Copy, Default, PartialEq, Hash)]
pub struct Questions([u64; WORDS]);

impl Questions {
    /// Whether this one is among them.
    pub fn contains(self, question: Question) -> bool {
        let place = question.place();
        self.0[place / 64] & 1 << (place % 64) != 0
    }

    /// Those that are in either set.
    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

/// Hears the questions of the games on its own thread, for as long as it exists.
pub struct Listener(());

impl Listener {
    /// Starts to listen.
    pub fn start() -> Self {
        LISTENERS.fetch_add(1, Ordering::Relaxed);
        Self(())
    }

    /// What was asked since the last call.
    pub fn take(&self) -> Questions {
        Questions(ASKED.with(|words| words.each_ref().map(Cell::take)))
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        LISTENERS.fetch_sub(1, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::{Listener, Question};

    #[test]
    fn each_question_is_heard_as_itself_and_only_once() {
        let listener = Listener::start();
        for question in Question::all() {
            question.note();
            let heard = listener.take();
            assert_eq!(Vec::from_iter(Question::all().filter(|&other| heard.contains(other))), [question]);
        }
    }
}
