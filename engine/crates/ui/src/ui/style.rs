//! How a widget looks in each of its states.

use super::arrangement::sane;
use engine::graphics::{Color, Font, Rect, Texture};
use glam::Vec2;
use std::rc::Rc;

/// A state that a widget can be in. Where it is in several, each later one here is laid over the earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WidgetState {
    /// The base look, which always applies.
    Normal,
    /// It is the chosen tab or row, or is switched on.
    Selected,
    /// The pointer is over it.
    Hovered,
    /// The keys and the gamepad act on it.
    Focused,
    /// It is held down.
    Pressed,
    /// It takes no input.
    Disabled,
}

impl WidgetState {
    pub(super) const NAMES: [&str; 6] = ["normal", "selected", "hovered", "focused", "pressed", "disabled"];
}

/// How far a widget is in each [`WidgetState`], from 0 to 1.
pub(super) type Amounts = [f32; 6];

/// What one state changes in a widget's appearance. What is not set stays as it is.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[must_use]
pub struct Look {
    pub(super) background: Option<Color>,
    pub(super) border: Option<Color>,
    pub(super) border_width: Option<f32>,
    pub(super) radius: Option<f32>,
    pub(super) color: Option<Color>,
    pub(super) shadow: Option<Shadow>,
    pub(super) image: Option<(Texture, Rect)>,
    pub(super) offset: Option<Vec2>,
    pub(super) scale: Option<f32>,
    pub(super) brightness: Option<f32>,
    pub(super) opacity: Option<f32>,
    #[cfg(feature = "audio")]
    pub(super) sound: Option<engine_audio::Sound>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Shadow {
    pub color: Color,
    pub offset: Vec2,
    pub blur: f32,
}

impl Look {
    /// A look that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The colour behind it. With an image, this tints the image.
    pub fn background(self, color: Color) -> Self {
        Self { background: Some(color), ..self }
    }

    /// A band inside its edge.
    pub fn border(self, width: f32, color: Color) -> Self {
        Self { border: Some(color), border_width: Some(sane(width)), ..self }
    }

    /// The radius of its corners.
    pub fn radius(self, radius: f32) -> Self {
        Self { radius: Some(sane(radius)), ..self }
    }

    /// The colour of its text, and of the text inside it.
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// A soft copy of its box underneath. With no offset and a light colour it is a glow.
    pub fn shadow(self, offset: Vec2, blur: f32, color: Color) -> Self {
        Self { shadow: Some(Shadow { color, offset, blur: sane(blur) }), ..self }
    }

    /// A texture in place of the plain box, stretched in nine slices round `center`.
    pub fn image(self, texture: &Texture, center: Rect) -> Self {
        Self { image: Some((texture.clone(), center)), ..self }
    }

    /// Moves it, with no effect on the layout.
    pub fn offset(self, offset: Vec2) -> Self {
        Self { offset: Some(offset), ..self }
    }

    /// Enlarges it about its middle, with no effect on the layout.
    pub fn scale(self, factor: f32) -> Self {
        Self { scale: Some(factor), ..self }
    }

    /// Lightens its box, whatever colour that has, by up to 1, or darkens it by down to -1.
    pub fn brightness(self, amount: f32) -> Self {
        Self { brightness: Some(amount), ..self }
    }

    /// Fades it and what is inside it.
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity: Some(opacity), ..self }
    }

    /// Plays when the widget comes into the state. That of `Disabled` plays when the player tries to press it.
    #[cfg(feature = "audio")]
    pub fn sound(self, sound: &engine_audio::Sound) -> Self {
        Self { sound: Some(sound.clone()), ..self }
    }
}

/// Overrides parts of the theme for one widget: see [`Element::style`](super::Element::style). Clones are cheap, and
/// making one allocates, so keep it in a field.
///
/// ```
/// # use engine::{prelude::*, ui::*};
/// let alarming = Style::new()
///     .text_size(28.0)
///     .look(WidgetState::Normal, Look::new().background(Color::RED))
///     .look(WidgetState::Focused, Look::new().scale(1.1));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Style(pub(super) Rc<StyleData>);

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(super) struct StyleData {
    pub font: Option<Font>,
    pub text_size: Option<f32>,
    pub text_outline: Option<(f32, Color)>,
    pub text_shadow: Option<(Vec2, Color)>,
    /// At the sides, and at the top and bottom.
    pub padding: Option<Vec2>,
    pub gap: Option<f32>,
    pub min_size: Option<Vec2>,
    pub looks: [Look; 6],
}

impl Style {
    /// A style that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    fn with(mut self, change: impl FnOnce(&mut StyleData)) -> Self {
        change(Rc::make_mut(&mut self.0));
        self
    }

    /// The font of its text, and of the text inside it.
    pub fn font(self, font: &Font) -> Self {
        self.with(|style| style.font = Some(font.clone()))
    }

    /// The size of its text, and of the text inside it.
    pub fn text_size(self, size: f32) -> Self {
        self.with(|style| style.text_size = Some(sane(size)))
    }

    /// Outlines each character.
    pub fn text_outline(self, thickness: f32, color: Color) -> Self {
        self.with(|style| style.text_outline = Some((thickness, color)))
    }

    /// Gives the text a drop shadow.
    pub fn text_shadow(self, offset: Vec2, color: Color) -> Self {
        self.with(|style| style.text_shadow = Some((offset, color)))
    }

    /// The room inside its edge.
    pub fn padding(self, padding: f32) -> Self {
        self.padding_xy(Vec2::splat(padding))
    }

    /// As [`padding`](Self::padding): `x` at the left and right, and `y` at the top and bottom.
    pub fn padding_xy(self, padding: Vec2) -> Self {
        self.with(|style| style.padding = Some(padding.map(sane)))
    }

    /// The room between its children.
    pub fn gap(self, gap: f32) -> Self {
        self.with(|style| style.gap = Some(sane(gap)))
    }

    /// Its minimum size, unless it is given a size.
    pub fn min_size(self, size: Vec2) -> Self {
        self.with(|style| style.min_size = Some(size.map(sane)))
    }

    /// Sets how it looks in one state.
    pub fn look(self, state: WidgetState, look: Look) -> Self {
        self.with(|style| style.looks[state as usize] = look)
    }
}

#[cfg(feature = "storage")]
impl serde::Serialize for Style {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

#[cfg(feature = "storage")]
impl<'de> serde::Deserialize<'de> for Style {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StyleData::deserialize(deserializer).map(|data| Self(Rc::new(data)))
    }
}

/// The looks of a widget's states, mixed.
#[derive(Clone, Copy)]
pub(super) struct Appearance<'a> {
    /// `None` leaves an image as it is.
    pub background: Option<Color>,
    pub border: Color,
    pub border_width: f32,
    pub radius: f32,
    pub color: Color,
    pub shadow: Shadow,
    pub image: Option<&'a (Texture, Rect)>,
    pub offset: Vec2,
    pub scale: f32,
    pub brightness: f32,
    pub opacity: f32,
}

impl<'a> Appearance<'a> {
    pub fn plain(color: Color) -> Self {
        Self {
            background: None,
            border: Color::TRANSPARENT,
            border_width: 0.0,
            radius: 0.0,
            color,
            shadow: Shadow { color: Color::TRANSPARENT, offset: Vec2::ZERO, blur: 0.0 },
            image: None,
            offset: Vec2::ZERO,
            scale: 1.0,
            brightness: 0.0,
            opacity: 1.0,
        }
    }

    /// Lays one state over it. Of the styles, the first that sets a thing decides it.
    pub fn mix(&mut self, styles: &[Option<&'a StyleData>], state: usize, amount: f32) {
        let before = *self;
        styles.iter().rev().flatten().for_each(|style| self.apply(&before, &style.looks[state], amount));
    }

    fn apply(&mut self, before: &Self, look: &'a Look, amount: f32) {
        let number = |own: &mut f32, from: f32, to: Option<f32>| {
            to.into_iter().for_each(|to| *own = from + (to - from) * amount)
        };
        // What fades in or out keeps its hue.
        let faded = |from: Color, to: Color| match (from.a, to.a) {
            _ if amount >= 1.0 => to,
            (0.0, _) => to.with_alpha(to.a * amount),
            (_, 0.0) => from.with_alpha(from.a * (1.0 - amount)),
            _ => from.lerp(to, amount),
        };
        self.image = look.image.as_ref().filter(|_| amount >= 0.5).or(self.image);
        let bare = if before.image.is_some() { Color::WHITE } else { Color::TRANSPARENT };
        self.background = look.background.map(|to| faded(before.background.unwrap_or(bare), to)).or(self.background);
        self.border = look.border.map_or(self.border, |to| faded(before.border, to));
        self.color = look.color.map_or(self.color, |to| faded(before.color, to));
        self.offset = look.offset.map_or(self.offset, |to| before.offset.lerp(to, amount));
        number(&mut self.border_width, before.border_width, look.border_width);
        number(&mut self.radius, before.radius, look.radius);
        number(&mut self.scale, before.scale, look.scale);
        number(&mut self.brightness, before.brightness, look.brightness);
        number(&mut self.opacity, before.opacity, look.opacity);
        if let Some(to) = look.shadow {
            self.shadow.color = faded(before.shadow.color, to.color);
            self.shadow.offset = before.shadow.offset.lerp(to.offset, amount);
            number(&mut self.shadow.blur, before.shadow.blur, Some(to.blur));
        }
    }
}
