//! Paints the shown tree, in one batch.

mod controls;
mod cut;
mod fields;
mod grouped;

pub(super) use grouped::Grouped;

use self::cut::Cut;
use super::{
    Role, Ui, WidgetState,
    arrangement::Place,
    memory::{Drag, Gesture, Memory, Press},
    style::{Amounts, Appearance, StyleData},
    text_cache::{SetText, TextCache},
    theme::Part,
    tree::{Level, Node, Pose, Tree},
};
use engine::{
    Context,
    graphics::{Canvas, Color, Rect},
    plugin::{
        Views,
        graphics::{Painting, PixelRect, Span, TextPaint},
    },
};
use glam::{Affine2, Vec2, vec2};
use std::ops::Range;

/// Of a widget while its likeness is being carried.
const CARRIED_OPACITY: f32 = 0.35;
/// What the focus carries is held this share of its size away, so that the place under it can be seen.
const CARRY_OFFSET: Vec2 = vec2(0.2, -0.3);

struct Painter<'a> {
    tree: &'a Tree,
    memory: &'a Memory,
    texts: &'a mut TextCache,
    canvas: &'a mut Canvas,
    cx: &'a Context,
    /// What the canvas has now.
    transform: Affine2,
    outer_clip: PixelRect,
    cut: Option<Cut>,
    is_likeness: bool,
}

/// What a widget passes on to those inside it.
#[derive(Clone, Copy)]
struct Inherited {
    /// To the canvas's coordinates.
    transform: Affine2,
    cut: Option<Cut>,
    opacity: f32,
    color: Color,
    outline: Option<(f32, Color)>,
    shadow: Option<(Vec2, Color)>,
}

/// Paints the widgets whose owners have a draw level in `ranks`. Those with no such owner are at the top.
pub(super) fn paint(ui: &Ui, canvas: &mut Canvas, cx: &Context, ranks: Range<u32>) {
    let tree = &*ui.shown.tree;
    let rank_of = |root: &super::tree::Root| match root.owner {
        Some(owner) if root.level <= Level::Modal => cx.rank_of(owner),
        None if root.is_frozen => Some(0),
        _ => None,
    };
    let mut roots = tree.roots.iter().filter(|root| ranks.contains(&rank_of(root).unwrap_or(u32::MAX - 1))).peekable();
    if roots.peek().is_none() {
        return;
    }
    let (memory, texts, theme) = (&*ui.memory.borrow(), &mut ui.caches.borrow_mut().texts, tree.theme());
    let transform = Affine2::from_scale(Vec2::splat(tree.scale));
    let base = Inherited {
        transform,
        cut: None,
        opacity: 1.0,
        color: theme.color,
        outline: theme.text_outline,
        shadow: theme.text_shadow,
    };
    canvas.in_one_batch(|canvas, outer_clip| {
        canvas.reset_camera();
        canvas.set_screen_transform(transform);
        let mut painter =
            Painter { tree, memory, texts, canvas, cx, transform, outer_clip, cut: None, is_likeness: false };
        for root in roots {
            let appeared = smooth(tree.nodes[root.node].amount(WidgetState::Normal));
            let base = Inherited { opacity: appeared, ..base };
            if root.level == Level::Modal {
                let base = Inherited { opacity: appeared * painter.opacity_of(Some(root.node)), ..base };
                painter.enter(&base);
                painter.paint_part(
                    Part::Backdrop,
                    Rect::from_top_left(Vec2::ZERO, tree.screen).grown(2.0),
                    &[1.0, 0.0, 0.0, 0.0, 0.0, 0.0],
                    &base,
                    None,
                );
            }
            let lag = root.motion * (cx.time().step_fraction() - 1.0) + Vec2::Y * (1.0 - appeared) * theme.gap;
            let base = Inherited { transform: transform * Affine2::from_translation(lag), ..base };
            painter.paint_widget(root.node, &painter.inherited_by(root.node, &base));
        }
        if ranks.end == u32::MAX {
            painter.paint_drags(&base);
        }
    });
}

fn smooth(amount: f32) -> f32 {
    amount * amount * (3.0 - 2.0 * amount)
}

fn appearance<'a>(
    styles: &[Option<&'a StyleData>],
    amounts: &Amounts,
    color: Color,
    background: Option<Color>,
) -> Appearance<'a> {
    let mut appearance = Appearance::plain(color);
    appearance.mix(styles, 0, 1.0);
    appearance.background = background.or(appearance.background);
    (1..amounts.len())
        .filter(|&state| amounts[state] > 0.0)
        .for_each(|state| appearance.mix(styles, state, smooth(amounts[state])));
    appearance
}

fn faded(color: Color, opacity: f32) -> Color {
    color.with_alpha(color.a * opacity)
}

impl<'a> Painter<'a> {
    fn enter(&mut self, within: &Inherited) {
        if std::mem::replace(&mut self.transform, within.transform) != within.transform {
            self.canvas.set_screen_transform(within.transform);
        }
        if std::mem::replace(&mut self.cut, within.cut) != within.cut {
            self.canvas.cut(self.outer_clip, within.cut.map(|cut| cut.upright));
            self.canvas.cut_turned(within.cut.and_then(Cut::turned_square));
        }
    }

    /// How far the game has faded a widget and those that it belongs to. States do not count, so that the tooltip of a
    /// disabled button can be read.
    fn opacity_of(&self, index: Option<usize>) -> f32 {
        let tree = self.tree;
        let opacity = |index: usize| {
            let node = &tree.nodes[index];
            let styled = node.styles(tree.theme()).iter().find_map(|style| (*style)?.looks[0].opacity);
            styled.unwrap_or(1.0) * node.pose.map_or(1.0, |pose| pose.opacity)
        };
        std::iter::successors(index, |&index| tree.nodes[index].host()).map(opacity).product()
    }

    /// What a widget gets from those round it. A popup or a tooltip gets it from the widget that it belongs to.
    fn inherited_by(&self, index: usize, base: &Inherited) -> Inherited {
        let node = &self.tree.nodes[index];
        match node.parent {
            Some(parent) if node.level.is_none() => self.look_of(parent, &self.inherited_by(parent, base)).1,
            _ => Inherited {
                opacity: base.opacity * self.opacity_of(node.host()),
                transform: self.tree.transform_beside(node).map_or(base.transform, |own| base.transform * own),
                ..*base
            },
        }
    }

    /// How a widget looks, and what it passes on.
    #[inline(always)]
    fn look_of(&self, index: usize, outer: &Inherited) -> (Appearance<'a>, Inherited) {
        let node = &self.tree.nodes[index];
        let styles = node.styles(self.tree.theme());
        let look = appearance(&styles, &node.settled.amounts, outer.color, node.background);
        let mut own = Inherited {
            opacity: outer.opacity * look.opacity * node.pose.map_or(1.0, |pose| pose.opacity),
            color: node.color.unwrap_or(look.color),
            outline: styles.iter().find_map(|style| (*style)?.text_outline).or(outer.outline),
            shadow: styles.iter().find_map(|style| (*style)?.text_shadow).or(outer.shadow),
            ..*outer
        };
        let center = node.settled.rect.center();
        if let Some(pose) = node.pose {
            own.transform *= pose.about(center);
        }
        if look.offset != Vec2::ZERO || look.scale != 1.0 {
            own.transform *= Pose { offset: look.offset, scale: look.scale, ..Pose::default() }.about(center);
        }
        (look, own)
    }

    fn paint_widget(&mut self, index: usize, outer: &Inherited) {
        let tree = self.tree;
        let node = &tree.nodes[index];
        let is_far = |clip: Rect| !clip.grown(tree.theme().text_size).overlaps(node.bounds());
        if node.settled.clip.is_some_and(is_far) && !self.is_likeness {
            return;
        }
        let (look, mut own) = self.look_of(index, outer);
        if node.payload.is_some() && !self.is_likeness && self.memory.live.drags().any(|drag| drag.source == node.id) {
            own.opacity *= CARRIED_OPACITY;
        }
        self.enter(&own);
        if let Some(group) = &node.group {
            return (group.paint)(self, index, &group.style, &look, &own);
        }
        self.paint_itself(index, &look, &own);
        self.paint_children(index, &own);
    }

    #[inline(always)]
    fn paint_itself(&mut self, index: usize, look: &Appearance, own: &Inherited) {
        let tree = self.tree;
        let node = &tree.nodes[index];
        if let Place::Spans(..) = node.place {
            for area in tree.areas_of_spans(index) {
                let padded = Rect::from_center(area.center(), area.size() + 2.0 * node.settled.padding);
                self.paint_box(padded, look, own.opacity);
            }
            return;
        }
        self.paint_box(node.settled.rect, look, own.opacity);
        self.paint_content(index, own);
    }

    #[inline(always)]
    fn paint_children(&mut self, index: usize, own: &Inherited) {
        let tree = self.tree;
        let node = &tree.nodes[index];
        if let Place::Spans(..) = node.place {
            return;
        }
        let mut inner = *own;
        if node.role == Role::List {
            inner.cut = Some(self.cut_to(tree.window_of(node), own));
        }
        let children = tree.children_of(index).iter().filter(|&&child| tree.nodes[child].level.is_none());
        children.for_each(|&child| self.paint_widget(child, &inner));
        if let Some([track, thumb]) = tree.scroll_bar(node) {
            self.enter(own);
            let mut amounts = node.settled.amounts;
            let is_held = |press: &Press| press.widget == node.id && matches!(press.gesture, Gesture::Thumb(_));
            amounts[WidgetState::Pressed as usize] = f32::from(self.memory.live.presses.iter().any(is_held));
            self.paint_part(Part::ScrollBar, node.mirror(track), &amounts, own, None);
            self.paint_part(Part::Thumb, node.mirror(thumb), &amounts, own, None);
        }
    }

    fn cut_to(&self, area: Rect, within: &Inherited) -> Cut {
        Cut::new(area, within.transform, within.cut)
    }

    fn paint_content(&mut self, index: usize, own: &Inherited) {
        let (tree, node) = (self.tree, &self.tree.nodes[index]);
        let inside = node.inside();
        if let Some(image) = &node.image {
            let size = image.source.size() * (inside.size() / image.source.size()).min_element();
            let tint = faded(node.color.unwrap_or(Color::WHITE), own.opacity);
            self.canvas.sprite(&image.texture, inside.center() - size / 2.0).source(image.source).size(size).tint(tint);
        }
        if let Some(painter) = node.painter {
            let owner = tree.root_of(node).owner;
            self.canvas.faded(own.opacity, |canvas| tree.painters[painter](canvas, inside, self.cx, owner));
        }
        if tree.shows_caption(index) {
            let (set, corner) = self.texts.placed_caption(tree, node);
            let (text, spans) = tree.caption(node);
            paint_text(self.canvas, set, text, spans, corner, own, node.revealed);
        }
        if node.control_part().is_some() {
            self.paint_control(node, own);
        }
    }

    /// Paints a piece of a widget that has a section of its own in the theme, and gives the colour of its text.
    fn paint_part(
        &mut self,
        part: Part,
        area: Rect,
        amounts: &Amounts,
        own: &Inherited,
        background: Option<Color>,
    ) -> Color {
        let look = appearance(&[Some(&self.tree.theme().part(part).0)], amounts, own.color, background);
        self.paint_box(
            Rect::from_center(area.center() + look.offset, area.size() * look.scale),
            &look,
            own.opacity * look.opacity,
        );
        look.color
    }

    fn paint_box(&mut self, area: Rect, look: &Appearance, opacity: f32) {
        let has_border = look.border_width > 0.0 && look.border.a > 0.0;
        if look.background.is_none() && look.image.is_none() && !has_border && look.shadow.color.a <= 0.0 {
            return;
        }
        let (canvas, shadow) = (&mut *self.canvas, look.shadow);
        let area = canvas.on_pixels(area);
        if shadow.color.a > 0.0 {
            canvas.soft_box(area.translated(shadow.offset), look.radius, shadow.blur, faded(shadow.color, opacity));
        }
        let lit = |color: Color| {
            let extreme = if look.brightness > 0.0 { Color::WHITE } else { Color::BLACK };
            faded(color.lerp(extreme.with_alpha(color.a), look.brightness.abs()), opacity)
        };
        match (look.image, look.background) {
            (Some((texture, center)), tint) => {
                _ = canvas.nine_slice(texture, *center, area).tint(lit(tint.unwrap_or(Color::WHITE)))
            }
            (None, Some(color)) if color.a > 0.0 => _ = canvas.rect(area, lit(color)).rounded(look.radius),
            _ => {}
        }
        if has_border {
            canvas.rect(area, faded(look.border, opacity)).rounded(look.radius).outline(look.border_width);
        }
    }

    fn paint_drags(&mut self, base: &Inherited) {
        let tree = self.tree;
        let live = &self.memory.live;
        for press in &live.presses {
            if let Gesture::Drag(drag, grip) = press.gesture {
                self.paint_likeness(drag, press.position + grip, base);
            }
        }
        if let Some(drag) = live.carried
            && let Some(source) = tree.find(drag.source)
            && let Some(focus) = self.memory.focus.and_then(|id| tree.find(id))
        {
            let aside = tree.nodes[source].bounds().size().min_element() * CARRY_OFFSET;
            self.paint_likeness(drag, tree.nodes[focus].bounds().center() + aside, base);
        }
    }

    fn paint_likeness(&mut self, drag: Drag, center: Vec2, base: &Inherited) {
        let Some(source) = self.tree.find(drag.source) else { return };
        self.is_likeness = true;
        let shift = Affine2::from_translation((center - self.tree.nodes[source].bounds().center()).round());
        let base = Inherited { transform: base.transform * shift, opacity: 0.9, ..*base };
        self.paint_widget(source, &self.inherited_by(source, &base));
    }

    fn paint_plain(&mut self, node: &Node, text: &str, area: Rect, share: f32, own: &Inherited) {
        let set = self.texts.plain(self.tree, node, text, area.size(), share);
        let spare = area.size() - set.size;
        let corner = area.top_left() + vec2(spare.x.max(0.0) * share, spare.y / 2.0).round();
        paint_text(self.canvas, set, text, &[], corner, own, None);
    }
}

fn paint_text(
    canvas: &mut Canvas,
    set: &SetText,
    text: &str,
    spans: &[Span],
    corner: Vec2,
    own: &Inherited,
    revealed: Option<f32>,
) {
    let paint = TextPaint { color: faded(own.color, own.opacity), outline: own.outline, shadow: own.shadow, revealed };
    canvas.paint_text(&set.layout, text, spans, corner, &paint);
}
