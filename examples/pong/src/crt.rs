//! Puts the whole picture on an old monitor. The rest of the game knows nothing of it.

use engine::prelude::*;

#[startup]
struct Crt {
    picture: RenderTarget,
    shader: Shader,
}

#[hooks]
impl Crt {
    fn new() -> Self {
        Self { picture: RenderTarget::following_window(), shader: Shader::named("crt.glsl", include_str!("crt.glsl")) }
    }

    fn configure_render_graph(&self, graph: &mut FrameGraph) {
        graph.redirect_screen(&self.picture);
        let show = |me: &mut Self, canvas: &mut Canvas, _: &Context| {
            canvas.set_shader(&me.shader).uniform("scanlines", 180.0);
            canvas.sprite(&me.picture, Vec2::ZERO);
        };
        graph.add_pass("crt", show).input(&self.picture);
    }
}
