//! Text: fonts are read and shaped by harfrust, laid out here, and rasterised into the atlas.

mod areas;
mod bitmap;
mod bmfont;
mod characters;
mod composition;
mod face;
mod fitting;
mod font;
mod format;
mod glyph;
mod glyph_cache;
pub(crate) mod isolation;
pub(crate) mod layout;
mod markup;
mod pieces;
mod raster;
mod resizing;
pub(crate) mod rich;
mod shaper;
pub(crate) mod span_style;
#[cfg(feature = "word-breaks")]
mod word_breaks;

pub(crate) use bmfont::Description as BmFont;
pub use characters::PlacedCharacter;
pub use font::Font;
pub use format::{PlacedText, TextFormat};
pub(super) use glyph_cache::{GlyphCache, GlyphImage, MAX_RASTER_SIZE, SUBPIXEL_STEPS};
pub use layout::Align;
pub(crate) use layout::{Layout, Style};
pub use markup::TextStyles;
pub(in crate::graphics) use resizing::Resizing;
pub use rich::RichText;
pub(crate) use rich::Span;
pub(super) use rich::span_at;
pub(crate) use rich::visible_characters;
pub use span_style::{SpanStyle, TextEffect};
