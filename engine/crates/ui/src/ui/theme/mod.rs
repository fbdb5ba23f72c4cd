//! The fonts, colours, pictures, spacing and sounds of a UI.

mod asset;
mod file;
mod pixel_art;

pub(super) use asset::ThemeChoice;

use super::Style;
use engine::{
    content::{Content, Shared},
    graphics::{Color, Font, TextStyles},
};
use glam::Vec2;
use std::{collections::BTreeMap, rc::Rc};

macro_rules! parts {
    ($($part:ident = $name:literal,)*) => {
        /// What has a section of its own in a theme.
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
        pub(super) enum Part {
            #[default]
            $($part,)*
        }

        const PART_NAMES: &[&str] = &[$($name,)*];
    };
}

parts! {
    Group = "group",
    Label = "label",
    Link = "link",
    Heading = "heading",
    Panel = "panel",
    Modal = "modal",
    Backdrop = "backdrop",
    Popup = "popup",
    Tooltip = "tooltip",
    Button = "button",
    ImageButton = "image_button",
    Item = "item",
    Tabs = "tabs",
    Tab = "tab",
    List = "list",
    ScrollBar = "scroll_bar",
    Thumb = "thumb",
    Control = "control",
    Switch = "switch",
    Track = "track",
    Bar = "bar",
    Fill = "fill",
    Knob = "knob",
    Choice = "choice",
    Field = "field",
    Selection = "selection",
    KeyCap = "key_cap",
    Keyboard = "keyboard",
    Key = "key",
}

/// How every widget looks and sounds. Load one from a TOML file as an asset, which then reloads, and give it to
/// [`Ui::set_theme`](super::Ui::set_theme). Clones are cheap.
///
/// A mistake in the file is logged with its line, and the rest of the file still counts.
#[derive(Clone)]
pub struct Theme {
    data: Shared<ThemeData>,
    font: Option<Font>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
enum Origin {
    Standard,
    Pixel,
    Path(String),
    Text(String),
}

#[derive(Clone)]
pub(super) struct ThemeData {
    origin: Origin,
    problems: Vec<String>,
    parts: [Style; PART_NAMES.len()],
    pub classes: BTreeMap<String, Style>,
    pub text_styles: TextStyles,
    pub font: Font,
    pub text_size: f32,
    pub color: Color,
    pub text_outline: Option<(f32, Color)>,
    pub text_shadow: Option<(Vec2, Color)>,
    pub gap: f32,
    pub ease_seconds: f32,
    /// The UI is enlarged until the shorter side of the screen has about this many of its units.
    fit: Option<f32>,
    /// Whether it is enlarged only by whole numbers.
    is_pixel_art: bool,
}

impl Theme {
    /// Dark panels with round corners, and gold for the focus.
    pub fn standard() -> Self {
        Self::of(file::read(Origin::Standard, "", None))
    }

    /// Pixel art, with a font of its own. It grows by whole numbers to fit the screen.
    pub fn pixel() -> Self {
        Self::of(file::read(Origin::Pixel, "", None))
    }

    /// From the text of a theme's file. The paths in it start at the assets' folder.
    pub fn from_toml(text: &str, content: &Content) -> Self {
        Self::of(file::read(Origin::Text(text.to_owned()), text, Some(content)))
    }

    fn of(data: ThemeData) -> Self {
        Self { data: Shared::new(data), font: None }
    }

    /// The same theme with another font for its text.
    #[must_use]
    pub fn with_font(&self, font: &Font) -> Self {
        Self { font: Some(font.clone()), ..self.clone() }
    }

    /// The font of its text.
    pub fn font(&self) -> Font {
        self.own_font().unwrap_or_else(|| self.data().font.clone())
    }

    /// Its spans and icons, for markup that is drawn on the canvas.
    pub fn text_styles(&self) -> TextStyles {
        self.data().text_styles.clone()
    }

    /// What is wrong in its file, for a test to check. Each was logged too.
    pub fn problems(&self) -> Vec<String> {
        self.data().problems.clone()
    }

    pub(super) fn data(&self) -> Rc<ThemeData> {
        self.data.get()
    }

    pub(super) fn own_font(&self) -> Option<Font> {
        self.font.clone()
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::standard()
    }
}

engine::plugin::opaque_debug!(Theme);

impl ThemeData {
    pub fn part(&self, part: Part) -> &Style {
        &self.parts[part as usize]
    }

    pub fn min_size(&self, part: Part) -> Vec2 {
        self.part(part).0.min_size.unwrap_or_default()
    }

    /// How much of a part's edge is its frame.
    pub fn border_width(&self, part: Part) -> f32 {
        let look = &self.part(part).0.looks[0];
        look.image.as_ref().map_or(look.border_width.unwrap_or(0.0), |(_, center)| center.y)
    }

    pub fn scale_for(&self, screen: Vec2, wanted: f32) -> f32 {
        let scale = wanted * self.fit.map_or(1.0, |side| screen.min_element() / side);
        if self.is_pixel_art { scale.floor().max(1.0) } else { scale.max(0.01) }
    }
}
