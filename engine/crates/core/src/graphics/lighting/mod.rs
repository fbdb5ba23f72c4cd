//! Lights and shadows. The canvas collects them, adds them up in a light map, and multiplies the picture by that.

mod light_map;
mod normals;
mod planes;
mod shadow_map;

pub(super) use normals::NormalBuffer;
pub(super) use planes::Planes;

use super::{Color, Rect, View, batch::Batch};
use crate::Result;
use glam::{Vec2, Vec3};
use light_map::LightMap;
use std::ops::Range;

/// Everything here is in the surface's pixels.
#[derive(Clone, Copy)]
pub(super) struct Light {
    pub center: Vec2,
    pub radius: f32,
    pub color: Vec3,
    pub facing: Vec2,
    /// Half the cone's width, in radians.
    pub half_angle: f32,
    /// The radius of the lamp itself.
    pub softness: f32,
    pub height: f32,
    pub casts_shadows: bool,
}

impl Light {
    pub fn bounds(&self) -> Rect {
        Rect::from_center(self.center, Vec2::splat(2.0 * self.radius))
    }
}

/// A closed line, which runs clockwise around what is solid.
pub(super) struct Occluder {
    pub corners: Range<usize>,
    pub bounds: Rect,
    /// Whether it is a shape by itself, and so lets out a light that is inside it.
    pub is_whole: bool,
}

#[derive(Default)]
pub(super) struct Lighting {
    pub ambient: Option<Color>,
    pub lights: Vec<Light>,
    pub occluders: Vec<Occluder>,
    pub corners: Vec<Vec2>,
    /// Set by the first light, so that a game with none does not link the rest.
    painter: Option<Box<dyn Painter>>,
}

trait Painter {
    fn paint(&mut self, scene: &Lighting, batch: &mut Batch, view: View) -> Result;
}

impl Lighting {
    pub fn switch_on(&mut self) {
        self.painter.get_or_insert_with(|| Box::new(LightMap::default()));
    }

    fn has_light(&self) -> bool {
        self.ambient.is_some() || !self.lights.is_empty()
    }

    pub fn apply(&mut self, batch: &mut Batch, view: View) {
        let is_needed = self.has_light() || batch.planes.ground().is_some();
        if let Some(mut painter) = self.painter.take_if(|_| is_needed) {
            batch.finish_reading();
            let painted = painter.paint(self, batch, view);
            batch.report(painted);
            self.painter = Some(painter);
        }
        batch.forget_planes();
        batch.forget_normals();
        self.ambient = None;
        self.lights.clear();
        self.occluders.clear();
        self.corners.clear();
    }
}
