//! Bloom and screen shake. Listing this crate in Cargo.toml makes bright things glow; emit a [`Shake`] to shake.

use engine::prelude::*;

/// How the effects look. Add your own in `configure`, or change it while the game runs.
#[service]
pub struct FxSettings {
    /// How strong the glow is. 0 switches it off.
    pub bloom: f32,
    /// How bright a colour must be to glow, from 0 to 1.
    pub threshold: f32,
    /// How far the strongest shake moves the picture, in pixels.
    pub shake: f32,
}

impl Default for FxSettings {
    fn default() -> Self {
        Self { bloom: 1.4, threshold: 0.3, shake: 18.0 }
    }
}

/// The event that shakes the screen, with a strength from 0 to 1. Shakes add up, and die down within a second.
pub struct Shake(pub f32);

/// The service that adds the passes. Name it in `before` or `after` to stack an effect of your own with it.
#[startup]
pub struct ScreenFx {
    scene: RenderTarget,
    /// The bright parts, then blurred across, then blurred down as well.
    glow: [RenderTarget; 3],
    bright: Shader,
    blur: Shader,
    shaking: f32,
}

#[hooks]
impl ScreenFx {
    fn new() -> Self {
        let glow = [(); 3].map(|()| RenderTarget::following_window_at(0.25));
        let scene = RenderTarget::following_window();
        // Whatever the game's own filter, these are drawn larger and smaller.
        glow.iter().chain([&scene]).for_each(|target| target.set_filter(Filter::Linear));
        let (bright, blur) = (
            Shader::named("bright.glsl", include_str!("bright.glsl")),
            Shader::named("blur.glsl", include_str!("blur.glsl")),
        );
        Self { scene, glow, bright, blur, shaking: 0.0 }
    }

    #[event]
    fn shake(&mut self, shake: &Shake) {
        self.shaking = (self.shaking + shake.0.max(0.0)).min(1.0);
    }

    fn begin_frame(&mut self, time: &GameTime) {
        self.shaking = (self.shaking - 1.4 * time.delta_seconds()).max(0.0);
    }

    fn configure_render_graph(&self, graph: &mut FrameGraph, settings: &FxSettings) {
        if settings.bloom <= 0.0 && self.shaking == 0.0 {
            return;
        }
        graph.redirect_screen(&self.scene);
        graph.add_pass("screen-fx", Self::compose).input(&self.scene).input(&self.glow[2]).clear(Color::BLACK);
        if settings.bloom > 0.0 {
            graph.add_pass("bloom: bright", Self::keep_bright).input(&self.scene).target(&self.glow[0]);
            graph.add_pass("bloom: across", Self::blur::<0>).input(&self.glow[0]).target(&self.glow[1]);
            graph.add_pass("bloom: down", Self::blur::<1>).input(&self.glow[1]).target(&self.glow[2]);
        }
    }
}

impl ScreenFx {
    fn keep_bright(&mut self, canvas: &mut Canvas, cx: &Context) -> engine::Result {
        canvas.set_shader(&self.bright).uniform("threshold", cx.get_service::<FxSettings>()?.threshold);
        canvas.sprite(&self.scene, Vec2::ZERO);
        Ok(())
    }

    fn blur<const AXIS: usize>(&mut self, canvas: &mut Canvas, cx: &Context) -> engine::Result {
        let gain = cx.get_service::<FxSettings>()?.bloom.sqrt();
        canvas.set_shader(&self.blur).uniform("direction", Vec2::AXES[AXIS]).uniform("gain", gain);
        canvas.sprite(&self.glow[AXIS], Vec2::ZERO);
        Ok(())
    }

    fn compose(&mut self, canvas: &mut Canvas, cx: &Context) -> engine::Result {
        let (settings, seconds) = (cx.get_service::<FxSettings>()?, cx.time().total_seconds());
        // Not random, so that drawing takes no numbers from the game.
        let offset =
            (vec2((seconds * 71.0).sin(), (seconds * 53.0).cos()) * settings.shake * self.shaking.powi(2)).round();
        canvas.sprite(&self.scene, offset);
        if settings.bloom > 0.0 {
            canvas.set_blend(Blend::Add);
            canvas.sprite(&self.glow[2], offset);
        }
        Ok(())
    }
}
