use super::{Canvas, text_painting::TextPaint};
use crate::graphics::{
    Align, Color, Font, PlacedCharacter, Rect, RichText, TextFormat,
    text::{GlyphCache, Layout, Resizing, Span, Style},
};
use glam::Vec2;
use std::fmt::{Display, Write};

#[derive(Default)]
pub(super) struct Typesetter {
    text: String,
    /// Lent out while it is painted.
    layout: Option<Box<Layout>>,
    pub glyphs: GlyphCache,
    /// `None` in a test, whose pictures must not depend on the frames before them.
    pub resizing: Option<Resizing>,
    /// False in a pass whose picture the game may keep. Text there is always exact.
    pub is_for_one_frame: bool,
    built_in: Option<Font>,
}

impl Typesetter {
    pub fn new(is_test: bool) -> Self {
        Self { resizing: (!is_test).then(Resizing::default), ..Self::default() }
    }

    pub fn end_frame(&mut self) {
        self.glyphs.end_frame();
        self.resizing.iter_mut().for_each(Resizing::end_frame);
    }
}

impl Canvas {
    /// Draws text with its top left corner at `position`: white, 20 pixels to the em and in the built-in font unless
    /// told otherwise. It takes anything that can be displayed; `format_args!` allocates nothing.
    pub fn text(&mut self, text: impl Display, position: Vec2) -> DrawText<'_> {
        self.text.text.clear();
        // Only the value's own `Display` can fail, and then what it wrote is drawn.
        let _ = write!(self.text.text, "{text}");
        DrawText {
            canvas: self,
            position,
            font: None,
            style: Style::new(Style::DEFAULT_SIZE),
            spans: &[],
            paint: TextPaint::new(Color::WHITE),
            anchor: Vec2::ZERO,
            visible: true,
        }
    }

    /// As [`text`](Self::text), for text with styles and icons in it.
    pub fn rich_text<'a>(&'a mut self, text: &'a RichText, position: Vec2) -> DrawText<'a> {
        let mut call = self.text(text, position);
        call.spans = &text.spans;
        call
    }
}

/// The options of [`Canvas::text`]. The text is drawn when this is dropped.
pub struct DrawText<'a> {
    canvas: &'a mut Canvas,
    position: Vec2,
    font: Option<&'a Font>,
    style: Style,
    spans: &'a [Span],
    paint: TextPaint,
    anchor: Vec2,
    visible: bool,
}

impl<'a> DrawText<'a> {
    /// The font.
    pub fn font(mut self, font: &'a Font) -> Self {
        self.font = Some(font);
        self
    }

    /// The size, in pixels to the em.
    pub fn size(mut self, size: f32) -> Self {
        self.style.size = size;
        self
    }

    /// Makes all of it bold: in the font's [bold face](Font::with_bold), or else thickened.
    pub fn bold(mut self) -> Self {
        self.style.is_bold = true;
        self
    }

    /// Takes the font, the size and the whole layout from a format, which can also measure the text outside `draw`.
    pub fn format(mut self, format: &'a TextFormat) -> Self {
        self.font = format.font.as_ref();
        self.style = format.style;
        self.anchor = format.anchor;
        self
    }

    /// The colour.
    pub fn color(mut self, color: Color) -> Self {
        self.paint.color = color;
        self
    }

    /// Draws a band of this thickness round each character, of 16 pixels at most. It takes no room in the layout.
    pub fn outline(mut self, thickness: f32, color: Color) -> Self {
        self.paint.outline = Some((thickness, color));
        self
    }

    /// Draws a copy underneath, moved by `offset`.
    pub fn shadow(mut self, offset: Vec2, color: Color) -> Self {
        self.paint.shadow = Some((offset, color));
        self
    }

    /// Shows only the first so many characters, each where it will be when all are shown. A fraction fades the next
    /// one in.
    pub fn reveal(mut self, characters: f32) -> Self {
        self.paint.revealed = Some(characters);
        self
    }

    /// Breaks lines so that none is wider than this, which becomes the width of the text's box.
    pub fn wrap(mut self, width: f32) -> Self {
        self.style.wrap = Some(width);
        self
    }

    /// Lowers the size until the text is no wider and no higher than `room`. With [`wrap`](Self::wrap), it shrinks to
    /// half its size rather than break inside a word. A bitmap font takes a multiple of its own size if one fits.
    pub fn shrink_to_fit(mut self, room: Vec2) -> Self {
        self.style.fit = Some(room);
        self
    }

    /// Where each line lies in the text's box. The box is as wide as the longest line, unless it wraps.
    pub fn align(mut self, align: Align) -> Self {
        self.style.align = align;
        self
    }

    /// Multiplies the font's own distance between lines.
    pub fn line_spacing(mut self, factor: f32) -> Self {
        self.style.line_spacing = factor;
        self
    }

    /// The point of the text's box that lies at the position, as a fraction of its size: (1, 0) is the top right.
    pub fn anchor(mut self, anchor: Vec2) -> Self {
        self.anchor = anchor;
        self
    }

    /// Centres the box on the position, and each line in the box.
    pub fn centered(self) -> Self {
        self.anchor(Vec2::splat(0.5)).align(Align::Center)
    }

    /// Gives the box that the text would fill, and draws nothing.
    pub fn measure(mut self) -> Rect {
        self.visible = false;
        self.lay_out()
    }

    /// Gives the place of each character, in the order of the text, and draws nothing.
    pub fn characters(mut self) -> Vec<PlacedCharacter> {
        (self.visible, self.style.is_detailed) = (false, true);
        let top_left = self.lay_out().top_left();
        let Typesetter { text, layout, .. } = &mut self.canvas.text;
        layout.get_or_insert_default().characters_from(text, top_left)
    }

    fn lay_out(&mut self) -> Rect {
        let Typesetter { text, layout, built_in, .. } = &mut self.canvas.text;
        let font = self.font.unwrap_or_else(|| built_in.get_or_insert_default());
        let size = layout.get_or_insert_default().set(text, self.spans, font, &self.style);
        Rect::from_top_left(self.position - size * self.anchor, size)
    }
}

impl Drop for DrawText<'_> {
    fn drop(&mut self) {
        let pixel_size = self.style.size * self.canvas.state.scale;
        if !(self.visible && pixel_size.is_finite() && pixel_size > 0.0) {
            return;
        }
        let top_left = self.lay_out().top_left();
        let (text, layout) = (std::mem::take(&mut self.canvas.text.text), self.canvas.text.layout.take());
        layout.iter().for_each(|layout| self.canvas.paint_text(layout, &text, self.spans, top_left, &self.paint));
        (self.canvas.text.text, self.canvas.text.layout) = (text, layout);
    }
}

opaque_debug!(DrawText<'a>);
