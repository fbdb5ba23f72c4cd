//! Puts the laid-out widgets on the screen: anchors, scrolling, poses and the parts of each control.

use super::{
    Anchor, Role,
    arrangement::{Flow, Place},
    layout::LayoutCache,
    memory::Memory,
    text_cache::TextCache,
    theme::Part,
    tree::{Level, Node, Tree},
};
use engine::{Context, graphics::Rect, plugin::graphics::RectBounds};
use engine_kit::CameraRig;
use glam::{Affine2, Vec2, vec2};

/// The share of a row that its control takes, where the caption leaves that much. It lines up the rows of a form.
const CONTROL_SHARE: f32 = 0.56;
/// The room for the value of a slider, in ems.
const VALUE_WIDTH: f32 = 3.0;

struct Placer<'a> {
    tree: &'a mut Tree,
    memory: &'a mut Memory,
    layout: &'a mut LayoutCache,
    texts: &'a mut TextCache,
}

pub(super) fn place_roots(
    tree: &mut Tree,
    old: &Tree,
    memory: &mut Memory,
    layout: &mut LayoutCache,
    texts: &mut TextCache,
    cx: &Context,
) {
    let (mut placer, mut stack_top) = (Placer { tree, memory, layout, texts }, 0.0);
    let rig = std::cell::LazyCell::new(|| {
        cx.handles::<CameraRig>().find(|&rig| cx.is_visible(rig)).and_then(|rig| cx.get(rig))
    });
    // A popup has a higher level than the widget that it lies beside, which so has its place already.
    for root in 0..placer.tree.roots.len() {
        let Placer { tree, layout, texts, .. } = &mut placer;
        let (index, screen) = (tree.roots[root].node, Rect::from_top_left(Vec2::ZERO, tree.screen));
        let node = &tree.nodes[index];
        let room = screen.grown(-node.arrangement.margin.min(screen.size().min_element() / 2.0));
        let width = match node.place {
            Place::Beside(other) if node.level == Some(Level::Popup) => Some(tree.nodes[other].settled.control.w),
            _ => None,
        };
        let size = layout.lay_out(tree, texts, index, room.size(), [width, None]);
        let pivot = |otherwise: Anchor| size * node.anchor.unwrap_or(otherwise).fraction();
        let transform = tree.transform_beside(node);
        let corner = match node.place {
            Place::At(point) => point / tree.scale - pivot(Anchor::TopLeft),
            Place::InWorld(point) => {
                rig.as_ref().map_or(point, |rig| rig.world_to_screen(point)) / tree.scale - pivot(Anchor::Bottom)
            }
            Place::Beside(other) => {
                let target = &tree.nodes[other];
                let to_screen = transform.unwrap_or_default();
                let to_local = to_screen.inverse();
                let area = match node.level {
                    Some(Level::Popup) => target.settled.control,
                    _ => {
                        let seen = tree.visible_part(other).unwrap_or(target.settled.rect);
                        seen.bounds_under(to_local * target.settled.transform.unwrap_or_default())
                    }
                };
                let corner = beside(area, size, screen.bounds_under(to_local), tree.theme().gap / 2.0);
                if target.is_turned() && !tree.is_in_old_replay {
                    let bounds = Rect::from_top_left(corner, size).bounds_under(to_screen);
                    corner + to_local.transform_vector2(kept_inside(bounds, screen) - bounds.top_left())
                } else {
                    corner
                }
            }
            Place::Anchored => anchored(node, size, room),
            Place::InFlow | Place::Cell(_) | Place::Spans(..) => {
                let indent = if node.settled.is_mirrored { room.w - size.x } else { 0.0 };
                let corner = room.top_left() + vec2(indent, stack_top);
                stack_top += size.y + tree.theme().gap;
                corner
            }
        };
        let corner = if node.keeps_on_screen { kept_inside(Rect::from_top_left(corner, size), room) } else { corner };
        if let (Place::InWorld(_), Some(previous)) = (node.place, node.previous) {
            tree.roots[root].motion = corner.round() - old.nodes[previous].settled.rect.top_left();
        }
        tree.nodes[index].settled.transform = transform;
        placer.place(index, Rect::from_top_left(if corner.is_finite() { corner.round() } else { Vec2::ZERO }, size));
    }
}

fn anchored(node: &Node, size: Vec2, room: Rect) -> Vec2 {
    room.top_left() + (room.size() - size) * node.anchor.map_or(Vec2::ZERO, Anchor::fraction)
}

fn beside(area: Rect, size: Vec2, screen: Rect, gap: f32) -> Vec2 {
    let (below, above) = (area.bottom() + gap, area.top() - gap - size.y);
    let top = if below + size.y > screen.bottom() && above >= screen.top() { above } else { below };
    kept_inside(Rect::from_top_left(vec2(area.center().x - size.x / 2.0, top), size), screen)
}

/// The top left corner of an area that is moved no further than it must be.
fn kept_inside(area: Rect, room: Rect) -> Vec2 {
    area.top_left().min(room.bottom_right() - area.size()).max(room.top_left())
}

impl Tree {
    /// A popup is turned and scaled with its drop-down. A tooltip follows only what is round its target, so that the
    /// hint of a spinning icon can be read.
    pub(super) fn transform_beside(&self, node: &Node) -> Option<Affine2> {
        let Place::Beside(other) = node.place else { return None };
        let leader = self.lineage(other).nth(usize::from(node.level != Some(Level::Popup)))?;
        self.nodes[leader].settled.transform
    }

    fn columns_of(list: &Node) -> usize {
        if let Flow::Grid(columns) = list.arrangement.flow { columns.into() } else { 1 }
    }

    pub(super) fn length_of_cells(&self, list: &Node) -> f64 {
        let (gap, cells) = (f64::from(list.settled.gap), list.cells);
        cells.map_or(0.0, |cells| {
            (cells.count.div_ceil(Self::columns_of(list)) as f64 * (f64::from(cells.length) + gap) - gap).max(0.0)
        })
    }

    /// The part of a list or a text area through which its content is seen.
    pub(super) fn view_of(&self, node: &Node) -> Rect {
        if node.role == Role::TextArea { self.inside_control(node) } else { node.inside() }
    }

    /// The track and the thumb of what has more than it can show, before any mirroring.
    pub(super) fn scroll_bar(&self, node: &Node) -> Option<[Rect; 2]> {
        let settled = &node.settled;
        if settled.max_scroll <= 0.0 {
            return None;
        }
        let along = Vec2::AXES[node.axis()];
        let across = Vec2::ONE - along;
        let least = self.theme().min_size(Part::Thumb);
        // The control of a list is all of it.
        let frame = node.mirror(settled.control);
        let view = node.mirror(self.view_of(node));
        let length = view.size().dot(along);
        let padding = (frame.bottom_right() - view.bottom_right()).dot(across);
        let inset = ((padding - least.x) / 2.0).max(0.0).floor();
        let corner = view.top_left() * along + (frame.bottom_right() - least.x - inset) * across;
        let share = f64::from(length) / (f64::from(length) + settled.max_scroll);
        let thumb = (length * share as f32).max(least.y).min(length);
        let start = (length - thumb) * (settled.scroll / settled.max_scroll) as f32;
        let bar =
            |start: f32, length: f32| Rect::from_top_left(corner + along * start, along * length + across * least.x);
        Some([bar(0.0, length), bar(start, thumb)])
    }

    /// The line along which the middle of a slider's knob moves, before any mirroring.
    pub(super) fn knob_path(&self, slider: &Node) -> (Vec2, f32) {
        let track = slider.mirror(slider.settled.control);
        let knob = self.theme().min_size(Part::Knob);
        (vec2(track.x + knob.x / 2.0, track.center().y), (track.w - knob.x).max(1.0))
    }

    /// Where the text of a field or a choice goes.
    pub(super) fn inside_control(&self, node: &Node) -> Rect {
        let padding = node.control_part().and_then(|part| self.theme().part(part).0.padding).unwrap_or_default();
        let above = if node.role == Role::TextArea { self.room_above_lines(node) } else { 0.0 };
        let control = node.settled.control;
        Rect::from_center(control.center(), (control.size() - 2.0 * vec2(padding.x, above)).max(Vec2::ZERO))
    }

    pub(super) fn line_height(&self, node: &Node) -> f32 {
        self.font_of(node).line_height(node.settled.text_size)
    }

    /// In a text area, as much as a field of one line has.
    pub(super) fn room_above_lines(&self, area: &Node) -> f32 {
        ((self.theme().min_size(Part::Field).y - self.line_height(area)) / 2.0).round().max(1.0)
    }

    fn control_of(&self, node: &Node) -> Rect {
        let (inside, Some(part)) = (node.inside(), node.control_part()) else { return node.settled.rect };
        let least = self.theme().min_size(part);
        let (width, height) = match node.role {
            Role::Toggle => (least.x, least.y),
            Role::ProgressBar if node.text.is_empty() => (inside.w, inside.h),
            _ if node.text.is_empty() => (inside.w, least.y),
            _ => {
                let room = inside.w - node.settled.text_extent.x - node.settled.gap;
                ((inside.w * CONTROL_SHARE).max(least.x).min(room).max(least.x.min(inside.w) / 2.0).round(), least.y)
            }
        };
        let height = match part {
            Part::Field if node.role == Role::TextArea => inside.h,
            Part::Field | Part::Choice => height.max(self.line_height(node).ceil()),
            _ => height,
        };
        let has_value = !node.value.is_empty()
            && (node.role == Role::Slider || node.role == Role::ProgressBar && !node.text.is_empty());
        let value_width = if has_value { (VALUE_WIDTH * node.settled.text_size).min(width / 2.0).round() } else { 0.0 };
        let top = (inside.center().y - height / 2.0).round();
        node.mirror(Rect::new(inside.right() - width, top, width - value_width, height))
    }
}

impl Placer<'_> {
    /// `rect` is not yet rounded, so that errors do not add up.
    fn place(&mut self, index: usize, rect: Rect) {
        let node = &mut self.tree.nodes[index];
        node.settled.rect = Rect::from_corners(rect.top_left().round(), rect.bottom_right().round());
        if let Some(pose) = node.pose.filter(|pose| (pose.offset, pose.scale, pose.rotation) != (Vec2::ZERO, 1.0, 0.0))
        {
            node.settled.transform = Some(node.settled.transform.unwrap_or_default() * pose.about(rect.center()));
        }
        self.tree.nodes[index].settled.control = self.tree.control_of(&self.tree.nodes[index]);
        if matches!(self.tree.nodes[index].role, Role::List | Role::TextArea) {
            self.scroll(index);
        }
        let node = &self.tree.nodes[index];
        let is_mirrored = node.settled.is_mirrored;
        let (transform, scroll, axis, inside) =
            (node.settled.transform, node.settled.scroll, node.axis(), node.inside());
        let (clip, list) = match node.role {
            Role::List => {
                let bounds = node.bounds().grown(-self.tree.theme().border_width(node.part));
                (
                    Some(node.settled.clip.map_or(Some(bounds), |clip| clip.intersection(bounds)).unwrap_or_default()),
                    Some(index),
                )
            }
            _ => (node.settled.clip, node.settled.list),
        };
        let (columns, gap, cell_length) =
            (Tree::columns_of(node), node.settled.gap, node.cells.map_or(0.0, |cells| cells.length));
        for place in node.settled.children.clone() {
            let index = self.tree.children[place];
            let child = &mut self.tree.nodes[index];
            if child.level.is_some() {
                continue;
            }
            (child.settled.transform, child.settled.clip, child.settled.list) = (transform, clip, list);
            let is_flipped = is_mirrored && matches!(child.place, Place::InFlow | Place::Cell(_));
            let mut child_rect = match child.place {
                Place::Cell(cell) => {
                    let (along, across) = (Vec2::AXES[axis], Vec2::AXES[1 - axis]);
                    let breadth = ((inside.size().dot(across) + gap) / columns as f32 - gap).max(0.0);
                    let start = ((cell / columns) as f64 * f64::from(cell_length + gap) - scroll.round()) as f32;
                    let size = along * cell_length + across * breadth;
                    self.layout.lay_out(self.tree, self.texts, index, size, size.to_array().map(Some));
                    Rect::from_top_left(
                        inside.top_left() + along * start + across * (cell % columns) as f32 * (breadth + gap),
                        size,
                    )
                }
                Place::Spans(..) => self.tree.place_spans(index, self.texts),
                Place::Anchored => {
                    let room = rect.grown(-child.arrangement.margin.min(rect.size().min_element() / 2.0));
                    let size = self.layout.lay_out(self.tree, self.texts, index, room.size(), [None; 2]);
                    Rect::from_top_left(anchored(&self.tree.nodes[index], size, room), size)
                }
                _ => self.layout.rect(index).translated(rect.top_left() - Vec2::AXES[axis] * scroll.round() as f32),
            };
            if is_flipped {
                child_rect.x = rect.left() + rect.right() - child_rect.right();
            }
            self.place(index, child_rect);
        }
    }

    fn scroll(&mut self, index: usize) {
        let (list, tree) = (&self.tree.nodes[index], &*self.tree);
        let (axis, padding) = (list.axis(), list.settled.padding[list.axis()]);
        let in_flow = tree.children_of(index).iter().filter(|&&child| tree.nodes[child].is_in_flow());
        let ends = in_flow.map(|&child| {
            f64::from(self.layout.rect(child).bottom_right()[axis] + tree.nodes[child].arrangement.margin - padding)
        });
        let content = match list.role {
            Role::TextArea => self.texts.idle_field(tree, list, tree.text(list.value)).size.y.into(),
            _ => ends.chain([tree.length_of_cells(list)]).max_by(f64::total_cmp).unwrap_or(0.0),
        };
        let max_scroll = (content - f64::from(tree.view_of(list).size()[axis])).round().max(0.0);
        let mut scroll = 0.0;
        if let Some(kept) = self.memory.scrolls.iter_mut().find(|kept| kept.list == list.id) {
            if !(0.0..=max_scroll).contains(&kept.target) {
                kept.speed = 0.0;
            }
            kept.offset = kept.offset.max(0.0).min(max_scroll);
            kept.target = kept.target.max(0.0).min(max_scroll);
            scroll = kept.offset;
        }
        let settled = &mut self.tree.nodes[index].settled;
        (settled.scroll, settled.max_scroll) = (scroll, max_scroll);
    }
}
