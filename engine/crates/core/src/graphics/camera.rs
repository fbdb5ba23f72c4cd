use glam::{Affine2, Vec2};

/// A view of a 2D world, for [`Canvas::set_camera`](super::Canvas::set_camera).
///
/// Its conversions take the size of the screen, which is `window.size()` or `canvas.size()`.
///
/// ```
/// # use engine::prelude::*;
/// let camera = Camera::new(vec2(500.0, 0.0)).with_zoom(2.0);
/// assert_eq!(camera.screen_to_world(vec2(0.0, 50.0), vec2(200.0, 100.0)), vec2(450.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Camera {
    /// The point of the world that appears in the middle of the screen.
    pub position: Vec2,
    /// How many pixels one unit of the world covers.
    pub zoom: f32,
    /// How far the camera is turned clockwise, in radians. The world appears to turn the other way.
    pub rotation: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self::new(Vec2::ZERO)
    }
}

impl Camera {
    /// Looks at `position`, upright and not zoomed.
    pub const fn new(position: Vec2) -> Self {
        Self { position, zoom: 1.0, rotation: 0.0 }
    }

    /// The same camera with another zoom.
    #[must_use]
    pub const fn with_zoom(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// The same camera with another rotation.
    #[must_use]
    pub const fn with_rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// The transform from the world to the screen.
    pub fn matrix(&self, screen_size: Vec2) -> Affine2 {
        Affine2::from_scale_angle_translation(Vec2::splat(self.zoom), -self.rotation, screen_size * 0.5)
            * Affine2::from_translation(-self.position)
    }

    /// Where a point of the world appears on the screen.
    pub fn world_to_screen(&self, point: Vec2, screen_size: Vec2) -> Vec2 {
        self.matrix(screen_size).transform_point2(point)
    }

    /// Which point of the world lies under a point of the screen, such as the mouse.
    pub fn screen_to_world(&self, point: Vec2, screen_size: Vec2) -> Vec2 {
        self.position + Vec2::from_angle(self.rotation).rotate(point - screen_size * 0.5) / self.zoom
    }
}
