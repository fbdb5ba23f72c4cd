//! Lays text out without a canvas.

use super::{Align, Font, Layout, PlacedCharacter, RichText, SpanStyle, Style, areas::NoteOf};
use crate::graphics::Rect;
use glam::Vec2;
use std::fmt::Display;

thread_local! {
    static BUILT_IN: Font = Font::default();
}

/// How text is laid out. It measures text in any hook, and [`DrawText::format`](crate::graphics::DrawText::format)
/// draws with it, so the two agree.
///
/// ```
/// # use engine::{graphics::*, prelude::*};
/// let text = RichText::from_markup("Visit [link=shop]the shop[/].", &TextStyles::new())?;
/// let placed = TextFormat::new().size(24.0).wrap(300.0).rich_text(&text, vec2(20.0, 20.0));
/// assert_eq!(placed.bounds().w, 300.0);
/// assert_eq!(placed.link_at(vec2(100.0, 30.0)), Some("shop"));
/// # Ok::<(), engine::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct TextFormat {
    pub(in crate::graphics) font: Option<Font>,
    pub(in crate::graphics) style: Style,
    pub(in crate::graphics) anchor: Vec2,
}

impl Default for TextFormat {
    fn default() -> Self {
        Self { font: None, style: Style::new(Style::DEFAULT_SIZE), anchor: Vec2::ZERO }
    }
}

impl TextFormat {
    /// The format that [`Canvas::text`](crate::graphics::Canvas::text) starts with.
    pub fn new() -> Self {
        Self::default()
    }

    /// The font.
    pub fn font(self, font: &Font) -> Self {
        Self { font: Some(font.clone()), ..self }
    }

    /// The size, in pixels to the em.
    pub fn size(self, size: f32) -> Self {
        Self { style: Style { size, ..self.style }, ..self }
    }

    /// Makes all of the text bold.
    pub fn bold(self) -> Self {
        Self { style: Style { is_bold: true, ..self.style }, ..self }
    }

    /// As [`DrawText::wrap`](crate::graphics::DrawText::wrap).
    pub fn wrap(self, width: f32) -> Self {
        Self { style: Style { wrap: Some(width), ..self.style }, ..self }
    }

    /// As [`DrawText::shrink_to_fit`](crate::graphics::DrawText::shrink_to_fit).
    pub fn shrink_to_fit(self, room: Vec2) -> Self {
        Self { style: Style { fit: Some(room), ..self.style }, ..self }
    }

    /// As [`DrawText::align`](crate::graphics::DrawText::align).
    pub fn align(self, align: Align) -> Self {
        Self { style: Style { align, ..self.style }, ..self }
    }

    /// Multiplies the font's own distance between lines.
    pub fn line_spacing(self, factor: f32) -> Self {
        Self { style: Style { line_spacing: factor, ..self.style }, ..self }
    }

    /// As [`DrawText::anchor`](crate::graphics::DrawText::anchor).
    pub fn anchor(self, anchor: Vec2) -> Self {
        Self { anchor, ..self }
    }

    /// Lays text out where [`Canvas::text`](crate::graphics::Canvas::text) would draw it.
    pub fn text(&self, text: impl Display, position: Vec2) -> PlacedText {
        self.place(RichText { text: text.to_string(), ..RichText::new() }, position)
    }

    /// Lays text out where [`Canvas::rich_text`](crate::graphics::Canvas::rich_text) would draw it.
    pub fn rich_text(&self, text: &RichText, position: Vec2) -> PlacedText {
        self.place(text.clone(), position)
    }

    fn place(&self, text: RichText, position: Vec2) -> PlacedText {
        let font = self.font.clone().unwrap_or_else(|| BUILT_IN.with(Font::clone));
        let mut layout = Layout::default();
        let size = layout.set(&text.text, &text.spans, &font, &Style { is_detailed: true, ..self.style });
        PlacedText { text, layout, bounds: Rect::from_top_left(position - size * self.anchor, size) }
    }
}

/// Text that a [`TextFormat`] has laid out.
pub struct PlacedText {
    text: RichText,
    layout: Layout,
    bounds: Rect,
}

impl PlacedText {
    /// The box that it fills.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Its size in pixels to the em, after any shrinking.
    pub fn size(&self) -> f32 {
        self.layout.size()
    }

    /// The place of each character, in the order of the text.
    pub fn characters(&self) -> Vec<PlacedCharacter> {
        self.layout.characters_from(&self.text.text, self.bounds.top_left())
    }

    /// The target of each link with its box. A link that is on two lines has two.
    pub fn links(&self) -> Vec<(&str, Rect)> {
        self.notes(SpanStyle::link_target)
    }

    /// Each tooltip with its box, as for [`links`](Self::links).
    pub fn tooltips(&self) -> Vec<(&str, Rect)> {
        self.notes(SpanStyle::tooltip_text)
    }

    /// The target of the link under a point.
    pub fn link_at(&self, point: Vec2) -> Option<&str> {
        self.note_at(SpanStyle::link_target, point)
    }

    /// The tooltip of the span under a point.
    pub fn tooltip_at(&self, point: Vec2) -> Option<&str> {
        self.note_at(SpanStyle::tooltip_text, point)
    }

    fn notes(&self, note_of: NoteOf) -> Vec<(&str, Rect)> {
        let mut notes = Vec::new();
        self.layout.for_each_note(&self.text.spans, note_of, |note, area| {
            notes.push((note, area.translated(self.bounds.top_left())));
        });
        notes
    }

    fn note_at(&self, note_of: NoteOf, point: Vec2) -> Option<&str> {
        self.layout.note_at(&self.text.spans, note_of, point - self.bounds.top_left()).map(|(note, _)| note)
    }
}

opaque_debug!(PlacedText);
