//! Where the focus can be, where a direction takes it, and where it goes when widgets come and go.

use super::{
    InputDevice, Role,
    arrangement::Place,
    editor::{DEFAULT_MAX_LENGTH, Editor},
    memory::Memory,
    tree::{Level, Node, Tree},
};
use crate::{bindings::Direction, graphics::Rect};
use glam::Vec2;

/// No more panels than this remember where the focus was before them.
const MAX_RETURNS: usize = 32;

impl Tree {
    /// While something is carried, only places to drop it count.
    pub(super) fn can_focus(&self, index: usize, is_carrying: bool) -> bool {
        let node = &self.nodes[index];
        let is_stop = match node.role {
            _ if is_carrying => node.hears_drop,
            // The focus scrolls a list of plain text.
            Role::List => node.settled.max_scroll > 0.0 && !self.holds_focusable(index),
            _ => node.is_focusable,
        };
        is_stop && !node.is_disabled && !node.is_pointer_only && self.is_active(node)
    }

    fn holds_focusable(&self, index: usize) -> bool {
        self.children_of(index).iter().any(|&child| {
            self.nodes[child].is_focusable && !self.nodes[child].is_disabled || self.holds_focusable(child)
        })
    }

    pub(super) fn stops(&self, is_carrying: bool) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.nodes.len()).filter(move |&index| self.can_focus(index, is_carrying))
    }

    pub(super) fn lists_round(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.nodes[index].settled.list, |&list| self.nodes[list].settled.list)
    }

    /// The widget that the focus goes to. `wraps` lets it go round from the last of a column to the first.
    pub(super) fn neighbor(&self, from: usize, direction: Direction, is_carrying: bool, wraps: bool) -> Option<usize> {
        let node = &self.nodes[from];
        let name = self.text(node.neighbors[direction as usize]);
        if let Some(named) =
            self.stops(is_carrying).filter(|_| !name.is_empty()).find(|&index| self.is_named(index, name))
        {
            return Some(named);
        }
        let way = direction.vector();
        // Within a list the focus may go to what is out of view. From outside, it comes to what is seen.
        let nearest = |start: Rect, list: Option<usize>| {
            let candidates = self.stops(is_carrying).filter(|&index| index != from).filter_map(|index| {
                let other = &self.nodes[index];
                let is_shared = other.settled.list.is_some_and(|its| self.lists_round(from).any(|own| own == its));
                let area = if is_shared { other.bounds() } else { other.visible_bounds()? };
                let is_inside = list.is_none_or(|list| self.lists_round(index).any(|its| its == list));
                Some((distance(start, area, way).filter(|_| is_inside)?, index))
            });
            candidates.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index)| index)
        };
        let found = self.lists_round(from).map(Some).chain([None]).find_map(|list| nearest(node.bounds(), list));
        let is_long = |list: usize| self.nodes[list].cells.is_some();
        let may_wrap = wraps && (way.y != 0.0 || node.key_cap.is_some()) && !self.lists_round(from).any(is_long);
        let found = found.or_else(|| {
            let behind =
                self.stops(is_carrying).map(|index| self.nodes[index].bounds()).fold(node.bounds(), Rect::union);
            let start = node.bounds().translated(-way * (behind.size() + node.bounds().size()));
            nearest(start, None).filter(|_| may_wrap)
        })?;
        // A row of tabs is entered at the chosen one.
        let row =
            self.nodes[found].parent.filter(|&row| self.nodes[row].role == Role::Tabs && node.parent != Some(row));
        row.and_then(|row| self.children_of(row).iter().copied().find(|&tab| self.nodes[tab].is_selected))
            .or(Some(found))
    }

    fn entry_of(&self, root: usize) -> Option<usize> {
        let mut stops = self.stops(false).filter(|&index| self.nodes[index].settled.root == root);
        let is_idle_tab = |index: &usize| self.nodes[*index].role == Role::Tab && !self.nodes[*index].is_selected;
        stops
            .clone()
            .find(|&index| self.nodes[index].is_autofocus)
            .or_else(|| stops.clone().find(|it| !is_idle_tab(it)))
            .or_else(|| stops.next())
    }
}

/// `None` unless `to` lies in that direction. What is in line comes before what is nearer but off to the side.
fn distance(from: Rect, to: Rect, way: Vec2) -> Option<f32> {
    let (between, across) = (to.center() - from.center(), way.perp().abs());
    let gaps = between.abs() - (from.size() + to.size()) / 2.0;
    let (ahead, aside) = (gaps.dot(way.abs()), gaps.dot(across));
    let overlap_allowed = from.size().min(to.size()).dot(way.abs()) / 2.0;
    let penalty = if aside < 0.0 { 0.0 } else { 3.0 * aside + 40.0 };
    (between.dot(way) > 0.0 && ahead > -overlap_allowed).then(|| ahead + penalty + 0.01 * between.abs().dot(across))
}

impl Memory {
    /// `starts_editing` is for a text field that the player can type into at once.
    pub(super) fn move_focus(&mut self, tree: &Tree, index: usize, starts_editing: bool) {
        let node = &tree.nodes[index];
        (self.focus, self.live.should_reveal_focus, self.live.is_focus_left_behind) = (Some(node.id), true, false);
        self.note_cell(tree, index);
        if node.key_cap.is_none() && self.editor_of(node.id).is_none() {
            self.stop_editing();
            if starts_editing && matches!(self.device, InputDevice::Keyboard | InputDevice::Mouse) {
                self.start_editing(tree, node);
            }
        }
    }

    fn note_cell(&mut self, tree: &Tree, focus: usize) {
        let cell = tree.lineage(focus).find_map(|index| match tree.nodes[index] {
            Node { place: Place::Cell(cell), parent: Some(list), .. } => Some((tree.nodes[list].id, cell)),
            _ => None,
        });
        // A modal that a row has opened leaves the row declared, for the focus to come back to.
        if cell.is_some() || tree.trap().is_none() {
            self.live.focused_cell = cell;
        }
    }

    pub(super) fn start_editing(&mut self, tree: &Tree, field: &Node) {
        let has_keyboard = matches!(self.device, InputDevice::Gamepad | InputDevice::Touch);
        if field.role != Role::TextField {
            return;
        }
        if self.editor_of(field.id).is_none() {
            self.stop_editing();
        }
        let max_length = field.max_length.unwrap_or(DEFAULT_MAX_LENGTH);
        self.live
            .editor
            .get_or_insert_with(|| Editor::new(field.id, tree.text(field.value), max_length))
            .has_keyboard = has_keyboard;
    }
}

/// Keeps the focus on something that can have it. False if the game asked for a widget that is not there.
pub(super) fn settle(tree: &Tree, old: &Tree, memory: &mut Memory, wanted: &str) -> bool {
    memory.live.drag.take_if(|drag| drag.grip.is_none() && tree.stops(true).next().is_none());
    let is_carrying = memory.live.drag.is_some_and(|drag| drag.grip.is_none());
    let stop = |id| tree.find(id).filter(|&index| tree.can_focus(index, false) || tree.can_focus(index, is_carrying));
    let current = memory.focus.and_then(stop);
    // After a snapshot file is loaded every panel is new, and the stored focus is in one of them.
    let is_new = |root: &super::tree::Root| {
        tree.nodes[root.node].previous.is_none() && !(old.nodes.is_empty() && current.is_some())
    };
    let top_level =
        tree.roots.iter().filter(|root| is_new(root) && root.level != Level::Tooltip).map(|root| root.level).max();
    let mut new_roots =
        (0..tree.roots.len()).filter(|&root| Some(tree.roots[root].level) == top_level && is_new(&tree.roots[root]));
    let asked = (!wanted.is_empty()).then(|| tree.stops(false).find(|&index| tree.is_named(index, wanted)));
    let entry = new_roots.find_map(|root| tree.entry_of(root));

    let returning = memory.returns.iter().rposition(|&id| stop(id).is_some());
    let has_left_panel = memory.focus.and_then(|id| old.find(id)).is_none_or(|index| {
        let root = tree.find(old.nodes[old.root_of(&old.nodes[index]).node].id);
        root.is_none_or(|root| !tree.is_active(&tree.nodes[root]))
    });
    let mut target = None;
    if let Some(place) = returning.filter(|_| current.is_none() && has_left_panel) {
        // A page that is shown again gets the focus where it had it, and not on its first widget.
        let index = stop(memory.returns[place]);
        if entry.is_none_or(|entry| {
            index.is_some_and(|index| tree.nodes[index].settled.root == tree.nodes[entry].settled.root)
        }) {
            memory.returns.truncate(place);
            target = index.map(|index| (index, false));
        }
    }
    if let Some(entry) = entry.filter(|_| target.is_none()) {
        memory.returns.drain(..memory.returns.len().saturating_sub(MAX_RETURNS - 1));
        memory.returns.extend(memory.focus);
        target = Some((entry, true));
    }
    let target = asked.flatten().map(|index| (index, true)).or(target).or_else(|| {
        let place = memory
            .focus
            .and_then(|id| old.find(id))
            .filter(|_| !has_left_panel)
            .map(|index| old.nodes[index].bounds().center());
        let nearness =
            |index: &usize| place.map_or(0.0, |place| tree.nodes[*index].bounds().center().distance_squared(place));
        let nearest = || tree.stops(is_carrying).min_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        current.is_none().then(nearest).flatten().map(|index| (index, false))
    });
    match target {
        Some((index, starts_editing)) => memory.move_focus(tree, index, starts_editing),
        None if current.is_none() => {
            // It comes back when its panel does, as after a pause.
            memory.returns.drain(..memory.returns.len().saturating_sub(MAX_RETURNS - 1));
            memory.returns.extend(memory.focus.take().filter(|&id| tree.find(id).is_some()));
        }
        None => {}
    }
    memory.focus.and_then(|id| tree.find(id)).into_iter().for_each(|index| memory.note_cell(tree, index));
    asked != Some(None)
}
