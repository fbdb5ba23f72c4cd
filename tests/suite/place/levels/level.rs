//! Makes a closed level of tiles, polygons, polylines, planks and lifts, and keeps its lines for the checks.

use super::{plain::*, *};
use engine::glam::dvec2;

/// A body of the level, with its lines relative to its origin.
pub struct Solid {
    pub thing: Handle<Thing>,
    pub lines: Vec<Line>,
    /// Whether the lines have an inside.
    pub is_closed: bool,
    pub is_one_way: bool,
    pub is_lift: bool,
}

pub struct Level {
    pub origin: Vec2,
    /// The floor and the walls, in the world.
    pub room: Vec<Line>,
    pub solids: Vec<Solid>,
    /// Everything is near this x, and within this many pixels of it.
    pub middle: f32,
    pub unit: f32,
}

fn lines_of(points: &[Vec2], is_closed: bool) -> Vec<Line> {
    let points = Vec::from_iter(points.iter().map(|point| point.as_dvec2()));
    edges(&points).take(points.len() - usize::from(!is_closed)).collect()
}

fn add(test: &TestGame<Yard>, random: &Random, at: Vec2, body: Body, lines: Vec<Line>, is_closed: bool) -> Solid {
    let is_lift = body.kind == BodyKind::Kinematic;
    let is_one_way = body.is_one_way;
    let scale = if random.chance(0.3) { vec2(*random.pick(&[-1.0, -2.0, 0.5]).unwrap(), 1.0) } else { Vec2::ONE };
    let thing = test.cx().add_component(Thing { at: Transform::at(at).with_scale(scale), body });
    let lines = lines.into_iter().map(|line| line.map(|end| end * scale.as_dvec2())).collect();
    Solid { thing, lines, is_closed, is_one_way, is_lift }
}

fn tiles(random: &Random, unit: f32) -> (Shape, Vec<Line>) {
    let side = (unit / 2.0).round().clamp(8.0, 128.0) as u32;
    let sheet =
        SpriteSheet::from_grid(Texture::new(Image::new((side, side), Color::RED).unwrap()), (side, side)).unwrap();
    let mut map = TileMap::new((8, 4), (side, side)).unwrap().with_layer("walls").with_tileset("rock", &sheet).unwrap();
    let rock = map.find_tile("rock", 0).unwrap();
    let mut lines = Vec::new();
    for cell in (0..32).map(|index| ivec2(index % 8, index / 8)).filter(|_| random.chance(0.4)) {
        map.set_tile("walls", cell, Some(&rock)).unwrap();
        let corners =
            [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|corner| ((cell + corner) * side as i32).as_vec2());
        lines.extend(lines_of(&corners, true));
    }
    (Shape::tiles(&map, "walls").unwrap(), lines)
}

/// It may be concave.
fn star(random: &Random, size: f32) -> Vec<Vec2> {
    let count = random.range(3..9_u8);
    let angle = |corner| (f32::from(corner) + random.range(0.0..0.45)) / f32::from(count) * std::f32::consts::TAU;
    (0..count).map(|corner| Vec2::from_angle(angle(corner)) * size * random.range(0.3..1.0)).collect()
}

impl Level {
    /// `unit` is about the size of the characters.
    pub fn generate(test: &TestGame<Yard>, random: &Random, unit: f32) -> Self {
        let length = (8.0 * 12_500_f32.powf(random.unit())).max(6.0 * unit).min(100_000.0);
        let origin = if random.chance(0.5) { Vec2::ZERO } else { (random.direction() * 100_000.0).round() };
        let middle = random.range(3.0 * unit..=length - 3.0 * unit);

        // Anticlockwise, since it runs around a hole. Away from the middle the floor is one long edge.
        let mut floor = vec![vec2(0.0, -14.0 * unit), vec2(0.0, random.range(-unit..unit))];
        let mut x = (middle - 10.0 * unit).max(0.0);
        let mut y = 0.0_f32;
        while random.chance(0.97) {
            x += unit * random.range(0.1..2.5);
            if x >= length.min(middle + 10.0 * unit) {
                break;
            }
            y = if random.chance(0.5) {
                y
            } else {
                (y + unit * random.range(-1.5..1.5)).clamp(-3.0 * unit, 3.0 * unit)
            };
            floor.push(vec2(x, y));
            if random.chance(0.3) {
                y += *random.pick(&[-unit, -4.0, -2.0, 2.0, 4.0, unit]).unwrap();
                floor.push(vec2(x, y));
            }
        }
        floor.extend([vec2(length, random.range(-unit..unit)), vec2(length, -14.0 * unit)]);
        test.put(origin.x, origin.y, Body::fixed(Shape::outlines(vec![floor.clone()])));
        let room = lines_of(&floor, true).into_iter().map(|line| line.map(|end| end + origin.as_dvec2())).collect();

        let mut solids = Vec::new();
        for _ in 0..random.range(2..14) {
            let at = origin + vec2(middle + unit * random.range(-9.0..9.0), unit * random.range(-7.0..1.0));
            let half = vec2(random.range(0.5..3.0), random.range(0.02..0.5)) * unit;
            let slab = [-half, vec2(half.x, -half.y), half, vec2(-half.x, half.y)];
            let zigzag = Vec::from_iter(
                (0..random.range(2..5_u8)).map(|step| vec2(step.into(), random.range(-1.0..1.0)) * unit),
            );
            let (mut body, lines, is_closed) = match random.range(0..6) {
                0 => {
                    let (shape, lines) = tiles(random, unit);
                    (Body::fixed(shape), lines, true)
                }
                1 | 2 => {
                    let corners = star(random, unit * 2.0);
                    (Body::fixed(Shape::polygon(corners.clone())), lines_of(&corners, true), true)
                }
                3 => (Body::fixed(Shape::polyline(zigzag.clone())), lines_of(&zigzag, false), false),
                4 => (Body::fixed(Shape::rect(half * 2.0)), lines_of(&slab, true), true),
                _ => (Body::kinematic(Shape::rect(half * 2.0)), lines_of(&slab, true), true),
            };
            body.is_one_way = random.chance(0.25);
            solids.push(add(test, random, at, body, lines, is_closed));
        }
        Self { origin, room, solids, middle, unit }
    }

    pub fn somewhere(&self, random: &Random) -> Vec2 {
        self.origin + vec2(self.middle + self.unit * random.range(-8.0..8.0), self.unit * random.range(-12.0..0.0))
    }

    /// The lines of each solid that stops a character from every side, in the world.
    pub fn walls(&self, test: &TestGame<Yard>) -> impl Iterator<Item = (&Solid, Vec<Line>)> {
        self.solids.iter().filter(|solid| !solid.is_one_way).map(move |solid| {
            let at = test.at(solid.thing).as_dvec2();
            (solid, solid.lines.iter().map(|line| line.map(|end| end + at)).collect())
        })
    }

    pub fn has_room_for(&self, test: &TestGame<Yard>, figure: Figure, at: Vec2) -> bool {
        let at = dvec2(at.x.into(), at.y.into());
        let is_clear = |lines: &[Line]| lines.iter().all(|&line| figure.gap_to(at, line) > 1.0);
        is_inside(at, &self.room)
            && is_clear(&self.room)
            && self.walls(test).all(|(solid, lines)| is_clear(&lines) && !(solid.is_closed && is_inside(at, &lines)))
    }
}
