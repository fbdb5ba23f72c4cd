//! The tree as tests and screen readers see it.

use super::{Role, Ui, WidgetState, tree::Tree};
use engine::{
    graphics::Rect,
    input::WidgetId,
    plugin::{graphics::RectBounds, input::WidgetNumber},
};
use glam::Vec2;

/// One widget as the last step left it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WidgetInfo {
    /// Identifies it from one step to the next.
    pub id: WidgetId,
    /// The widget that it was declared in.
    pub parent: Option<WidgetId>,
    /// What kind it is.
    pub role: Role,
    /// Its key, or empty if it has none.
    pub key: String,
    /// Its caption.
    pub text: String,
    /// The option that is chosen, what is typed, or the text of a slider's value. For a password it is stars.
    pub value: String,
    /// Its tooltip, or empty if it has none.
    pub tooltip: String,
    /// How far along a slider or a progress bar is, from 0 to 1.
    pub fraction: f32,
    /// Its box, in the canvas's coordinates.
    pub bounds: Rect,
    /// Where a click reaches it, unless it is covered or scrolled out of view.
    pub click_point: Option<Vec2>,
    /// Whether it is switched on or chosen.
    pub selected: bool,
    /// Whether it has the focus.
    pub focused: bool,
    /// Whether the focus can come to it.
    pub focusable: bool,
    /// False if the game has disabled it.
    pub enabled: bool,
    /// Whether it is live. It is not under a modal, or while its owner is paused or covered.
    pub active: bool,
}

impl Tree {
    pub(super) fn on_canvas(&self, area: Rect) -> Rect {
        Rect::from_top_left(area.top_left() * self.scale, area.size() * self.scale)
    }

    fn click_point(&self, index: usize) -> Option<Vec2> {
        let node = &self.nodes[index];
        let transform = node.settled.transform.unwrap_or_default();
        let screen = Rect::from_top_left(Vec2::ZERO, self.screen).bounds_under(transform.inverse());
        let visible = self.visible_part(index)?.intersection(screen)?;
        let point = transform.transform_point2(visible.intersection(node.settled.control).unwrap_or(visible).center());
        let is_related =
            |hit: usize| self.lineage(index).any(|it| it == hit) || self.lineage(hit).any(|it| it == index);
        (self.is_active(node) && self.hit(point).is_none_or(is_related)).then_some(point * self.scale)
    }
}

impl Ui {
    /// Every widget of the last step, each after its parent.
    pub fn widgets(&self) -> Vec<WidgetInfo> {
        (0..self.shown.tree.nodes.len()).map(|index| self.describe(index)).collect()
    }

    /// The widgets of the last step that have this key or caption. "options/Volume" names one inside another.
    pub fn widgets_named(&self, name: &str) -> Vec<WidgetInfo> {
        let tree = &self.shown.tree;
        (0..tree.nodes.len()).filter(|&index| tree.is_named(index, name)).map(|index| self.describe(index)).collect()
    }

    fn describe(&self, index: usize) -> WidgetInfo {
        let (tree, node) = (&self.shown.tree, &self.shown.tree.nodes[index]);
        let tooltip =
            node.rich_tooltip.map_or(tree.text(node.tooltip), |index| tree.rich_texts[index as usize].as_str());
        WidgetInfo {
            id: WidgetId::from_number(node.id),
            parent: node.parent.map(|parent| WidgetId::from_number(tree.nodes[parent].id)),
            role: node.role,
            key: tree.text(node.key).to_owned(),
            text: tree.caption(node).0.to_owned(),
            value: tree.text(node.value).to_owned(),
            tooltip: tooltip.to_owned(),
            fraction: node.fraction,
            bounds: tree.on_canvas(node.bounds()),
            click_point: tree.click_point(index),
            selected: node.settled.states[WidgetState::Selected as usize],
            focused: self.memory.borrow().focus == Some(node.id),
            focusable: node.is_focusable,
            enabled: !node.is_disabled,
            active: tree.is_active(node),
        }
    }
}
