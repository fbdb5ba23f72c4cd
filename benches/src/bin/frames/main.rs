//! The scenes that draw, written as a game would be.

mod actors;
mod components;
mod fountain;
mod gpu_timer;
mod horde;
mod map;
mod overlay;
mod polish;

use actors::Crowd;
use engine::{
    prelude::*,
    sheets::{LayerSprite, SpriteId, SpriteLayer},
};
use gpu_timer::GpuTimer;
use overlay::Overlay;
use scene::{
    Run,
    Scene::*,
    Turn, art,
    layout::{glow, rpg, sheets, still},
    tiles,
};

#[game(vsync = false, variable_timestep, filter = Filter::Nearest, clear_color = opaque(art::CLEAR))]
struct Frames {
    run: Run,
    textures: Vec<Texture>,
    font: Font,
    map: Option<TileMap>,
    particles: engine::kit::Particles,
    field: Option<(SpriteLayer, Vec<SpriteId>)>,
    timer: Option<GpuTimer>,
}

fn opaque([r, g, b]: [u8; 3]) -> Color {
    Color::rgba8(r, g, b, 255)
}

#[hooks]
impl Frames {
    fn load_content(&mut self, content: &Content, random: &Random, cx: &Context) -> engine::Result {
        let (sheet, count) =
            (SpriteSheet::from_grid(Texture::from_rgba((64, 64), art::sheet())?, (16, 16))?, self.run.count);
        if matches!(self.run.scene, Text | Interleaved | Sheets | Rpg | Horde | Cards) {
            self.font = Font::decode(art::font())?;
        }
        match self.run.scene {
            Turned => self.textures[0].set_filter(Filter::Linear),
            Tiles => self.map = Some(map::load(count, content)?),
            Particles => self.particles = fountain::running(count, &self.textures[0], random),
            Components | Churn => components::add_all(&mut self.run, &self.textures[0], cx),
            Horde => horde::add_all(&mut self.run, &self.textures[0], &sheet, &self.font, cx),
            Sorted | Unsorted | Reordered => actors::add_all(&mut self.run, &self.textures, &sheet, cx),
            Sheets => {
                let large = (0..sheets::COUNT).map(|number| Texture::from_rgba((2048, 2048), art::large_sheet(number)));
                self.textures = large.collect::<engine::Result<_>>()?;
            }
            Still => {
                let (mut layer, columns) = (SpriteLayer::new(sheet), count.isqrt());
                let ids =
                    (0..count).map(|i| layer.add(LayerSprite::new(i % 16, still::place(i, columns).into()))).collect();
                self.field = Some((layer, ids));
            }
            Rpg => {
                self.map = Some(map::load(rpg::SIDE, content)?);
                let particles = fountain::running(rpg::PARTICLES, &self.textures[0], random);
                cx.add_component(Overlay::over(&self.run, particles, sheet.clone(), self.font.clone()));
                actors::add_all(&mut self.run, &self.textures, &sheet, cx);
            }
            _ => {}
        }
        Ok(())
    }

    fn update(&mut self, cx: &Context, crowd: &mut Crowd, random: &Random) {
        if !self.run.next_frame() {
            cx.exit();
        } else if self.run.scene == Particles {
            fountain::step(&mut self.particles, self.run.count, random);
        } else if let Some((layer, ids)) = &mut self.field {
            still::changes(ids.len(), self.run.frame).for_each(|(item, cell)| layer.set_frame(ids[item], cell));
        }
        crowd.frame = self.run.frame;
    }

    fn begin_frame(&mut self, graphics: &Graphics) -> engine::Result {
        if let Some(timer) = &mut self.timer {
            self.run.gpu_times.extend(timer.start(graphics)?);
        }
        Ok(())
    }

    fn end_frame(&self, graphics: &Graphics) -> engine::Result {
        self.timer.iter().try_for_each(|timer| timer.stop(graphics))
    }

    fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        let (textures, font, Run { frame, count, .. }) = (&self.textures[..], &self.font, &self.run);
        let (frame, positions) = (*frame, self.run.bodies.iter().map(|body| vec2(body.x, body.y)));
        let items = positions.clone().enumerate();
        let tints = art::PALETTE.map(opaque);
        let paints = tints.map(|color| color.with_alpha(f32::from(art::SHAPE_ALPHA) / 255.0));
        match self.run.scene {
            Sprites => positions.for_each(|at| _ = canvas.sprite(&textures[0], at)),
            Mixed => items.for_each(|(i, at)| _ = canvas.sprite(&textures[i % 4], at)),
            Textures => items.for_each(|(i, at)| _ = canvas.sprite(&textures[i % 256], at)),
            Shapes => items.for_each(|(i, at)| shape(canvas, i % 3, at, paints[i % 4])),
            Turned => items.for_each(|(i, at)| {
                let Turn { angle, scale } = Turn::of(i, frame);
                canvas.sprite(&textures[0], at + 8.0).centered().rotation(angle).scale(scale).tint(tints[i % 4]);
            }),
            Text => items
                .for_each(|(i, at)| _ = canvas.text(art::line(i, frame), at.floor()).font(font).size(art::FONT_SIZE)),
            Interleaved => items.for_each(|(i, at)| match i % 3 {
                0 => _ = canvas.sprite(&textures[i % 4], at),
                1 => shape(canvas, i / 3 % 3, at, paints[i % 4]),
                _ => _ = canvas.text(format_args!("{i:04}"), at.floor()).font(font).size(art::FONT_SIZE),
            }),
            Sheets => items.for_each(|(i, at)| {
                let (number, [left, top]) = sheets::cell(i);
                canvas.sprite(&textures[number], at).source(Rect::new(left, top, sheets::CELL, sheets::CELL));
                let below = (at + vec2(0.0, sheets::LABEL_DROP)).floor();
                canvas.text(format_args!("{i:04}"), below).font(font).size(art::FONT_SIZE);
            }),
            Glow => self.draw_glow(canvas),
            Cards => {
                items.for_each(|(i, at)| polish::card(canvas, i, at.floor(), &textures[i % 4], tints[i % 4], font))
            }
            Trails => items.for_each(|(i, at)| polish::trail(canvas, at, frame as usize + i, tints[i % 4])),
            Particles => self.particles.draw(canvas),
            Tiles => scroll_to(canvas, tiles::scroll(*count, frame)),
            Still => scroll_to(canvas, tiles::scroll(count.isqrt() / 2, frame)),
            Rpg => scroll_to(canvas, rpg::scroll(frame)),
            _ => {}
        }
        self.map.iter().for_each(|map| map.draw(canvas, time));
        self.field.iter().for_each(|(layer, _)| layer.draw(canvas));
    }
}

impl Frames {
    fn draw_glow(&self, canvas: &mut Canvas) {
        for (clip, bodies) in self.run.bodies.chunks(self.run.count.div_ceil(glow::CLIPS)).enumerate() {
            let corner = Vec2::from(glow::corner(clip));
            canvas.scope(|canvas| {
                canvas.clip(Rect::from_top_left(corner, UVec2::from(glow::CLIP_SIZE).as_vec2()));
                for (i, body) in bodies.iter().enumerate() {
                    canvas.set_blend([Blend::Alpha, Blend::Add][i % 2]);
                    canvas.sprite(&self.textures[i % 4], corner + vec2(body.x, body.y) - 8.0);
                }
            });
        }
    }
}

fn scroll_to(canvas: &mut Canvas, corner: [u32; 2]) {
    canvas.set_camera(&Camera::new(UVec2::from(corner).as_vec2() + canvas.size() / 2.0));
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
    let run = Run::from_arguments(
        &[scene::painted::SCENES, &[Unsorted, Reordered, Components, Churn, Cards, Trails]].concat(),
    );
    let textures = (0..256).map(|number| Texture::from_rgba((16, 16), art::sprite(number)));
    let textures = textures.collect::<engine::Result<_>>()?;
    let timer = std::env::var_os("PEERS_GPU_TIME").map(|_| GpuTimer::default());
    Frames { run, textures, font: Font::default(), map: None, particles: Default::default(), field: None, timer }.run()
}
