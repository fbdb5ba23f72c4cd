use super::*;
use crate::drawing::*;
use engine::navigation::NavGrid;

/// 1 is red, 2 is green and sorts a row lower, 3 is a slope that rises to the right, and 4 is mud.
const TILES: &str = r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="2">
    <properties><property name="normal_map" type="file" value="normals.png"/></properties><image source="t.png" width="32" height="32"/>
    <tile id="1"><properties><property name="sort_offset" type="int" value="16"/></properties></tile>
    <tile id="2"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,0 16,-16"/></object></objectgroup></tile>
    <tile id="3"><properties><property name="cost" type="int" value="9"/></properties></tile></tileset>"#;

/// `m` is the slope, mirrored.
fn layer(name: &str, rows: &[&str]) -> String {
    let gid = |cell: char| if cell == 'm' { 3 | 1 << 31 } else { cell.to_digit(10).unwrap_or(0) }.to_string();
    let gids = Vec::from_iter(rows.concat().chars().map(gid)).join(",");
    format!(
        r#"<layer name="{name}" width="{}" height="{}"><data encoding="csv">{gids}</data></layer>"#,
        rows[0].len(),
        rows.len()
    )
}

fn load<G: Game>(test: &TestGame<G>, orientation: &str, rows: &[&str], more: &str) -> TileMap {
    let (folder, walls) = (tempdir().unwrap(), layer("walls", rows));
    let colors = [Color::RED, Color::GREEN, Color::WHITE, Color::WHITE];
    let tiles = Image::from_fn((32, 32), |x, y| colors[(y / 16 * 2 + x / 16) as usize]).unwrap();
    tiles.save_png(folder.path().join("t.png")).unwrap();
    Image::new((32, 32), Color::hex(0xe080d0)).unwrap().save_png(folder.path().join("normals.png")).unwrap();
    let size = format!(r#"width="{}" height="{}" tilewidth="16" tileheight="16""#, rows[0].len(), rows.len());
    let shape = r#"staggeraxis="y" staggerindex="odd" hexsidelength="8""#;
    let text = format!(r#"<map version="1.8" orientation="{orientation}" {size} {shape}>{TILES}{more}{walls}</map>"#);
    std::fs::write(folder.path().join("level.tmx"), text).unwrap();
    test.service::<Content>().load(folder.path().join("level.tmx")).unwrap()
}

fn area(outlines: &[Vec<Vec2>]) -> f32 {
    outlines
        .iter()
        .flat_map(|it| it.iter().zip(it.iter().cycle().skip(1)))
        .map(|(from, to)| from.perp_dot(*to) / 2.0)
        .sum()
}

#[test]
fn tiles_merge_into_outlines_with_holes_and_slopes() {
    let test = start(Empty);
    let corners = |rows: &[&str]| {
        let outlines = load(&test, "orthogonal", rows, "").outlines("walls", |tile| tile.id() != 3).unwrap();
        (Vec::from_iter(outlines.iter().map(Vec::len)), area(&outlines) / 256.0)
    };
    assert_eq!(corners(&["111", "141", "111"]), (vec![4, 4], 8.0));
    assert_eq!(corners(&["1.", ".1"]), (vec![4, 4], 2.0));
    assert_eq!(corners(&[".3m.", "311m"]), (vec![3], 4.0));
    assert_eq!(corners(&[".."]), (vec![], 0.0));
    assert_mentions(
        Shape::tiles(&load(&test, "orthogonal", &["1"], ""), "wall").unwrap_err(),
        &["level.tmx", "\"wall\"", "\"walls\""],
    );
}

#[test]
fn outlines_enclose_exactly_the_tiles_in_every_orientation() {
    let (test, random) = (start(Empty), Random::with_seed(5));
    for (orientation, cell_area) in
        [("orthogonal", 256.0), ("isometric", 128.0), ("staggered", 128.0), ("hexagonal", 192.0)]
    {
        let rows = [(); 9].map(|()| String::from_iter([(); 9].map(|()| if random.chance(0.6) { '1' } else { '.' })));
        let outlines =
            load(&test, orientation, &rows.each_ref().map(String::as_str), "").outlines("walls", |_| true).unwrap();
        assert_eq!(area(&outlines), rows.concat().matches('1').count() as f32 * cell_area, "{orientation}");
        let full = load(&test, orientation, &["1111"; 4], "").outlines("walls", |_| true).unwrap();
        assert_eq!(full.len(), 1, "{orientation}");
    }
}

#[test]
fn a_box_slides_over_a_floor_of_tiles_without_catching() {
    let mut test = yard(900.0);
    let floor = Shape::tiles(&load(&test, "orthogonal", &[&"1".repeat(40)], ""), "walls").unwrap();
    test.put(0.0, 0.0, Body::fixed(floor).with_friction(0.0));
    test.put(0.0, 0.0, Body::fixed(Shape::outlines(Vec::new())));
    let puck = test.put(8.0, -5.0, block().with_friction(0.0).with_velocity(Vec2::X * 200.0));
    assert_close(test.steps(180).at(puck), vec2(608.0, -5.0), 0.3);
}

#[component(draw_order = -1)]
struct Level(TileMap);

#[hooks]
impl Level {
    fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        self.0.draw(canvas, time);
    }
}

#[component(y_sort)]
#[derive(Default)]
struct Visitor {
    home: Transform,
    #[transform]
    at: Transform,
}

#[hooks]
impl Visitor {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(Rect::new(-99.0, -99.0, 200.0, 200.0), Color::BLUE);
    }
}

#[test]
fn a_spawned_component_gets_its_transform_and_walks_behind_and_before_tiles_and_objects() {
    let mut test = start(Empty);
    let objects = r#"<objectgroup name="things"><object id="1" type="Visitor" x="10" y="20" width="4" height="8"/>
        <object id="2" gid="1" x="32" y="40" width="16" height="16"/></objectgroup>"#;
    let map = load(&test, "orthogonal", &["2", "1"], objects);
    map.spawn(test.cx()).unwrap();
    let _rows = ["walls", "things"].map(|layer| map.spawn_sorted(layer, test.cx()).unwrap());
    test.cx().add_component(Level(map));
    assert_eq!(
        (test.component::<Visitor>().at.position, test.component::<Visitor>().home),
        (vec2(12.0, 24.0), Transform::default())
    );
    let mut seen_from = |y| {
        test.component_mut::<Visitor>().at.position.y = y;
        let shot = test.steps(2).screenshot();
        [pixel(&shot, 8, 8), pixel(&shot, 8, 24), pixel(&shot, 40, 32)]
    };
    assert_eq!([24.0, 33.0, 41.0].map(&mut seen_from), [[GREEN, RED, RED], [BLUE, BLUE, RED], [BLUE; 3]]);
}

#[test]
fn tiles_cast_shadows_and_have_their_tilesets_normal_map() {
    let map = load(&start(Empty), "orthogonal", &["....", ".11.", "....", "...."], "");
    let lit_from = |light: Vec2| {
        let map = map.clone();
        picture(move |canvas| {
            canvas.clear(Color::WHITE);
            map.draw(canvas, &GameTime::default());
            canvas.ambient_light(Color::BLACK);
            canvas.light(light, 200.0, Color::WHITE).softness(0.0).height(20.0);
            map.draw_shadows(canvas, "walls").unwrap();
        })
    };
    let [left, right] = [2.0, 62.0].map(|x| lit_from(vec2(x, 24.0)));
    assert!(pixel(&left, 56, 24) == BLACK && pixel(&left, 8, 24)[0] > 200);
    assert!(pixel(&right, 32, 24)[0] > 200 && pixel(&left, 32, 24)[0] < 30, "the tiles face right");
}

#[test]
fn a_grid_takes_its_walls_and_costs_from_a_map() {
    let test = start(Empty);
    for orientation in ["orthogonal", "isometric"] {
        let map = load(&test, orientation, &[".1.", "..."], &layer("ground", &["444", "1.4"]));
        let grid = NavGrid::from_map(&map, "walls").unwrap();
        let cells = [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(2, 1), ivec2(3, 1)];
        assert_eq!(cells.map(|cell| grid.cost(cell)), [Some(9), None, Some(1), Some(9), None]);
        assert_eq!(cells.map(|cell| grid.cell_center(cell)), cells.map(|cell| map.cell_center(cell)));
    }
}

#[test]
fn a_path_on_a_staggered_map_goes_round_its_walls_and_never_off_its_edge() {
    let test = start(Empty);
    for orientation in ["staggered", "hexagonal"] {
        for (wall, has_gap) in [("111.", true), ("1111", false)] {
            let map = load(&test, orientation, &["....", "....", wall, wall, "....", "...."], "");
            let grid = NavGrid::from_map(&map, "walls").unwrap();
            let path = grid.find_path(map.cell_center(ivec2(1, 0)), map.cell_center(ivec2(1, 5)));
            assert_eq!(path.is_some(), has_gap, "{orientation}");
        }
    }
}

#[test]
fn a_shape_that_reaches_into_other_cells_blocks_them() {
    let house = r#"<tileset firstgid="5" name="house" tilewidth="16" tileheight="16" tilecount="4" columns="2">
        <image source="t.png" width="32" height="32"/>
        <tile id="0"><objectgroup><object id="1" x="2" y="-10" width="32" height="24"/></objectgroup></tile></tileset>"#;
    let grid =
        NavGrid::from_map(&load(&start(Empty), "orthogonal", &["....", "....", "5..."], house), "walls").unwrap();
    let row = |y| String::from_iter((0..4).map(|x| if grid.cost(ivec2(x, y)).is_some() { '.' } else { '#' }));
    assert_eq!([0, 1, 2].map(row), ["....", "##..", "##.."]);
}
