//! Where the cells, shapes and text of a Tiled map lie.

use super::*;
use engine::{navigation::NavGrid, tilemap::ObjectShape};

const SQUARE: &str = "width='3' height='1' tilewidth='16' tileheight='16'";
const ISOMETRIC: &str = "orientation='isometric' width='10' height='1' tilewidth='64' tileheight='32'";

fn open(project: &Project, attributes: &str, body: &str) -> TileMap {
    let name = format!("{}.tmx", fs::read_dir(project.path()).unwrap().count());
    project.open(&name, format!("<map {attributes}>{body}</map>")).unwrap()
}

fn tileset(side: u32, more: &str) -> String {
    format!(
        "<tileset firstgid='1' name='t' tilewidth='{side}' tileheight='{side}'><image source='t.png'/>{more}</tileset>"
    )
}

fn layer(attributes: &str, gids: &str) -> String {
    format!("<layer {attributes}><data encoding='csv'>{gids}</data></layer>")
}

fn points<const COUNT: usize>(points: [(i32, i32); COUNT]) -> Vec<Vec2> {
    points.map(|(x, y)| ivec2(x, y).as_vec2()).into()
}

#[test]
fn shapes_on_an_isometric_map_lie_on_its_floor_but_text_stays_upright() {
    let objects = "<objectgroup><object width='320' height='32'/><object width='32' height='32' rotation='90'/>
        <object width='32' height='32'><ellipse/></object><object width='64' height='32'><ellipse/></object>
        <object width='64' height='32'><capsule/></object><object x='32' width='40' height='10'><text>a</text></object>
        </objectgroup>";
    let objects = open(&Project::new(), ISOMETRIC, objects).objects();
    assert_eq!(objects[0].shape, ObjectShape::Polygon(points([(32, 0), (352, 160), (320, 176), (0, 16)])));
    assert!(objects[1].bounds.top_left().abs_diff_eq(vec2(0.0, -32.0), 0.01));
    assert_eq!((&objects[2].shape, objects[2].rotation), (&ObjectShape::Ellipse, 0.0));
    assert!(objects[2].bounds.size().abs_diff_eq(vec2(64.0, 32.0) / 2.0_f32.sqrt(), 0.01));
    // The middle of each side of its box on the floor lies on the ellipse.
    for point in points([(64, 16), (80, 40), (32, 32), (16, 8)]) {
        let from_center = Vec2::from_angle(-objects[3].rotation).rotate(point - objects[3].bounds.center());
        assert!(((from_center / objects[3].bounds.size() * 2.0).length() - 1.0).abs() < 0.001);
    }
    assert!(matches!(objects[4].shape, ObjectShape::Polygon(_)));
    assert_eq!(objects[5].bounds, Rect::new(64.0, 16.0, 40.0, 10.0));
}

#[test]
fn a_collision_shape_on_an_isometric_grid_lies_at_the_foot_of_its_tile() {
    let project = Project::new();
    let shape = "<grid orientation='isometric' width='32' height='16'/>
        <tile id='0'><objectgroup><object width='16' height='16'/></objectgroup></tile>";
    let attributes = "orientation='isometric' width='1' height='1' tilewidth='32' tileheight='16'";
    let map = open(&project, attributes, &(tileset(32, shape) + &layer("name='walls'", "1")));
    assert_eq!(map.collision_shapes("walls", IVec2::ZERO), [points([(16, 0), (32, 8), (16, 16), (0, 8)])]);

    let collection = r#"{ "name": "c", "grid": { "orientation": "isometric", "width": 32, "height": 16 },
        "tiles": [{ "id": 0, "image": "t.png", "objectgroup": { "objects": [{ "width": 16, "height": 16 }] } }] }"#;
    project.write("c.tsj", collection);
    let other = open(&project, attributes, &format!("<tileset source='c.tsj'/>{}", layer("name='walls'", "1")));
    assert_eq!(other.collision_shapes("walls", IVec2::ZERO), map.collision_shapes("walls", IVec2::ZERO));
}

#[test]
fn a_moved_layer_is_found_where_it_is_drawn_also_beyond_its_map_in_a_world() {
    let project = Project::new();
    let body = tileset(16, "") + &layer("name='walls' offsetx='32' offsety='16'", "0,1,0");
    project
        .write("a.tmx", format!("<map {SQUARE}>{body}</map>"))
        .write("b.tmx", format!("<map {SQUARE}><layer name='walls'/></map>"));
    project.write("all.world", r#"{ "maps": [{ "fileName": "a.tmx" }, { "fileName": "b.tmx", "y": 64 }] }"#);
    for name in ["a.tmx", "all.world"] {
        let map: TileMap = project.load(name).unwrap();
        let grid = NavGrid::from_map(&map, "walls").unwrap();
        for (point, is_wall) in [(vec2(56.0, 24.0), true), (vec2(24.0, 8.0), false)] {
            assert_eq!(map.tile_at("walls", point).is_some(), is_wall, "{name}");
            assert_eq!(grid.cost(grid.cell_at(point)).is_none(), is_wall, "{name}");
        }
        assert_eq!(map.layer_cell_at("walls", vec2(56.0, 24.0)), ivec2(1, 0), "{name}");
        assert!(map.tile("walls", ivec2(1, 0)).is_some(), "the cell keeps its number");
    }
}

#[test]
fn a_wall_is_whole_under_a_prop_of_the_same_group() {
    let prop = "<tile id='1'><objectgroup><object y='12' width='3' height='4'/></objectgroup></tile>";
    let layers = layer("name='walls'", "1,1,1") + &layer("name='props'", "0,2,1");
    let map = open(&Project::new(), SQUARE, &format!("{}<group name='solid'>{layers}</group>", tileset(16, prop)));
    assert_eq!(map.outlines("solid", |_| true).unwrap(), [points([(0, 0), (48, 0), (48, 16), (0, 16)])]);
}

#[test]
fn an_object_layer_is_a_wall_by_its_own_name_and_a_thin_one_stops_paths() {
    let objects = "<group name='all' offsetx='16'><objectgroup name='walls'><object width='17' height='16'/>
        <object x='63' y='-4' width='2' height='40'/><object x='1' y='18' width='2' height='2'/><object x='40' y='20'><point/></object>
        <object gid='1' x='96' y='32' width='16' height='16'/></objectgroup></group>";
    let size = "width='8' height='2' tilewidth='16' tileheight='16'";
    let map = open(&Project::new(), size, &(tileset(16, "") + objects));
    let block = points([(16, 0), (33, 0), (33, 16), (16, 16)]);
    let post = points([(17, 18), (19, 18), (19, 20), (17, 20)]);
    let fence = points([(79, -4), (81, -4), (81, 36), (79, 36)]);
    let tile = points([(112, 16), (128, 16), (128, 32), (112, 32)]);
    assert_eq!(map.outlines("walls", |_| true).unwrap(), [block.clone(), post.clone(), fence.clone(), tile]);
    assert_eq!(map.outlines("walls", |_| false).unwrap(), [block, post, fence]);
    assert_eq!(map.outlines("all", |_| true).unwrap().len(), 0);
    let grid = NavGrid::from_map(&map, "walls").unwrap();
    let row = |y| String::from_iter((0..8).map(|x| if grid.cost(ivec2(x, y)).is_some() { '.' } else { '#' }));
    assert_eq!([row(0), row(1)], [".#..#...", ".#..#..#"]);
}

#[test]
fn a_tile_beyond_its_picture_is_no_wall_and_its_object_keeps_its_place() {
    let object = "<objectgroup><object gid='2' type='Chest' y='16' width='16' height='16'/></objectgroup>";
    let map = open(&Project::new(), SQUARE, &(tileset(20, "") + &layer("name='walls'", "1,2,0") + object));
    assert_eq!([0, 1].map(|x| map.tile("walls", ivec2(x, 0)).is_some()), [true, false]);
    assert_eq!(map.objects()[0].bounds, Rect::new(0.0, 0.0, 16.0, 16.0));
    assert_mentions(notes(), &["no picture for tile 1"]);
}

#[test]
fn hexagons_of_an_odd_height_and_oblique_cells_lie_as_in_the_present_tiled() {
    let mut project = Project::new();
    let attributes = "orientation='hexagonal' width='1' height='21' tilewidth='56' tileheight='65' hexsidelength='33'";
    assert_eq!(open(&project, attributes, "").cell_bounds(ivec2(0, 20)), Rect::new(0.0, 980.0, 56.0, 65.0));

    let body = tileset(16, "") + &layer("name='walls'", "1,0,0");
    let oblique = open(&project, &format!("orientation='oblique' skewx='8' {SQUARE}"), &body);
    assert_eq!(oblique.bounds(), Rect::new(0.0, 0.0, 56.0, 16.0));
    assert_eq!(painted_area(&project.picture(&oblique)), Rect::new(8.0, 0.0, 16.0, 16.0));
}

#[test]
fn a_cost_can_be_any_kind_of_number() {
    let costs = ["type='float' value='5'", "type='float' value='2.6'", "value='7'"];
    let tiles =
        String::from_iter(costs.iter().enumerate().map(|(id, cost)| {
            format!("<tile id='{id}'><properties><property name='cost' {cost}/></properties></tile>")
        }));
    let body = tileset(16, &tiles) + &layer("name='ground'", "1,2,3") + &layer("name='walls'", "0,0,0");
    let grid = NavGrid::from_map(&open(&Project::new(), SQUARE, &body), "walls").unwrap();
    assert_eq!([0, 1, 2].map(|x| grid.cost(ivec2(x, 0))), [Some(5), Some(3), Some(7)]);
}

#[test]
fn text_is_drawn_in_its_box_with_its_style() {
    let mut project = Project::new();
    let mut draw = |object: &str, text: &str| {
        let sign =
            format!("<object x='20' y='20' width='100' height='60' {object}><text {text}>EXIT here</text></object>");
        let map = open(&project, SQUARE, &format!("<objectgroup tintcolor='#00ff00'>{sign}</objectgroup>"));
        project.paint(Rect::new(0.0, 0.0, 200.0, 140.0), |canvas, time| map.draw(canvas, time))
    };
    let plain = draw("", "color='#ff0000'");
    let box_of_ink = painted_area(&plain);
    assert!(box_of_ink.top_left().abs_diff_eq(vec2(21.0, 23.0), 2.0), "{box_of_ink:?}");
    assert!(count_pixels(&plain, |pixel| pixel[0] > 250 && pixel[3] > 200) > 30);
    assert_eq!(count_pixels(&draw("visible='0'", ""), |pixel| pixel[3] > 0), 0);

    let mut red = |object: &str, text: &str| painted_area(&draw(object, &format!("color='#ff0000' {text}")));
    assert!(red("", "halign='right' valign='bottom'").bottom_right().abs_diff_eq(vec2(119.0, 76.0), 2.0));
    assert!(red("", "halign='center' valign='center'").center().abs_diff_eq(vec2(70.0, 50.0), 2.0));
    assert!(red("", "pixelsize='32' wrap='1'").h > 55.0);
    assert!(red("rotation='90'", "").right() < 20.0);
    let justified = red("", "halign='justify' wrap='1' pixelsize='24'");
    assert_eq!(justified, red("", "wrap='1' pixelsize='24'"), "a line of one word is not spread");
    assert_eq!(red("", "halign='justify' wrap='1'"), box_of_ink, "nor is the last line");
    assert!(red("", "underline='1'").bottom() > box_of_ink.bottom());
    let weight = |image: &Image| image.rgba().chunks(4).map(|pixel| u32::from(pixel[3])).sum::<u32>();
    for style in ["bold='1'", "strikeout='1'"] {
        assert!(weight(&draw("", style)) > weight(&plain) * 11 / 10, "{style}");
    }
    assert!(weight(&draw("opacity='0.5'", "")) < weight(&plain) * 6 / 10);
    assert_ne!(draw("", "color='#ff0000' italic='1'"), plain);
}

#[test]
fn justified_lines_reach_both_sides_of_their_box() {
    let mut project = Project::new();
    let sign = "<object width='100' height='90'><text halign='justify' wrap='1'>I I I MMMMMM\nI I\nI</text></object>";
    let map = open(&project, SQUARE, &format!("<objectgroup>{sign}</objectgroup>"));
    let mut right_end =
        |y| painted_area(&project.paint(Rect::new(0.0, y, 120.0, 4.0), |canvas, time| map.draw(canvas, time))).right();
    assert!((96.0..=100.0).contains(&right_end(8.0)));
    assert!(right_end(46.0) < 20.0, "a paragraph's last line is not spread");
}
