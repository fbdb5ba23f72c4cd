//! The call that draws a sprite, and its options.

use super::{Canvas, Form};
use crate::graphics::{Color, Rect, Texture, quad::Extra};
use glam::{Vec2, Vec4};

impl Canvas {
    /// Draws a texture with its top left corner at `position`.
    #[inline]
    pub fn sprite<'a>(&'a mut self, texture: &'a Texture, position: Vec2) -> DrawSprite<'a> {
        DrawSprite {
            canvas: self,
            texture,
            position,
            color: [255; 4],
            form: Form::PLAIN,
            trim: None,
            extra: Extra::NONE,
            has_extra: false,
            finish: draw_plain,
        }
    }
}

/// The options of [`Canvas::sprite`]. The sprite is drawn when this is dropped.
pub struct DrawSprite<'a> {
    canvas: &'a mut Canvas,
    texture: &'a Texture,
    position: Vec2,
    color: [u8; 4],
    form: Form,
    trim: Option<Trim>,
    extra: Extra,
    has_extra: bool,
    /// [The module](super) says why this is a pointer.
    finish: fn(&mut DrawSprite<'_>),
}

/// Where the source lies in a larger picture whose empty edges were cut away, and the size of that as it is drawn.
#[derive(Clone, Copy)]
struct Trim {
    offset: Vec2,
    whole: Vec2,
    texels_per_pixel: f32,
}

impl Trim {
    #[inline(always)]
    fn apply_to(self, form: Form) -> Form {
        let density = self.texels_per_pixel;
        let scale = if form.has_size { form.scale } else { form.scale / density };
        Form { origin: form.origin * density, scale, ..form }.trimmed(self.offset * density, self.whole * density)
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn draw_plain(call: &mut DrawSprite<'_>) {
    if call.has_extra {
        // One by one, so that the call's options need not be in memory.
        let [red, green, blue] = call.extra.brightness;
        return call.canvas.bright_sprite(call.texture, call.position, call.color, red, green, blue);
    }
    call.canvas.plain_sprite(call.texture, call.position, call.color);
}

#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
fn draw_formed(call: &mut DrawSprite<'_>) {
    let form = match call.trim {
        Some(trim) => trim.apply_to(call.form),
        None => call.form,
    };
    call.canvas.place_sprite(call.texture, call.position, call.color, &form, call.has_extra.then_some(call.extra));
}

impl DrawSprite<'_> {
    #[inline]
    fn form(&mut self) -> &mut Form {
        self.finish = draw_formed;
        &mut self.form
    }

    /// Draws only this part of the texture, such as one cell of a sheet.
    #[inline]
    pub fn source(mut self, source: Rect) -> Self {
        (self.form().source, self.form.has_source, self.trim) = (source, true, None);
        self
    }

    #[inline]
    pub(crate) fn trimmed(mut self, offset: Vec2, whole: Vec2, texels_per_pixel: f32) -> Self {
        let is_as_it_lies = whole == self.form.source.size() && texels_per_pixel == 1.0;
        self.trim = (!is_as_it_lies).then_some(Trim { offset, whole, texels_per_pixel });
        self
    }

    /// The point of the sprite, in its own pixels, that lies at the position and that it turns and grows about.
    #[inline]
    pub fn origin(mut self, origin: Vec2) -> Self {
        (self.form().origin, self.form.anchor) = (origin, Vec2::ZERO);
        self
    }

    /// The origin as a fraction of the sprite's size: (0.5, 1) stands it on the position.
    #[inline]
    pub fn anchor(mut self, anchor: Vec2) -> Self {
        (self.form().origin, self.form.anchor) = (Vec2::ZERO, anchor);
        self
    }

    /// Puts the origin in the middle.
    #[inline]
    pub fn centered(self) -> Self {
        self.anchor(Vec2::splat(0.5))
    }

    /// Turns it clockwise, in radians.
    #[inline]
    pub fn rotation(mut self, angle: f32) -> Self {
        self.form().angle = angle;
        self
    }

    /// Enlarges it.
    #[inline]
    pub fn scale(self, factor: f32) -> Self {
        self.scale_xy(Vec2::splat(factor))
    }

    /// Enlarges each axis by its own factor. A negative one mirrors it about the origin.
    #[inline]
    pub fn scale_xy(mut self, factors: Vec2) -> Self {
        self.form().scale = factors;
        self
    }

    /// Stretches it to this size, before any scale.
    #[inline]
    pub fn size(mut self, size: Vec2) -> Self {
        (self.form().size, self.form.has_size) = (size, true);
        self
    }

    /// Swaps left and right, in place.
    #[inline]
    pub fn flip_x(mut self, flip: bool) -> Self {
        self.form().flip_x = flip;
        self
    }

    /// Swaps top and bottom, in place.
    #[inline]
    pub fn flip_y(mut self, flip: bool) -> Self {
        self.form().flip_y = flip;
        self
    }

    /// Multiplies its colours and its opacity. A colour with parts above 1 brightens it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn tint(mut self, tint: Color) -> Self {
        (self.color, self.extra.brightness) = (tint.packed(), Extra::NONE.brightness);
        if tint.is_past_white() {
            (self.color, self.extra.brightness) = tint.packed_with_brightness();
            self.has_extra = true;
        }
        self
    }

    /// Mixes its colours towards `color`, by an `amount` from 0 to 1, and keeps its shape: for the moment of a hit.
    ///
    /// It comes after the tint and any shader, and the colour's opacity multiplies the amount.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn flash(mut self, color: Color, amount: f32) -> Self {
        let amount = color.a * amount;
        self.extra.flash = color.with_alpha(amount).to_rgba8();
        self.has_extra |= amount > 0.0;
        self.finish = draw_formed;
        self
    }

    /// Gives [the shader](Canvas::set_shader) four numbers for this sprite alone, which it reads as `engine_values`.
    /// Unlike a uniform, they can change from one sprite to the next within a draw call.
    #[inline]
    pub fn shader_values(mut self, values: impl Into<Vec4>) -> Self {
        (self.extra.values, self.has_extra, self.finish) = (values.into().to_array(), true, draw_formed);
        self
    }
}

impl Drop for DrawSprite<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        (self.finish)(self);
    }
}

opaque_debug!(DrawSprite<'a>);
