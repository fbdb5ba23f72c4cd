use crate::{drawing::*, support::*};
use engine::tilemap::{ObjectShape, Property};
use std::{fs, path::Path};

/// Draws a map as a game would, and compares that with what Tiled's own rasteriser makes of the file.
#[track_caller]
fn assert_drawn_as_tiled_does(path: &Path) {
    assert_drawn_as_tiled_draws(path, path);
}

#[track_caller]
pub fn assert_drawn_as_tiled_draws(path: &Path, reference: &Path) {
    let folder = tempdir().unwrap();
    tool(folder.path(), "tmxrasterizer", &["--no-smoothing", reference.to_str().unwrap(), "map.png"]);
    let theirs = Image::decode(&fs::read(folder.path().join("map.png")).unwrap()).unwrap();
    let mut test = setup(Empty).options(small().filter(Filter::Nearest)).start();
    let (map, target) = (test.service::<Content>().load::<TileMap>(path).unwrap(), RenderTarget::new(theirs.size()));
    // Tiled starts the picture of an infinite map at a chunk's corner.
    let corner = (map.bounds().top_left() / map.cell_size() / 16.0).floor() * 16.0 * map.cell_size();
    let corner = if map.level_names().is_empty() { corner } else { map.bounds().top_left() };
    let draw = |graphics: &Graphics, time: &GameTime| {
        graphics.draw_into(&target, |canvas| {
            canvas.translate(-corner);
            map.draw(canvas, time);
        })?;
        graphics.read(&target)
    };
    let ours = test.call(draw).unwrap();
    let weighed = |pixel: &[u8; 4]| pixel.map(|part| i32::from(part) * i32::from(pixel[3]) / 255);
    let pairs = ours.rgba().as_chunks().0.iter().zip(theirs.rgba().as_chunks().0);
    let different = pairs.filter(|(a, b)| weighed(a).iter().zip(weighed(b)).any(|(a, b)| (a - b).abs() > 3)).count();
    if different > 0 {
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(path.file_name().unwrap());
        ours.save_png(kept.with_extension("ours.png")).and(theirs.save_png(kept.with_extension("theirs.png"))).unwrap();
        panic!("{different} pixels of {} differ; see {}.*.png", path.display(), kept.with_extension("").display());
    }
}

struct Folder(TempDir);

const SHEET: &str = r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="2"><image source="t.png" width="32" height="32"/>
    <tile id="3" type="lamp"><animation><frame tileid="3" duration="100"/><frame tileid="0" duration="100"/></animation></tile></tileset>"#;
const SQUARE: &str = r#"orientation="orthogonal" tilewidth="16" tileheight="16""#;

impl Folder {
    /// With a tileset in which no two pixels are alike.
    fn new() -> Self {
        let folder = tempdir().unwrap();
        Image::from_fn((32, 32), |x, y| Color::rgba8(x as u8 * 8, y as u8 * 8, 99, 255))
            .unwrap()
            .save_png(folder.path().join("t.png"))
            .unwrap();
        Self(folder)
    }

    fn map(&self, name: &str, attributes: &str, body: &str) -> std::path::PathBuf {
        let path = self.0.path().join(format!("{name}.tmx"));
        fs::write(
            &path,
            format!(r#"<?xml version="1.0"?><map version="1.8" width="4" height="2" {attributes}>{SHEET}{body}</map>"#),
        )
        .unwrap();
        path
    }

    fn load(&self, body: &str) -> engine::Result<TileMap> {
        start(Empty).service::<Content>().load(self.map("level", SQUARE, body))
    }
}

fn layer(attributes: &str, gids: [u32; 8]) -> String {
    format!(
        r#"<layer name="ground" width="4" height="2" {attributes}><data encoding="csv">{}</data></layer>"#,
        gids.map(|gid| gid.to_string()).join(",")
    )
}

const GIDS: [u32; 8] = [1, 2, 3, 0, 3, 1, 2, 2];

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs Tiled")]
fn a_tile_in_all_eight_flips_is_as_tiled_shows_it() {
    assert_drawn_as_tiled_does(&Folder::new().map(
        "flips",
        SQUARE,
        &layer("", std::array::from_fn(|flips| 2 | (flips as u32) << 29)),
    ));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs Tiled")]
fn every_orientation_and_drawing_order_is_as_tiled_shows_it_and_finds_its_cells() {
    let mut forms = vec![r#"orientation="isometric" tilewidth="16" tileheight="8""#.to_owned()];
    forms.extend(
        ["right-down", "right-up", "left-down", "left-up"]
            .map(|order| format!(r#"orientation="orthogonal" renderorder="{order}" tilewidth="12" tileheight="10""#)),
    );
    for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
        forms.extend(["staggered", "hexagonal"].map(|kind| {
            format!(r#"orientation="{kind}" staggeraxis="{axis}" staggerindex="{index}" hexsidelength="{}" tilewidth="16" tileheight="12""#, if kind == "hexagonal" { 6 } else { 0 })
        }));
    }
    let folder = Folder::new();
    for (number, form) in forms.iter().enumerate() {
        let path = folder.map(&format!("form-{number}"), form, &layer("", GIDS));
        assert_drawn_as_tiled_does(&path);
        let map: TileMap = start(Empty).service::<Content>().load(path).unwrap();
        for cell in (-3..4).flat_map(|y| (-3..4).map(move |x| ivec2(x, y))) {
            assert_eq!(map.cell_at(map.cell_bounds(cell).center() + vec2(2.0, -1.0)), cell, "{form}");
        }
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs Tiled")]
fn groups_opacity_tints_images_and_tile_objects_are_as_tiled_shows_them() {
    let body = format!(
        r##"<imagelayer name="back" repeatx="1"><image source="t.png" width="32" height="32" trans="000063"/></imagelayer>
        <group opacity="0.5" tintcolor="#ff8040">{}</group>{}
        <objectgroup><object id="1" gid="2" x="30" y="32" width="32" height="16"/><object id="2" gid="2147483651" x="20" y="8" width="16" height="16" rotation="90"/></objectgroup>"##,
        layer(r#"opacity="0.8""#, GIDS),
        layer(r#"visible="0""#, [1; 8]),
    );
    assert_drawn_as_tiled_does(&Folder::new().map("layers", SQUARE, &body));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs sh, gzip and zstd")]
fn every_layer_encoding_gives_the_same_tiles() {
    let folder = Folder::new();
    fs::write(folder.0.path().join("gids"), GIDS.map(u32::to_le_bytes).concat()).unwrap();
    let packed = |compression: &str, by: &str| {
        let text = String::from_utf8(tool(folder.0.path(), "sh", &["-c", &format!("{by} <gids | base64")])).unwrap();
        format!("<data encoding=\"base64\" {compression}>\r\n  {text}</data>")
    };
    let xml = format!("<data>{}</data>", GIDS.map(|gid| format!("<tile gid=\"{gid}\"/>")).concat());
    for data in [xml, packed("", "cat"), packed("compression=\"gzip\"", "gzip"), packed("compression=\"zstd\"", "zstd")]
    {
        let map = folder.load(&format!(r#"<layer name="ground" width="4" height="2">{data}</layer>"#)).unwrap();
        assert_eq!(
            std::array::from_fn(|at| map
                .tile("ground", ivec2(at as i32 % 4, at as i32 / 4))
                .map_or(0, |tile| tile.id() + 1)),
            GIDS,
            "{data}"
        );
    }
}

#[component]
struct Shown(TileMap);

#[hooks]
impl Shown {
    fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        self.0.draw(canvas, time);
    }
}

#[test]
fn tiles_animate_and_layers_move_by_their_offset_and_parallax() {
    let mut test = sketch(small().filter(Filter::Nearest), |canvas| canvas.set_camera(&Camera::new(vec2(20.0, 32.0))));
    test.cx().add_component(Shown(
        Folder::new().load(&layer(r#"offsety="5" parallaxx="0.5""#, [4, 0, 0, 0, 0, 0, 0, 0])).unwrap(),
    ));
    let [first, second] = [1, 6].map(|steps| test.steps(steps).screenshot());
    assert_eq!(
        (ink(&first), pixel(&first, 22, 5), pixel(&second, 22, 5)),
        (Rect::new(22.0, 5.0, 16.0, 16.0), [128, 128, 99, 255], [0, 0, 99, 255])
    );
}

#[test]
fn only_what_the_camera_sees_is_drawn() {
    let map = Folder::new().load(&format!(
        r#"<layer width="300" height="300"><data encoding="csv">{}1</data></layer>"#,
        "1,".repeat(89_999)
    ));
    let mut test = sketch(small(), |canvas| canvas.set_camera(&Camera::new(vec2(1000.0, 1000.0))));
    test.cx().add_component(Shown(map.unwrap()));
    assert_eq!(test.step().service::<Graphics>().stats().quads, 25);
}

#[component]
#[derive(Debug, Default, PartialEq)]
struct Turret {
    position: Vec2,
    name: String,
    range: f32,
    shots: u8,
    awake: bool,
    target: Vec2,
    color: Color,
}

fn turret(class: &str, properties: &str) -> engine::Result<Vec<Turret>> {
    let objects = format!(
        r#"<objectgroup name="things" offsetx="100"><object id="1" type="Scenery" x="7" y="9"><point/></object><object id="2" type="Turret"/>
        <object id="3" name="east" type="{class}" x="10" y="20" width="8" height="4"><properties>{properties}</properties></object></objectgroup>"#
    );
    let (test, map) = (start(Empty), Folder::new().load(&objects)?);
    let spawned = map.spawn(test.cx());
    let turrets: Vec<_> = test.cx().components_mut::<Turret>().map(|mut turret| std::mem::take(&mut *turret)).collect();
    assert_eq!(turrets.len(), spawned.as_ref().map_or(0, Vec::len));
    spawned.map(|_| turrets)
}

#[test]
fn an_object_is_drawn_again_after_going_back_past_its_spawning() {
    let objects = r#"<objectgroup name="things"><object id="1" type="Turret" gid="1" x="0" y="16" width="16" height="16"/></objectgroup>"#;
    let mut test = start(Empty);
    let map = Folder::new().load(objects).unwrap();
    test.cx().add_component(Ground(map.clone()));
    let is_drawn = |test: &mut TestGame<Empty>| test.step().screenshot().pixel(8, 8) != Some(Color::BLACK);
    let before = test.snapshot();
    map.spawn(test.cx()).unwrap();
    let after = test.snapshot();
    assert!(!is_drawn(&mut test));
    assert!(is_drawn(test.restore(&before)));
    assert!(!is_drawn(test.restore(&after)));
}

#[test]
fn a_step_that_spawns_a_maps_objects_rewinds() {
    #[component(game = Empty)]
    struct Spawner(TileMap);

    #[hooks]
    impl Spawner {
        fn update(&self, cx: &Context) -> engine::Result {
            self.0.spawn(cx).map(drop)
        }
    }

    let objects = r#"<objectgroup name="things"><object id="1" type="Turret" x="0" y="16"/></objectgroup>"#;
    let mut test = start(Empty);
    test.cx().add_component(Spawner(Folder::new().load(objects).unwrap()));
    assert_eq!(test.assert_rewinds(2).cx().handles::<Turret>().count(), 2);
}

#[component(game = Empty)]
struct Ground(TileMap);

#[hooks]
impl Ground {
    fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        self.0.draw(canvas, time);
    }
}

#[test]
fn an_object_spawns_the_component_of_its_class_with_its_fields_filled() {
    let properties = r##"<property name="range" type="int" value="50"/><property name="shots" type="int" value="3"/><property name="awake" type="bool" value="true"/>
        <property name="target" type="object" value="1"/><property name="color" type="color" value="#ffff0000"/>"##;
    let expected = Turret {
        position: vec2(114.0, 22.0),
        name: "east".into(),
        range: 50.0,
        shots: 3,
        awake: true,
        target: vec2(107.0, 9.0),
        color: Color::RED,
    };
    assert_eq!(turret("Turret", properties).unwrap()[1], expected);
}

#[test]
fn a_near_miss_or_a_mistyped_property_names_the_map_and_the_object() {
    for (class, property, cause) in [
        ("turet", "", "did you mean `Turret`?"),
        ("Turret", r#"<property name="rnage" type="float" value="1"/>"#, "did you mean `range`?"),
        (
            "Turret",
            r#"<property name="range" value="far"/>"#,
            "`range` is Text(\"far\"), which does not fit the field's type `f32`",
        ),
        ("Turret", r#"<property name="shots" type="int" value="300"/>"#, "type `u8`"),
    ] {
        assert_mentions(turret(class, property).unwrap_err(), &["level.tmx", "object 3 \"east\"", cause]);
    }
}

#[test]
fn a_map_in_any_encoding_is_the_same_and_a_decimal_comma_is_named() {
    let (folder, test) = (Folder::new(), start(Empty));
    let body = layer("", GIDS) + r#"<objectgroup><object id="1" name="Zoë" x="1.5" y="2"/></objectgroup>"#;
    let clean = fs::read_to_string(folder.map("clean", SQUARE, &body)).unwrap();
    let load = |name: &str, bytes: Vec<u8>| {
        let path = folder.0.path().join(name);
        fs::write(&path, bytes).unwrap();
        let map = test.service::<Content>().load::<TileMap>(path)?;
        Ok::<_, engine::Error>((map.objects(), map.tile("ground", ivec2(1, 0)).map(|tile| tile.id())))
    };
    let expected = load("clean.tmx", clean.clone().into()).unwrap();
    assert_eq!((&*expected.0[0].name, expected.1), ("Zoë", Some(1)));
    let others: [(_, Vec<u8>); 3] = [
        ("windows.TMX", format!("\u{feff}{}", clean.replace("><", ">\r\n<")).into()),
        ("wide.tmx", format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("spaced.tmx", clean.replace(',', " , ").into()),
    ];
    for (name, bytes) in others {
        assert_eq!(load(name, bytes).unwrap(), expected, "{name}");
    }
    assert_eq!(notes(), "");
    let latin = load("latin.tmx", clean.chars().map(|letter| letter as u8).collect());
    assert_mentions(latin.unwrap_err(), &["latin.tmx", "save the file as UTF-8"]);
    assert_mentions(load("comma.tmx", clean.replace("1.5", "1,5").into()).unwrap_err(), &["comma.tmx", "1,5", "point"]);
}

#[test]
fn objects_have_their_shapes_and_their_templates_properties() {
    let folder = Folder::new();
    let template = r#"<template><object type="Path"><properties><property name="speed" type="float" value="2.5"/></properties><polyline points="0,0 10,0"/></object></template>"#;
    fs::write(folder.0.path().join("path.tx"), template).unwrap();
    let object = folder
        .load(r#"<objectgroup><object id="1" template="path.tx" x="5" y="6"/></objectgroup>"#)
        .unwrap()
        .objects()
        .remove(0);
    assert_eq!((&*object.class, &object.properties["speed"]), ("Path", &Property::Float(2.5)));
    assert_eq!(object.shape, ObjectShape::Polyline(vec![vec2(5.0, 6.0), vec2(15.0, 6.0)]));
}

#[test]
fn a_map_past_a_limit_or_with_a_part_missing_is_refused() {
    let folder = Folder::new();
    fs::write(folder.0.path().join("loop.tx"), r#"<template><object template="loop.tx"/></template>"#).unwrap();
    for (body, cause) in [
        (
            r#"<layer width="100000" height="100000"><data encoding="csv">1</data></layer>"#.into(),
            "the limit is 16777216",
        ),
        ("<group>".repeat(100_000), "levels of nesting"),
        (
            r#"<tileset firstgid="9" name="x" tilewidth="1" tileheight="1" tilecount="4000000000"/>"#.into(),
            "tiles in a tileset",
        ),
        (r#"<layer width="4" height="2"><data encoding="csv">1,2</data></layer>"#.into(), "8 cells has data for 2"),
        (r#"<tileset firstgid="9" source="gone.tsx"/>"#.into(), "gone.tsx: there is no such file"),
        (r#"<objectgroup><object id="1" template="loop.tx"/></objectgroup>"#.into(), "loop.tx"),
    ] {
        let body: String = body;
        assert_mentions(folder.load(&body).unwrap_err(), &["level.tmx", cause]);
    }
    let in_wrong_case = folder.load(r#"<imagelayer><image source="T.png" width="1" height="1"/></imagelayer>"#);
    if files_ignore_case() {
        in_wrong_case.unwrap();
    } else {
        assert_mentions(in_wrong_case.unwrap_err(), &["level.tmx", "t.png; use that name"]);
    }
}
