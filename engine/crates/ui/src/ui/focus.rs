//! Where the focus can be, where a direction takes it, and where it goes when widgets come and go.

use super::{
    InputDevice, Role,
    editor::{DEFAULT_MAX_LENGTH, Editor},
    memory::Memory,
    tree::{Id, Level, Node, Tree},
};
use engine::{Context, bindings::Direction, graphics::Rect};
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

    /// The next stop for Tab. The rows of a list count as one stop, at the first or last that is in view.
    pub(super) fn next_by_tab(&self, from: Option<usize>, is_backward: bool, is_carrying: bool) -> Option<usize> {
        let own_row = from.and_then(|from| self.row_of(from));
        let is_wanted = |&index: &usize| match (self.row_of(index), own_row) {
            _ if Some(index) == from => false,
            (Some(row), Some(own)) if row.0 == own.0 => row == own && (Some(index) < from) == is_backward,
            (Some(_), _) => self.is_shown_by_its_list(index),
            (None, _) => true,
        };
        let stops = self.stops(is_carrying);
        next_of(stops.clone().filter(is_wanted), from, is_backward).or_else(|| next_of(stops, from, is_backward))
    }

    /// The list and the row, for a cell of a long list or an item of any list.
    fn row_of(&self, index: usize) -> Option<(Id, usize)> {
        let node = &self.nodes[index];
        let list = node.settled.list.filter(|_| node.role == Role::Item);
        self.cell_of(index).or(list.map(|list| (self.nodes[list].id, index)))
    }

    fn is_shown_by_its_list(&self, index: usize) -> bool {
        let node = &self.nodes[index];
        node.settled.list.is_none_or(|list| self.nodes[list].inside().overlaps(node.settled.rect))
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

/// The stop after `from` in the order of the tree, or before it. It goes round at the ends.
pub(super) fn next_of(
    mut stops: impl DoubleEndedIterator<Item = usize> + Clone,
    from: Option<usize>,
    is_backward: bool,
) -> Option<usize> {
    if is_backward {
        stops.clone().rfind(|&index| Some(index) < from).or_else(|| stops.next_back())
    } else {
        stops.clone().find(|&index| Some(index) > from).or_else(|| stops.next())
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
        let cell = tree.cell_of(focus);
        // A modal that a row has opened leaves the row declared, for the focus to come back to.
        if cell.is_some() || tree.trap().is_none() {
            self.live.focused_cell = cell;
        }
    }

    /// The password field that has the focus while nothing is being edited.
    pub(super) fn idle_password_field<'a>(&self, tree: &'a Tree) -> Option<&'a Node> {
        if !tree.has_password_field || self.live.editor.is_some() {
            return None;
        }
        let node = &tree.nodes[tree.find(self.focus?)?];
        (node.role == Role::PasswordField).then_some(node)
    }

    pub(super) fn start_editing(&mut self, tree: &Tree, field: &Node) {
        let has_keyboard =
            self.device == InputDevice::Gamepad || self.device == InputDevice::Touch && !tree.has_touch_keyboard;
        if !field.role.is_field() {
            return;
        }
        if self.editor_of(field.id).is_none() {
            self.stop_editing();
        }
        let max_length = field.max_length.unwrap_or(DEFAULT_MAX_LENGTH);
        let text = tree.text(if field.role == Role::PasswordField { field.secret } else { field.value });
        let unfinished = self.live.finished_edits.iter().rfind(|edit| edit.0 == field.id);
        let text = unfinished.map_or(text, |edit| &edit.1);
        let editor = self.live.editor.get_or_insert_with(|| Editor::new(field.id, field.role, text, max_length));
        editor.has_keyboard = has_keyboard;
    }
}

/// Keeps the focus on something that can have it. False if the game asked for a widget that is not there.
pub(super) fn settle(tree: &Tree, old: &Tree, memory: &mut Memory, wanted: &str, cx: &Context) -> bool {
    let is_carrying = memory.live.carried.is_some();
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
    let focused_before = memory.focus.and_then(|id| old.find(id)).map(|index| &old.nodes[index]);
    let has_left_panel = focused_before.is_none_or(|node| {
        let root = tree.find(old.nodes[old.root_of(node).node].id);
        root.is_none_or(|root| !tree.is_active(&tree.nodes[root]))
    });
    let mut target = None;
    if let Some(place) = returning.filter(|_| current.is_none() && has_left_panel) {
        // A page that is shown again gets the focus where it had it, and not on its first widget.
        // A page may be several panels, or widgets outside any.
        let index = stop(memory.returns[place]);
        let root = index.map(|index| tree.root_of(&tree.nodes[index]));
        if entry.is_none() || root.is_some_and(|root| is_new(root) && Some(root.level) == top_level) {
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
        let place =
            focused_before.filter(|node| !has_left_panel || node.parent.is_none()).map(|node| node.bounds().center());
        let nearness =
            |index: &usize| place.map_or(0.0, |place| tree.nodes[*index].bounds().center().distance_squared(place));
        let nearest = || tree.stops(is_carrying).min_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        current.is_none().then(nearest).flatten().map(|index| (index, false))
    });
    match target {
        Some((index, starts_editing)) => {
            // A direction that is held was meant for the widget that has lost the focus.
            if current.is_none() {
                memory.live.held = None;
            }
            memory.move_focus(tree, index, starts_editing);
        }
        None if current.is_none() => {
            // It comes back when its panel does, as after a pause or under another scene.
            let owner = focused_before.and_then(|node| old.root_of(node).owner);
            let is_covered = owner.is_some_and(|owner| cx.has_component(owner) && !cx.is_enabled(owner));
            memory.returns.drain(..memory.returns.len().saturating_sub(MAX_RETURNS - 1));
            memory.returns.extend(memory.focus.take().filter(|&id| is_covered || tree.find(id).is_some()));
        }
        None => {}
    }
    memory.focus.and_then(|id| tree.find(id)).into_iter().for_each(|index| memory.note_cell(tree, index));
    asked != Some(None)
}
