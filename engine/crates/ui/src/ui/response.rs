//! What a widget says of the player's input.

use super::{Element, WidgetState, memory::Signal, tree::Id};
use engine::graphics::Rect;

impl<K> Element<'_, K> {
    pub(super) fn id(&self) -> Id {
        self.node().id
    }

    pub(super) fn has_signal(&self, signal: Signal) -> bool {
        self.ui.memory.borrow().has_signal(self.id(), signal) && (signal == Signal::Back || self.is_enabled())
    }

    /// Input is tested against the last step's widgets, and the game may have disabled this one since.
    pub(super) fn is_enabled(&self) -> bool {
        self.ui.draft.borrow().tree.is_enabled(self.index)
    }

    pub(super) fn for_each_signal(&self, take: impl FnMut(Signal)) {
        self.ui.memory.borrow().signals(self.id()).filter(|_| self.is_enabled()).for_each(take);
    }

    /// Whether the player clicked, tapped or accepted it in this step. Asking makes any widget one that can be pressed.
    pub fn pressed(&self) -> bool {
        self.with(|node| (node.hears_press, node.is_focusable) = (true, true)).has_signal(Signal::Pressed)
    }

    /// Whether the player changed its value in this step.
    pub fn changed(&self) -> bool {
        self.node().is_changed
    }

    /// Whether the mouse or a finger is over it.
    pub fn hovered(&self) -> bool {
        let tree = &self.ui.shown.tree;
        let Some(own) = self.node().previous else { return false };
        let memory = self.ui.memory.borrow();
        let mut under_pointers = memory.live.pointed_at().filter_map(|id| tree.find(id));
        under_pointers.any(|under| tree.lineage(under).any(|index| index == own))
    }

    /// Whether it has the focus. The focus follows the mouse too, so this is the widget that the player is on.
    pub fn focused(&self) -> bool {
        self.ui.memory.borrow().focus == Some(self.id())
    }

    /// How far it is hovered or focused, eased from 0 to 1: for motion of your own.
    pub fn highlight(&self) -> f32 {
        self.previous().map_or(0.0, |node| node.amount(WidgetState::Hovered).max(node.amount(WidgetState::Focused)))
    }

    /// Whether the player pressed Escape or the east button. Asking takes those from the game, for the topmost widget
    /// that asks.
    pub fn dismissed(&self) -> bool {
        self.with(|node| node.hears_back = true).has_signal(Signal::Back)
    }

    /// What the player dropped on it in this step: see [`draggable`](Self::draggable). Asking makes it a place to drop on.
    pub fn dropped(&self) -> Option<usize> {
        let mut dropped = None;
        self.with(|node| node.hears_drop = true).for_each_signal(|signal| {
            if let Signal::Dropped(payload) = signal {
                dropped.get_or_insert(payload);
            }
        });
        dropped
    }

    /// Where it was in the last step, in the canvas's coordinates.
    pub fn bounds(&self) -> Option<Rect> {
        self.previous().map(|node| self.ui.shown.tree.on_canvas(node.bounds()))
    }
}
