use super::{MenuRow, Widget};
use engine::graphics::{Canvas, Color, Font, Rect, Texture};
use glam::{Vec2, vec2};

/// How a [`Menu`](super::Menu) looks. Start from the default, and change its fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct MenuStyle {
    /// `None` is the built-in font.
    pub font: Option<Font>,
    /// In pixels to the em.
    pub text_size: f32,
    /// The width and height of each row.
    pub row_size: Vec2,
    /// Of the corners.
    pub rounding: f32,
    /// Of text.
    pub text: Color,
    /// Of labels, the focused row, and what is switched on.
    pub accent: Color,
    /// Behind the rows. It tints `panel`.
    pub background: Color,
    /// A texture for the background, with the centre of its nine slices.
    pub panel: Option<(Texture, Rect)>,
}

impl Default for MenuStyle {
    fn default() -> Self {
        Self {
            font: None,
            text_size: 22.0,
            row_size: vec2(360.0, 44.0),
            rounding: 8.0,
            text: Color::WHITE,
            accent: Color::hex(0xffc857),
            background: Color::hex(0x141824).with_alpha(0.9),
            panel: None,
        }
    }
}

impl MenuStyle {
    pub(super) fn draw_panel(&self, canvas: &mut Canvas, rows: Rect) {
        let area = rows.grown(self.row_size.y / 3.0);
        match &self.panel {
            Some((texture, center)) => _ = canvas.nine_slice(texture, *center, area).tint(self.background),
            None => _ = canvas.rect(area, self.background).rounded(self.rounding * 1.5),
        }
    }

    pub(super) fn draw_scroll_bar(&self, canvas: &mut Canvas, rows: Rect, view: std::ops::Range<usize>, count: usize) {
        let (width, per_row) = (self.row_size.y / 10.0, rows.h / count as f32);
        if view.len() < count {
            let thumb = Rect::new(
                rows.right() + width,
                rows.y + per_row * view.start as f32,
                width,
                per_row * view.len() as f32,
            );
            canvas.rect(Rect { y: rows.y, h: rows.h, ..thumb }, self.text.with_alpha(0.12)).rounded(width);
            canvas.rect(thumb, self.accent).rounded(width);
        }
    }

    pub(super) fn draw_row<Id>(&self, canvas: &mut Canvas, row: MenuRow<'_, Id>) {
        let MenuRow { text, widget, bounds, track, focused, .. } = row;
        let (unit, faint) = (self.row_size.y, self.text.with_alpha(0.25));
        if focused {
            canvas.rect(bounds.grown(-unit / 20.0), self.accent.with_alpha(0.2)).rounded(self.rounding);
        }
        let mut knob_on = |track: Rect, value: f32, radius: f32| {
            canvas.rect(track, faint).rounded(track.h);
            canvas.rect(Rect { w: track.w * value, ..track }, self.accent).rounded(track.h);
            let travel = track.w - track.h;
            canvas.circle(vec2(track.x + track.h / 2.0 + travel * value, track.center().y), radius, self.text);
        };
        match *widget {
            Widget::Slider(value) => knob_on(track, value, unit / 5.0),
            Widget::Toggle(on) => knob_on(
                Rect::from_center(vec2(track.right() - unit * 0.45, track.center().y), vec2(0.9, 0.48) * unit),
                on.into(),
                unit * 0.19,
            ),
            Widget::Label | Widget::Button => {}
        }
        let is_centered = matches!(widget, Widget::Label | Widget::Button);
        let (x, anchor) = if is_centered { (bounds.center().x, 0.5) } else { (bounds.x + unit / 2.0, 0.0) };
        let color = if focused || *widget == Widget::Label { self.accent } else { self.text };
        let call =
            canvas.text(text, vec2(x, bounds.center().y)).anchor(vec2(anchor, 0.5)).size(self.text_size).color(color);
        if let Some(font) = &self.font {
            call.font(font);
        }
    }
}
