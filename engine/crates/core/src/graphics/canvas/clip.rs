//! Keeps drawing inside an area.

use super::Canvas;
use crate::graphics::{
    Blend, Color, Rect,
    quad::{Quad, mode},
    turned_clip::TurnedClip,
    view::PixelRect,
};
use glam::{Affine2, Vec2, vec2};

/// In pixels. An edge that leans less than this from end to end is upright, as it is after a quarter turn.
const UPRIGHT: f32 = 0.01;

impl Canvas {
    /// Hides what is drawn outside `area`, as well as outside any earlier clip.
    ///
    /// The clip turns with the canvas, and clips can be nested at up to 8 different angles. A mesh is only kept inside
    /// the upright box around a turned one.
    pub fn clip(&mut self, area: Rect) {
        let square = self.state.matrix * Affine2::from_scale_angle_translation(area.size(), 0.0, area.top_left());
        let is_upright = |edge: Vec2| edge.abs().min_element() < UPRIGHT;
        if is_upright(square.x_axis) && is_upright(square.y_axis) {
            return self.clip_upright(area);
        }
        if !(square.is_finite() && square.matrix2.determinant() != 0.0) {
            return self.set_clip(PixelRect::default().within(self.state.clip));
        }
        let bounds = area.bounds_under(self.state.matrix);
        self.set_clip(PixelRect::around(bounds.top_left(), bounds.bottom_right()).within(self.state.clip));
        self.clip_turned(self.state.turned_clip, square);
    }

    /// To the pixels in the box around an area.
    pub(super) fn clip_upright(&mut self, area: Rect) {
        self.set_clip(PixelRect::nearest(area.bounds_under(self.state.matrix)).within(self.state.clip));
    }

    /// `square` is in pixels.
    pub(super) fn clip_turned(&mut self, outer: TurnedClip, square: Affine2) {
        let narrowed = self.batch.slabs.narrowed(outer, square);
        if let Some(clip) = self.batch.report(narrowed) {
            self.set_turned_clip(clip);
        }
    }

    pub(super) fn set_clip(&mut self, clip: PixelRect) {
        self.state.clip = clip;
        self.changed = true;
        self.batch.set_clip(clip);
    }

    pub(super) fn set_turned_clip(&mut self, clip: TurnedClip) {
        self.state.turned_clip = clip;
        self.changed = true;
        self.batch.set_turned_clip(clip);
    }

    /// Overwrites everything inside the clip with one colour, and resets the depth there.
    pub fn clear(&mut self, color: Color) {
        self.batch.flush_for_surface();
        if self.state.turned_clip.is_none() {
            let cleared = self.batch.device.clear(self.batch.state(), color);
            self.batch.report(cleared);
        } else {
            self.clear_turned(color);
        }
    }

    fn clear_turned(&mut self, color: Color) {
        let cleared = self.batch.device.clear_depth(self.batch.state());
        self.batch.report(cleared);
        self.scope(|canvas| {
            canvas.set_effect(None);
            canvas.set_blend(Blend::Replace);
            let area = canvas.state.clip.to_rect();
            canvas.batch.push(Quad {
                origin: area.top_left(),
                color: color.packed(),
                mode: mode::RAMP,
                across: vec2(area.w, 0.0),
                down: vec2(0.0, area.h),
                data: [area.right(), area.bottom(), 1.0, 1.0],
            });
        });
    }
}
