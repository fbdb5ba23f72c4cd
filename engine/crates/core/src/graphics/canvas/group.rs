//! The call that draws several things as one picture, and its options.

use super::{
    Canvas,
    group_look::{Look, Tilt},
};
use crate::graphics::{Blend, Color, Rect, Shader, UniformValue, gl::Masking};
use glam::{Vec2, Vec4};

impl Canvas {
    /// Draws several things as one picture, which can be faded, masked, outlined or blurred as a whole.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// fn draw_card(canvas: &mut Canvas, card: Rect, portrait: &Texture, opacity: f32) {
    ///     let shape = |canvas: &mut Canvas| _ = canvas.rect(card, Color::WHITE).rounded(8.0);
    ///     canvas.group().opacity(opacity).mask(shape).shadow(vec2(0.0, 4.0), 3.0, Color::BLACK).show(|canvas| {
    ///         canvas.rect(card, Color::GRAY);
    ///         canvas.sprite(portrait, card.center()).centered();
    ///     });
    /// }
    /// ```
    ///
    /// The options apply in this order, however they are chained: mask, outline, glow, shadow, blur, and then the rest.
    /// Lengths are in the coordinates of drawing calls. Groups can be nested 64 deep.
    pub fn group(&mut self) -> DrawGroup<'_> {
        DrawGroup::new(self, None)
    }
}

/// The options of [`Canvas::group`].
#[must_use = "a group is drawn by its `show`"]
pub struct DrawGroup<'a, Mask = fn(&mut Canvas)> {
    canvas: &'a mut Canvas,
    look: Look<'a>,
    tilt: Option<Tilt>,
    mask: Option<(Mask, Masking)>,
}

impl<'a, Mask: FnOnce(&mut Canvas)> DrawGroup<'a, Mask> {
    fn new(canvas: &'a mut Canvas, mask: Option<(Mask, Masking)>) -> Self {
        Self { canvas, look: Look::default(), tilt: None, mask }
    }

    /// Fades it, from 1 down to 0. What lies in it under something else stays hidden.
    pub fn opacity(mut self, opacity: f32) -> Self {
        self.look.opacity = opacity;
        self
    }

    /// Multiplies its colours and its opacity. A colour with parts above 1 brightens it.
    pub fn tint(mut self, tint: Color) -> Self {
        self.look.tint = tint;
        self
    }

    /// How it combines with what is there, in place of the canvas's blend mode.
    pub fn blend(mut self, blend: Blend) -> Self {
        self.look.blend = Some(blend);
        self
    }

    /// Shows it only as far as what `mask` draws is opaque. With several masks, each takes its part away.
    pub fn mask(self, mask: impl FnOnce(&mut Canvas)) -> DrawGroup<'a, impl FnOnce(&mut Canvas)> {
        self.with_mask(mask, Masking::Keep)
    }

    /// The opposite of [`mask`](Self::mask): what `mask` draws is cut out of it.
    pub fn mask_out(self, mask: impl FnOnce(&mut Canvas)) -> DrawGroup<'a, impl FnOnce(&mut Canvas)> {
        self.with_mask(mask, Masking::Cut)
    }

    fn with_mask(self, new: impl FnOnce(&mut Canvas), masking: Masking) -> DrawGroup<'a, impl FnOnce(&mut Canvas)> {
        let Self { canvas, look, tilt, mask: old } = self;
        let keeps = masking == Masking::Keep || old.as_ref().is_some_and(|(_, masking)| *masking == Masking::Keep);
        let both = move |canvas: &mut Canvas| match (old, masking) {
            (None, _) => new(canvas),
            (Some(old), Masking::Keep) => DrawGroup::new(canvas, Some(old)).show(new),
            (Some((old, Masking::Keep)), Masking::Cut) => DrawGroup::new(canvas, Some((new, masking))).show(old),
            (Some((old, Masking::Cut)), Masking::Cut) => {
                canvas.scope(old);
                new(canvas);
            }
        };
        DrawGroup { canvas, look, tilt, mask: Some((both, if keeps { Masking::Keep } else { Masking::Cut })) }
    }

    /// Puts its shape behind it, in one colour and wider by `thickness` all round, up to 64 pixels.
    pub fn outline(mut self, thickness: f32, color: Color) -> Self {
        self.look.outline = Some((thickness, color));
        self
    }

    /// Surrounds it with a haze of one colour. `radius` is that of a [`blur`](Self::blur).
    pub fn glow(mut self, radius: f32, color: Color) -> Self {
        self.look.glow = Some((radius, color));
        self
    }

    /// Puts its shape behind it, in one colour, moved and [blurred](Self::blur).
    pub fn shadow(mut self, offset: Vec2, radius: f32, color: Color) -> Self {
        self.look.shadow = Some((offset, radius, color));
        self
    }

    /// Blurs it. As in CSS, `radius` is the standard deviation of a Gaussian blur. It stops at 256 pixels.
    pub fn blur(mut self, radius: f32) -> Self {
        self.look.blur = radius;
        self
    }

    /// Tilts it in perspective, as [`Rect::tilted`] tilts `card`.
    pub fn tilt(mut self, card: Rect, angles: Vec2) -> Self {
        self.tilt = Some(Tilt { card, angles }).filter(|_| angles != Vec2::ZERO);
        self
    }

    /// Draws the picture through an effect, in place of the canvas's shader.
    ///
    /// The effect sees a sprite that is upright on the screen, and as large as what can be seen of the group. For
    /// coordinates that stay with the group, or for room to draw in, give it an [`area`](Self::area).
    pub fn shader(mut self, shader: &'a Shader) -> Self {
        self.look.shader = Some(shader);
        self
    }

    /// Sets a uniform of its [`shader`](Self::shader), as [`ShaderUniforms::uniform`](super::ShaderUniforms::uniform) does.
    pub fn uniform(mut self, name: &'a str, value: impl UniformValue + 'a) -> Self {
        self.look.uniforms.push((name, Box::new(value)));
        self
    }

    /// Gives its [`shader`](Self::shader) four numbers, which that reads as `engine_values`.
    pub fn shader_values(mut self, values: impl Into<Vec4>) -> Self {
        self.look.shader_values = values.into();
        self
    }

    /// Lets its [`shader`](Self::shader) read what is behind it, as [`ShaderUniforms::behind`](super::ShaderUniforms::behind) does.
    pub fn behind(mut self, name: &'a str) -> Self {
        self.look.behind = Some(name);
        self
    }

    /// Makes the picture exactly this area, whatever is drawn. An outline or a shadow ends there too.
    ///
    /// A [`shader`](Self::shader)'s `uv` then spans the area, and turns with the canvas.
    pub fn area(mut self, area: Rect) -> Self {
        self.look.area = Some(area);
        self
    }

    /// Draws the group. `draw` starts with the canvas's camera and transform, with no shader, and with the usual blend mode.
    /// What it sets ends with it.
    ///
    /// Blend modes inside it act on the group's own picture. A group whose options change nothing has none: it is a
    /// [`scope`](Canvas::scope).
    pub fn show(self, draw: impl FnOnce(&mut Canvas)) {
        let masking = self.mask.as_ref().map(|(_, masking)| *masking);
        let mut mask = self.mask.map(|(mask, _)| mask);
        let mut draw = Some(draw);
        let mut draw_mask = |canvas: &mut Canvas| mask.take().into_iter().for_each(|mask| mask(canvas));
        let mut draw_content = |canvas: &mut Canvas| draw.take().into_iter().for_each(|draw| draw(canvas));
        self.canvas.show_group(&self.look, self.tilt, masking, &mut draw_mask, &mut draw_content);
    }
}

impl<Mask> std::fmt::Debug for DrawGroup<'_, Mask> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("DrawGroup").finish_non_exhaustive()
    }
}
