//! A widget's options in taffy's terms.

use crate::ui::{
    Alignment, Length, Role,
    arrangement::{Flow, Place},
    tree::Node,
};
use glam::Vec2;
use taffy::{
    AlignItems, Dimension, Display, FlexDirection, FlexWrap, JustifyContent, LengthPercentage, LengthPercentageAuto,
    Line, Overflow, Size, Style,
    style_helpers::{auto, flex, length, max_content, minmax, percent, repeat, span},
};

pub(super) fn style_of(node: &Node, parent: Option<&Node>, least: Vec2, holds_list: bool) -> Style {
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
        // Rows are never lower than their content, unless a list in them can scroll instead.
        grid_auto_rows: match own.flow {
            Flow::Grid(_) if is_list || !holds_list => vec![minmax(max_content(), auto())],
            _ => Vec::new(),
        },
        grid_column: if own.column_span > 1 { span(own.column_span) } else { Line::default() },
        ..Style::DEFAULT
    }
}
