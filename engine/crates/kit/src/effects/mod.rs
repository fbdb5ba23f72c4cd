//! Ready passes that change the picture of the world, and spare the HUD: bloom, colour grading and a vignette.
//!
//! ```
//! use engine::{effects::ScreenEffects, prelude::*};
//!
//! fn enter_dream(effects: &mut ScreenEffects) {
//!     effects.bloom = 0.8;
//!     effects.saturation = 0.4;
//!     effects.vignette = 0.5;
//! }
//! ```

use engine::{
    Context, FrameGraph,
    graphics::{Blend, Canvas, Color, Filter, RenderTarget, Shader, Texture},
    hooks, order, service,
};
use glam::{Vec2, vec3};

/// The service that adds the passes. It adds none while every field has its default, which changes nothing.
#[service(view, order = order::EARLY, plugin = "engine")]
#[non_exhaustive]
pub struct ScreenEffects {
    /// How strongly bright things glow. The default is 0.
    pub bloom: f32,
    /// How bright a colour must be to glow; 0.6 unless changed. From 1 up, the game is drawn into a
    /// [float target](RenderTarget::with_float), and only what lights or additive blending take past white glows.
    pub bloom_threshold: f32,
    /// Multiplies the brightness.
    pub exposure: f32,
    /// 0 makes all one grey, and more than 1 is harsher.
    pub contrast: f32,
    /// 0 is black and white, and more than 1 is more vivid.
    pub saturation: f32,
    /// Multiplies each colour.
    pub tint: Color,
    /// A colour look-up table, applied after the rest of the grading: a row of N squares of N pixels a side. In each, red
    /// rises to the right and green downwards, and blue rises from one square to the next.
    pub lut: Option<Texture>,
    /// How dark the corners get, from 0 to 1.
    pub vignette: f32,
    #[transient]
    passes: Passes,
}

struct Passes {
    /// With 8 bits a colour, and with floats.
    scenes: [RenderTarget; 2],
    /// The bright parts, then blurred across, then blurred down as well.
    glow: [RenderTarget; 3],
    keep_bright: Shader,
    blur: Shader,
    grade: Shader,
}

impl Default for ScreenEffects {
    fn default() -> Self {
        let passes = Passes {
            scenes: [RenderTarget::following_window(), RenderTarget::following_window().with_float()],
            glow: [(); 3].map(|()| RenderTarget::following_window_at(0.25)),
            keep_bright: Shader::named("bright.glsl", include_str!("bright.glsl")),
            blur: Shader::named("blur.glsl", include_str!("blur.glsl")),
            grade: Shader::named("grade.glsl", include_str!("grade.glsl")),
        };
        passes.scenes.iter().chain(&passes.glow).for_each(|target| target.set_filter(Filter::Linear));
        let (exposure, contrast, saturation, tint) = (1.0, 1.0, 1.0, Color::WHITE);
        Self {
            bloom: 0.0,
            bloom_threshold: 0.6,
            exposure,
            contrast,
            saturation,
            tint,
            lut: None,
            vignette: 0.0,
            passes,
        }
    }
}

#[hooks]
impl ScreenEffects {
    fn configure_render_graph(&self, graph: &mut FrameGraph) {
        let is_graded = [self.exposure, self.contrast, self.saturation] != [1.0; 3] || self.tint != Color::WHITE;
        if !(self.bloom > 0.0 || self.vignette > 0.0 || is_graded || self.lut.is_some()) {
            return;
        }
        graph.redirect_world(self.scene(), |graph| self.add_passes(graph));
    }
}

impl ScreenEffects {
    fn add_passes(&self, graph: &mut FrameGraph) {
        let scene = self.scene();
        let [bright, across, glow] = &self.passes.glow;
        if self.bloom > 0.0 {
            graph.add_pass("bloom: keep bright", Self::keep_bright).input(scene).target(bright);
            graph.add_pass("bloom: blur across", Self::blur::<0>).input(bright).target(across);
            graph.add_pass("bloom: blur down", Self::blur::<1>).input(across).target(glow);
        }
        graph.add_pass("screen effects", Self::grade).input(scene).input(glow).clear(Color::BLACK);
    }

    fn scene(&self) -> &RenderTarget {
        &self.passes.scenes[usize::from(self.bloom > 0.0 && self.bloom_threshold >= 1.0)]
    }

    fn keep_bright(&mut self, canvas: &mut Canvas, _: &Context) {
        canvas.set_shader(&self.passes.keep_bright).uniform("threshold", self.bloom_threshold);
        cover(canvas, self.scene());
    }

    fn blur<const AXIS: usize>(&mut self, canvas: &mut Canvas, _: &Context) {
        // The glow covers the same share of the picture at any resolution.
        let spacing = Vec2::AXES[AXIS] * canvas.size().min_element() / canvas.size() / 180.0;
        canvas.set_shader(&self.passes.blur).uniform("spacing", spacing);
        cover(canvas, &self.passes.glow[AXIS]);
    }

    fn grade(&mut self, canvas: &mut Canvas, _: &Context) {
        let (Color { r, g, b, .. }, glow) = (self.tint, &*self.passes.glow[2]);
        canvas
            .set_shader(&self.passes.grade)
            .uniform("glow", glow)
            .uniform("bloom", self.bloom.max(0.0))
            .uniform("gain", vec3(r, g, b) * self.exposure)
            .uniform("contrast", self.contrast)
            .uniform("saturation", self.saturation)
            .uniform("has_lut", self.lut.is_some())
            .uniform("lut", self.lut.as_ref().unwrap_or(glow))
            .uniform("vignette", self.vignette.max(0.0));
        cover(canvas, self.scene());
    }
}

fn cover(canvas: &mut Canvas, picture: &Texture) {
    canvas.set_blend(Blend::Replace);
    canvas.sprite(picture, Vec2::ZERO);
}

engine::plugin::opaque_debug!(ScreenEffects);
