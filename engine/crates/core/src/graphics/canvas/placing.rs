//! How the default pass puts the canvas behind a camera, and at a component's place.

use super::{Canvas, CanvasState};
use crate::graphics::{Camera, Rect};
use glam::{Affine2, IVec2, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};
use std::time::Duration;

/// A camera, and the part of the screen that it fills.
#[derive(Clone, Copy)]
pub struct CameraView {
    /// The camera that it looks through.
    pub camera: Camera,
    /// In fractions of the screen.
    pub area: Rect,
    /// The point of the world that pixel art keeps on one pixel while the camera moves.
    pub steady: Vec2,
}

impl CanvasState {
    fn moved_by(mut self, pixels: IVec2) -> Self {
        self.matrix.translation += pixels.as_vec2();
        self.clip = self.clip.moved_by(pixels);
        self.turned_clip = self.turned_clip.moved_by(pixels);
        self.update_shifts();
        self
    }
}

impl Canvas {
    pub(crate) fn reset_to(&mut self, state: &CanvasState) {
        self.restore_changed(state);
    }

    pub(crate) fn look_through(&mut self, base: &CanvasState, &CameraView { camera, area, steady }: &CameraView) {
        self.reset_to(base);
        self.reset_camera();
        self.state.area = Rect::from_top_left(area.top_left() * self.view.size, area.size() * self.view.size);
        self.clip_upright(self.state.area);
        self.set_camera(&camera);
        self.state.snap_around(self.state.matrix.transform_point2(steady));
    }

    /// The world's direction down the screen, unless that is its own y axis.
    pub(crate) fn turned_down(&self) -> Option<Vec2> {
        let down = self.state.matrix.matrix2.row(1);
        (down.x != 0.0 || down.y < 0.0).then_some(down)
    }

    /// A state without the bars around this surface's picture, for [`take_over`](Self::take_over) in another pass.
    pub(crate) fn hand_over(&self, state: CanvasState) -> CanvasState {
        state.moved_by(-self.view.viewport.min)
    }

    pub(crate) fn take_over(&mut self, state: CanvasState) {
        self.reset_to(&state.moved_by(self.view.viewport.min));
    }

    pub(crate) fn apply_parallax(&mut self, factor: Vec2) {
        if let Some(camera) = self.state.camera {
            self.set_camera(&Camera { position: camera.position * factor, ..camera });
        }
    }

    /// Moves the origin from that of `base`, which the rest of the state must still equal. It does not count as a change,
    /// so that nothing has to be restored between two components.
    #[inline]
    pub(crate) fn shift_from(&mut self, base: &CanvasState, offset: Vec2) {
        let (axes, snap) = (Vec4::from_array(base.matrix.matrix2.to_cols_array()), base.snap.xyxy());
        let shift = axes.xyxy() * offset.x + axes.zwzw() * offset.y + base.shifts[1];
        (self.state.matrix.translation, self.state.shifts) = (shift.xy(), [shift + snap, shift]);
    }

    /// `lead` moves it further, in the window's units.
    pub(crate) fn place_in(&mut self, base: &CanvasState, transform: Affine2, lead: Vec2) {
        let mut matrix = base.matrix * transform;
        matrix.translation += lead * self.view.scale();
        // All that is drawn at a place that is not a number shrinks to nothing.
        self.set_matrix(if matrix.is_finite() { matrix } else { Affine2::ZERO });
    }

    /// After a component's `draw`.
    #[inline]
    pub(crate) fn end_component(&mut self, entry: u32, base: &CanvasState) {
        self.restore(base);
        self.batch.end_span(entry);
    }

    pub(crate) fn set_step_clock(&mut self, last_step: Duration, step_fraction: f32) {
        self.step_clock = (last_step, step_fraction);
    }

    pub(crate) fn lag_behind(&self, total: Duration) -> f32 {
        if total == self.step_clock.0 && self.step_clock.1 < 1.0 { 1.0 - self.step_clock.1 } else { 0.0 }
    }
}
