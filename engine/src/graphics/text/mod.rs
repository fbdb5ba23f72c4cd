//! Text: fonts are read and shaped by harfrust, laid out here, and rasterised into the atlas.

mod bitmap;
mod bmfont;
mod characters;
mod face;
mod font;
mod glyph_cache;
mod layout;
mod markup;
mod pieces;
mod raster;
mod rich;
mod shaper;

pub(crate) use bmfont::Description as BmFont;
pub use characters::PlacedCharacter;
pub use font::Font;
pub(super) use glyph_cache::{GlyphCache, GlyphImage, MAX_RASTER_SIZE, SUBPIXEL_STEPS};
pub use layout::Align;
pub(crate) use layout::{Layout, Style};
pub use markup::TextStyles;
#[cfg(feature = "ui")]
pub(crate) use rich::Icon;
pub(crate) use rich::Span;
pub use rich::{RichText, SpanStyle, TextEffect};
