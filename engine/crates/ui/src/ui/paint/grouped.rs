//! Paints a widget and those inside it as one picture.

use super::{Appearance, Inherited, Painter};
use engine::{
    graphics::{Canvas, Color},
    plugin::graphics::Painting,
    scene::GroupStyle,
};

#[derive(Clone)]
pub(in crate::ui) struct Grouped {
    pub(super) style: GroupStyle,
    /// A pointer, so that a UI without groups does not link them.
    pub(super) paint: fn(&mut Painter<'_>, usize, &GroupStyle, &Appearance<'_>, &Inherited),
}

impl Grouped {
    pub fn new(style: GroupStyle) -> Self {
        Self { style, paint }
    }
}

fn paint(painter: &mut Painter<'_>, index: usize, style: &GroupStyle, look: &Appearance<'_>, own: &Inherited) {
    // The theme's shadow is no part of the shape that gets an outline, a glow or another shadow.
    let mut look = *look;
    if style.outline.is_some() || style.glow.is_some() || style.shadow.is_some() {
        let shadow = Appearance { shadow: look.shadow, radius: look.radius, ..Appearance::plain(look.color) };
        painter.paint_box(painter.tree.nodes[index].settled.rect, &shadow, own.opacity * style.opacity);
        look.shadow.color = Color::TRANSPARENT;
    }
    let Painter { tree, memory, cx, transform, is_likeness, .. } = *painter;
    let texts = &mut *painter.texts;
    let mut paint_on = |canvas: &mut Canvas, paint: &dyn Fn(&mut Painter<'_>)| {
        let outer_clip = canvas.clip_in_pixels();
        paint(&mut Painter { tree, memory, texts, canvas, cx, transform, outer_clip, cut: None, is_likeness });
    };
    // The group as a whole is faded and cut.
    let inside = Inherited { opacity: 1.0, cut: None, ..*own };
    style.clone().with_opacity(style.opacity * own.opacity).show(painter.canvas, |canvas| {
        paint_on(canvas, &|painter| painter.paint_itself(index, &look, &inside));
        let children = |canvas: &mut Canvas| paint_on(canvas, &|painter| painter.paint_children(index, &inside));
        if style.masks_children {
            let area = canvas.on_pixels(tree.nodes[index].settled.rect);
            canvas.group().mask(|canvas| _ = canvas.rect(area, Color::WHITE).rounded(look.radius)).show(children);
        } else {
            canvas.scope(children);
        }
    });
}
