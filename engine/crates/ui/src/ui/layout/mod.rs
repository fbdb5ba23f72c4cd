//! Sizes widgets with taffy's flexbox and grid.
//!
//! A result is used again only for the very same question about the very same subtree. So the layout never depends on
//! earlier steps, which a rewind would not bring back.

mod solver;
mod style;

use self::{solver::Solver, style::style_of};
use super::{
    Length, Role,
    arrangement::Place,
    text_cache::{TextCache, signature},
    theme::Part,
    tree::{Node, Tree},
};
use engine::graphics::Rect;
use glam::{Vec2, vec2};
use rustc_hash::FxHasher;
use std::{
    hash::{Hash, Hasher},
    ops::Range,
};
use taffy::{
    AvailableSpace, LayoutInput, LayoutPartialTree, Line, NodeId, RequestedAxis, RunMode, Size, SizingMode, Style,
};

#[derive(Default)]
pub(super) struct LayoutCache {
    /// One for each widget, by its place in the tree.
    boxes: Vec<LayoutBox>,
    in_flow: Vec<NodeId>,
}

#[derive(Default)]
struct LayoutBox {
    signature: u64,
    style: Style,
    children: Range<usize>,
    holds_list: bool,
    /// The size of its content with nothing wrapped, if it is a leaf.
    natural: Vec2,
    answers: Vec<(LayoutInput, Size<f32>)>,
    /// The question that its children were last placed for.
    performed: Option<(LayoutInput, Size<f32>)>,
    /// From its parent's corner.
    rect: Rect,
}

impl Tree {
    fn natural_size(&self, node: &Node) -> Vec2 {
        let text = node.settled.text_extent;
        if let Some(image) = &node.image {
            return image.source.size();
        }
        let Some(part) = node.control_part() else { return text };
        let mut control = self.theme().min_size(part);
        if node.role == Role::Slider {
            control.y = control.y.max(self.theme().min_size(Part::Knob).y);
        }
        if node.role == Role::TextArea {
            control.y = (f32::from(node.rows) * self.line_height(node)).ceil() + 2.0 * self.room_above_lines(node);
        }
        vec2(control.x + if node.text.is_empty() { 0.0 } else { text.x + node.settled.gap }, control.y.max(text.y))
    }
}

impl LayoutCache {
    /// Forgets the answers of every subtree that has changed.
    pub fn prepare(&mut self, tree: &Tree) {
        self.boxes.resize_with(self.boxes.len().max(tree.nodes.len()), LayoutBox::default);
        self.boxes[tree.nodes.len()..].iter_mut().for_each(|gone| gone.signature = 0);
        self.in_flow.clear();
        for (index, node) in tree.nodes.iter().enumerate().rev() {
            let (mut hasher, first, mut holds_list) =
                (FxHasher::default(), self.in_flow.len(), node.role == Role::List);
            for &child in tree.children_of(index).iter().filter(|&&child| tree.nodes[child].is_in_flow()) {
                (child, self.boxes[child].signature).hash(&mut hasher);
                holds_list |= self.boxes[child].holds_list;
                self.in_flow.push(child.into());
            }
            let natural = match node.cells {
                Some(_) => tree.length_of_cells(node).min(1e6) as f32 * Vec2::AXES[node.axis()],
                None => tree.natural_size(node),
            };
            let least = node.styles(tree.theme()).iter().find_map(|style| (*style)?.min_size).unwrap_or_default();
            let parent = node.parent.filter(|_| node.is_in_flow()).map(|parent| &tree.nodes[parent]);
            let setting =
                parent.map(|it| (it.arrangement.flow, it.role == Role::List, matches!(it.place, Place::Cell(_))));
            let numbers = [natural, least, node.settled.padding, vec2(node.settled.gap, node.settled.text_size)];
            (
                node.role,
                node.arrangement,
                setting,
                holds_list,
                bytemuck::cast::<_, [u64; 4]>(numbers.map(|it| it.to_array())),
            )
                .hash(&mut hasher);
            if matches!(node.role, Role::Label | Role::Tooltip) {
                let (text, spans) = tree.caption(node);
                signature(text, spans, tree.font_of(node), &node.text_style()).hash(&mut hasher);
            }
            let own = &mut self.boxes[index];
            (own.children, own.holds_list, own.natural) = (first..self.in_flow.len(), holds_list, natural);
            if std::mem::replace(&mut own.signature, hasher.finish()) != own.signature {
                own.answers.clear();
                (own.performed, own.style) = (None, style_of(node, parent, least, holds_list));
            }
        }
    }

    /// The rectangle of a widget that is in its parent's flow, from the parent's corner.
    pub fn rect(&self, index: usize) -> Rect {
        self.boxes[index].rect
    }

    /// Lays out a widget that is in no flow, and gives its size. `known` is what is decided already.
    pub fn lay_out(
        &mut self,
        tree: &Tree,
        texts: &mut TextCache,
        index: usize,
        room: Vec2,
        known: [Option<f32>; 2],
    ) -> Vec2 {
        let holds_list = self.boxes[index].holds_list;
        let mut solver = Solver { tree, texts, cache: self };
        let mut ask = |run_mode, [width, height]: [Option<f32>; 2]| {
            let input = LayoutInput {
                run_mode,
                sizing_mode: SizingMode::InherentSize,
                axis: RequestedAxis::Both,
                known_dimensions: Size { width, height },
                known_dimensions_are_definite: Size { width: true, height: true },
                parent_size: Size { width: Some(room.x), height: Some(room.y) },
                available_space: Size {
                    width: width.map_or(AvailableSpace::MaxContent, AvailableSpace::Definite),
                    height: AvailableSpace::MaxContent,
                },
                vertical_margins_are_collapsible: Line::FALSE,
            };
            solver.compute_child_layout(index.into(), input).size
        };
        let is_fixed = |axis: usize| tree.nodes[index].arrangement.size[axis] != Length::Auto;
        let is_bounded = tree.nodes[index].level.is_some();
        let width = known[0].unwrap_or_else(|| {
            let natural = ask(RunMode::ComputeSize, known).width.ceil();
            if is_bounded { natural.min(room.x) } else { natural }
        });
        let height = known[1].unwrap_or_else(|| {
            let natural = ask(RunMode::ComputeSize, [Some(width), None]).height;
            if holds_list && (is_bounded || !is_fixed(1)) { natural.min(room.y) } else { natural }
        });
        ask(RunMode::PerformLayout, [Some(width), Some(height)]);
        vec2(width, height)
    }
}
