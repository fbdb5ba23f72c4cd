//! Sizes widgets with taffy's flexbox and grid.
//!
//! A result is used again only for the very same question about the very same subtree. So the layout never depends on
//! earlier steps, which a rewind would not bring back.

use super::{
    Alignment, Length, Role,
    arrangement::{Flow, Place},
    text_cache::{TextCache, signature},
    theme::Part,
    tree::{Node, Tree},
};
use crate::graphics::Rect;
use glam::{Vec2, vec2};
use rustc_hash::FxHasher;
use std::{
    hash::{Hash, Hasher},
    ops::Range,
};
use taffy::{
    AlignItems, AvailableSpace, Dimension, Display, FlexDirection, FlexWrap, JustifyContent, LayoutFlexboxContainer,
    LayoutGridContainer, LayoutInput, LayoutOutput, LayoutPartialTree, LengthPercentage, LengthPercentageAuto, Line,
    NodeId, Overflow, RequestedAxis, RunMode, Size, SizingMode, Style, TraversePartialTree,
    style_helpers::{auto, flex, length, percent, repeat, span},
};

/// A label wraps before it gets narrower than this many ems.
const LEAST_LABEL_WIDTH: f32 = 6.0;
const MAX_ANSWERS: usize = 8;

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

fn style_of(node: &Node, parent: Option<&Node>, least: Vec2, holds_list: bool) -> Style {
    let own = &node.arrangement;
    let bound = |length: Length, otherwise: LengthPercentageAuto| match length {
        Length::Auto => otherwise,
        Length::Units(units) => LengthPercentageAuto::length(units),
        Length::Fraction(fraction) => LengthPercentageAuto::percent(fraction),
    };
    let size = own.size.map(|size| -> Dimension {
        match size {
            Length::Auto => auto(),
            Length::Units(units) => length(units),
            Length::Fraction(fraction) => percent(fraction),
        }
    });
    let min_size = [0, 1].map(|axis| match own.size[axis] {
        Length::Auto
            if least[axis] > 0.0
                && (axis == 1 || node.settled.text_extent.x + 2.0 * node.settled.padding.x < least.x) =>
        {
            bound(own.min_size[axis], length(least[axis]))
        }
        _ => bound(
            own.min_size[axis],
            if holds_list || node.control_part().is_some() && axis == 0 { length(0.0) } else { auto() },
        ),
    });
    let across = |alignment| match alignment {
        Alignment::Start => AlignItems::START,
        Alignment::Center => AlignItems::CENTER,
        Alignment::End => AlignItems::END,
        Alignment::Fill => AlignItems::STRETCH,
    };
    let (is_row, is_list) = (own.flow == Flow::Row, node.role == Role::List);
    let is_in_cell = parent.is_some_and(|parent| matches!(parent.place, Place::Cell(_)));
    // What is too large overflows, but for text that can wrap and lists that can scroll.
    let shrinks = parent.is_some_and(|parent| {
        let is_rigid = node.image.is_some() || matches!(own.size[0], Length::Units(_));
        parent.role != Role::List && (holds_list || parent.arrangement.flow == Flow::Row && !is_rigid)
    });
    let (padding, gap): ([LengthPercentage; 2], _) =
        (node.settled.padding.to_array().map(length), length(node.settled.gap));
    let overflow = if is_list { Overflow::Hidden } else { Overflow::Visible };
    Style {
        display: if matches!(own.flow, Flow::Grid(_)) { Display::Grid } else { Display::Flex },
        overflow: taffy::Point { x: overflow, y: overflow },
        size: Size { width: size[0], height: size[1] },
        min_size: Size { width: min_size[0], height: min_size[1] },
        max_size: Size { width: bound(own.max_size[0], auto()), height: bound(own.max_size[1], auto()) },
        margin: length(if parent.is_some() { own.margin } else { 0.0 }),
        padding: taffy::Rect { left: padding[0], right: padding[0], top: padding[1], bottom: padding[1] },
        gap: Size { width: gap, height: gap },
        align_items: across(own.align.unwrap_or(if is_row && !is_list { Alignment::Center } else { Alignment::Fill })),
        align_self: own.align_self.map(across),
        align_content: if is_list || own.wraps { taffy::AlignContent::START } else { taffy::AlignContent::STRETCH },
        justify_content: match own.justify.unwrap_or(Alignment::Start) {
            Alignment::Start => JustifyContent::START,
            Alignment::Center => JustifyContent::CENTER,
            Alignment::End => JustifyContent::END,
            Alignment::Fill => JustifyContent::SPACE_BETWEEN,
        },
        flex_direction: if is_row { FlexDirection::Row } else { FlexDirection::Column },
        flex_wrap: if own.wraps { FlexWrap::Wrap } else { FlexWrap::NoWrap },
        flex_grow: own.grow.unwrap_or(f32::from(is_in_cell && own.size[0] == Length::Auto && node.image.is_none())),
        flex_shrink: shrinks.into(),
        grid_template_columns: match own.flow {
            Flow::Grid(columns) => vec![repeat(columns, vec![flex(1.0)])],
            _ => Vec::new(),
        },
        grid_column: if own.column_span > 1 { span(own.column_span) } else { Line::default() },
        ..Style::DEFAULT
    }
}

struct Solver<'a> {
    tree: &'a Tree,
    texts: &'a mut TextCache,
    cache: &'a mut LayoutCache,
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
                    (Role::Label | Role::Tooltip, _, room) => {
                        let width =
                            room.into_option().unwrap_or(LEAST_LABEL_WIDTH * node.settled.text_size).min(natural.x);
                        vec2(width, self.texts.caption(self.tree, node, width.floor()).size.y.ceil())
                    }
                    (Role::Image, [Length::Units(width), Length::Auto], _) => natural * width / natural.x,
                    (Role::Image, [Length::Auto, Length::Units(height)], _) => natural * height / natural.y,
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
