use super::{InputEvent, Key, buttons::Buttons, notes::InputNotes, questions::Question};
#[cfg(target_family = "wasm")]
use std::sync::atomic::{AtomicBool, Ordering};

/// The service that holds the keyboard's state for this step.
///
/// Every press and release is seen by exactly one step. Ask for them in the updates: a frame may hold no step or
/// several, so a drawing hook can miss one or see it twice.
///
/// ```
/// # use engine::prelude::*;
/// fn wants_to_dash(keys: &Keyboard) -> bool {
///     keys.is_down(Key::ShiftLeft) && keys.was_pressed(Key::Space)
/// }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Keyboard {
    keys: Buttons<Key>,
    repeated: Vec<Key>,
    text: String,
    /// Of the keys that the platform has told of.
    meanings: Vec<(Key, Option<Key>)>,
    consumed: bool,
    pub(crate) notes: InputNotes,
}

#[cfg(target_family = "wasm")]
static KEYS_IN_USE: [AtomicBool; Key::ALL.len()] = [const { AtomicBool::new(false) }; _];

#[inline]
fn note_use(key: Key) {
    Question::Key(key).note();
    #[cfg(target_family = "wasm")]
    KEYS_IN_USE[key as usize].store(true, Ordering::Relaxed);
}

/// Whether the game has ever asked about it, so that a browser should leave it to the game.
#[cfg(target_family = "wasm")]
pub(crate) fn is_key_in_use(key: Key) -> bool {
    KEYS_IN_USE[key as usize].load(Ordering::Relaxed)
}

impl Keyboard {
    /// Whether the key is held.
    pub fn is_down(&self, key: Key) -> bool {
        note_use(key);
        !self.consumed && self.keys.down.contains(&key)
    }

    /// Whether the key went down in this step. A quick tap may be up again already.
    pub fn was_pressed(&self, key: Key) -> bool {
        note_use(key);
        self.keys.pressed.contains(&key)
    }

    /// Whether the key came up in this step.
    pub fn was_released(&self, key: Key) -> bool {
        note_use(key);
        self.keys.released.contains(&key)
    }

    /// As [`was_pressed`](Self::was_pressed), and again each time that the system repeats the key: for editing text.
    pub fn was_pressed_or_repeated(&self, key: Key) -> bool {
        self.was_pressed(key) || self.repeated.contains(&key)
    }

    /// The keys that are held, in the order that they went down.
    pub fn down(&self) -> &[Key] {
        Question::AnyKey.note();
        if self.consumed { &[] } else { &self.keys.down }
    }

    /// The keys that went down in this step.
    pub fn pressed(&self) -> &[Key] {
        Question::AnyKey.note();
        &self.keys.pressed
    }

    /// What a key stands for in the player's layout, for shortcuts. On a German keyboard `Key::Y` means `Key::Z`. A
    /// letter's place that has a sign on it means nothing, and one with a letter of another script means itself.
    ///
    /// Systems tell this with each press, so a key that has not been pressed yet means itself.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// fn wants_to_undo(keys: &Keyboard) -> bool {
    ///     keys.is_down(Key::ControlLeft) && keys.pressed().iter().any(|&key| keys.meaning(key) == Some(Key::Z))
    /// }
    /// ```
    pub fn meaning(&self, key: Key) -> Option<Key> {
        self.meanings.iter().find(|known| known.0 == key).map_or(Some(key), |known| known.1)
    }

    /// What was typed in this step, in the player's own layout, without control characters. A text field that must
    /// know whether a letter came before or after an Enter handles each [`InputEvent`](super::InputEvent) instead.
    pub fn text(&self) -> &str {
        Question::Text.note();
        self.notes.note_text_read();
        &self.text
    }

    /// Makes the keyboard seem idle for the rest of this step. The bindings see that only if it is called on
    /// `InputAdvanced` by a service whose `order` is below `order::BINDINGS`.
    ///
    /// To take input from the game, prefer the event `InputArrived`, which covers every device.
    pub fn consume(&mut self) {
        self.forget_step();
        self.consumed = true;
    }

    pub(crate) fn begin_step(&mut self) {
        self.consumed = false;
        self.notes.begin_step();
        self.forget_step();
    }

    fn forget_step(&mut self) {
        self.keys.begin_step();
        self.repeated.clear();
        self.text.clear();
    }

    pub(crate) fn take(&mut self, event: &InputEvent) -> bool {
        match *event {
            InputEvent::KeyPressed(key) => return self.keys.set(key, true),
            InputEvent::KeyReleased(key) => return self.keys.set(key, false),
            InputEvent::KeyRepeated(key) if !self.keys.was_hidden(key) => self.repeated.push(key),
            InputEvent::Text(character) if !character.is_control() => self.text.push(character),
            InputEvent::KeyMeaning(key, meaning) => {
                self.meanings.retain(|known| known.0 != key);
                self.meanings.push((key, meaning));
            }
            _ => {}
        }
        true
    }

    pub(crate) fn notes(&self) -> &InputNotes {
        &self.notes
    }

    pub(crate) fn notes_mut(&mut self) -> &mut InputNotes {
        &mut self.notes
    }
}

/// For the UI, which hides from the game what it takes.
impl Keyboard {
    pub(crate) fn hide(&mut self, key: Key) {
        note_use(key);
        self.keys.hide(key);
        self.repeated.retain(|&other| other != key);
    }

    pub(crate) fn hide_character(&mut self, character: char) {
        self.text.find(character).into_iter().for_each(|place| _ = self.text.remove(place));
    }

    pub(crate) fn was_hidden(&self, key: Key) -> bool {
        self.keys.was_hidden(key)
    }

    pub(crate) fn is_really_down(&self, key: Key) -> bool {
        self.keys.is_really_down(key)
    }

    pub(crate) fn meanings_held(&self) -> impl Iterator<Item = Key> {
        self.keys.really_down().filter_map(|key| self.meaning(key))
    }

    pub(crate) fn moved_letters(&self) -> impl Iterator<Item = (Key, Key)> {
        self.meanings.iter().filter_map(|&(key, meaning)| Some((key, meaning.filter(|it| it.is_letter())?)))
    }
}
