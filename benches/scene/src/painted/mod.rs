//! Every scene, for the peers that are told to draw one thing after another.

mod fountain;

use crate::{
    Body, HEIGHT, Run,
    Scene::{self, *},
    Turn, WIDTH, art,
    layout::{glow, horde, rpg, sheets, still},
    tiles,
};
use fountain::Fountain;
use std::fmt::{Display, Write};

/// Those that a [`Stage`] can draw.
pub const SCENES: &[Scene] = &[
    Empty,
    Sprites,
    Mixed,
    Shapes,
    Text,
    Turned,
    Interleaved,
    Textures,
    Tiles,
    Particles,
    Sorted,
    Sheets,
    Glow,
    Still,
    Rpg,
    Horde,
];
const WHITE: [u8; 4] = [255; 4];

/// The left, the top, the width and the height.
pub type Area = [f32; 4];

/// A peer's drawing calls.
pub trait Painter {
    /// Its type for one.
    type Texture;

    /// A square one, that is filtered or not.
    fn texture(&mut self, side: usize, rgba: &[u8], is_smooth: bool) -> Self::Texture;
    /// From here on textures and tints are premultiplied, so that a tint with no alpha adds light.
    fn blend_premultiplied(&mut self, texture: &Self::Texture);
    /// Replaces the clip.
    fn clip(&mut self, area: Option<Area>);
    /// An upright sprite.
    fn sprite(&mut self, texture: &Self::Texture, source: Area, area: Area, tint: [u8; 4]);
    /// A whole texture of 16 x 16, turned about its middle.
    fn turned(&mut self, texture: &Self::Texture, center: [f32; 2], side: f32, angle: f32, tint: [u8; 4]);
    /// A filled one.
    fn circle(&mut self, center: [f32; 2], radius: f32, color: [u8; 4]);
    /// One that is two pixels thick.
    fn line(&mut self, from: [f32; 2], to: [f32; 2], color: [u8; 4]);
    /// A filled one.
    fn rect(&mut self, area: Area, color: [u8; 4]);
    /// White, from its top left.
    fn text(&mut self, text: &str, at: [f32; 2], scale: f32);
}

/// What a scene keeps from frame to frame.
pub struct Stage<P: Painter> {
    textures: Vec<P::Texture>,
    /// Of the map, or of the items of `still`.
    cells: Vec<u8>,
    places: Vec<[f32; 2]>,
    /// The bits of a y, and an item.
    order: Vec<u64>,
    fountain: Fountain,
    line: String,
}

#[inline(always)]
fn cell(number: usize, columns: usize) -> Area {
    [(number % columns * 16) as f32, (number / columns * 16) as f32, 16.0, 16.0]
}

fn paint(item: usize, alpha: u8) -> [u8; 4] {
    let [r, g, b] = art::PALETTE[item % 4];
    [r, g, b, alpha]
}

fn premultiplied(rgba: &[u8]) -> Vec<u8> {
    let times = |part: u8, alpha: u8| ((u32::from(part) * u32::from(alpha) + 127) / 255) as u8;
    rgba.as_chunks().0.iter().flat_map(|&[r, g, b, a]| [times(r, a), times(g, a), times(b, a), a]).collect()
}

impl<P: Painter> Stage<P> {
    /// Small textures are packed into one by hand.
    pub fn new(painter: &mut P, run: &Run) -> Self {
        let textures = match run.scene {
            Turned => vec![painter.texture(16, &art::sprite(0), true)],
            Textures => vec![painter.texture(256, &art::atlas(16), false)],
            Sheets => {
                (0..sheets::COUNT).map(|number| painter.texture(2048, &art::large_sheet(number), false)).collect()
            }
            Horde => {
                let bullet = painter.texture(16, &art::sprite(0), true);
                vec![painter.texture(128, &art::sheet_with_silhouettes(), false), bullet]
            }
            Glow => vec![painter.texture(64, &premultiplied(&art::sheet()), false)],
            _ => vec![painter.texture(64, &art::sheet(), false)],
        };
        let (cells, places, particles) = match run.scene {
            Tiles => (tiles::map(run.count), Vec::new(), 0),
            Particles => (Vec::new(), Vec::new(), run.count),
            Rpg => (tiles::map(rpg::SIDE), Vec::new(), rpg::PARTICLES),
            Still => {
                let (cells, places) =
                    (0..run.count).map(|i| (i as u8 % 16, still::place(i, run.count.isqrt()))).unzip();
                (cells, places, 0)
            }
            _ => Default::default(),
        };
        Self { textures, cells, places, order: Vec::new(), fountain: Fountain::running(particles), line: String::new() }
    }

    /// One frame, after the window has been cleared.
    pub fn draw(&mut self, painter: &mut P, run: &Run) {
        let (items, sheet) = (run.bodies.iter().map(|body| [body.x, body.y]).enumerate(), &self.textures[0]);
        match run.scene {
            Sprites => items.for_each(|(_, at)| self.icon(painter, 0, at)),
            Mixed => items.for_each(|(i, at)| self.icon(painter, i % 4, at)),
            Textures => {
                items.for_each(|(i, [x, y])| painter.sprite(sheet, cell(i % 256, 16), [x, y, 16.0, 16.0], WHITE))
            }
            Shapes => items.for_each(|(i, at)| shape(painter, i % 3, at, paint(i, art::SHAPE_ALPHA))),
            Text => items.for_each(|(i, at)| self.print(painter, art::line(i, run.frame), at)),
            Turned => items.for_each(|(i, [x, y])| {
                let Turn { angle, scale } = Turn::of(i, run.frame);
                painter.turned(sheet, [x + 8.0, y + 8.0], 16.0 * scale, angle, paint(i, 255));
            }),
            Interleaved => items.for_each(|(i, at)| match i % 3 {
                0 => self.icon(painter, i % 4, at),
                1 => shape(painter, i / 3 % 3, at, paint(i, art::SHAPE_ALPHA)),
                _ => self.print(painter, format_args!("{i:04}"), at),
            }),
            Tiles => self.tiles(painter, run.count, tiles::scroll(run.count, run.frame)),
            Particles => self.fountain.step_and_draw(painter, sheet, [0.0; 2]),
            Sorted => self.actors(painter, &run.bodies, [0.0; 2], |actor| actor % 4),
            Sheets => items.for_each(|(i, [x, y])| {
                let ((number, [left, top]), side) = (sheets::cell(i), sheets::CELL);
                painter.sprite(&self.textures[number], [left, top, side, side], [x, y, side, side], WHITE);
                self.print(painter, format_args!("{i:04}"), [x, y + sheets::LABEL_DROP]);
            }),
            Glow => self.glow(painter, run),
            Still => self.still(painter, run),
            Rpg => self.rpg(painter, run),
            Horde => self.horde(painter, run),
            _ => {}
        }
    }

    #[inline(always)]
    fn icon(&self, painter: &mut P, number: usize, [x, y]: [f32; 2]) {
        painter.sprite(&self.textures[0], cell(number, 4), [x, y, 16.0, 16.0], WHITE);
    }

    fn print(&mut self, painter: &mut P, text: impl Display, at: [f32; 2]) {
        self.print_scaled(painter, text, at, 1.0);
    }

    fn print_scaled(&mut self, painter: &mut P, text: impl Display, at: [f32; 2], scale: f32) {
        self.line.clear();
        let _ = write!(self.line, "{text}");
        painter.text(&self.line, at.map(f32::floor), scale);
    }

    fn tiles(&self, painter: &mut P, side: usize, scroll: [u32; 2]) {
        let [left, top] = scroll.map(|pixels| pixels as usize);
        for y in top / 16..(top + HEIGHT as usize).div_ceil(16).min(side) {
            for x in left / 16..(left + WIDTH as usize).div_ceil(16).min(side) {
                let at = [(x * 16) as f32 - left as f32, (y * 16) as f32 - top as f32];
                self.icon(painter, self.cells[y * side + x].into(), at);
            }
        }
    }

    fn sort_by_y(&mut self, bodies: &[Body]) {
        self.order.clear();
        self.order.extend(bodies.iter().zip(0..).map(|(body, actor)| u64::from(body.y.to_bits()) << 32 | actor));
        self.order.sort_unstable();
    }

    fn actors(&mut self, painter: &mut P, bodies: &[Body], scroll: [f32; 2], cell_of: impl Fn(usize) -> usize) {
        self.sort_by_y(bodies);
        for actor in self.order.iter().map(|&key| key as u32 as usize) {
            self.icon(painter, cell_of(actor), [bodies[actor].x - scroll[0], bodies[actor].y - scroll[1]]);
        }
    }

    fn glow(&self, painter: &mut P, run: &Run) {
        let [width, height] = glow::CLIP_SIZE.map(|side| side as f32);
        painter.blend_premultiplied(&self.textures[0]);
        for (clip, bodies) in run.bodies.chunks(run.count.div_ceil(glow::CLIPS)).enumerate() {
            let [left, top] = glow::corner(clip);
            painter.clip(Some([left, top, width, height]));
            for (i, body) in bodies.iter().enumerate() {
                let area = [left + body.x - 8.0, top + body.y - 8.0, 16.0, 16.0];
                painter.sprite(&self.textures[0], cell(i % 4, 4), area, [255, 255, 255, [255, 0][i % 2]]);
            }
        }
        painter.clip(None);
    }

    fn still(&mut self, painter: &mut P, run: &Run) {
        still::changes(run.count, run.frame).for_each(|(item, cell)| self.cells[item] = cell as u8);
        let side = run.count.isqrt();
        let [left, top] = tiles::scroll(side / 2, run.frame).map(|pixels| pixels as usize);
        let seen = |from: usize, length: u32| {
            (from / still::PITCH).saturating_sub(2)..(from + length as usize).div_ceil(still::PITCH).min(side)
        };
        for row in seen(top, HEIGHT) {
            for item in seen(left, WIDTH).map(|column| row * side + column) {
                let [x, y] = self.places[item];
                self.icon(painter, self.cells[item].into(), [x - left as f32, y - top as f32]);
            }
        }
    }

    fn horde(&mut self, painter: &mut P, run: &Run) {
        let (enemies, bullets) = run.bodies.split_at(run.count);
        self.sort_by_y(enemies);
        for enemy in self.order.iter().map(|&key| key as u32 as usize) {
            let (Body { x, y, .. }, mut source) = (enemies[enemy], cell(rpg::cell(enemy, run.frame), 4));
            source[0] += 64.0 * f32::from(horde::is_flashing(enemy, run.frame));
            painter.sprite(&self.textures[0], source, [x - 8.0, y - 8.0, 16.0, 16.0], WHITE);
        }
        for (bullet, body) in bullets.iter().enumerate() {
            painter.turned(&self.textures[1], [body.x, body.y], 8.0, Turn::of(bullet, run.frame).angle, WHITE);
        }
        for (enemy, body) in enemies.iter().enumerate().step_by(horde::NUMBERED) {
            let (value, scale) = horde::number(enemy, run.frame);
            self.print_scaled(painter, value, [body.x, body.y], scale);
        }
    }

    fn rpg(&mut self, painter: &mut P, run: &Run) {
        let scroll = rpg::scroll(run.frame).map(|pixels| pixels as f32);
        self.tiles(painter, rpg::SIDE, rpg::scroll(run.frame));
        self.actors(painter, &run.bodies, scroll, |actor| rpg::cell(actor, run.frame));
        self.fountain.step_and_draw(painter, &self.textures[0], scroll);
        for (actor, body) in run.bodies.iter().enumerate().step_by(rpg::NUMBERED) {
            let at = [body.x - scroll[0], body.y - rpg::NUMBER_RISE - scroll[1]];
            self.print(painter, rpg::number(actor, run.frame), at);
        }
        rpg::BOXES.into_iter().for_each(|(area, color)| painter.rect(area, color));
        rpg::icons().for_each(|(number, at)| self.icon(painter, number, at));
        self.print(painter, art::line(0, run.frame), rpg::CAPTION);
    }
}

#[inline(always)]
fn shape(painter: &mut impl Painter, kind: usize, [x, y]: [f32; 2], color: [u8; 4]) {
    match kind {
        0 => painter.circle([x + 8.0, y + 8.0], 8.0, color),
        1 => painter.line([x, y + 2.0], [x + 16.0, y + 14.0], color),
        _ => painter.rect([x, y, 16.0, 16.0], color),
    }
}
