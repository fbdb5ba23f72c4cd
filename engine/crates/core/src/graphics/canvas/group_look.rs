//! The options of a group, but for its mask.

use crate::graphics::{Blend, Color, Rect, Shader, UniformValue};
use glam::{Vec2, Vec4};

#[derive(Clone, Copy)]
pub(super) struct Tilt {
    pub card: Rect,
    pub angles: Vec2,
}

pub(super) struct Look<'a> {
    pub opacity: f32,
    pub tint: Color,
    pub blend: Option<Blend>,
    pub outline: Option<(f32, Color)>,
    pub glow: Option<(f32, Color)>,
    pub shadow: Option<(Vec2, f32, Color)>,
    pub blur: f32,
    pub shader: Option<&'a Shader>,
    pub uniforms: Vec<(&'a str, Box<dyn UniformValue + 'a>)>,
    pub shader_values: Vec4,
    pub behind: Option<&'a str>,
    pub area: Option<Rect>,
}

impl Default for Look<'_> {
    fn default() -> Self {
        Self {
            opacity: 1.0,
            tint: Color::WHITE,
            blend: None,
            outline: None,
            glow: None,
            shadow: None,
            blur: 0.0,
            shader: None,
            uniforms: Vec::new(),
            shader_values: Vec4::ZERO,
            behind: None,
            area: None,
        }
    }
}

impl Look<'_> {
    pub fn needs_extra(&self) -> bool {
        self.tint.is_past_white() || self.shader_values != Vec4::ZERO
    }

    /// Its tint, faded.
    pub fn color(&self) -> Color {
        let opacity = if self.opacity > 0.0 { self.opacity.min(1.0) } else { 0.0 };
        self.tint.with_alpha(self.tint.a * opacity)
    }
}
