//! What a widget says of the player's input.

use super::{Element, WidgetState, memory::Signal, tree::Id};
use crate::graphics::Rect;

impl<K> Element<'_, K> {
    pub(super) fn id(&self) -> Id {
        self.node().id
    }

    pub(super) fn has_signal(&self, signal: Signal) -> bool {
        self.ui.memory.borrow().has_signal(self.id(), signal)
    }

    /// Whether the player clicked, tapped or accepted it in this step. Asking makes any widget one that can be pressed.
    pub fn pressed(&self) -> bool {
        self.with(|node| (node.hears_press, node.is_focusable) = (true, true)).has_signal(Signal::Pressed)
    }

    /// Whether the player changed its value in this step.
    pub fn changed(&self) -> bool {
        self.node().is_changed
    }

    /// Whether the pointer is over it.
    pub fn hovered(&self) -> bool {
        let (tree, hovered) = (&self.ui.shown.tree, self.ui.memory.borrow().live.hovered);
        let (Some(hovered), Some(own)) = (hovered.and_then(|id| tree.find(id)), self.node().previous) else {
            return false;
        };
        tree.lineage(hovered).any(|index| index == own)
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
        let id = self.with(|node| node.hears_drop = true).id();
        self.ui
            .memory
            .borrow()
            .signals(id)
            .find_map(|signal| if let Signal::Dropped(it) = signal { Some(it) } else { None })
    }

    /// Where it was in the last step, in the canvas's coordinates.
    pub fn bounds(&self) -> Option<Rect> {
        self.previous().map(|node| self.ui.shown.tree.on_canvas(node.bounds()))
    }
}
