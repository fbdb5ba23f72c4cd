//! The scenes that draw, written as a game would be.

mod components;
mod map;

use engine::prelude::*;
use scene::{Run, Scene, Scene::*, Turn, art, fountain, tiles};
use std::time::Duration;

#[game(vsync = false, variable_timestep, filter = Filter::Nearest, clear_color = opaque(art::CLEAR))]
struct Frames {
    run: Run,
    textures: Vec<Texture>,
    font: Option<Font>,
    map: Option<TileMap>,
    particles: engine::kit::Particles,
}

fn opaque([r, g, b]: [u8; 3]) -> Color {
    Color::rgba8(r, g, b, 255)
}

#[hooks]
impl Frames {
    fn load_content(&mut self, content: &Content, random: &Random, cx: &Context) -> engine::Result {
        match self.run.scene {
            Text | Interleaved => self.font = Some(Font::decode(art::font())?),
            Turned => self.textures[0].set_filter(Filter::Linear),
            Tiles => self.map = Some(map::load(self.run.count, content)?),
            Particles => (0..fountain::STEPS_ALIVE).for_each(|_| self.spray(random)),
            Components | Churn => components::add_all(&mut self.run, &self.textures[0], cx),
            _ => {}
        }
        Ok(())
    }

    fn update(&mut self, cx: &Context, random: &Random) {
        if !self.run.next_frame() {
            cx.exit();
        } else if self.run.scene == Particles {
            self.spray(random);
        }
    }

    fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        let (textures, frame) = (&self.textures, self.run.frame);
        let positions = self.run.bodies.iter().map(|body| vec2(body.x, body.y));
        let items = positions.clone().enumerate();
        let tints = art::PALETTE.map(opaque);
        let paints = tints.map(|color| color.with_alpha(f32::from(art::SHAPE_ALPHA) / 255.0));
        match (self.run.scene, &self.font, &self.map) {
            (Sprites, ..) => positions.for_each(|at| _ = canvas.sprite(&textures[0], at)),
            (Mixed, ..) => items.for_each(|(i, at)| _ = canvas.sprite(&textures[i % 4], at)),
            (Textures, ..) => items.for_each(|(i, at)| _ = canvas.sprite(&textures[i % 256], at)),
            (Shapes, ..) => items.for_each(|(i, at)| shape(canvas, i % 3, at, paints[i % 4])),
            (Turned, ..) => items.for_each(|(i, at)| {
                let Turn { angle, scale } = Turn::of(i, frame);
                canvas.sprite(&textures[0], at + 8.0).centered().rotation(angle).scale(scale).tint(tints[i % 4]);
            }),
            (Text, Some(font), _) => {
                items.for_each(|(i, at)| {
                    _ = canvas.text(art::line(i, frame), at.floor()).font(font).size(art::FONT_SIZE)
                });
            }
            (Interleaved, Some(font), _) => items.for_each(|(i, at)| match i % 3 {
                0 => _ = canvas.sprite(&textures[i % 4], at),
                1 => shape(canvas, i / 3 % 3, at, paints[i % 4]),
                _ => _ = canvas.text(format_args!("{i:04}"), at.floor()).font(font).size(art::FONT_SIZE),
            }),
            (Tiles, _, Some(map)) => {
                let corner = UVec2::from(tiles::scroll(self.run.count, frame)).as_vec2();
                canvas.set_camera(&Camera::new(corner + canvas.size() / 2.0));
                map.draw(canvas, time);
            }
            (Particles, ..) => self.particles.draw(canvas),
            _ => {}
        }
    }
}

impl Frames {
    fn spray(&mut self, random: &Random) {
        self.particles.advance_by(Duration::from_secs_f32(fountain::STEP));
        self.particles.burst(fountain::SOURCE.into(), self.run.count / fountain::STEPS_ALIVE, random);
    }
}

#[inline]
fn shape(canvas: &mut Canvas, kind: usize, at: Vec2, color: Color) {
    match kind {
        0 => _ = canvas.circle(at + 8.0, 8.0, color),
        1 => _ = canvas.line(at + vec2(0.0, 2.0), at + vec2(16.0, 14.0), color).thickness(2.0),
        _ => _ = canvas.rect(Rect::new(at.x, at.y, 16.0, 16.0), color),
    }
}

fn main() -> engine::Result {
    const SCENES: &[Scene] =
        &[Empty, Sprites, Mixed, Shapes, Text, Turned, Interleaved, Textures, Tiles, Particles, Components, Churn];
    let run = Run::from_arguments(SCENES);
    let textures = (0..256).map(|number| Texture::from_rgba((16, 16), art::sprite(number)));
    let textures = textures.collect::<engine::Result<Vec<_>>>()?;
    let seconds = fountain::STEP * fountain::STEPS_ALIVE as f32;
    let particles = engine::kit::Particles::new()
        .lifetime(seconds..=seconds)
        .speed(fountain::SPEED[0]..=fountain::SPEED[1])
        .gravity(vec2(0.0, fountain::GRAVITY))
        .size(fountain::SIZE[0], fountain::SIZE[1])
        .color(Color::WHITE, Color::RED.with_alpha(0.0))
        .texture(textures[0].clone());
    Frames { run, textures, font: None, map: None, particles }.run()
}
