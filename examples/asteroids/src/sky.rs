//! The stars behind everything.

use crate::space;
use engine::prelude::*;

/// Paints the sky once, before the game starts, so that each frame draws it as a single sprite.
#[startup]
#[derive(Default)]
struct SkyPainter;

#[hooks]
impl SkyPainter {
    fn initialize(&self, graphics: &Graphics, cx: &Context) -> engine::Result {
        let glow = Texture::new(Image::from_fn((64, 64), |x, y| {
            let falloff = (1.0 - (uvec2(x, y).as_vec2() - 31.5).length() / 32.0).max(0.0);
            Color::WHITE.with_alpha(falloff * falloff)
        })?);
        let (picture, field) =
            (RenderTarget::new(space::SIZE.as_uvec2()), Rect::from_top_left(Vec2::ZERO, space::SIZE));
        let random = Random::with_seed(11);
        graphics.draw_into(&picture, |canvas| {
            canvas.clear(Color::hex(0x04050d));
            canvas.set_blend(Blend::Add);
            for _ in 0..14 {
                let tint = Color::hsv(random.range(0.55..0.85), 0.75, 0.12);
                canvas.sprite(&glow, random.point_in(field)).centered().scale(random.range(7.0..16.0)).tint(tint);
            }
            for _ in 0..320 {
                let brightness = random.unit().powi(3);
                canvas.circle(
                    random.point_in(field),
                    0.6 + brightness,
                    Color::hsv(random.unit(), 0.15, 0.3 + 0.5 * brightness),
                );
            }
        })?;
        cx.add_component(Sky(picture));
        Ok(())
    }
}

#[component(draw_order = -10)]
struct Sky(RenderTarget);

#[hooks]
impl Sky {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(&self.0, Vec2::ZERO);
    }
}
