//! The options of a group as a value, for a component or a widget to keep.

use crate::graphics::{Blend, Canvas, Color, Shader};
use glam::{Vec2, Vec4};

/// Makes a component one picture with all its descendants, when it is a `#[part]` field. The fields are the options of
/// [`Canvas::group`], with lengths in the units of the component's layer.
///
/// ```
/// use engine::{prelude::*, scene::GroupStyle};
///
/// #[component]
/// struct Ghost {
///     #[part]
///     look: GroupStyle,
/// }
///
/// #[hooks]
/// impl Ghost {
///     fn update(&mut self, time: &GameTime) {
///         self.look.opacity -= time.delta_seconds();
///     }
/// }
///
/// let ghost = Ghost { look: GroupStyle::new().with_glow(6.0, Color::CYAN) };
/// ```
///
/// The picture is drawn where the first of the family would be. Descendants on another layer make a picture there.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct GroupStyle {
    /// From 0 to 1.
    pub opacity: f32,
    /// It multiplies the colours.
    pub tint: Color,
    /// In place of the canvas's blend mode.
    pub blend: Option<Blend>,
    /// Its thickness and colour.
    pub outline: Option<(f32, Color)>,
    /// Its radius and colour.
    pub glow: Option<(f32, Color)>,
    /// Its offset, radius and colour.
    pub shadow: Option<(Vec2, f32, Color)>,
    /// The radius of a blur, or 0.
    pub blur: f32,
    /// An effect that the picture is drawn through.
    pub shader: Option<Shader>,
    /// What the shader reads as `engine_values`.
    pub shader_values: Vec4,
    /// Whether the children show only on what their parent draws itself. The parent is drawn twice for that.
    pub masks_children: bool,
}

impl Default for GroupStyle {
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
            shader_values: Vec4::ZERO,
            masks_children: false,
        }
    }
}

#[allow(clippy::return_self_not_must_use)]
impl GroupStyle {
    /// One that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same with this [opacity](crate::graphics::DrawGroup::opacity).
    pub fn with_opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// The same with this [tint](crate::graphics::DrawGroup::tint).
    pub fn with_tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// The same with this [blend mode](crate::graphics::DrawGroup::blend).
    pub fn with_blend(self, blend: Blend) -> Self {
        Self { blend: Some(blend), ..self }
    }

    /// The same with this [outline](crate::graphics::DrawGroup::outline).
    pub fn with_outline(self, thickness: f32, color: Color) -> Self {
        Self { outline: Some((thickness, color)), ..self }
    }

    /// The same with this [glow](crate::graphics::DrawGroup::glow).
    pub fn with_glow(self, radius: f32, color: Color) -> Self {
        Self { glow: Some((radius, color)), ..self }
    }

    /// The same with this [shadow](crate::graphics::DrawGroup::shadow).
    pub fn with_shadow(self, offset: Vec2, radius: f32, color: Color) -> Self {
        Self { shadow: Some((offset, radius, color)), ..self }
    }

    /// The same with this [blur](crate::graphics::DrawGroup::blur).
    pub fn with_blur(self, radius: f32) -> Self {
        Self { blur: radius, ..self }
    }

    /// The same with this [shader](crate::graphics::DrawGroup::shader).
    pub fn with_shader(self, shader: Shader) -> Self {
        Self { shader: Some(shader), ..self }
    }

    /// The same, with [`masks_children`](Self::masks_children) set.
    pub fn masking_children(self) -> Self {
        Self { masks_children: true, ..self }
    }

    /// Draws a group with these options. It is left to `draw` to mask any children.
    pub fn show(&self, canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas)) {
        let mut group = canvas.group().opacity(self.opacity).tint(self.tint).blur(self.blur);
        if let Some(blend) = self.blend {
            group = group.blend(blend);
        }
        if let Some((thickness, color)) = self.outline {
            group = group.outline(thickness, color);
        }
        if let Some((radius, color)) = self.glow {
            group = group.glow(radius, color);
        }
        if let Some((offset, radius, color)) = self.shadow {
            group = group.shadow(offset, radius, color);
        }
        if let Some(shader) = &self.shader {
            group = group.shader(shader).shader_values(self.shader_values);
        }
        group.show(draw);
    }
}
