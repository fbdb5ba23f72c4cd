//! The style of one span of a rich text.

use super::{Font, RichText};
use crate::graphics::Color;
use glam::{Vec2, vec2};
use std::{fmt::Display, rc::Rc};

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

/// Each effect, with its name in markup.
pub const NAMED_EFFECTS: [(&str, TextEffect); 4] = [
    ("wave", TextEffect::Wave),
    ("shake", TextEffect::Shake),
    ("pulse", TextEffect::Pulse),
    ("rainbow", TextEffect::Rainbow),
];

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
    #[cfg_attr(feature = "storage", serde(default, skip_serializing_if = "std::ops::Not::not"))]
    pub(crate) is_bold: bool,
    #[cfg_attr(feature = "storage", serde(default, skip_serializing_if = "std::ops::Not::not"))]
    pub(crate) is_underlined: bool,
    #[cfg_attr(feature = "storage", serde(default, skip_serializing_if = "Option::is_none"))]
    pub(super) link: Option<Note>,
    #[cfg_attr(feature = "storage", serde(default, skip_serializing_if = "Option::is_none"))]
    pub(super) tooltip: Option<Note>,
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

    /// Bold: in the font's [bold face](Font::with_bold), or else thickened.
    pub fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    /// Draws a line under the text.
    pub fn underline(self) -> Self {
        Self { is_underlined: true, ..self }
    }

    /// Makes the span an underlined link. The target is any text, which the game gets back when the link is chosen.
    pub fn link(self, target: impl Display) -> Self {
        Self { link: Some(RichText::new().text(target).into()), ..self.underline() }
    }

    /// Gives the span a tooltip, in plain text.
    pub fn tooltip(self, text: impl Display) -> Self {
        Self { tooltip: Some(RichText::new().text(text).into()), ..self }
    }

    pub(crate) fn link_target(&self) -> Option<&str> {
        self.link.as_ref().map(|note| note.0.as_str())
    }

    pub(crate) fn tooltip_text(&self) -> Option<&str> {
        self.tooltip.as_ref().map(|note| note.0.as_str())
    }

    pub(super) fn inside(&self, outer: &Self) -> Self {
        Self {
            color: self.color.or(outer.color),
            font: self.font.as_ref().or(outer.font.as_ref()).cloned(),
            scale: self.scale.or(outer.scale),
            effects: self.effects | outer.effects,
            is_bold: self.is_bold || outer.is_bold,
            is_underlined: self.is_underlined || outer.is_underlined,
            link: self.link.as_ref().or(outer.link.as_ref()).cloned(),
            tooltip: self.tooltip.as_ref().or(outer.tooltip.as_ref()).cloned(),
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

    pub(crate) fn own_font(&self) -> Option<&Font> {
        self.font.as_ref()
    }

    pub(crate) fn own_scale(&self) -> Option<f32> {
        self.scale
    }

    pub(crate) fn is_bold(&self) -> bool {
        self.is_bold
    }

    pub(crate) fn set_bold(&mut self, is_bold: bool) {
        self.is_bold = is_bold;
    }

    pub(crate) fn set_underlined(&mut self, is_underlined: bool) {
        self.is_underlined = is_underlined;
    }
}

/// A link's target or a tooltip. It is rich text so that it can have blanks.
#[derive(Clone, Debug, Default)]
#[cfg_attr(
    feature = "storage",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "RichText", into = "RichText")
)]
pub(super) struct Note(pub Rc<RichText>);

impl From<RichText> for Note {
    fn from(text: RichText) -> Self {
        Self(Rc::new(text))
    }
}

impl From<Note> for RichText {
    fn from(note: Note) -> Self {
        Rc::unwrap_or_clone(note.0)
    }
}
