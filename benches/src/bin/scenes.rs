//! The comparison's scenes, written as a game would be.

use benches::{Body, PALETTE, Run, Scene};
use engine::prelude::*;

#[game(vsync = false, variable_timestep, filter = Filter::Nearest, clear_color = Color::rgba8(24, 28, 40, 255))]
struct Scenes {
    run: Run,
    limit: Vec2,
    bodies: Vec<Body>,
    textures: [Texture; 4],
    font: Option<Font>,
}

#[hooks]
impl Scenes {
    fn update(&mut self, cx: &Context) {
        if !self.run.next_frame() {
            return cx.exit();
        }
        let limit = self.limit;
        self.bodies.iter_mut().for_each(|body| body.step(limit));
    }

    fn draw(&self, canvas: &mut Canvas) {
        let items = self.bodies.iter().map(|body| body.position).enumerate();
        match (self.run.scene, &self.font) {
            (Scene::Sprites, _) => {
                self.bodies.iter().for_each(|body| _ = canvas.sprite(&self.textures[0], body.position))
            }
            (Scene::Mixed, _) => items.for_each(|(i, at)| _ = canvas.sprite(&self.textures[i % 4], at)),
            (Scene::Shapes, _) => {
                let colors = PALETTE.map(|[r, g, b]| Color::rgba8(r, g, b, 160));
                items.for_each(|(i, at)| match i % 3 {
                    0 => _ = canvas.circle(at + 8.0, 8.0, colors[i % 4]),
                    1 => _ = canvas.line(at + vec2(0.0, 2.0), at + vec2(16.0, 14.0), colors[i % 4]).thickness(2.0),
                    _ => _ = canvas.rect(Rect::new(at.x, at.y, 16.0, 16.0), colors[i % 4]),
                });
            }
            (Scene::Text, Some(font)) => items.for_each(|(i, at)| {
                let (frame, score) = (self.run.frame, i as u64 * 7919 + self.run.frame * 104_729);
                canvas
                    .text(format_args!("line {i:04} frame {frame:06} score {score:011}"), at.floor())
                    .font(font)
                    .size(12.0);
            }),
            _ => {}
        }
    }
}

fn main() -> engine::Result {
    let run = Run::from_arguments()?;
    let limit = vec2(if run.scene == Scene::Text { 980.0 } else { 1264.0 }, 704.0);
    let [a, b, c, d] = PALETTE.map(|color| benches::sprite_pixels(color).map(Texture::new));
    let load_font = || {
        let path =
            std::env::var_os("PEERS_FONT").ok_or_else(|| engine::Error::msg("set PEERS_FONT to DejaVuSansMono.ttf"))?;
        Font::decode(std::fs::read(path)?)
    };
    let font = (run.scene == Scene::Text).then(load_font).transpose()?;
    Scenes { bodies: benches::bodies(run.count, limit), run, limit, textures: [a?, b?, c?, d?], font }.run()
}
