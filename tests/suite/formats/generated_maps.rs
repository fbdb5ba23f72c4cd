//! On random maps of every orientation, all that a game can ask agrees with the picture.

use super::*;
use engine::{kit::collision::polygon_contains, navigation::NavGrid};

const SIDE: i32 = 5;
/// Each is a tile's colour. The first two fill their cell, and the last is a triangle with that collision shape.
const COLORS: [[u8; 4]; 3] = [RED, BLUE, GREEN];
const TRIANGLE: [Vec2; 3] = [vec2(3.0, 2.0), vec2(19.0, 6.0), vec2(7.0, 17.0)];

/// The attributes of a map, and the corners of a cell from where its tile's bottom left stands, by Tiled's rules.
fn orientation(number: u64, random: &Random) -> (String, Vec<Vec2>) {
    let size = ivec2(random.range(22..30), random.range(20..26));
    let Vec2 { x: width, y: height } = size.as_vec2();
    let sizes = format!("tilewidth='{}' tileheight='{}'", size.x, size.y);
    let kind = ["orthogonal", "isometric", "oblique", "staggered", "hexagonal"][number as usize % 5];
    let skewed = |Vec2 { x, y }| vec![vec2(-x, -height), vec2(width - x, y - height), vec2(width, y), Vec2::ZERO];
    let (more, corners) = match kind {
        "orthogonal" => (String::new(), skewed(Vec2::ZERO)),
        "oblique" => {
            let skew = [vec2(-7.0, 0.0), vec2(7.0, 0.0), vec2(0.0, 6.0), vec2(5.0, -6.0)][number as usize / 5 % 4];
            (format!("skewx='{}' skewy='{}'", skew.x, skew.y), skewed(skew))
        }
        "isometric" => (String::new(), hexagon(size.as_vec2(), Vec2::ZERO)),
        _ => {
            let side = if kind == "hexagonal" { random.range(7..14) } else { 0 };
            let (axis, sides) =
                if (number / 5).is_multiple_of(2) { ("x", ivec2(side, 0)) } else { ("y", ivec2(0, side)) };
            let index = if (number / 10).is_multiple_of(2) { "odd" } else { "even" };
            let corners = hexagon(((size - sides) / 2 * 2 + sides).as_vec2(), sides.as_vec2());
            (format!("staggeraxis='{axis}' staggerindex='{index}' hexsidelength='{side}'"), corners)
        }
    };
    (format!("orientation='{kind}' {sizes} {more}"), corners)
}

fn hexagon(size: Vec2, sides: Vec2) -> Vec<Vec2> {
    let near = (size - sides) / 2.0;
    let far = near + sides;
    let right = [vec2(far.x, 0.0), vec2(size.x, near.y), vec2(size.x, far.y), vec2(far.x, size.y)];
    right.into_iter().chain(right.map(|corner| size - corner)).map(|corner| corner - Vec2::Y * size.y).collect()
}

fn generate(project: &Project, seed: u64) -> TileMap {
    let random = Random::with_seed(seed);
    let (attributes, cell) = orientation(seed, &random);
    let around = cell.iter().map(|&corner| Rect::from_corners(corner, corner)).reduce(Rect::union).unwrap();
    let cell = Vec::from_iter(cell.iter().map(|corner| corner - around.top_left()));
    let size = around.size().as_uvec2();
    let tiles = Image::from_fn((size.x * 3, size.y), |x, y| {
        let id = (x / size.x) as usize;
        let shape = if id == 2 { &TRIANGLE[..] } else { &cell };
        let [red, green, blue, _] = COLORS[id];
        let is_inside = polygon_contains(shape, uvec2(x % size.x, y).as_vec2() + 0.5);
        if is_inside { Color::rgba8(red, green, blue, 255) } else { Color::TRANSPARENT }
    });
    tiles.unwrap().save_png(project.path().join(format!("{seed}.png"))).unwrap();

    let is_infinite = seed.is_multiple_of(3);
    let offset = || format!("offsetx='{}' offsety='{}'", random.range(-30..30), random.range(-30..30));
    let layer = |name: &str, gid: &dyn Fn() -> u32| {
        let gids = (0..SIDE * SIDE).map(|_| if random.chance(0.3) { gid() } else { 0 }.to_string());
        let mut data = Vec::from_iter(gids).join(",");
        if is_infinite {
            data = format!("<chunk x='-3' y='-2' width='{SIDE}' height='{SIDE}'>{data}</chunk>");
        }
        format!("<layer name='{name}' {}><data encoding='csv'>{data}</data></layer>", offset())
    };
    let walls = layer("walls", &|| random.range(1..3));
    let props = layer("props", &|| if random.chance(0.3) { 1 } else { 3 | random.range(0..16_u32) << 28 });
    let points = Vec::from_iter(TRIANGLE.map(|point| format!("{},{}", point.x, point.y))).join(" ");
    let objects = String::from_iter((0..5).map(|_| {
        let gid = 3 | random.range(0..4_u32) << 30;
        let [x, y, width, height, rotation] = [0..90, 0..90, 30..50, 30..50, 0..360].map(|range| random.range(range));
        format!("<object gid='{gid}' x='{x}' y='{y}' width='{width}' height='{height}' rotation='{rotation}'/>")
    }));
    let text = format!(
        "<map {attributes} width='{SIDE}' height='{SIDE}' infinite='{is_infinite}'>
        <tileset firstgid='1' name='t' tilewidth='{}' tileheight='{}'><image source='{seed}.png'/>
        <tileoffset x='{}' y='{}'/>
        <tile id='2'><objectgroup><object><polygon points='{points}'/></object></objectgroup></tile></tileset>
        <group name='solid' {}>{walls}<group name='inner' {}>{props}</group></group>
        <group {}><objectgroup name='rocks' {}>{objects}</objectgroup></group></map>",
        size.x,
        size.y,
        around.x,
        around.bottom(),
        offset(),
        offset(),
        offset(),
        offset()
    );
    project.open(&format!("{seed}.tmx"), text).unwrap()
}

struct Picture {
    image: Image,
    area: Rect,
}

impl Picture {
    fn of(project: &mut Project, map: &TileMap, draw: impl Fn(&mut Canvas, &GameTime)) -> Self {
        let bounds = map.bounds().grown(110.0);
        let area = Rect::from_corners(bounds.top_left().floor(), bounds.bottom_right().ceil());
        Self { image: project.paint(area, draw), area }
    }

    fn of_layer(project: &mut Project, map: &TileMap, layer: &str) -> Self {
        Self::of(project, map, |canvas, time| map.draw_layer(canvas, layer, time))
    }

    fn at(&self, point: Vec2) -> [u8; 4] {
        let place = (point - self.area.top_left()).as_uvec2();
        pixel(&self.image, place.x, place.y)
    }

    /// `None` near an edge, where rounding decides.
    fn color(&self, point: Vec2) -> Option<[u8; 4]> {
        let around = [(-2, -2), (0, -2), (2, -2), (-2, 0), (2, 0), (-2, 2), (0, 2), (2, 2), (1, 1), (-1, -1)];
        let color = self.at(point);
        around.into_iter().all(|(x, y)| self.at(point + ivec2(x, y).as_vec2()) == color).then_some(color)
    }

    fn is_solid(&self, point: Vec2) -> Option<bool> {
        self.color(point).map(|color| color[3] != 0)
    }

    fn points(&self, spacing: usize) -> impl Iterator<Item = Vec2> {
        let size = self.image.size();
        let rows = (4..size.y - 4).step_by(spacing);
        rows.flat_map(move |y| (4..size.x - 4).step_by(spacing).map(move |x| uvec2(x, y).as_vec2()))
            .map(|place| self.area.top_left() + place + 0.5)
    }

    /// `Some(true)` if a line runs through a tile, and `Some(false)` if it is well clear of all.
    fn is_blocked(&self, from: Vec2, to: Vec2) -> Option<bool> {
        let steps = from.distance(to) as u32 / 2 + 1;
        let along = Vec::from_iter((0..=steps).map(|step| self.is_solid(from.lerp(to, step as f32 / steps as f32))));
        if along.contains(&Some(true)) { Some(true) } else { along.iter().all(Option::is_some).then_some(false) }
    }
}

/// `check` says how often it found a tile and how often none, so that it cannot pass by finding nothing.
fn for_each_map(check: impl Fn(&mut Project, &TileMap, u64) -> [usize; 2]) {
    let mut project = Project::new();
    let mut totals = [[0; 2]; 5];
    for seed in 0..20 {
        let map = generate(&project, seed);
        let counts = check(&mut project, &map, seed);
        let total = &mut totals[seed as usize % 5];
        *total = [total[0] + counts[0], total[1] + counts[1]];
    }
    assert!(totals.as_flattened().iter().all(|&total| total > 20), "by orientation: {totals:?}");
}

#[test]
fn a_look_up_finds_the_tile_that_is_drawn() {
    for_each_map(|project, map, seed| {
        let picture = Picture::of_layer(project, map, "walls");
        let mut counts = [0; 2];
        for point in picture.points(7) {
            let Some(color) = picture.color(point) else { continue };
            let tile = map.tile_at("walls", point);
            assert_eq!(tile.as_ref().map_or([0; 4], |tile| COLORS[tile.id() as usize]), color, "map {seed}, {point}");
            assert_eq!(map.tile("walls", map.layer_cell_at("walls", point)), tile, "map {seed}, {point}");
            if tile.is_some() {
                let mut dug = map.clone();
                dug.set_tile("walls", map.layer_cell_at("walls", point), None).unwrap();
                assert_eq!(dug.tile_at("walls", point), None, "map {seed}, {point}");
            }
            counts[usize::from(tile.is_some())] += 1;
        }
        counts
    });
}

#[test]
fn outlines_go_once_around_all_that_is_drawn() {
    assert_outlines_match_the_picture("solid");
    assert_outlines_match_the_picture("rocks");
}

fn assert_outlines_match_the_picture(layer: &str) {
    for_each_map(|project, map, seed| {
        let picture = Picture::of_layer(project, map, layer);
        let outlines = map.outlines(layer, |_| true).unwrap();
        let direction = |outline: &Vec<Vec2>| {
            let edges = outline.iter().zip(outline.iter().cycle().skip(1));
            edges.map(|(from, to)| from.as_dvec2().perp_dot(to.as_dvec2())).sum::<f64>().signum() as i32
        };
        let mut counts = [0; 2];
        for point in picture.points(7) {
            let Some(is_solid) = picture.is_solid(point) else { continue };
            let turns: i32 = outlines.iter().filter(|outline| polygon_contains(outline, point)).map(direction).sum();
            assert_eq!(turns, i32::from(is_solid), "map {seed}, {layer}, {point}");
            counts[usize::from(is_solid)] += 1;
        }
        counts
    });
}

#[test]
fn paths_are_blocked_where_walls_are_drawn_and_open_elsewhere() {
    for_each_map(|project, map, seed| {
        let walls = Picture::of_layer(project, map, "walls");
        let grid = NavGrid::from_map(map, "walls").unwrap();
        let mut counts = [0; 2];
        for point in walls.points(5) {
            let is_open = grid.cost(grid.cell_at(point)).is_some();
            let lies_within = |point: Vec2, margin: i32| {
                let cell = map.cell_at(point);
                cell.min_element() >= margin && cell.max_element() < SIDE - margin
            };
            // The grid lines up with the walls, so a cell at the edge can have its middle off the map.
            let is_inland = lies_within(point, 1) && lies_within(grid.cell_center(grid.cell_at(point)), 0);
            // The cells of a grid over hexagons are steps along their slanted sides.
            let around =
                [vec2(5.0, 5.0), vec2(-5.0, 5.0), vec2(5.0, -5.0), vec2(-5.0, -5.0), Vec2::X * 6.0, Vec2::X * -6.0];
            let is_roomy = || around.iter().all(|step| walls.is_solid(point + step) == Some(false));
            match walls.is_solid(point) {
                Some(true) => assert!(!is_open, "map {seed}, {point}"),
                Some(false) if is_inland && is_roomy() => assert!(is_open, "map {seed}, {point}"),
                _ => continue,
            }
            counts[usize::from(is_open)] += 1;
        }

        for layer in ["solid", "rocks"] {
            let solid = Picture::of_layer(project, map, layer);
            let grid = NavGrid::from_map(map, layer).unwrap();
            for point in solid.points(5).filter(|&point| grid.cost(grid.cell_at(point)).is_some()) {
                let center = grid.cell_center(grid.cell_at(point));
                assert_ne!(solid.is_solid(center), Some(true), "map {seed}, {layer}, {point}");
            }
        }
        counts
    });
}

#[test]
fn shadows_fall_behind_what_is_drawn() {
    for_each_map(|project, map, seed| {
        let solid = Picture::of_layer(project, map, "solid");
        let open = Vec::from_iter(solid.points(23).filter(|&point| solid.is_solid(point) == Some(false)));
        let from_middle = |point: &&Vec2| point.distance(solid.area.center()) as u32;
        let light = *open.iter().min_by_key(from_middle).unwrap();
        let lit = Picture::of(project, map, |canvas, _| {
            canvas.clear(Color::WHITE);
            canvas.ambient_light(Color::BLACK);
            canvas.light(light, 900.0, Color::WHITE).softness(0.0);
            map.draw_shadows(canvas, "solid").unwrap();
        });
        let mut counts = [0; 2];
        for &point in open.iter().filter(|point| point.distance(light) < 130.0) {
            let Some(is_blocked) = solid.is_blocked(light, point) else { continue };
            assert_eq!(lit.at(point)[0] < 60, is_blocked, "map {seed}, from {light} to {point}");
            counts[usize::from(is_blocked)] += 1;
        }
        counts
    });
}
