//! A sprite through an effect, with a uniform set by name.

use engine::prelude::*;

const RIPPLE: &str = "
uniform float time;

vec4 effect(vec2 uv, vec4 tint) {
    uv.x += 0.03 * sin(uv.y * 14.0 + time * 4.0);
    return source(uv) * tint;
}";

#[game(size = (640, 360), filter = Filter::Nearest)]
struct Flag(Texture, Shader);

#[hooks]
impl Flag {
    fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        canvas.set_shader(&self.1).uniform("time", time.total_seconds());
        canvas.sprite(&self.0, vec2(320.0, 180.0)).centered().scale(36.0);
    }
}

fn main() -> engine::Result {
    let checks = Image::from_fn((12, 8), |x, y| if (x + y) % 2 == 0 { Color::WHITE } else { Color::hex(0xd03050) })?;
    Flag(checks.into(), Shader::new(RIPPLE)).run()
}
