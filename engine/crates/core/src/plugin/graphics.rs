//! Views, retained sprites, the layout of text, and the renderer.

#[cfg(feature = "aseprite")]
pub use crate::graphics::aseprite::chunks::{Aseprite, Tag};
#[cfg(feature = "storage")]
pub use crate::graphics::stored::TextureOptions;
#[cfg(feature = "text")]
pub use crate::graphics::{
    canvas::text_painting::TextPaint,
    text::{
        isolation::Surroundings,
        layout::{Layout, Style},
        rich::{Icon, Span, visible_characters},
        span_style::NAMED_EFFECTS,
    },
};
pub use crate::graphics::{
    canvas::{form::Form, mix::Mix, placing::CameraView, sprite::Stamper},
    gl::{device::Device, retained::RetainedBuffer},
    image_file::{damaged, decode_asset, format_of},
    packing::{
        PackedArea,
        libgdx::{self, AtlasRegion},
        straighten_alpha,
    },
    regions::{Region, Regions},
    renderer::{Renderer, ScreenSetup},
    retained::{Particle, ParticleFrame, RetainedSprite, RetainedSprites},
    view::{PixelRect, View},
};

use crate::{
    __private::forward,
    Result,
    graphics::{Canvas, Color, DrawNineSlice, DrawSprite, Gradient, Graphics, Image, Rect, Texture},
};
#[cfg(feature = "text")]
use crate::{
    Error,
    graphics::{Font, RichText, SpanStyle, TextStyles},
};
use glam::{Affine2, Vec2};
#[cfg(feature = "text")]
use std::borrow::Cow;
use std::time::Duration;

/// What a [`Canvas`] offers to those who draw widgets, maps and particles.
#[forward(Canvas)]
pub trait Painting {
    /// Casts a shadow from a closed line, which runs clockwise around what is solid and the other way around a hole.
    fn shadow_outline(&mut self, corners: &[Vec2]);

    /// Draws triangles of a texture. Each corner is an index into both `points` and `texels`, and must be in range.
    fn triangles(&mut self, texture: &Texture, points: &[Vec2], texels: &[Vec2], corners: &[[u16; 3]], tint: Color);

    /// From the coordinates of drawing calls to pixels.
    fn transform_to_pixels(&self) -> Affine2;

    /// Draws a shape that has been cut into triangles, and into strips that fade out from their first two corners to the
    /// others. The gradient is in the coordinates of drawing calls.
    fn fill_pieces(
        &mut self,
        solid: &[[Vec2; 3]],
        fringe: &[[Vec2; 4]],
        to_pixels: Affine2,
        color: Color,
        gradient: Option<&Gradient>,
    );

    /// Mixes all that `draw` draws with the picture as it is now.
    fn mixed(&mut self, mix: Mix, draw: impl FnOnce(&mut Self));

    /// By what share of a step the picture is behind the step that ended at `total`. 0 unless that was the last one.
    fn lag_behind(&self, total: Duration) -> f32;

    /// Whether so many sprites or particles are better drawn from the GPU's memory.
    fn would_retain(&self, count: usize) -> bool;

    /// Draws sprites from the GPU's memory, all moved by `offset`.
    fn draw_retained(&mut self, all: &mut RetainedSprites, offset: Vec2);

    /// Draws the particles from `first` on. `None` if they have to go through the batch.
    fn draw_particles(
        &mut self,
        buffer: &mut RetainedBuffer,
        particles: &[Particle],
        first: usize,
        frame: &ParticleFrame,
    ) -> Option<()>;

    /// For drawing many upright parts of one texture, each for a fraction of a sprite's cost. `None` under a rotation.
    fn stamper(&mut self, texture: &Texture, has_parts: bool, is_tinted: bool) -> Option<Stamper<'_>>;

    /// Draws a sprite whose shape has been worked out beforehand.
    fn formed_sprite(&mut self, texture: &Texture, position: Vec2, color: [u8; 4], form: &Form);

    /// Draws text that has been laid out.
    #[cfg(feature = "text")]
    fn paint_text(&mut self, layout: &Layout, text: &str, spans: &[Span], top_left: Vec2, paint: &TextPaint);

    /// The nearest rectangle whose edges lie between pixels, so that they are sharp at any scale.
    fn on_pixels(&self, area: Rect) -> Rect;

    /// Runs `draw` in a batch that is large enough for a whole UI. It is given the clip.
    fn in_one_batch(&mut self, draw: impl FnOnce(&mut Self, PixelRect));

    /// As [`Canvas::scope`], and all that `draw` draws is faded.
    fn faded(&mut self, opacity: f32, draw: impl FnOnce(&mut Self));

    /// Replaces the clip with the part of `outer` that lies in an area, which is in the screen's units.
    fn cut(&mut self, outer: PixelRect, area: Option<Rect>);

    /// Replaces the turned clip with what a transform makes of the square from 0 to 1, in the screen's units.
    fn cut_turned(&mut self, square: Option<Affine2>);

    /// The upright clip.
    fn clip_in_pixels(&self) -> PixelRect;

    /// Replaces the transform, in the screen's units.
    fn set_screen_transform(&mut self, transform: Affine2);

    /// A rounded box whose edge fades over `blur` units.
    fn soft_box(&mut self, area: Rect, radius: f32, blur: f32, color: Color);
}

/// Draws a sprite whose empty border was cut off when it was packed.
#[forward(DrawSprite<'_>)]
pub trait TrimmedSprite: Sized {
    /// The options then apply to a picture of the size `whole`, in which the source lies at `offset`.
    fn trimmed(self, offset: Vec2, whole: Vec2, texels_per_pixel: f32) -> Self;
}

/// Draws a nine-slice from an atlas.
#[forward(DrawNineSlice<'_>)]
pub trait PackedNineSlice: Sized {
    /// Gives the margins that packing cut off, and the atlas's scale.
    fn packed(self, margins: [Vec2; 2], texels_per_pixel: f32) -> Self;
}

/// A colour as the GPU and files have it.
#[forward(Color)]
pub trait ColorFormats: Sized {
    /// The four bytes that a quad carries.
    fn packed(self) -> [u8; 4];

    /// Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`.
    fn from_hex_text(text: &str) -> Option<Self>;
}

/// The pixels of an [`Image`], in bulk.
#[forward(Image)]
pub trait ImagePixels {
    /// How many pixels an image of this size has.
    ///
    /// # Errors
    ///
    /// If no image can have that size.
    fn checked_area(width: u32, height: u32) -> Result<usize>;

    /// All the pixels, row by row from the top.
    fn pixels(&self) -> &[[u8; 4]];

    /// Each row, from the top.
    fn rows(&self) -> std::slice::ChunksExact<'_, [u8; 4]>;
}

/// The bounds of a transformed [`Rect`].
#[forward(Rect)]
pub trait RectBounds {
    /// The upright rectangle around the transformed one.
    fn bounds_under(self, matrix: Affine2) -> Self;
}

/// Draws from outside the game's own passes.
#[forward(Graphics)]
pub trait Overlays {
    /// A second handle. Once the game has ended, all that it does fails.
    fn share(&self) -> Self;

    /// As [`Graphics::draw_overlay`], in the window's own units and over the bars of a virtual resolution too.
    ///
    /// # Errors
    ///
    /// If the frame cannot be drawn to.
    fn draw_over_window(&self, scale_factor: f32, draw: &mut dyn FnMut(&mut Canvas)) -> Result;
}

/// Reloads and stores a [`Texture`] that is part of another asset.
#[forward(Texture)]
pub trait TextureAsset {
    /// Whether another handle to it exists.
    fn has_clones(&self) -> bool;

    /// Makes every clone show another texture's pixels, with the filter and so on that they have.
    fn replace_with(&self, fresh: &Self);
}

/// What a file has to hold of a [`Texture`], beside its path.
#[cfg(feature = "storage")]
#[forward(Texture)]
pub trait StoredTexture {
    /// Its filter, wrapping and mipmaps.
    fn options(&self) -> TextureOptions;

    /// Sets its filter, wrapping and mipmaps.
    fn set_options(&self, options: TextureOptions);

    /// Whether its pixels have changed since it was loaded.
    fn is_edited(&self) -> bool;
}

/// Tells a cache of layouts when a [`Font`] has changed.
#[cfg(feature = "text")]
#[forward(Font)]
pub trait FontRevision {
    /// A number that changes when a face is reloaded, for as long as a layout holds the old one.
    fn revision(&self) -> u64;
}

/// Builds a [`RichText`] from markup with values in it, and reads its parts.
#[cfg(feature = "text")]
#[forward(RichText)]
pub trait Markup {
    /// Appends a value to markup in such a way that nothing in it is markup, inside a tag or outside.
    fn write_value(markup: &mut String, shown: &str, in_tag: &str);

    /// Markup for a log, with its values as a tag takes them.
    fn readable(markup: &str) -> Cow<'_, str>;

    /// Replaces the text with what the markup says. A wrong tag with a value in it has no effect, and `Ok` has the
    /// first such fault.
    ///
    /// # Errors
    ///
    /// If any other tag is wrong.
    fn read_markup(&mut self, markup: &str, styles: &TextStyles) -> Result<Option<Error>>;

    /// Puts a value in the place of a name.
    fn fill_in_place(&mut self, name: &str, value: &str);

    /// The stretches of the text that have a style or an icon.
    fn spans(&self) -> &[Span];
}

/// Reads and clears what the methods of a [`SpanStyle`] set.
#[cfg(feature = "text")]
#[forward(SpanStyle)]
pub trait SpanFields {
    /// Where the span leads, if it is a link.
    fn link_target(&self) -> Option<&str>;

    /// Its tooltip.
    fn tooltip_text(&self) -> Option<&str>;

    /// Its font, if it has one of its own.
    fn own_font(&self) -> Option<&Font>;

    /// Its scale, if it has one of its own.
    fn own_scale(&self) -> Option<f32>;

    /// Whether it is bold.
    fn is_bold(&self) -> bool;

    /// Turns bold on or off.
    fn set_bold(&mut self, is_bold: bool);

    /// Turns the underline on or off.
    fn set_underlined(&mut self, is_underlined: bool);
}

/// Fills [`TextStyles`] from a file.
#[cfg(feature = "text")]
#[forward(TextStyles)]
pub trait NamedStyles {
    /// The style of this name, which is added if there is none.
    fn style_mut(&mut self, name: &str) -> &mut SpanStyle;

    /// Adds or replaces an icon.
    fn set_icon(&mut self, name: &str, icon: Icon);
}
