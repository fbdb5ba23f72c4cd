//! Tests a step's input against the last step's layout, and hides from the game what the UI takes.

mod gestures;
mod keys;
mod passwords;
mod pointer;
mod rebinding;
mod scrolling;
mod typing;

use super::{
    InputDevice, Ui,
    memory::{Memory, Modifiers, Press, Signal},
    text_cache::TextCache,
    tree::{Node, Tree},
};
use engine::{
    Context,
    input::{GamepadEvent, Gamepads, InputEvent, Key, Keyboard, Mouse, MouseButton, Touches, WidgetAction},
    plugin::{
        Stepping,
        input::{RawGamepad, TakingGamepads, TakingKeys, TakingMouse, TakingTouches, WidgetNumber},
    },
};
use engine_kit::{TouchPad, control_names::PadFamily};

/// A stick or trigger past this makes the gamepad the device in use.
const WAKE_THRESHOLD: f32 = 0.5;

struct Reader<'a> {
    tree: &'a Tree,
    memory: &'a mut Memory,
    texts: &'a mut TextCache,
    keys: &'a mut Keyboard,
    mouse: &'a mut Mouse,
    pads: &'a mut Gamepads,
    touches: &'a mut Touches,
    cx: &'a Context,
    seconds: f32,
}

pub(super) fn read(ui: &Ui, cx: &Context) {
    let mut reader = Reader {
        tree: &ui.shown.tree,
        memory: &mut ui.memory.borrow_mut(),
        texts: &mut ui.caches.borrow_mut().texts,
        keys: &mut cx.built_in(),
        mouse: &mut cx.built_in(),
        pads: &mut cx.built_in(),
        touches: &mut cx.built_in(),
        cx,
        seconds: cx.time().real_elapsed().as_secs_f32(),
    };
    let mut is_rebinding = reader.tree.waiting_row.is_some() || reader.keys.notes().is_rebinding();
    let password_before = reader.password_on_screen();
    reader.report_late_presses();
    for (place, event) in cx.step_input().iter().enumerate() {
        reader.note_device(event);
        is_rebinding &= !reader.keys.notes().cancels_rebinding;
        let is_taken = if is_rebinding { reader.take_while_rebinding(event) } else { reader.take(event) };
        if is_taken || reader.ends_what_was_taken(event) {
            cx.hide_input(place);
        }
    }
    if !is_rebinding {
        reader.follow_sticks();
    }
    if let Some(before) = password_before {
        reader.record_password_on_screen(before);
    }
    reader.forget_what_is_not_held();
    reader.follow_pointers();
    reader.scroll_lists();
    reader.time_tooltip();
    reader.memory.live.editor.iter_mut().for_each(|editor| editor.idle_seconds += reader.seconds);
}

impl<'a> Reader<'a> {
    fn focused(&self) -> Option<usize> {
        self.tree.find(self.memory.focus?)
    }

    fn node(&self, index: usize) -> &'a Node {
        &self.tree.nodes[index]
    }

    fn signal(&mut self, index: usize, signal: Signal) {
        self.memory.live.signals.push((self.node(index).id, signal));
    }

    fn note_device(&mut self, event: &InputEvent) {
        let memory = &mut *self.memory;
        match *event {
            InputEvent::KeyPressed(_) => memory.device = InputDevice::Keyboard,
            InputEvent::Touch(..) => memory.device = InputDevice::Touch,
            InputEvent::MouseMoved(to)
                if ![memory.live.last_touch.map(|touch| touch.0), self.mouse.resting_at()].contains(&Some(to)) =>
            {
                (memory.device, memory.live.last_touch) = (InputDevice::Mouse, None);
            }
            InputEvent::MousePressed(_) | InputEvent::Wheel(_) if memory.live.last_touch.is_none() => {
                memory.device = InputDevice::Mouse
            }
            InputEvent::Gamepad(id, GamepadEvent::Button(_, amount)) if amount > WAKE_THRESHOLD => {
                self.note_gamepad(id)
            }
            InputEvent::Gamepad(id, GamepadEvent::Stick(_, at)) if at.length() > WAKE_THRESHOLD => {
                self.note_gamepad(id)
            }
            _ => {}
        }
    }

    fn note_gamepad(&mut self, id: engine::input::GamepadId) {
        self.memory.device = if id == TouchPad::ID { InputDevice::Touch } else { InputDevice::Gamepad };
        self.memory.live.pad_family = self.pads.get(id).map(|pad| PadFamily::of(pad.name())).unwrap_or_default();
    }

    /// False for what is left to the game.
    fn take(&mut self, event: &InputEvent) -> bool {
        match *event {
            InputEvent::KeyPressed(key) | InputEvent::KeyRepeated(key) => {
                let is_repeat = matches!(event, InputEvent::KeyRepeated(_));
                self.memory.live.modifiers.set(self.keys.meaning(key), true);
                let is_taken = self.take_key(key, is_repeat);
                if is_taken {
                    self.keys.hide(key);
                }
                is_taken
            }
            InputEvent::KeyReleased(key) => {
                self.memory.live.modifiers.set(self.keys.meaning(key), false);
                self.memory.live.ignores_text = false;
                false
            }
            InputEvent::KeyMeaning(..) => self.memory.live.editor.is_some(),
            InputEvent::Text(character) => {
                let is_taken = self.take_character(character);
                if is_taken {
                    self.keys.hide_character(character);
                }
                is_taken
            }
            InputEvent::Composition(ref text) => self.take_composition(text),
            InputEvent::Gamepad(id, GamepadEvent::Button(button, amount)) => {
                let is_taken = amount > WAKE_THRESHOLD
                    && self.pads.get(id).is_some_and(|pad| pad.was_pressed(button))
                    && self.take_button(button);
                if is_taken {
                    self.pads.hide(id, button);
                }
                is_taken
            }
            InputEvent::Gamepad(_, GamepadEvent::Stick(stick, _)) => self.takes_stick(stick),
            InputEvent::Widget(id, action) => {
                self.tree.find(id.number()).into_iter().for_each(|index| self.act_on(index, action));
                true
            }
            _ => self.take_pointer(event),
        }
    }

    fn ends_what_was_taken(&self, event: &InputEvent) -> bool {
        match *event {
            InputEvent::KeyReleased(key) | InputEvent::KeyRepeated(key) => self.keys.was_hidden(key),
            InputEvent::MouseReleased(button) => self.mouse.was_hidden(button),
            InputEvent::Gamepad(id, GamepadEvent::Button(button, _)) => {
                self.pads.get(id).is_some_and(|pad| pad.was_hidden(button))
            }
            _ => false,
        }
    }

    /// What a screen reader or a test asks for.
    fn act_on(&mut self, index: usize, action: WidgetAction) {
        let node = self.node(index);
        if node.is_disabled || !self.tree.is_active(node) {
            return;
        }
        if self.tree.can_focus(index, false) || self.tree.can_focus(index, self.is_carrying()) {
            self.memory.move_focus(self.tree, index, action == WidgetAction::Focus);
        }
        match action {
            WidgetAction::Focus => self.reveal(index),
            WidgetAction::Press => self.accept(index),
            WidgetAction::Increase => self.signal(index, Signal::Stepped(1)),
            WidgetAction::Decrease => self.signal(index, Signal::Stepped(-1)),
            _ => {}
        }
    }

    /// A rewind or a lost focus lets go of things with no event that says so.
    fn forget_what_is_not_held(&mut self) {
        let live = &mut self.memory.live;
        live.modifiers = Modifiers::default();
        for key in self.keys.meanings_held() {
            live.modifiers.set(Some(key), true);
        }
        live.fingers.retain(|&finger| self.touches.is_really_down(finger));
        live.presses.retain(|press| match press.finger {
            Some(finger) => live.fingers.contains(&finger),
            None => self.mouse.is_really_down(MouseButton::Left),
        });
    }

    fn time_tooltip(&mut self) {
        let live = &self.memory.live;
        let on = match self.memory.device {
            InputDevice::Mouse => live.hovered.filter(|_| live.presses.is_empty()),
            InputDevice::Touch => live.hovered,
            InputDevice::Keyboard | InputDevice::Gamepad => self.memory.focus.filter(|_| live.editor.is_none()),
        };
        // A finger that holds something in place asks what it is.
        let has_moved = |press: &Press| press.drag().is_some() && press.position.distance(press.start) > gestures::SLOP;
        let is_moving = live.carried.is_some() || live.presses.iter().any(has_moved);
        let on = on.and_then(|id| self.tree.find(id)).filter(|_| !is_moving);
        let owner =
            on.and_then(|on| self.tree.lineage(on).map(|index| self.node(index)).find(|node| !node.tooltip.is_empty()));
        let so_far = |id| live.dwelling.filter(|dwelling| dwelling.0 == id).map_or(0.0, |dwelling| dwelling.1);
        self.memory.live.dwelling = owner.map(|node| (node.id, (so_far(node.id) + self.seconds).min(1.0)));
    }
}

impl Modifiers {
    fn set(&mut self, meaning: Option<Key>, is_down: bool) {
        use Key::*;
        match meaning {
            Some(ShiftLeft | ShiftRight) => self.shift = is_down,
            Some(AltLeft | AltRight) => self.alt = is_down,
            Some(ControlLeft | ControlRight | SuperLeft | SuperRight) => self.command = is_down,
            _ => {}
        }
    }
}
