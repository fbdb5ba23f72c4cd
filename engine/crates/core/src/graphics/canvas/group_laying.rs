//! Turns what a group has drawn into what it looks like, and lays that on the canvas.

use super::{
    Canvas,
    group_filters::Filters,
    group_look::{Look, Tilt},
    perspective::in_perspective,
};
use crate::{
    Result,
    graphics::{
        Blend, Color, Rect,
        batch::groups::{Drawing, Picture},
        gl::Masking,
        quad::{Extra, mode},
        turned_clip::TurnedClip,
        view::PixelRect,
    },
};
use glam::{Affine2, IVec2, Vec2, vec2};

/// What lies further than this many pixels off the surface is left out of a group, however it might come into view.
const MARGIN: i32 = 1024;

/// What happens to a group's picture once it is whole.
#[derive(Clone, Copy, Default)]
struct Placing {
    tilt: Option<Tilt>,
    /// In pixels, for a group that has been drawn upright.
    turn: Option<Affine2>,
}

type Draw<'a> = &'a mut dyn FnMut(&mut Canvas);

impl Canvas {
    pub(super) fn show_group(
        &mut self,
        look: &Look,
        tilt: Option<Tilt>,
        masking: Option<Masking>,
        mask: Draw,
        content: Draw,
    ) {
        if tilt.is_some() && look.needs_extra() {
            // A tilted quad has its own use for its extra, so a second group does the tilting.
            let outer = Look { blend: look.blend, ..Look::default() };
            return self.show_group(&outer, tilt, None, &mut |_| {}, &mut |canvas| {
                canvas.show_changed_group(look, Placing::default(), Blend::Alpha, masking, mask, content);
            });
        }
        let placing = Placing { tilt, turn: None };
        let blend = look.blend.unwrap_or(self.state.blend);
        let is_changed =
            masking.is_some() || !Filters::of(look, &self.state).is_none() || self.needs_picture(look, placing);
        // What goes into a spoilt recording is drawn again.
        if !is_changed && look.color() == Color::WHITE && blend == Blend::Alpha || self.batch.spoils_recording() {
            return self.scope(content);
        }
        self.show_changed_group(look, placing, blend, masking, mask, content);
    }

    fn show_changed_group(
        &mut self,
        look: &Look,
        mut placing: Placing,
        blend: Blend,
        masking: Option<Masking>,
        mask: Draw,
        content: Draw,
    ) {
        self.as_one_picture(|canvas| {
            canvas.set_blend(blend);
            canvas.state.light_share *= look.color().premultiplied().a;
            match look.area {
                Some(area) if canvas.has_shader(look) || placing.tilt.is_some() => {
                    placing.turn = canvas.stand_upright(area)
                }
                Some(area) => canvas.clip(area),
                None => {}
            }
            let filters = Filters::of(look, &canvas.state);
            let area = canvas.area_to_keep(look, placing, &filters);
            let drawing = match masking {
                Some(masking) => canvas.masked_drawing_of(area, content, mask, masking)?,
                None => canvas.drawing_of(area, content)?,
            };
            let drawing = canvas.batch.with_groups(|groups, batch| filters.apply(groups, batch, drawing, area))?;
            canvas.lay_group(look, placing, drawing, area)
        });
    }

    /// Takes any turning or mirroring out of the transform, with an area left about where it is. Gives what puts that back.
    fn stand_upright(&mut self, area: Rect) -> Option<Affine2> {
        let turned = self.state.matrix;
        if self.state.upright && turned.matrix2.diagonal().min_element() >= 0.0 {
            return None;
        }
        let scale = vec2(turned.x_axis.length(), turned.y_axis.length());
        let corner = (turned.transform_point2(area.center()) - area.size() * scale / 2.0).round();
        self.set_matrix(Affine2::from_scale_angle_translation(scale, 0.0, corner - area.top_left() * scale));
        Some(turned * self.state.matrix.inverse())
    }

    /// A scope in which pictures can be made.
    pub(super) fn as_one_picture(&mut self, draw: impl FnOnce(&mut Self) -> Result) {
        self.scope(|canvas| {
            let drawn = canvas.batch.begin_group().and_then(|()| {
                let drawn = draw(canvas);
                canvas.batch.finish_group();
                drawn
            });
            canvas.batch.report(drawn);
        });
    }

    fn has_shader(&self, look: &Look) -> bool {
        look.shader.is_some() || self.state.effect.is_some()
    }

    fn needs_picture(&self, look: &Look, placing: Placing) -> bool {
        self.has_shader(look) || placing.tilt.is_some() || look.area.is_some() || look.tint.is_past_white()
    }

    /// The pixels that can have an effect on those inside the clip.
    fn area_to_keep(&self, look: &Look, placing: Placing, filters: &Filters) -> PixelRect {
        let is_invisible = look.color().packed() == [0; 4] && self.state.blend != Blend::Replace;
        if self.state.clip.is_empty() || is_invisible && !self.needs_picture(look, placing) {
            return PixelRect::default();
        }
        let tilted_reach = placing.tilt.map_or(0.0, |tilt| tilt.card.size().abs().max_element() * self.state.scale);
        let reach = filters.reach().saturating_add(tilted_reach as i32).min(MARGIN);
        let area = match look.area {
            Some(area) => PixelRect::nearest(area.bounds_under(self.state.matrix)),
            None => self.state.clip.grown(reach),
        };
        area.within(self.view.viewport.grown(MARGIN))
    }

    fn drawing_of(&mut self, area: PixelRect, draw: Draw) -> Result<Drawing> {
        let outer = self.state.clone();
        let depth = self.batch.open_drawing(area);
        self.state.clip = area;
        self.state.turned_clip = TurnedClip::default();
        self.state.blend = Blend::Alpha;
        self.state.effect = None;
        draw(self);
        self.state = outer;
        self.changed = true;
        self.batch.close_drawing(depth)
    }

    fn masked_drawing_of(&mut self, area: PixelRect, content: Draw, mask: Draw, masking: Masking) -> Result<Drawing> {
        // The content stays open meanwhile, so that it is drawn before the mask can change a texture that it shows.
        let mut drawn_mask = Ok(Drawing::default());
        let mut drawing = self.drawing_of(area, &mut |canvas| {
            canvas.scope(&mut *content);
            canvas.state.light_share = 0.0;
            let bounds = canvas.batch.bounds_of_drawing();
            drawn_mask = canvas.drawing_of(bounds, mask);
        })?;
        let mask = drawn_mask?;
        if masking == Masking::Keep {
            drawing.bounds = mask.bounds;
        }
        self.batch.with_groups(|groups, batch| {
            let area = mask.bounds;
            if area.is_empty() {
                groups.recycle(mask);
            } else {
                drawing.mask = Some((groups.store(batch, mask, area)?, masking));
            }
            Ok(drawing)
        })
    }

    fn lay_group(&mut self, look: &Look, placing: Placing, drawing: Drawing, kept: PixelRect) -> Result {
        let tint = look.color().packed();
        let area = match look {
            Look { area: Some(_), .. } => kept,
            // A clear edge is filtered to a smooth one.
            _ if placing.tilt.is_some() && !drawing.is_empty() => drawing.bounds.grown(1),
            _ if self.has_shader(look) => drawing.bounds,
            _ => drawing.bounds.within(self.state.clip),
        };
        let is_direct = !self.needs_picture(look, placing)
            && drawing.is_same_in_pieces(tint, self.state.blend, self.state.turned_clip);
        if is_direct && !area.is_empty() {
            self.batch.replay(&drawing, area, IVec2::ZERO, tint);
        }
        if is_direct || area.is_empty() {
            self.batch.with_groups(|groups, _| groups.recycle(drawing));
            return Ok(());
        }
        let picture = self.batch.with_groups(|groups, batch| groups.store(batch, drawing, area))?;
        self.use_shader_of(look);
        self.push_group(look, placing, &picture);
        Ok(())
    }

    fn use_shader_of(&mut self, look: &Look) {
        let Some(shader) = look.shader else { return };
        let mut uniforms = self.set_shader(shader);
        for (name, value) in &look.uniforms {
            uniforms.set(name, &**value);
        }
        if let Some(name) = look.behind {
            uniforms.behind(name);
        }
    }

    fn push_group(&mut self, look: &Look, placing: Placing, picture: &Picture) {
        let mut quad = picture.quad();
        let mut extra = Extra { values: look.shader_values.to_array(), ..Extra::NONE };
        quad.color = look.color().packed();
        quad.mode = super::sprite::tinted(quad.mode, quad.color);
        if let Some(Tilt { card, angles }) = placing.tilt {
            let matrix = self.state.matrix;
            let to_pixels = placing.turn.unwrap_or_default() * matrix;
            let tilt = |pixel: Vec2| card.tilt_point(matrix.inverse().transform_point2(pixel), angles);
            let corners = picture.area.to_rect().corners().map(|corner| to_pixels.transform_point2(tilt(corner)));
            quad.mode |= mode::LINEAR | mode::CLAMPED;
            if let Some((quad, extra)) = in_perspective(corners, quad.data, quad.color, quad.mode) {
                self.batch.push_picture(picture, quad, Some(extra));
            }
            return;
        }
        if let Some(turn) = placing.turn {
            quad.origin = turn.transform_point2(quad.origin);
            [quad.across, quad.down] = [quad.across, quad.down].map(|side| turn.transform_vector2(side));
            quad.mode |= mode::LINEAR | mode::CLAMPED;
        }
        if look.tint.is_past_white() {
            (quad.color, extra.brightness) = look.color().packed_with_brightness();
        }
        self.batch.push_picture(picture, quad, look.needs_extra().then_some(extra));
    }
}
