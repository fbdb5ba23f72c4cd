//! Lights, and the shapes that cast shadows.

use super::Canvas;
use crate::graphics::{
    Color, Rect,
    lighting::{Light, Occluder},
};
use glam::{Vec2, vec3};
use std::f32::consts::{PI, TAU};

/// Lights and shadows are drawn like shapes, in any order, and last for one frame.
///
/// ```
/// # use engine::prelude::*;
/// fn light_cellar(canvas: &mut Canvas, torch: Vec2, barrel: Vec2) {
///     canvas.ambient_light(Color::hex(0x202438));
///     canvas.light(torch, 160.0, Color::ORANGE);
///     canvas.shadow_circle(barrel, 8.0);
/// }
/// ```
impl Canvas {
    /// The light that falls everywhere. Without this it is white, which leaves the picture as it is drawn.
    pub fn ambient_light(&mut self, color: Color) {
        if !self.batch.spoils_recording() {
            self.lighting.switch_on();
            self.lighting.ambient = Some(color);
        }
    }

    /// A light that fades out towards `radius`. Lights add up, to twice the brightness that things are drawn with.
    pub fn light(&mut self, center: Vec2, radius: f32, color: Color) -> DrawLight<'_> {
        let (center, radius) = (self.to_pixels(center), radius * self.state.scale);
        let light = Light {
            center,
            radius,
            color: vec3(color.r, color.g, color.b) * color.a * self.state.light_share,
            facing: Vec2::X,
            half_angle: PI,
            softness: radius / 32.0,
            height: radius / 4.0,
            casts_shadows: true,
        };
        DrawLight { canvas: self, light }
    }

    /// Makes a rectangle cast shadows. It is lit itself, and does not block a light that is inside it.
    pub fn shadow_rect(&mut self, rect: Rect) {
        self.shadow_polygon(&rect.corners());
    }

    /// As [`shadow_rect`](Self::shadow_rect), for a circle.
    pub fn shadow_circle(&mut self, center: Vec2, radius: f32) {
        const SIDES: usize = 16;
        let corner = |index| center + Vec2::from_angle(index as f32 * TAU / SIDES as f32) * radius;
        self.shadow_polygon(&std::array::from_fn::<_, SIDES, _>(corner));
    }

    /// As [`shadow_rect`](Self::shadow_rect), for a polygon, which may be concave.
    pub fn shadow_polygon(&mut self, corners: &[Vec2]) {
        let area: f32 = corners.windows(2).map(|edge| (edge[0] - corners[0]).perp_dot(edge[1] - corners[0])).sum();
        self.add_occluder(corners, area >= 0.0, true);
    }

    pub(crate) fn shadow_outline(&mut self, corners: &[Vec2]) {
        self.add_occluder(corners, true, false);
    }

    /// Lights all that has been drawn so far, and forgets the lights and shadows. The engine calls it above the last
    /// layer of each scene's world, and at the end of a pass. A [group](Self::group) is lit as one picture, so inside one
    /// this does nothing.
    pub fn apply_lights(&mut self) {
        if !self.batch.spoils_recording() && !self.batch.is_in_group() {
            self.lighting.apply(&mut self.batch, self.view);
        }
    }

    /// Chooses whether the lights fall on what is drawn from here on, until they are applied.
    pub(crate) fn set_lit(&mut self, is_lit: bool) {
        if is_lit != self.batch.planes.is_lit() && !self.batch.is_in_group() {
            self.lighting.switch_on();
            self.batch.start_plane();
        }
    }

    /// As pixel art is moved, so that shadows stay on their walls.
    fn to_pixels(&self, point: Vec2) -> Vec2 {
        self.state.matrix.transform_point2(point) + self.state.snap * f32::from(self.is_pixel_art())
    }

    fn is_pixel_art(&self) -> bool {
        self.batch.default_filter == crate::graphics::Filter::Nearest
    }

    fn add_occluder(&mut self, corners: &[Vec2], is_clockwise: bool, is_whole: bool) {
        if self.batch.spoils_recording() {
            return;
        }
        let mut all = std::mem::take(&mut self.lighting.corners);
        let first = all.len();
        all.extend(corners.iter().map(|&corner| self.to_pixels(corner)));
        let added = &mut all[first..];
        if is_clockwise == (self.state.matrix.matrix2.determinant() < 0.0) {
            added.reverse();
        }
        if added.len() >= 3 && added.iter().all(|corner| corner.is_finite()) {
            let (min, max) = added.iter().fold((added[0], added[0]), |(min, max), &it| (min.min(it), max.max(it)));
            self.lighting.occluders.push(Occluder {
                corners: first..all.len(),
                bounds: Rect::from_corners(min, max),
                is_whole,
            });
        }
        self.lighting.corners = all;
    }
}

/// The options of [`Canvas::light`]. The light is added when this is dropped, unless one of its numbers is not finite.
pub struct DrawLight<'a> {
    canvas: &'a mut Canvas,
    light: Light,
}

impl DrawLight<'_> {
    /// Makes it a cone: its direction and its whole width, in radians.
    pub fn cone(mut self, direction: f32, width: f32) -> Self {
        self.light.facing = self.canvas.state.matrix.transform_vector2(Vec2::from_angle(direction)).normalize();
        self.light.half_angle = width / 2.0;
        self
    }

    /// Multiplies its colour.
    pub fn intensity(mut self, intensity: f32) -> Self {
        self.light.color *= intensity;
        self
    }

    /// The radius of the lamp itself. At 0 the shadows are sharp. It is a 32nd of the light's radius unless given.
    pub fn softness(mut self, radius: f32) -> Self {
        self.light.softness = radius.max(0.0) * self.canvas.state.scale;
        self
    }

    /// How far above the picture it hangs, for [normal maps](crate::graphics::Texture::set_normal_map). It is a quarter
    /// of its radius unless given.
    pub fn height(mut self, height: f32) -> Self {
        self.light.height = (height * self.canvas.state.scale).max(1e-3);
        self
    }

    /// Lets it shine through everything, which is cheaper.
    pub fn no_shadows(mut self) -> Self {
        self.light.casts_shadows = false;
        self
    }
}

impl Drop for DrawLight<'_> {
    fn drop(&mut self) {
        let Light { center, radius, color, facing, half_angle, softness, height, .. } = self.light;
        let sum = (center + facing).element_sum() + color.element_sum() + radius + softness + height;
        if sum.is_finite() && radius > 0.0 && half_angle > 0.0 && !self.canvas.batch.spoils_recording() {
            self.canvas.lighting.switch_on();
            self.canvas.lighting.lights.push(self.light);
        }
    }
}

opaque_debug!(DrawLight<'a>);
