//! Keeps passwords out of a recording.
//!
//! While one is typed, the file gets a star for each character and none of the keys that spell it. The game does not get
//! those keys either, since a key that is tapped twice takes two steps, and the replay has to keep in step.

use crate::{
    input::{
        GamepadButton, GamepadEvent, GamepadId, InputEvent, Key, MouseButton, PasswordEntry, Stick, TouchId, TouchPhase,
    },
    platform::PlatformEvent,
};
use glam::Vec2;
use std::collections::VecDeque;

#[derive(Default)]
pub(crate) struct PasswordGuard {
    /// Input that waits until a step has shown whether it goes into a password field.
    delayed: VecDeque<PlatformEvent>,
    /// Whether input that can move the focus has been let through, and no step has seen it yet.
    may_move_focus: bool,
    /// What the platform has said of the key that it presses next.
    next_meaning: Option<(Key, Option<Key>)>,
    held_keys: Vec<HeldKey>,
    /// What went down on the on-screen keyboard, so that its release is left out too.
    unrecorded: Vec<Pressable>,
}

struct HeldKey {
    key: Key,
    meaning: Option<Key>,
    /// False while neither the game nor the file has its press.
    is_passed: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Pressable {
    Finger(TouchId),
    Mouse(MouseButton),
    Gamepad(GamepadId, GamepadButton),
}

impl PasswordGuard {
    /// Leaves in `events` what the game gets now, and puts into `recorded` what the file gets. `is_queue_empty` says
    /// whether steps have seen all earlier input.
    pub fn sift(
        &mut self,
        events: &mut Vec<PlatformEvent>,
        recorded: &mut Vec<PlatformEvent>,
        entry: PasswordEntry,
        is_queue_empty: bool,
    ) {
        self.may_move_focus &= !is_queue_empty;
        for event in events.drain(..) {
            match event {
                PlatformEvent::CloseRequested => self.delayed.push_front(event),
                _ => self.delayed.push_back(event),
            }
        }
        while let Some(event) = self.delayed.pop_front() {
            if entry != PasswordEntry::NoField && self.may_move_focus && may_spell(&event) {
                self.delayed.push_front(event);
                break;
            }
            let is_typing = matches!(entry, PasswordEntry::Typing | PasswordEntry::TypingOnScreen);
            let first = events.len();
            self.pass(event, is_typing, events);
            for event in &events[first..] {
                let stand_in = self.stand_in_for(event, entry);
                // Taps on the on-screen keyboard have none, and must not delay what the replay gets.
                self.may_move_focus |= stand_in.as_ref().is_some_and(may_move_focus);
                recorded.extend(stand_in);
            }
        }
    }

    fn pass(&mut self, event: PlatformEvent, is_typing: bool, out: &mut Vec<PlatformEvent>) {
        match event {
            PlatformEvent::Input(InputEvent::KeyMeaning(key, meaning)) => {
                self.next_meaning = Some((key, meaning));
                if !is_typing {
                    out.push(event);
                }
            }
            PlatformEvent::Input(InputEvent::KeyPressed(key) | InputEvent::KeyRepeated(key)) => {
                self.pass_press(key, event, is_typing, out)
            }
            PlatformEvent::Input(InputEvent::KeyReleased(key)) => {
                let held = self.held_keys.extract_if(.., |held| held.key == key).next();
                if held.map_or(!is_typing, |held| held.is_passed) {
                    out.push(event);
                }
            }
            PlatformEvent::Input(InputEvent::MousePressed(_)) => {
                self.pass_modifiers(out);
                out.push(event);
            }
            PlatformEvent::Focused(false) => {
                self.held_keys.clear();
                out.push(event);
            }
            _ => out.push(event),
        }
    }

    fn pass_press(&mut self, key: Key, event: PlatformEvent, is_typing: bool, out: &mut Vec<PlatformEvent>) {
        let told = self.next_meaning.take().filter(|told| told.0 == key);
        let meaning = told.map_or(Some(key), |told| told.1);
        let is_command = meaning.is_some_and(|meaning| meaning.is_editing_key() || meaning.is_function_key());
        let is_shortcut = self.is_shortcut_held() && !meaning.is_some_and(Key::is_modifier);
        let mut is_passed = !is_typing || is_command || is_shortcut;
        let is_repeat = matches!(event, PlatformEvent::Input(InputEvent::KeyRepeated(_)));
        match self.held_keys.iter().find(|held| held.key == key) {
            Some(held) if is_repeat => is_passed &= held.is_passed,
            _ => {
                self.held_keys.retain(|held| held.key != key);
                self.held_keys.push(HeldKey { key, meaning, is_passed });
            }
        }
        if is_passed {
            self.pass_modifiers(out);
            if is_typing && told.is_some() {
                out.push(PlatformEvent::Input(InputEvent::KeyMeaning(key, meaning)));
            }
            out.push(event);
        }
    }

    /// AltGr arrives as Control and Alt, and types characters.
    fn is_shortcut_held(&self) -> bool {
        use Key::*;
        let meanings = || self.held_keys.iter().filter_map(|held| held.meaning);
        meanings().any(|key| matches!(key, ControlLeft | ControlRight | SuperLeft | SuperRight))
            && !meanings().any(|key| matches!(key, AltLeft | AltRight))
    }

    /// Shift would tell which letters are capitals, so a modifier waits for a press that needs it.
    fn pass_modifiers(&mut self, out: &mut Vec<PlatformEvent>) {
        for held in &mut self.held_keys {
            if held.is_passed || !held.meaning.is_some_and(Key::is_modifier) {
                continue;
            }
            held.is_passed = true;
            if held.meaning != Some(held.key) {
                out.push(PlatformEvent::Input(InputEvent::KeyMeaning(held.key, held.meaning)));
            }
            out.push(PlatformEvent::Input(InputEvent::KeyPressed(held.key)));
        }
    }

    /// What the file gets for an event. The UI itself records what comes of the on-screen keyboard.
    fn stand_in_for(&mut self, event: &PlatformEvent, entry: PasswordEntry) -> Option<PlatformEvent> {
        let is_on_screen = entry == PasswordEntry::TypingOnScreen;
        if let Some((pressable, phase)) = pressable_of(event) {
            if is_on_screen && phase == TouchPhase::Pressed && !self.unrecorded.contains(&pressable) {
                self.unrecorded.push(pressable);
            }
            let is_unrecorded = self.unrecorded.contains(&pressable);
            if phase.is_end() {
                self.unrecorded.retain(|&other| other != pressable);
            }
            return (!is_unrecorded).then(|| event.clone());
        }
        let is_typing = is_on_screen || entry == PasswordEntry::Typing;
        let stand_in = match event {
            PlatformEvent::PointerMoved(_)
            | PlatformEvent::Input(InputEvent::MouseMoved(_) | InputEvent::MouseMotion(_) | InputEvent::Widget(..))
                if is_on_screen =>
            {
                return None;
            }
            PlatformEvent::Input(InputEvent::Gamepad(id, GamepadEvent::Stick(Stick::Left, _))) if is_on_screen => {
                InputEvent::Gamepad(*id, GamepadEvent::Stick(Stick::Left, Vec2::ZERO))
            }
            PlatformEvent::Input(InputEvent::Text(character)) if is_typing && !character.is_control() => {
                InputEvent::Text('*')
            }
            PlatformEvent::Input(InputEvent::Composition(text)) if is_typing => {
                InputEvent::Composition("*".repeat(text.chars().count()))
            }
            _ => return Some(event.clone()),
        };
        Some(PlatformEvent::Input(stand_in))
    }
}

/// What an event presses, moves or releases, if that can work the on-screen keyboard.
fn pressable_of(event: &PlatformEvent) -> Option<(Pressable, TouchPhase)> {
    Some(match *event {
        PlatformEvent::Touched(id, phase, _) | PlatformEvent::Input(InputEvent::Touch(id, phase, _)) => {
            (Pressable::Finger(id), phase)
        }
        PlatformEvent::Input(InputEvent::MousePressed(button)) => (Pressable::Mouse(button), TouchPhase::Pressed),
        PlatformEvent::Input(InputEvent::MouseReleased(button)) => (Pressable::Mouse(button), TouchPhase::Released),
        PlatformEvent::Input(InputEvent::Gamepad(id, GamepadEvent::Button(button, pressure))) => {
            use GamepadButton::*;
            if matches!(button, East | Select | Guide | RightTrigger | RightStick) {
                return None;
            }
            (Pressable::Gamepad(id, button), if pressure > 0.0 { TouchPhase::Pressed } else { TouchPhase::Released })
        }
        _ => return None,
    })
}

fn may_spell(event: &PlatformEvent) -> bool {
    match event {
        PlatformEvent::Input(InputEvent::KeyPressed(key) | InputEvent::KeyRepeated(key)) => !key.is_editing_key(),
        PlatformEvent::Input(InputEvent::KeyMeaning(..) | InputEvent::Text(_) | InputEvent::Composition(_)) => true,
        _ => false,
    }
}

fn may_move_focus(event: &PlatformEvent) -> bool {
    match event {
        PlatformEvent::Input(InputEvent::KeyPressed(key) | InputEvent::KeyRepeated(key)) => {
            use Key::*;
            matches!(key, Tab | Enter | NumpadEnter | Space | Escape | Up | Down | Left | Right | W | A | S | D)
        }
        // The focus follows the mouse.
        PlatformEvent::PointerMoved(_) | PlatformEvent::Input(InputEvent::MouseMoved(_) | InputEvent::Widget(..)) => {
            true
        }
        _ => pressable_of(event).is_some(),
    }
}
