//! Shows the widgets to taffy as a tree, and answers from the cache where it can.

use super::{LayoutBox, LayoutCache};
use crate::ui::{Length, Role, text_cache::TextCache, tree::Tree};
use engine::graphics::Rect;
use glam::vec2;
use taffy::{
    AvailableSpace, Display, LayoutFlexboxContainer, LayoutGridContainer, LayoutInput, LayoutOutput, LayoutPartialTree,
    NodeId, RunMode, Size, Style, TraversePartialTree,
};

/// A label wraps before it gets narrower than this many ems.
const LEAST_LABEL_WIDTH: f32 = 6.0;
const MAX_ANSWERS: usize = 8;

pub(super) struct Solver<'a> {
    pub tree: &'a Tree,
    pub texts: &'a mut TextCache,
    pub cache: &'a mut LayoutCache,
}

impl Solver<'_> {
    fn own(&self, node: NodeId) -> &LayoutBox {
        &self.cache.boxes[usize::from(node)]
    }

    fn size_leaf(&mut self, index: usize, input: LayoutInput) -> LayoutOutput {
        let (node, own) = (&self.tree.nodes[index], &self.cache.boxes[index]);
        taffy::compute_leaf_layout(
            input,
            &own.style,
            |_, _| 0.0,
            |_, available| {
                let natural = own.natural.ceil();
                let size = match (node.role, node.arrangement.size, available.width) {
                    (Role::Label | Role::Tooltip, _, AvailableSpace::MaxContent) => natural,
                    (_, _, room) if node.arrangement.shrinks_text && node.image.is_none() => match room {
                        AvailableSpace::MaxContent => natural,
                        AvailableSpace::MinContent => natural.with_x(natural.x.min(node.settled.text_size)),
                        AvailableSpace::Definite(width) => natural.with_x(natural.x.min(width)),
                    },
                    (Role::Label | Role::Tooltip, _, room) => {
                        let width =
                            room.into_option().unwrap_or(LEAST_LABEL_WIDTH * node.settled.text_size).min(natural.x);
                        vec2(width, self.texts.caption(self.tree, node, width.floor()).size.y.ceil())
                    }
                    (_, [Length::Units(width), Length::Auto], _) if node.image.is_some() => {
                        natural * (width - 2.0 * node.settled.padding.x).max(0.0) / natural.x
                    }
                    (_, [Length::Auto, Length::Units(height)], _) if node.image.is_some() => {
                        natural * (height - 2.0 * node.settled.padding.y).max(0.0) / natural.y
                    }
                    _ => natural,
                };
                Size { width: size.x, height: size.y }
            },
        )
    }
}

impl TraversePartialTree for Solver<'_> {
    type ChildIter<'a>
        = std::iter::Copied<std::slice::Iter<'a, NodeId>>
    where
        Self: 'a;

    fn child_ids(&self, parent: NodeId) -> Self::ChildIter<'_> {
        self.cache.in_flow[self.own(parent).children.clone()].iter().copied()
    }

    fn child_count(&self, parent: NodeId) -> usize {
        self.own(parent).children.len()
    }

    fn get_child_id(&self, parent: NodeId, index: usize) -> NodeId {
        self.cache.in_flow[self.own(parent).children.start + index]
    }
}

impl LayoutPartialTree for Solver<'_> {
    type CoreContainerStyle<'a>
        = &'a Style
    where
        Self: 'a;
    type CustomIdent = String;

    fn get_core_container_style(&self, node: NodeId) -> &Style {
        &self.own(node).style
    }

    fn set_unrounded_layout(&mut self, node: NodeId, layout: &taffy::Layout) {
        let (corner, size) = (layout.location, layout.size);
        self.cache.boxes[usize::from(node)].rect = Rect::new(corner.x, corner.y, size.width, size.height);
    }

    fn compute_child_layout(&mut self, node: NodeId, input: LayoutInput) -> LayoutOutput {
        let (own, is_final) = (self.own(node), input.run_mode == RunMode::PerformLayout);
        let known = if is_final { own.performed.as_slice() } else { &own.answers };
        if let Some(&(_, size)) = known.iter().find(|answer| answer.0 == input) {
            return LayoutOutput::from_outer_size(size);
        }
        let size = match own.style.display {
            _ if own.children.is_empty() => self.size_leaf(node.into(), input),
            Display::Grid => taffy::compute_grid_layout(self, node, input),
            _ => taffy::compute_flexbox_layout(self, node, input),
        }
        .size;
        let own = &mut self.cache.boxes[usize::from(node)];
        if is_final {
            own.performed = Some((input, size));
        } else {
            own.answers.drain(..own.answers.len().saturating_sub(MAX_ANSWERS - 1));
            own.answers.push((input, size));
        }
        LayoutOutput::from_outer_size(size)
    }
}

impl LayoutFlexboxContainer for Solver<'_> {
    type FlexboxContainerStyle<'a>
        = &'a Style
    where
        Self: 'a;
    type FlexboxItemStyle<'a>
        = &'a Style
    where
        Self: 'a;

    fn get_flexbox_container_style(&self, node: NodeId) -> &Style {
        &self.own(node).style
    }

    fn get_flexbox_child_style(&self, node: NodeId) -> &Style {
        &self.own(node).style
    }
}

impl LayoutGridContainer for Solver<'_> {
    type GridContainerStyle<'a>
        = &'a Style
    where
        Self: 'a;
    type GridItemStyle<'a>
        = &'a Style
    where
        Self: 'a;

    fn get_grid_container_style(&self, node: NodeId) -> &Style {
        &self.own(node).style
    }

    fn get_grid_child_style(&self, node: NodeId) -> &Style {
        &self.own(node).style
    }
}
