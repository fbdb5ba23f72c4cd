//! Paints the shown tree, in one batch.

mod controls;

use super::{
    Role, Ui, WidgetState,
    memory::Memory,
    style::{Amounts, Appearance, StyleData},
    text_cache::{SetText, TextCache},
    theme::Part,
    tree::{Level, Node, Pose, Tree},
};
use crate::{
    Context,
    graphics::{Align, Canvas, Color, PixelRect, Rect, TextPaint, text::Span},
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
    cut: Option<Rect>,
    is_likeness: bool,
}

/// What a widget passes on to those inside it.
#[derive(Clone, Copy)]
struct Inherited {
    /// To the canvas's coordinates.
    transform: Affine2,
    cut: Option<Rect>,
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
            painter
                .paint_widget(root.node, &Inherited { transform: transform * Affine2::from_translation(lag), ..base });
        }
        if ranks.end == u32::MAX {
            painter.paint_carried(&base);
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
            self.canvas.cut(self.outer_clip, within.cut);
        }
    }

    fn paint_widget(&mut self, index: usize, outer: &Inherited) {
        let (tree, node) = (self.tree, &self.tree.nodes[index]);
        let (rect, styles) = (node.settled.rect, node.styles(tree.theme()));
        let is_far = |clip: Rect| !clip.grown(tree.theme().text_size).overlaps(node.bounds());
        if node.settled.clip.is_some_and(is_far) && !self.is_likeness {
            return;
        }
        let look = appearance(&styles, &node.settled.amounts, outer.color, node.background);
        let mut own = Inherited {
            opacity: outer.opacity * look.opacity * node.pose.map_or(1.0, |pose| pose.opacity),
            color: node.color.unwrap_or(look.color),
            outline: styles.iter().find_map(|style| (*style)?.text_outline).or(outer.outline),
            shadow: styles.iter().find_map(|style| (*style)?.text_shadow).or(outer.shadow),
            ..*outer
        };
        let eased = (look.offset != Vec2::ZERO || look.scale != 1.0).then(|| Pose {
            offset: look.offset,
            scale: look.scale,
            ..Pose::default()
        });
        node.pose.into_iter().chain(eased).for_each(|pose| own.transform *= pose.about(rect.center()));
        if !self.is_likeness && self.memory.live.drag.is_some_and(|drag| drag.source == node.id) {
            own.opacity *= CARRIED_OPACITY;
        }
        self.enter(&own);
        self.paint_box(rect, &look, own.opacity);
        self.paint_content(index, &own);

        let mut inner = own;
        if node.role == Role::List {
            inner.cut = Some(self.cut_to(rect.grown(-tree.theme().border_width(node.part)), &own));
        }
        let children = tree.children_of(index).iter().filter(|&&child| tree.nodes[child].level.is_none());
        children.for_each(|&child| self.paint_widget(child, &inner));
        if let Some([track, thumb]) = (node.role == Role::List).then(|| tree.scroll_bar(node)).flatten() {
            self.enter(&own);
            let mut amounts = node.settled.amounts;
            amounts[WidgetState::Pressed as usize] =
                f32::from(self.memory.live.press.is_some_and(|press| press.widget == node.id));
            self.paint_part(Part::ScrollBar, track, &amounts, &own, None);
            self.paint_part(Part::Thumb, thumb, &amounts, &own, None);
        }
    }

    fn cut_to(&self, area: Rect, within: &Inherited) -> Rect {
        let area = area.bounds_under(within.transform);
        within.cut.map_or(Some(area), |cut| cut.intersection(area)).unwrap_or_default()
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
            self.canvas.scope(|canvas| tree.painters[painter](canvas, inside, self.cx));
        }
        if tree.shows_caption(index) {
            let wraps = matches!(node.role, Role::Label | Role::Tooltip);
            let set = self.texts.caption(tree, node, if wraps { inside.w } else { f32::INFINITY });
            let is_centered = matches!(node.role, Role::Button | Role::Tab);
            let share = match node.text_align.unwrap_or(if is_centered { Align::Center } else { Align::Start }) {
                Align::Center => 0.5,
                Align::Right => 1.0,
                Align::Start if set.layout.is_right_to_left() && node.control_part().is_none() => 1.0,
                _ => 0.0,
            };
            let is_paragraph = node.part == Part::Label && inside.h > set.size.y + node.settled.text_size * 2.0;
            let corner = inside.top_left()
                + ((inside.size() - set.size) * vec2(share, if is_paragraph { 0.0 } else { 0.5 })).round();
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

    fn paint_carried(&mut self, base: &Inherited) {
        let (tree, live) = (self.tree, &self.memory.live);
        let Some((drag, source)) = live.drag.and_then(|drag| Some((drag, tree.find(drag.source)?))) else { return };
        let rect = tree.nodes[source].settled.rect;
        let over_focus = || {
            Some(
                tree.nodes[tree.find(self.memory.focus?)?].bounds().center() + rect.size().min_element() * CARRY_OFFSET,
            )
        };
        let Some(center) = drag.grip.map_or_else(over_focus, |grip| Some(live.pointer? + grip)) else { return };
        self.is_likeness = true;
        let transform = base.transform * Affine2::from_translation((center - rect.center()).round());
        self.paint_widget(source, &Inherited { transform, opacity: 0.9, ..*base });
    }

    fn paint_plain(&mut self, node: &Node, text: &str, area: Rect, share: f32, own: &Inherited) {
        let set = self.texts.plain(self.tree, node, text);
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
