//! The keys and the gamepad, outside a text field.

use super::Reader;
use crate::{
    menu::{FIRST_REPEAT_SECONDS, REPEAT_SECONDS, WAYS},
    ui::{
        Role,
        focus::next_of,
        memory::{Drag, Signal},
    },
};
use engine::{
    bindings::Direction,
    input::{GamepadButton, Key, Stick},
    plugin::input::{KeyKinds, RawGamepad, TakingGamepads, TakingKeys},
};

/// How many times its own length a list scrolls in a second, with the stick all the way over.
const STICK_SCROLL_SPEED: f32 = 3.0;

impl Reader<'_> {
    pub(super) fn is_carrying(&self) -> bool {
        self.memory.live.carried.is_some()
    }

    fn has_the_keys(&self) -> bool {
        self.focused().is_some() || self.tree.trap().is_some()
    }

    pub(super) fn take_key(&mut self, place: Key, is_repeat: bool) -> bool {
        let meaning = self.keys.meaning(place);
        self.memory.live.ignores_text &= is_repeat;
        if self.memory.live.editor.is_some() && meaning.is_none_or(|key| self.take_editing_key(key, is_repeat)) {
            return true;
        }
        if self.take_idle_password_key(meaning) {
            return true;
        }
        // WASD are places, whatever letters are on them.
        let key = meaning.filter(|meaning| !meaning.is_letter()).unwrap_or(place);
        let modifiers = self.memory.live.modifiers;
        // Alt+Enter and Ctrl+S are the game's.
        if modifiers.alt
            || modifiers.command
            || is_repeat && !(self.keys.was_hidden(place) && matches!(key, Key::Tab | Key::PageUp | Key::PageDown))
        {
            return false;
        }
        let way = WAYS.iter().position(|way| way.1.contains(&key));
        match (key, self.focused()) {
            (Key::Escape, _) => return self.go_back(),
            _ if !self.has_the_keys() => return false,
            (Key::Tab, _) => self.tab(modifiers.shift),
            (Key::Space, Some(focus)) if self.node(focus).payload.is_some() && !self.is_carrying() => {
                self.pick_up(focus)
            }
            (Key::Enter | Key::NumpadEnter | Key::Space, focus) => {
                focus.into_iter().for_each(|focus| self.accept(focus))
            }
            (Key::PageUp | Key::PageDown | Key::Home | Key::End, _) => {
                let pages = if matches!(key, Key::Home | Key::End) { 1e12 } else { 0.9 };
                return self.scroll_pages(if matches!(key, Key::PageUp | Key::Home) { -pages } else { pages });
            }
            // W and S must not start to type in a field that they pass.
            _ => match way {
                Some(way) => self.push(Direction::ALL[way], key == WAYS[way].1[0]),
                None => return false,
            },
        }
        self.memory.live.ignores_text = true;
        true
    }

    pub(super) fn take_button(&mut self, button: GamepadButton) -> bool {
        if self.take_keyboard_button(button) {
            return true;
        }
        match (button, self.focused()) {
            (GamepadButton::East, _) => return self.go_back(),
            _ if !self.has_the_keys() => return false,
            (GamepadButton::South, focus) => focus.into_iter().for_each(|focus| self.accept(focus)),
            (GamepadButton::West, Some(focus)) if self.is_carrying() => self.accept(focus),
            (GamepadButton::West, Some(focus)) if self.node(focus).payload.is_some() => self.pick_up(focus),
            (GamepadButton::LeftBumper | GamepadButton::RightBumper, _) => {
                let is_usable = |node: &crate::ui::tree::Node| {
                    !node.is_disabled && !node.is_pointer_only && self.tree.is_active(node)
                };
                let Some(tabs) = self.tree.nodes.iter().position(|node| node.role == Role::Tabs && is_usable(node))
                else {
                    return false;
                };
                let steps =
                    if (button == GamepadButton::LeftBumper) != self.node(tabs).settled.is_mirrored { -1 } else { 1 };
                self.signal(tabs, Signal::Stepped(steps));
                let all = self.tree.children_of(tabs);
                if let Some(chosen) =
                    all.iter().position(|&tab| self.node(tab).is_selected).filter(|_| !self.is_carrying())
                {
                    self.memory.move_focus(
                        self.tree,
                        all[(chosen as i32 + steps).rem_euclid(all.len() as i32) as usize],
                        false,
                    );
                }
            }
            _ => match WAYS.iter().position(|way| way.2 == button) {
                Some(way) => self.push(Direction::ALL[way], false),
                None => return false,
            },
        }
        true
    }

    pub(super) fn takes_stick(&self, stick: Stick) -> bool {
        self.has_the_keys() && (stick == Stick::Left || self.list_to_scroll().is_some())
    }

    /// Also repeats a direction that is held, on any device.
    pub(super) fn follow_sticks(&mut self) {
        let pushed = |pad: &engine::input::Gamepad| {
            let leaning = |way: &Direction| pad.stick(Stick::Left).dot(way.vector());
            let ways = Direction::ALL.into_iter().filter(|way| pad.pushes(Stick::Left).was_pressed(way.vector()));
            // A stick that is pushed down and drifts to the side is still pushed down.
            ways.max_by(|a, b| leaning(a).total_cmp(&leaning(b)))
                .filter(|way| Direction::ALL.iter().all(|other| leaning(other) <= leaning(way).max(0.0)))
        };
        let is_held = |way: Direction| {
            let (_, keys, button) = WAYS[way as usize];
            keys.iter().any(|&key| self.keys.is_really_down(key))
                || self
                    .pads
                    .iter()
                    .any(|pad| pad.is_really_down(button) || pad.pushes(Stick::Left).is_down(way.vector()))
        };
        if !self.has_the_keys() {
            self.memory.live.held = None;
            return;
        }
        // A browser leaves Tab to a game that has asked about it.
        self.keys.is_down(Key::Tab);
        let held =
            self.memory.live.held.filter(|held| is_held(held.0)).map(|(way, seconds)| (way, seconds - self.seconds));
        self.memory.live.held = held;
        if let Some(way) = self.pads.iter().find_map(pushed) {
            self.push(way, false);
        } else if let Some((way, ..=0.0)) = held {
            self.memory.live.held = Some((way, REPEAT_SECONDS));
            self.go(way, false, true);
        }
        self.pads.hide_stick(Stick::Left);
        if let Some(list) = self.list_to_scroll() {
            let node = self.node(list);
            let amount: f32 = self.pads.iter().map(|pad| (pad.stick(Stick::Right) * node.forward())[node.axis()]).sum();
            if amount != 0.0 {
                self.scroll_pages(amount * STICK_SCROLL_SPEED * self.seconds);
            }
            self.pads.hide_stick(Stick::Right);
        }
    }

    pub(super) fn push(&mut self, direction: Direction, starts_editing: bool) {
        // This step's time is taken off again below, with that of a direction which is only held.
        self.memory.live.held = Some((direction, FIRST_REPEAT_SECONDS + self.seconds));
        self.go(direction, starts_editing, false);
    }

    fn go(&mut self, direction: Direction, starts_editing: bool, is_repeat: bool) {
        let Some(focus) = self.focused() else { return };
        let node = self.node(focus);
        let way = direction.vector() * node.forward();
        if way.x != 0.0 && matches!(node.role, Role::Slider | Role::Choice) && !self.is_carrying() {
            return self.signal(focus, Signal::Stepped(way.x as i32));
        }
        if node.role == Role::List
            && way[node.axis()] != 0.0
            && self.scroll_by(focus, way[node.axis()] * self.line_length())
        {
            return;
        }
        let target =
            self.first_in_view(focus).or_else(|| self.tree.neighbor(focus, direction, self.is_carrying(), !is_repeat));
        if let Some(target) = target {
            self.memory.move_focus(self.tree, target, starts_editing);
            // Moving along a row of tabs turns the page.
            if node.role == Role::Tab && self.node(target).parent == node.parent {
                self.signal(target, Signal::Pressed);
            }
        } else if let Some(list) = node.settled.list {
            // Text may lie beyond the last thing that takes the focus.
            let way = direction.vector() * self.node(list).forward();
            self.scroll_by(list, way[self.node(list).axis()] * self.line_length());
        }
    }

    /// Where the focus picks up after the player has scrolled away from it.
    fn first_in_view(&self, focus: usize) -> Option<usize> {
        let node = self.node(focus);
        let is_seen = |&index: &usize| self.tree.is_unclipped_at(index, self.node(index).bounds().center());
        let mut stops =
            self.tree.stops(self.is_carrying()).filter(|&index| self.node(index).settled.list == node.settled.list);
        (self.memory.live.is_focus_left_behind && !is_seen(&focus)).then(|| stops.find(is_seen)).flatten()
    }

    pub(super) fn tab(&mut self, is_backward: bool) {
        let target = if self.keys.notes().is_before_format_3 {
            next_of(self.tree.stops(self.is_carrying()), self.focused(), is_backward)
        } else {
            self.tree.next_by_tab(self.focused(), is_backward, self.is_carrying())
        };
        if let Some(target) = target {
            self.memory.move_focus(self.tree, target, true);
        }
    }

    /// Enter or the south button.
    pub(super) fn accept(&mut self, index: usize) {
        let node = self.node(index);
        if let Some(drag) = self.memory.live.carried.take() {
            self.drop_on(Some(index), drag);
        } else if node.payload.is_some() && !node.hears_press {
            self.pick_up(index);
        } else {
            self.activate(index);
        }
    }

    /// What a click and a key have in common.
    pub(super) fn activate(&mut self, index: usize) {
        let node = self.node(index);
        // A widget reports one press in a step.
        if self.memory.has_signal(node.id, Signal::Pressed) && !self.keys.notes().is_before_format_3 {
            return self.memory.live.late_presses.push(node.id);
        }
        self.signal(index, if node.is_disabled { Signal::Refused } else { Signal::Pressed });
        match node.key_cap {
            Some(cap) => self.press_key_cap(cap),
            None if !node.is_disabled => self.memory.start_editing(self.tree, node),
            None => {}
        }
    }

    pub(super) fn report_late_presses(&mut self) {
        for id in std::mem::take(&mut self.memory.live.late_presses) {
            if let Some(index) = self.tree.find(id) {
                self.activate(index);
            }
        }
    }

    fn pick_up(&mut self, index: usize) {
        self.memory.live.carried = self.drag_of(index);
    }

    pub(super) fn drop_on(&mut self, under: Option<usize>, drag: Drag) {
        let target = under.and_then(|under| self.tree.lineage(under).find(|&index| self.node(index).hears_drop));
        let is_open = |&index: &usize| self.node(index).id != drag.source && !self.node(index).is_disabled;
        target.filter(is_open).into_iter().for_each(|target| self.signal(target, Signal::Dropped(drag.payload)));
    }

    /// False if nothing in the UI has a use for it.
    pub(super) fn go_back(&mut self) -> bool {
        let dragged = self.memory.live.drags().next();
        if let Some(drag) = dragged {
            self.memory.live.carried = None;
            self.memory.live.presses.retain(|press| press.drag().is_none());
            self.tree.find(drag.source).into_iter().for_each(|source| self.memory.move_focus(self.tree, source, false));
            return true;
        }
        if self.memory.live.editor.is_some() {
            self.memory.stop_editing();
            return true;
        }
        let listeners =
            self.tree.nodes.iter().enumerate().filter(|(_, node)| node.hears_back && self.tree.is_active(node));
        let top = listeners.max_by_key(|(index, node)| (node.settled.root, *index));
        top.into_iter().for_each(|(index, _)| self.signal(index, Signal::Back));
        top.is_some() || self.tree.trap().is_some()
    }
}
