//! Text whose parts have styles of their own.

use super::Font;
use crate::graphics::{Color, Rect, Texture};
use glam::{Vec2, vec2};
use std::fmt::{self, Display, Write};
use unicode_segmentation::UnicodeSegmentation;

/// What stands in the text for an icon.
const OBJECT: char = '\u{fffc}';

/// A way in which characters move or change. It follows the game's clock, so it is the same in a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextEffect {
    /// The characters move up and down in a wave.
    Wave,
    /// The characters tremble.
    Shake,
    /// The characters fade out a little and back in.
    Pulse,
    /// The characters cycle through colours.
    Rainbow,
}

impl TextEffect {
    pub(crate) const NAMED: [(&str, Self); 4] =
        [("wave", Self::Wave), ("shake", Self::Shake), ("pulse", Self::Pulse), ("rainbow", Self::Rainbow)];
}

/// The style of one span of a [`RichText`]. What is not set is inherited from the surrounding text.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct SpanStyle {
    pub(crate) color: Option<Color>,
    pub(crate) font: Option<Font>,
    pub(crate) scale: Option<f32>,
    /// A bit for each [`TextEffect`].
    pub(crate) effects: u8,
}

impl SpanStyle {
    /// A style that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The colour. The text's own opacity still applies.
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// The font.
    pub fn font(self, font: &Font) -> Self {
        Self { font: Some(font.clone()), ..self }
    }

    /// Multiplies the text's size, by 0.01 to 100.
    pub fn scale(self, factor: f32) -> Self {
        Self { scale: (!factor.is_nan()).then(|| factor.clamp(0.01, 100.0)), ..self }
    }

    /// Adds an effect. Several combine.
    pub fn effect(self, effect: TextEffect) -> Self {
        Self { effects: self.effects | 1 << effect as u8, ..self }
    }

    pub(super) fn inside(&self, outer: &Self) -> Self {
        Self {
            color: self.color.or(outer.color),
            font: self.font.as_ref().or(outer.font.as_ref()).cloned(),
            scale: self.scale.or(outer.scale),
            effects: self.effects | outer.effects,
        }
    }

    /// How far a character is moved, in ems, and its colour. `place` is how many ems along the line it is.
    pub(in crate::graphics) fn pose(&self, text_color: Color, byte: usize, place: f32, seconds: f64) -> (Vec2, Color) {
        let has = |effect: TextEffect| self.effects >> effect as u8 & 1 != 0;
        let turns =
            |per_second: f64, per_em: f64| (seconds * per_second - f64::from(place) * per_em).rem_euclid(1.0) as f32;
        let (mut offset, mut color) =
            (Vec2::ZERO, self.color.map_or(text_color, |own| own.with_alpha(own.a * text_color.a)));
        if has(TextEffect::Wave) {
            offset.y += (turns(1.0, 0.2) * std::f32::consts::TAU).sin() * 0.12;
        }
        if has(TextEffect::Shake) {
            let noise = ((byte as u32).wrapping_mul(0x9e37_79b9) ^ (seconds * 20.0) as u32).wrapping_mul(0x85eb_ca6b);
            offset += (vec2((noise >> 24) as f32, (noise >> 16 & 255) as f32) / 255.0 - 0.5) * 0.14;
        }
        if has(TextEffect::Rainbow) {
            color = Color::hsv(turns(0.5, 0.12), 0.65, 1.0).with_alpha(color.a);
        }
        if has(TextEffect::Pulse) {
            color.a *= 0.7 + 0.3 * (turns(1.0, 0.0) * std::f32::consts::TAU).cos();
        }
        (offset, color)
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Icon {
    pub texture: Texture,
    pub source: Rect,
}

impl Icon {
    pub fn new(texture: &Texture, source: Option<Rect>) -> Self {
        let source = source.filter(|source| source.size().min_element() > 0.0);
        Self { texture: texture.clone(), source: source.unwrap_or(Rect::from_top_left(Vec2::ZERO, texture.size())) }
    }
}

/// It starts where the one before it ends.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Span {
    pub end: usize,
    pub style: SpanStyle,
    pub icon: Option<Icon>,
    /// Whether its text is `{name}`, for [`RichText::fill`] to replace.
    pub is_blank: bool,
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

    /// Replaces each `{name}` of the markup. The value is never read as markup, so it can be what a player typed.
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
        self.text.graphemes(true).count()
    }

    pub(crate) fn fill_in_place(&mut self, name: &str, value: &str) {
        let (mut start, mut old_start) = (0, 0);
        for span in &mut self.spans {
            let bytes = start..start + span.end - old_start;
            (old_start, span.end) = (span.end, bytes.end);
            if span.is_blank && self.text[bytes.clone()].trim_matches(['{', '}']) == name {
                self.text.replace_range(bytes, value);
                (span.end, span.is_blank) = (start + value.len(), false);
            }
            start = span.end;
        }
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
}

impl Clone for RichText {
    fn clone(&self) -> Self {
        Self { text: self.text.clone(), spans: self.spans.clone() }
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
        if fit { Ok(Self { text, spans }) } else { Err("the spans of a rich text do not fit its text") }
    }
}
