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
use crate::{Context, graphics::Rect, scene::CameraRig};
use glam::{Vec2, vec2};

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
        let corner = match node.place {
            Place::At(point) => point / tree.scale - pivot(Anchor::TopLeft),
            Place::InWorld(point) => {
                rig.as_ref().map_or(point, |rig| rig.world_to_screen(point)) / tree.scale - pivot(Anchor::Bottom)
            }
            Place::Beside(other) => beside(&tree.nodes[other], size, screen, tree.theme().gap / 2.0, width.is_some()),
            Place::Anchored => anchored(node, size, room),
            Place::InFlow | Place::Cell(_) => {
                let corner = room.top_left() + vec2(0.0, stack_top);
                stack_top += size.y + tree.theme().gap;
                corner
            }
        };
        let corner =
            if node.keeps_on_screen { corner.min(room.bottom_right() - size).max(room.top_left()) } else { corner };
        if let (Place::InWorld(_), Some(previous)) = (node.place, node.previous) {
            tree.roots[root].motion = corner.round() - old.nodes[previous].settled.rect.top_left();
        }
        placer.place(index, Rect::from_top_left(if corner.is_finite() { corner.round() } else { Vec2::ZERO }, size));
    }
}

fn anchored(node: &Node, size: Vec2, room: Rect) -> Vec2 {
    room.top_left() + (room.size() - size) * node.anchor.map_or(Vec2::ZERO, Anchor::fraction)
}

fn beside(other: &Node, size: Vec2, screen: Rect, gap: f32, is_at_control: bool) -> Vec2 {
    let control = other.settled.transform.map_or(other.settled.control, |it| other.settled.control.bounds_under(it));
    let area = if is_at_control { control } else { other.visible_bounds().unwrap_or(other.bounds()) };
    let (below, above) = (area.bottom() + gap, area.top() - gap - size.y);
    let top = if below + size.y > screen.bottom() && above >= 0.0 { above } else { below };
    vec2(area.center().x - size.x / 2.0, top).min(screen.size() - size).max(Vec2::ZERO)
}

impl Tree {
    fn columns_of(list: &Node) -> usize {
        if let Flow::Grid(columns) = list.arrangement.flow { columns.into() } else { 1 }
    }

    pub(super) fn length_of_cells(&self, list: &Node) -> f64 {
        let (gap, cells) = (f64::from(list.settled.gap), list.cells);
        cells.map_or(0.0, |cells| {
            (cells.count.div_ceil(Self::columns_of(list)) as f64 * (f64::from(cells.length) + gap) - gap).max(0.0)
        })
    }

    /// The track and the thumb of a list that has more than it can show.
    pub(super) fn scroll_bar(&self, list: &Node) -> Option<[Rect; 2]> {
        let (settled, along) = (&list.settled, Vec2::AXES[list.axis()]);
        let (across, least) = (Vec2::ONE - along, self.theme().min_size(Part::Thumb));
        let length = list.inside().size().dot(along);
        let inset = ((settled.padding.dot(across) - least.x) / 2.0).max(0.0).floor();
        let corner = list.inside().top_left() * along + (settled.rect.bottom_right() - least.x - inset) * across;
        let share = f64::from(length) / (f64::from(length) + settled.max_scroll);
        let thumb = (length * share as f32).max(least.y).min(length);
        let start = (length - thumb) * (settled.scroll / settled.max_scroll) as f32;
        let bar =
            |start: f32, length: f32| Rect::from_top_left(corner + along * start, along * length + across * least.x);
        (settled.max_scroll > 0.0).then(|| [bar(0.0, length), bar(start, thumb)])
    }

    /// The line along which the middle of a slider's knob moves.
    pub(super) fn knob_path(&self, slider: &Node) -> (Vec2, f32) {
        let (track, knob) = (slider.settled.control, self.theme().min_size(Part::Knob));
        (vec2(track.x + knob.x / 2.0, track.center().y), (track.w - knob.x).max(1.0))
    }

    /// Where the text of a field or a choice goes.
    pub(super) fn inside_control(&self, node: &Node) -> Rect {
        let padding = node.control_part().and_then(|part| self.theme().part(part).0.padding).unwrap_or_default();
        Rect::from_center(
            node.settled.control.center(),
            (node.settled.control.size() - 2.0 * padding * Vec2::X).max(Vec2::ZERO),
        )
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
        let height = if matches!(part, Part::Field | Part::Choice) {
            height.max(self.font_of(node).line_height(node.settled.text_size).ceil())
        } else {
            height
        };
        let has_value = !node.value.is_empty()
            && (node.role == Role::Slider || node.role == Role::ProgressBar && !node.text.is_empty());
        let value_width = if has_value { (VALUE_WIDTH * node.settled.text_size).min(width / 2.0).round() } else { 0.0 };
        Rect::new(inside.right() - width, (inside.center().y - height / 2.0).round(), width - value_width, height)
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
        if self.tree.nodes[index].role == Role::List {
            self.scroll(index);
        }
        let node = &self.tree.nodes[index];
        let (transform, scroll, axis, inside) =
            (node.settled.transform, node.settled.scroll, node.axis(), node.inside());
        let (clip, list) = match node.role {
            Role::List => {
                // Content runs under the padding at the sides, where a focus ring needs the room.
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
            let child_rect = match child.place {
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
                Place::Anchored => {
                    let room = rect.grown(-child.arrangement.margin.min(rect.size().min_element() / 2.0));
                    let size = self.layout.lay_out(self.tree, self.texts, index, room.size(), [None; 2]);
                    Rect::from_top_left(anchored(&self.tree.nodes[index], size, room), size)
                }
                _ => self.layout.rect(index).translated(rect.top_left() - Vec2::AXES[axis] * scroll.round() as f32),
            };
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
        let content = ends.chain([tree.length_of_cells(list)]).max_by(f64::total_cmp).unwrap_or(0.0);
        let max_scroll = (content - f64::from(list.inside().size()[axis])).round().max(0.0);
        let scroll = self.memory.scrolls.iter_mut().find(|scroll| scroll.list == list.id).map_or(0.0, |scroll| {
            [scroll.offset, scroll.target] =
                [scroll.offset, scroll.target].map(|offset| offset.max(0.0).min(max_scroll));
            scroll.offset
        });
        let settled = &mut self.tree.nodes[index].settled;
        (settled.scroll, settled.max_scroll) = (scroll, max_scroll);
    }
}
