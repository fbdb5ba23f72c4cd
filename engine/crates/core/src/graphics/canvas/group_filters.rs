//! Outlines, glows, shadows and blurs.

use super::{Canvas, CanvasState, group_look::Look};
use crate::{
    Result,
    graphics::{
        Blend, Color, Rect,
        batch::{
            Batch,
            groups::{Drawing, Groups, Picture, blur_reach, grid_of_blur},
        },
        view::PixelRect,
    },
};
use glam::Vec2;

/// In pixels. Less than this could not be seen.
const LEAST: f32 = 0.2;
const WIDEST_OUTLINE: f32 = 64.0;
const WIDEST_BLUR: f32 = 256.0;
const FURTHEST_SHADOW: f32 = 4096.0;

fn limited(pixels: f32, most: f32) -> f32 {
    if pixels >= LEAST { pixels.min(most) } else { 0.0 }
}

/// Those of a group that can be seen, in pixels.
pub(super) struct Filters {
    outline: Option<(f32, Color)>,
    glow: Option<(f32, Color)>,
    shadow: Option<(Vec2, f32, Color)>,
    blur: f32,
}

impl Filters {
    pub fn of(look: &Look, state: &CanvasState) -> Self {
        let around = |option: Option<(f32, Color)>, most: f32| {
            let (length, color) = option?;
            let pixels = limited(length * state.scale, most);
            (pixels > 0.0 && color.a > 0.0).then_some((pixels, color))
        };
        let shadow = look.shadow.and_then(|(offset, radius, color)| {
            let offset = state.matrix.transform_vector2(offset);
            let is_seen = offset.length() < FURTHEST_SHADOW && color.a > 0.0;
            is_seen.then_some((offset, limited(radius * state.scale, WIDEST_BLUR), color))
        });
        Self {
            outline: around(look.outline, WIDEST_OUTLINE),
            glow: around(look.glow, WIDEST_BLUR),
            shadow,
            blur: limited(look.blur * state.scale, WIDEST_BLUR),
        }
    }

    pub fn is_none(&self) -> bool {
        self.outline.is_none() && self.glow.is_none() && self.shadow.is_none() && self.blur == 0.0
    }

    /// How far they can spread a pixel, all together.
    pub fn reach(&self) -> i32 {
        let outline = self.outline.map_or(0, |(width, _)| width.ceil() as i32);
        let glow = self.glow.map_or(0, |(radius, _)| blur_reach(radius));
        let shadow =
            |(offset, radius, _): (Vec2, f32, Color)| offset.abs().max_element().ceil() as i32 + blur_reach(radius);
        outline + glow.max(self.shadow.map_or(0, shadow)) + blur_reach(self.blur)
    }

    /// Nothing outside `kept` matters.
    pub fn apply(&self, groups: &mut Groups, batch: &Batch, mut drawing: Drawing, kept: PixelRect) -> Result<Drawing> {
        if drawing.is_empty() {
            return Ok(drawing);
        }
        let store = |groups: &mut Groups, drawing: Drawing, reach: i32, blur: f32| {
            // With a clear pixel all round, since a filter takes a picture to go on as it is at its edge.
            let area = drawing.bounds.grown(reach).within(kept).grown(1).on_grid(grid_of_blur(blur));
            groups.store(batch, drawing, area)
        };
        if let Some((width, color)) = self.outline {
            let picture = store(groups, drawing, width.ceil() as i32, 0.0)?;
            drawing = groups.new_drawing();
            drawing.add_silhouette(&groups.widened(batch, &picture, width)?, color, Vec2::ZERO);
            drawing.add_picture(&picture);
        }
        if self.glow.is_some() || self.shadow.is_some() {
            let widest = self.glow.map_or(0.0, |glow| glow.0).max(self.shadow.map_or(0.0, |shadow| shadow.1));
            let picture = store(groups, drawing, blur_reach(widest), widest)?;
            drawing = groups.new_drawing();
            if let Some((offset, radius, color)) = self.shadow {
                drawing.add_silhouette(&groups.blurred(batch, &picture, radius)?, color, offset);
            }
            if let Some((radius, color)) = self.glow {
                // Twice, since a blur is only half opaque at the edge of a shape.
                let haze = groups.blurred(batch, &picture, radius)?;
                drawing.add_silhouette(&haze, color, Vec2::ZERO);
                drawing.add_silhouette(&haze, color, Vec2::ZERO);
            }
            drawing.add_picture(&picture);
        }
        if self.blur > 0.0 {
            let picture = store(groups, drawing, blur_reach(self.blur), self.blur)?;
            drawing = groups.new_drawing();
            drawing.add_picture(&groups.blurred(batch, &picture, self.blur)?);
        }
        Ok(drawing)
    }
}

impl Canvas {
    /// Blurs what has been drawn so far in an area, as frosted glass does. `radius` is that of a group's
    /// [`blur`](super::DrawGroup::blur).
    ///
    /// ```
    /// # use engine::prelude::*;
    /// fn draw_pause_menu(canvas: &mut Canvas) {
    ///     canvas.blur_behind(canvas.visible_area(), 8.0);
    ///     canvas.text("Paused", canvas.size() / 2.0).centered();
    /// }
    /// ```
    pub fn blur_behind(&mut self, area: Rect, radius: f32) {
        let radius = limited(radius * self.state.scale, WIDEST_BLUR);
        if radius == 0.0 || self.batch.spoils_recording() {
            return;
        }
        self.as_one_picture(|canvas| {
            canvas.set_effect(None);
            canvas.clip(area);
            // Through a translucent blur, the sharp picture would show.
            canvas.set_blend(if canvas.batch.can_overwrite() { Blend::Replace } else { Blend::Alpha });
            let viewport = canvas.view.viewport;
            if canvas.state.clip.within(viewport).is_empty() {
                return Ok(());
            }
            let read = canvas.state.clip.grown(blur_reach(radius)).on_grid(grid_of_blur(radius)).within(viewport);
            let blurred = canvas.batch.with_groups(|groups, batch| {
                let sharp = Picture::part_of(&groups.behind(batch)?, read);
                groups.blurred(batch, &sharp, radius)
            })?;
            canvas.batch.push_picture(&blurred, blurred.quad(), None);
            Ok(())
        });
    }
}
