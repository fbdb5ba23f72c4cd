use super::{Canvas, Form};
use crate::graphics::{Color, Rect, Texture};
use glam::{Vec2, vec4};

impl Canvas {
    /// Draws a texture with its top left corner at `position`.
    #[inline]
    pub fn sprite<'a>(&'a mut self, texture: &'a Texture, position: Vec2) -> DrawSprite<'a> {
        DrawSprite { canvas: self, texture, position, color: [255; 4], is_plain: true, form: Form::PLAIN, trim: None }
    }
}

/// The options of [`Canvas::sprite`]. The sprite is drawn when this is dropped.
pub struct DrawSprite<'a> {
    canvas: &'a mut Canvas,
    texture: &'a Texture,
    position: Vec2,
    color: [u8; 4],
    is_plain: bool,
    form: Form,
    trim: Option<Trim>,
}

/// Where the source lies in a larger picture whose empty edges were cut away, and the size of that as it is drawn.
#[derive(Clone, Copy)]
struct Trim {
    offset: Vec2,
    whole: Vec2,
    texels_per_pixel: f32,
}

impl Trim {
    #[inline]
    fn apply_to(self, form: Form) -> Form {
        let density = self.texels_per_pixel;
        let scale = if form.has_size { form.scale } else { form.scale / density };
        Form { origin: form.origin * density, scale, ..form }.trimmed(self.offset * density, self.whole * density)
    }
}

impl DrawSprite<'_> {
    #[inline]
    fn draw_formed(&mut self) {
        let form = self.trim.map_or(self.form, |trim| trim.apply_to(self.form));
        if form.has_source || form.flip_x || form.flip_y {
            return self.canvas.formed_sprite(self.texture, self.position, self.color, &form);
        }
        let size = self.texture.size();
        let part = form.place(vec4(0.0, 0.0, size.x, size.y), size);
        self.canvas.whole_sprite(self.texture, self.position, self.color, part, form.angle);
    }

    #[inline]
    fn form(&mut self) -> &mut Form {
        self.is_plain = false;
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

    /// Multiplies its colours and its opacity.
    #[inline]
    pub fn tint(mut self, tint: Color) -> Self {
        self.color = tint.packed();
        self
    }
}

impl Drop for DrawSprite<'_> {
    // Small enough to inline, so that a plain sprite never builds its form. The hint keeps `draw_formed` out of it until
    // then, and goes with the branch.
    #[inline(always)]
    fn drop(&mut self) {
        if self.is_plain {
            self.canvas.plain_sprite(self.texture, self.position, self.color);
        } else {
            std::hint::cold_path();
            self.draw_formed();
        }
    }
}

opaque_debug!(DrawSprite<'a>);
