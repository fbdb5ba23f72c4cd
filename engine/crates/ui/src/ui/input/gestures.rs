//! What one pointer's press becomes: a tap, a slide, a selection, a drag or a swipe.

use super::Reader;
use crate::ui::{
    Role,
    memory::{Drag, Gesture, Press, Signal},
    tree::{Level, Node},
};
use engine::{input::TouchId, plugin::input::TakingKeys};
use glam::Vec2;

/// A pointer that moves less than this many of the UI's units is still pressing one place.
pub(super) const SLOP: f32 = 6.0;
/// A finger that rests this long picks up what it is on, where moving at once would scroll.
const HOLD_SECONDS: f32 = 0.35;
const DOUBLE_CLICK_SECONDS: f32 = 0.35;
/// A list scrolls while something is dragged this near to its end.
const EDGE: f32 = 24.0;
/// It scrolls this many units a second for each unit that the pointer is nearer.
const EDGE_SPEED: f32 = 25.0;

/// Whether a point is on the track or box of a widget, and not on its caption.
fn is_on_control(node: &Node, point: Vec2) -> bool {
    node.unmirrored(point).x >= node.mirror(node.settled.control).x - SLOP
}

impl Reader<'_> {
    /// False if the press is left to the game.
    pub(super) fn press(&mut self, finger: Option<TouchId>, at: Vec2) -> bool {
        let is_old_replay = self.keys.notes().is_before_format_3;
        let live = &mut self.memory.live;
        live.pointer = Some(at);
        live.carried = None;
        let target = self.target_at(at);
        self.memory.live.presses.retain(|press| press.finger != finger && !(is_old_replay && target.is_some()));
        let is_on_keyboard = target.is_some_and(|index| self.tree.root_of(self.node(index)).level == Level::Keyboard);
        let was_editing = target.is_some_and(|index| self.memory.editor_of(self.node(index).id).is_some());
        if !is_on_keyboard && !was_editing {
            self.memory.stop_editing();
        }
        let Some(index) = target else {
            let trap = self.tree.trap();
            if let Some(popup) = trap.filter(|trap| trap.level == Level::Popup) {
                self.signal(popup.node, Signal::Back);
            }
            return trap.is_some();
        };
        let mut was_coasting = false;
        for list in self.tree.lineage(index) {
            was_coasting |= self.stop_scrolling(list) && !is_old_replay;
        }
        let on_bar = self.tree.lineage(index).find_map(|list| Some((list, self.grip_on_bar(list, at)?)));
        let (holder, gesture) = match on_bar.filter(|_| finger.is_none()) {
            Some((list, grip)) => (list, Gesture::Thumb(grip)),
            None if was_coasting || self.node(index).is_disabled => (index, Gesture::Blocked),
            None => match self.begin_gesture(index, finger, at, was_editing) {
                Some(gesture) => (index, gesture),
                None => return true,
            },
        };
        let widget = self.node(holder).id;
        let mut press = Press { widget, finger, start: at, position: at, seconds: 0.0, gesture, over: None };
        self.move_press(&mut press, at);
        self.keep_press(press);
        true
    }

    /// `None` if the press has done all that it will.
    fn begin_gesture(&mut self, index: usize, finger: Option<TouchId>, at: Vec2, was_editing: bool) -> Option<Gesture> {
        self.focus_under_pointer(index);
        let node = self.node(index);
        // In a list, a finger has to show first which way it is going.
        let may_scroll = finger.is_some() && self.scrolling_list_round(index).is_some();
        if node.role == Role::Slider && is_on_control(node, at) && !may_scroll {
            return Some(Gesture::Slide);
        }
        if !node.role.is_field() || !is_on_control(node, at) || finger.is_some() || node.key_cap.is_some() {
            return Some(Gesture::Tap);
        }
        self.memory.start_editing(self.tree, node);
        let place = self.place_at(at);
        let extends = was_editing && self.memory.live.modifiers.shift;
        let editor = self.memory.live.editor.as_mut()?;
        if was_editing && editor.idle_seconds < DOUBLE_CLICK_SECONDS && editor.selection() == (place..place) {
            editor.select(editor.word_at(place));
            return None;
        }
        editor.move_to(place, extends);
        Some(Gesture::Select)
    }

    fn grip_on_bar(&self, list: usize, at: Vec2) -> Option<f32> {
        let node = self.node(list);
        let [track, thumb] = self.tree.scroll_bar(node).filter(|_| !node.is_disabled)?;
        let at = node.unmirrored(at);
        let axis = node.axis();
        let grip = at[axis] - thumb.top_left()[axis];
        let is_on_thumb = (0.0..thumb.size()[axis]).contains(&grip);
        track.grown(SLOP / 2.0).contains(at).then_some(if is_on_thumb { grip } else { thumb.size()[axis] / 2.0 })
    }

    pub(super) fn move_press(&mut self, press: &mut Press, to: Vec2) {
        let widget = self.tree.find(press.widget);
        if let Some(index) = widget
            && matches!(press.gesture, Gesture::Tap | Gesture::Blocked)
            && to.distance(press.start) > SLOP
        {
            self.decide_gesture(press, index, to);
        }
        if press.steered().is_some_and(|steered| self.is_steered(steered)) {
            press.gesture = Gesture::Blocked;
            press.start = to;
        }
        match (press.gesture, widget) {
            (Gesture::Swipe(list), _) => self.swipe(list, press.position, to),
            (Gesture::Slide, Some(index)) => self.slide(index, to),
            (Gesture::Thumb(grip), Some(list)) => self.drag_thumb(list, to, grip),
            (Gesture::Select, _) if to != press.position && self.memory.editor_of(press.widget).is_some() => {
                let place = self.place_at(to);
                if let Some(editor) = &mut self.memory.live.editor {
                    editor.move_to(place, true);
                }
            }
            _ => {}
        }
        press.position = to;
    }

    /// For a press that has moved too far to be on one place.
    fn decide_gesture(&mut self, press: &mut Press, index: usize, to: Vec2) {
        let node = self.node(index);
        let moved = (node.local(to) - node.local(press.start)).abs();
        let axis = usize::from(moved.y > moved.x);
        let list = self.scrolling_lists_round(index).find(|&list| self.node(list).axis() == axis);
        match list.filter(|_| press.finger.is_some()) {
            Some(list) => {
                press.gesture = Gesture::Swipe(self.node(list).id);
                press.position = press.start;
            }
            None if press.gesture == Gesture::Blocked => {}
            None if node.role == Role::Slider && is_on_control(node, press.start) => press.gesture = Gesture::Slide,
            None => self.start_drag(press),
        }
    }

    fn start_drag(&self, press: &mut Press) {
        let Some(index) = self.tree.find(press.widget) else { return };
        let Some(source) = self.tree.lineage(index).find(|&source| self.node(source).payload.is_some()) else { return };
        if let Some(drag) = self.drag_of(source) {
            press.gesture = Gesture::Drag(drag, self.node(source).bounds().center() - press.start);
        }
    }

    /// `None` unless the widget has something to pick up, and no other pointer has done so.
    pub(super) fn drag_of(&self, source: usize) -> Option<Drag> {
        let node = self.node(source);
        if node.is_disabled || self.memory.live.drags().any(|other| other.source == node.id) {
            return None;
        }
        Some(Drag { source: node.id, payload: node.payload?, cell: self.tree.cell_of(source) })
    }

    fn slide(&mut self, index: usize, to: Vec2) {
        let (start, length) = self.tree.knob_path(self.node(index));
        let fraction = (self.node(index).unmirrored(to).x - start.x) / length;
        self.signal(index, Signal::SlidTo(fraction.clamp(0.0, 1.0)));
    }

    /// One more step in which the pointer is down, over the widget `under`.
    pub(super) fn hold_press(&mut self, press: &mut Press, under: Option<usize>) {
        press.seconds += self.seconds;
        if press.gesture == Gesture::Tap && press.finger.is_some() && press.seconds >= HOLD_SECONDS {
            self.start_drag(press);
        }
        if press.drag().is_some()
            && let Some(list) = under.and_then(|under| self.scrolling_list_round(under))
        {
            let node = self.node(list);
            let middle = node.settled.rect.grown(-EDGE);
            let at = node.unmirrored(press.position);
            let beyond = (at - middle.bottom_right()).max(Vec2::ZERO) + (at - middle.top_left()).min(Vec2::ZERO);
            self.scroll_by(list, beyond[node.axis()] * EDGE_SPEED * self.seconds);
        }
    }

    /// `counts` is false for a finger that the system has cancelled.
    pub(super) fn release(&mut self, finger: Option<TouchId>, counts: bool) {
        let Some(press) = self.take_press(finger) else { return };
        let Some(index) = self.target_of_held_press(press.position).filter(|_| counts) else { return };
        let node = self.node(index);
        let is_on_its_widget = node.id == press.widget && node.is_focusable;
        match press.gesture {
            Gesture::Drag(drag, _) => self.drop_on(self.tree.hit(press.position), drag),
            Gesture::Blocked if is_on_its_widget && node.is_disabled => self.signal(index, Signal::Refused),
            Gesture::Tap if is_on_its_widget => self.tap(index, press.position),
            _ => {}
        }
    }

    /// Closes the list or the keyboard that another finger has opened meanwhile, for a widget that opens its own.
    fn close_overlay_for(&mut self, node: &Node) {
        let Some(overlay) = self.tree.trap().filter(|_| !self.tree.is_active(node)) else { return };
        match overlay.level {
            Level::Popup => self.signal(overlay.node, Signal::Back),
            _ if node.role == Role::DropDown => self.memory.stop_editing(),
            _ => return,
        }
        if !node.is_pointer_only {
            self.memory.focus = Some(node.id);
        }
    }

    fn tap(&mut self, index: usize, at: Vec2) {
        let node = self.node(index);
        let control = node.mirror(node.settled.control);
        let is_on_first_third = (control.x..control.x + control.w / 3.0).contains(&node.unmirrored(at).x);
        match node.role {
            Role::Slider if self.is_steered(node.id) => {}
            Role::Slider if is_on_control(node, at) => self.slide(index, at),
            Role::Choice if is_on_first_third => self.signal(index, Signal::Stepped(-1)),
            _ => {
                if node.role.is_field() || node.role == Role::DropDown {
                    self.close_overlay_for(node);
                }
                // Another finger may have taken the focus, which has to be where the typing goes.
                if node.role.is_field() {
                    self.focus_under_pointer(index);
                }
                self.activate(index);
            }
        }
    }
}
