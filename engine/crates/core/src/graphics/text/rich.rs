//! Text whose parts have styles of their own.

use super::{
    SpanStyle,
    isolation::{Surroundings, is_direction_mark},
    span_style::Note,
};
use crate::graphics::{Rect, Texture};
use glam::Vec2;
use std::{
    fmt::{self, Display, Write},
    rc::Rc,
};
use unicode_segmentation::UnicodeSegmentation;

/// What stands in the text for an icon.
const OBJECT: char = '\u{fffc}';

/// A picture among the letters.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub struct Icon {
    /// The texture that has it.
    pub texture: Texture,
    /// Its part of the texture.
    pub source: Rect,
}

impl Icon {
    /// A part of a texture, or all of it.
    pub fn new(texture: &Texture, source: Option<Rect>) -> Self {
        let source = source.filter(|source| source.size().min_element() > 0.0);
        Self { texture: texture.clone(), source: source.unwrap_or(Rect::from_top_left(Vec2::ZERO, texture.size())) }
    }
}

/// It starts where the one before it ends.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub struct Span {
    /// The byte of the text at which it ends.
    pub end: usize,
    /// How it looks.
    pub style: SpanStyle,
    /// The picture that it shows, if it is an icon.
    pub icon: Option<Icon>,
    /// Whether its text is `{name}`, for [`RichText::fill`] to replace.
    pub(crate) is_blank: bool,
}

pub(in crate::graphics) fn span_at(spans: &[Span], byte: usize) -> Option<&Span> {
    spans.get(spans.partition_point(|span| span.end <= byte))
}

/// What a reader sees as characters, each with its first byte.
pub fn visible_characters(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.grapheme_indices(true).filter(|(_, grapheme)| !grapheme.starts_with(is_direction_mark))
}

/// Text with colours, fonts, sizes, icons and effects, for [`Canvas::rich_text`](crate::graphics::Canvas::rich_text). Build it
/// part by part, or [from markup](Self::from_markup).
///
/// ```
/// # use engine::{graphics::*, prelude::*};
/// let shining = SpanStyle::new().color(Color::YELLOW).effect(TextEffect::Wave);
/// let text = RichText::new().text("You found ").span("the key", &shining).text("!");
/// assert_eq!(text.as_str(), "You found the key!");
/// ```
#[derive(Debug, Default)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize), serde(try_from = "Unchecked"))]
#[must_use]
pub struct RichText {
    pub(crate) text: String,
    pub(crate) spans: Vec<Span>,
    /// Those that its markup had, so that reading the next markup allocates nothing.
    #[cfg_attr(feature = "storage", serde(skip))]
    pub(super) spare_notes: Vec<Note>,
}

impl RichText {
    /// An empty text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds text as it is. Nothing in it is read as markup.
    pub fn text(self, text: impl Display) -> Self {
        self.span(text, &SpanStyle::new())
    }

    /// Adds text in a style. Nothing in it is read as markup.
    pub fn span(mut self, text: impl Display, style: &SpanStyle) -> Self {
        self.push(text, style, None);
        self
    }

    /// Adds a picture, one em high. It counts as one character.
    pub fn icon(mut self, texture: &Texture) -> Self {
        self.push_icon(Icon::new(texture, None), &SpanStyle::new());
        self
    }

    /// Adds a part of a texture as an [`icon`](Self::icon).
    pub fn icon_from(mut self, texture: &Texture, source: Rect) -> Self {
        self.push_icon(Icon::new(texture, Some(source)), &SpanStyle::new());
        self
    }

    /// Replaces each `{name}` of the markup. The value is never read as markup, and its direction does not spread to
    /// the text around it, so it can be what a player typed.
    pub fn fill(mut self, name: &str, value: impl Display) -> Self {
        self.fill_in_place(name, &value.to_string());
        self
    }

    /// The text with no styles. An icon is U+FFFC.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// How many characters a reader sees, which is what [`DrawText::reveal`](crate::graphics::DrawText::reveal) counts.
    pub fn character_count(&self) -> usize {
        visible_characters(&self.text).count()
    }

    pub(crate) fn fill_in_place(&mut self, name: &str, value: &str) {
        let around = Surroundings::of(self.parts().filter(|(span, _)| !span.is_blank).map(|(_, text)| text));
        self.fill_blanks(name, value, Some(around));
        for span in &mut self.spans {
            // A link's target is not shown, and the game wants it back as it was.
            if let Some(link) = span.style.link.as_mut().filter(|link| link.0.has_blank(name)) {
                Rc::make_mut(&mut link.0).fill_blanks(name, value, None);
            }
            if let Some(tooltip) = span.style.tooltip.as_mut().filter(|tooltip| tooltip.0.has_blank(name)) {
                Rc::make_mut(&mut tooltip.0).fill_in_place(name, value);
            }
        }
    }

    fn fill_blanks(&mut self, name: &str, value: &str, around: Option<Surroundings>) {
        let mut start = 0;
        let mut old_start = 0;
        for span in &mut self.spans {
            let bytes = start..start + span.end - old_start;
            old_start = span.end;
            span.end = bytes.end;
            if span.is_blank && is_blank_for(&self.text[bytes.clone()], name) {
                let value = match around {
                    Some(around) => around.isolate(&self.text[..bytes.start], value, &self.text[bytes.end..]),
                    None => value.into(),
                };
                self.text.replace_range(bytes, &value);
                span.end = start + value.len();
                span.is_blank = false;
            }
            start = span.end;
        }
    }

    fn has_blank(&self, name: &str) -> bool {
        self.parts().any(|(span, text)| span.is_blank && is_blank_for(text, name))
    }

    fn parts(&self) -> impl Iterator<Item = (&Span, &str)> + Clone {
        let starts = std::iter::once(0).chain(self.spans.iter().map(|span| span.end));
        self.spans.iter().zip(starts).map(|(span, start)| (span, &self.text[start..span.end]))
    }

    pub(super) fn push_icon(&mut self, icon: Icon, style: &SpanStyle) {
        self.push(OBJECT, style, Some(icon));
    }

    pub(super) fn push(&mut self, text: impl Display, style: &SpanStyle, icon: Option<Icon>) {
        let start = self.text.len();
        // Only the value's own `Display` can fail, and then what it wrote is kept.
        let _ = write!(self.text, "{text}");
        if self.text.len() > start {
            self.spans.push(Span { end: self.text.len(), style: style.clone(), icon, is_blank: false });
        }
    }

    pub(crate) fn clear(&mut self) {
        self.text.clear();
        self.spans.clear();
    }

    pub(crate) fn spans(&self) -> &[Span] {
        &self.spans
    }
}

fn is_blank_for(blank: &str, name: &str) -> bool {
    blank.trim_matches(['{', '}']) == name
}

impl Clone for RichText {
    fn clone(&self) -> Self {
        Self { text: self.text.clone(), spans: self.spans.clone(), spare_notes: Vec::new() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.text.clone_from(&source.text);
        self.spans.clone_from(&source.spans);
    }
}

impl Display for RichText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[cfg(feature = "storage")]
#[derive(serde::Deserialize)]
struct Unchecked {
    text: String,
    spans: Vec<Span>,
}

#[cfg(feature = "storage")]
impl TryFrom<Unchecked> for RichText {
    type Error = &'static str;

    fn try_from(Unchecked { text, spans }: Unchecked) -> Result<Self, Self::Error> {
        let fit = spans.is_sorted_by_key(|span| span.end) && spans.iter().all(|span| text.is_char_boundary(span.end));
        if fit {
            Ok(Self { text, spans, spare_notes: Vec::new() })
        } else {
            Err("the spans of a rich text do not fit its text")
        }
    }
}
