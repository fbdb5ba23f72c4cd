//! Text: fonts are read and shaped by harfrust, laid out here, and rasterised into the atlas.

mod face;
mod font;
mod glyph_cache;
mod layout;
mod pieces;
mod raster;

pub use font::Font;
pub(super) use glyph_cache::{GlyphCache, MAX_RASTER_SIZE, SUBPIXEL_STEPS};
pub use layout::Align;
pub(super) use layout::{Layout, Style};
