use super::*;
use engine::tilemap::{ObjectShape, Property};

const TILESET: &str =
    r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="t.png"/></tileset>"#;

fn map(body: &str) -> String {
    format!("<map width='2' height='1' tilewidth='16' tileheight='16'>\n{body}</map>")
}

fn ground(gids: &str) -> String {
    format!("<layer name='ground' width='2' height='1'><data encoding='csv'>{gids}</data></layer>")
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs Tiled")]
fn a_map_is_the_same_in_tileds_own_json_and_however_it_is_saved() {
    let mut project = Project::new();
    // Tiled 1.8 exports a colour that is not set as text.
    project.write("rich.tmx", project.text("rich.tmx").replace("value=\"\"", "value=\"#80ff0000\""));
    project.run("tiled --export-map json rich.tmx rich.tmj");
    let expected = project.summary(&project.load("rich.tmx").unwrap());
    for name in ["rich.tmx", "rich.tmj"] {
        for (number, bytes) in ways_to_save(&project.text(name)).into_iter().enumerate() {
            let found = project.summary(&project.open(&format!("{number}-{name}"), bytes).unwrap());
            assert_eq!(found, expected, "{number}-{name}");
        }
    }
    assert_eq!(notes(), "");
}

#[test]
fn properties_tile_objects_and_collision_shapes_have_their_values() {
    let map: TileMap = Project::new().load("rich.tmx").unwrap();
    let (own, objects) = (map.properties(), map.objects());
    assert_eq!(
        (&own["fog"], &own["story"]),
        (&Property::Color(Color::TRANSPARENT), &Property::Text("Zoë & the fox\ngo on".into()))
    );
    assert_eq!(map.background_color().unwrap().to_rgba8(), [0x10, 0x20, 0x30, 0x80]);
    assert_eq!(objects[3].shape, ObjectShape::Text("Keep out".into()));

    let (ledge, tile) = (&objects[1], objects[1].tile.as_ref().unwrap());
    assert_eq!(
        (&*ledge.class, ledge.bounds.center(), &ledge.properties["cost"]),
        ("ledge", vec2(40.0, 18.0), &Property::Int(3))
    );
    let flips = [tile.is_flipped_x(), tile.is_flipped_y(), tile.is_flipped_diagonally()];
    assert_eq!((tile.tileset(), tile.id(), flips), ("t", 1, [false, true, false]));
    let shapes = Vec::from_iter(tile.shapes().iter().map(|it| (&*it.name, it.shape.clone(), it.bounds)));
    assert_eq!(
        shapes,
        [
            ("top", ObjectShape::Rect, Rect::new(0.0, 0.0, 8.0, 4.0)),
            ("", ObjectShape::Point, Rect::new(3.0, 9.0, 0.0, 0.0))
        ]
    );
    // This one is flipped from left to right.
    assert_eq!(
        map.collision_shapes("land", ivec2(1, 1)),
        [[(32.0, 18.0), (24.0, 18.0), (24.0, 22.0), (32.0, 22.0)].map(Vec2::from)]
    );
    assert!(map.collision_shapes("land", ivec2(0, 0)).is_empty());
}

#[test]
fn the_spellings_of_old_and_new_versions_are_read() {
    let mut project = Project::new();
    let map: TileMap = project.load("old.json").unwrap();
    let [ledge, flipped] = [0, 1].map(|x| map.tile("ground", ivec2(x, 0)).unwrap());
    assert_eq!(
        (ledge.class(), &ledge.properties()["cost"], flipped.is_flipped_x()),
        ("ledge", &Property::Float(3.0), true)
    );
    assert_eq!(map.properties()["fog"], Property::Color(Color::rgba8(255, 0, 0, 128)));
    let chest = map.objects().remove(0);
    let loot = [("gold".into(), Property::Int(5)), ("weight".into(), Property::Float(0.5))];
    assert_eq!((&*chest.class, &chest.properties["loot"]), ("Chest", &Property::Class(loot.into())));
    assert_eq!(chest.properties["keys"], Property::List(vec![Property::Int(7)]));
    assert_eq!(
        pixel(&project.paint(Rect::new(0.0, 0.0, 64.0, 16.0), |canvas, time| map.draw(canvas, time)), 41, 2),
        texel(1, 2)
    );
}

#[test]
fn xml_and_json_mix_and_a_templates_paths_start_at_its_own_folder() {
    let project = Project::new();
    project.write(
        "sets/t.tsj",
        r#"{ "type": "tileset", "name": "t", "tilewidth": 16, "tileheight": 16, "image": "..\\t.png" }"#,
    );
    let objects = String::from_iter((0..40).map(|number| {
        let json = r#"{ "tileset": { "firstgid": 9, "source": "../sets/t.tsj" },
            "object": { "gid": 10, "type": "Zone", "width": 8, "properties": [{ "name": "icon", "type": "file", "value": "i.png" }] } }"#;
        project.write(&format!("{number}/zone.tj"), json);
        format!("<object template='{number}/zone.tj' name='' height='60'/>")
    }));
    let body =
        format!("<tileset firstgid='1' source='sets/t.tsj'/>{}<objectgroup>{objects}</objectgroup>", ground("4,0"));
    let map: TileMap = project.open("mixed.tmx", map(&body)).unwrap();
    let zone = map.objects().remove(39);
    assert_eq!((&*zone.class, zone.bounds.size(), zone.tile), ("Zone", vec2(8.0, 60.0), map.find_tile("t", 1).ok()));
    assert_eq!(
        (&zone.properties["icon"], map.tile("ground", IVec2::ZERO).unwrap().id()),
        (&Property::File("39/i.png".into()), 3)
    );
}

#[test]
fn the_flag_for_a_third_of_a_turn_counts_only_on_hexagons() {
    let mut project = Project::new();
    let text = map(&format!("{TILESET}{}", ground("805306369,268435457")));
    let hexagons =
        project.open("hex.tmx", text.replace("<map", "<map orientation='hexagonal' hexsidelength='8'")).unwrap();
    let (turned, plain) = (project.picture(&hexagons), project.picture(&project.open("plain.tmx", text).unwrap()));
    // A sixth and a third of a turn make half of one.
    assert_eq!((pixel(&turned, 1, 2), pixel(&plain, 17, 2)), (texel(14, 13), texel(1, 2)));
    assert_eq!(pixel(&turned, 29, 7), texel(4, 3));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs sh and base64")]
fn a_tilesets_picture_can_be_embedded_or_be_an_aseprite_file() {
    let mut project = Project::new();
    let embedded = format!(
        "<image format='png'><data encoding='base64'>{}</data></image>",
        String::from_utf8(project.run("base64 t.png")).unwrap()
    );
    project.write("t.aseprite", super::aseprite::one_pixel(RED));
    for (number, (image, color)) in
        [(&*embedded, texel(0, 0)), ("<image source='t.aseprite'/>", RED)].into_iter().enumerate()
    {
        let body = format!("<tileset firstgid='1'><tile id='0'>{image}</tile></tileset>{}", ground("1,0"));
        let map: TileMap = project.open(&format!("{number}.tmx"), map(&body)).unwrap();
        let corner = vec2(0.0, 16.0 - map.tile("ground", IVec2::ZERO).unwrap().size().y);
        assert_eq!(
            pixel(&project.paint(Rect::from_top_left(corner, Vec2::ONE), |canvas, time| map.draw(canvas, time)), 0, 0),
            color
        );
    }
}

#[test]
fn layers_blend_by_their_mode_and_an_unknown_one_is_named() {
    let mut project = Project::new();
    // By the formulas of CSS, for (64, 208, 99) over (192, 80, 99).
    let modes = [
        ("add", [255, 255, 198, 255]),
        ("multiply", [48, 65, 38, 255]),
        ("screen", [208, 223, 160, 255]),
        ("overlay", [161, 131, 77, 255]),
        ("darken", [64, 80, 99, 255]),
        ("lighten", [192, 208, 99, 255]),
        ("color-dodge", [255, 255, 162, 255]),
        ("color-burn", [4, 40, 0, 255]),
        ("hard-light", [96, 190, 77, 255]),
        ("soft-light", [168, 120, 85, 255]),
        ("difference", [128, 128, 0, 255]),
        ("exclusion", [160, 157, 121, 255]),
        ("dissolve", [64, 208, 99, 255]),
    ];
    for (mode, color) in modes {
        let blended = ground("3,0").replace("<layer", &format!("<layer mode='{mode}'"));
        let body = format!("{TILESET}{}{blended}{}", ground("2,2"), ground("0,1"));
        let map: TileMap = project.open(&format!("{mode}.tmx"), map(&body)).unwrap();
        let on_target = project.picture(&map);
        let on_screen = picture(move |canvas| map.draw(canvas, &GameTime::default()));
        for picture in [on_target, on_screen] {
            assert_near(pixel(&picture, 8, 10), color);
            assert_eq!(pixel(&picture, 24, 10), texel(8, 10));
        }
    }
    assert_mentions(notes(), &["dissolve.tmx", "\"ground\" is drawn normally"]);
}

#[test]
fn a_worlds_maps_lie_at_their_places_and_one_can_be_had_by_name() {
    let mut project = Project::new();
    project.write(
        "start.tmx",
        map(&format!("{TILESET}{}<objectgroup><object id='1' x='1' y='2'/></objectgroup>", ground("1,2"))),
    );
    project.write("room-1-2.tmx", map(&format!("{TILESET}{}", ground("3,4"))));
    let text = r#"{ "maps": [{ "fileName": "start.tmx", "x": -32, "y": 0 }],
        "patterns": [{ "regexp": "room-(\\d+)-(\\d+)\\.tmx", "multiplierX": 32, "multiplierY": 16, "offsetY": -16 }] }"#;
    let world: TileMap = project.open("all.world", text).unwrap();
    assert_eq!(
        (world.level_names(), world.bounds()),
        (vec!["start".into(), "room-1-2".into()], Rect::new(-32.0, 0.0, 96.0, 32.0))
    );
    assert_eq!((world.size(), world.tile("ground", ivec2(5, 1)).unwrap().id()), (ivec2(6, 2), 3));
    assert_eq!((world.objects()[0].bounds.top_left(), &*world.objects()[0].level), (vec2(-31.0, 2.0), "start"));
    let (room, picture) = (world.level("room-1-2").unwrap(), project.picture(&world));
    assert_eq!((room.cell_at(vec2(50.0, 20.0)), room.tile("ground", IVec2::ZERO).unwrap().id()), (ivec2(1, 0), 2));
    assert_eq!(
        (pixel(&picture, 17, 1), pixel(&picture, 65, 17), pixel(&picture, 40, 1)[3]),
        (texel(17, 1), texel(1, 17), 0)
    );
    assert_mentions(world.level("attic").unwrap_err(), &["all.world", "\"attic\"", "\"start\""]);
    assert_mentions(project.open::<TileMap>("bad.world", text.replace("(\\\\d+)-", "")).unwrap_err(), &["two groups"]);
}

#[test]
fn a_fault_is_named_with_its_own_file_and_line() {
    let project = Project::new();
    project
        .write("cut.tsx", "<tileset name='x'>\n\n<tile id='0'>")
        .write("bad.tsj", "{\n\"spacing\": 1,\n\"tiles\": [\n{ \"id\": \"one\" }]}");
    project.write("blind.tsx", "<tileset tilewidth='8' tileheight='8'>\n<image source='gone.png'/></tileset>");
    let using = |name: &str| map(&format!("<tileset firstgid='1' source='{name}'/>{}", ground("1,1")));
    let cases: [(String, &[&str]); 12] = [
        (using("cut.tsx"), &["cut.tsx: line 3: the file is cut short"]),
        (using("bad.tsj"), &["bad.tsj: line 4: the tile has id=\"one\"; write a number"]),
        (using("blind.tsx"), &["blind.tsx: line 2: gone.png: there is no such file"]),
        (using("rich.tmx"), &["rich.tmx: this holds a `map`, where a tileset"]),
        (
            map("<properties>\n<property name='tint' type='color' value='pink'/></properties>"),
            &["line 3", "`tint`", "#RRGGBB"],
        ),
        (map(&ground("1,0")), &["line 2: the tile 1 is in no tileset"]),
        (map("<layer></group>"), &["line 2: this is not valid XML"]),
        (map("").replace("<map", "<map orientation='round'"), &["line 1", "\"isometric\""]),
        ("{ \"width\": 2,\n\"opacity\": 0,5 }".into(), &["line 2", "with a point"]),
        (project.text("sheet.json"), &["no map of Tiled's or LDtk's"]),
        (
            format!("{{\"tilewidth\": 1, \"layers\": {}{}}}", "[{\"layers\":".repeat(500) + "[]", "}]".repeat(500)),
            &["levels of nesting"],
        ),
        (String::new(), &["empty"]),
    ];
    for (number, (text, parts)) in cases.into_iter().enumerate() {
        let error = project.open::<TileMap>(&format!("{number}.tmx"), text).unwrap_err();
        assert_mentions(error, &[&[&*format!("cannot load {number}.tmx: ")], parts].concat());
    }
}

#[test]
fn what_the_map_does_not_show_may_be_missing() {
    let body = format!(
        "{TILESET}<tileset firstgid='5' name='props'/>{}{}",
        TILESET.replace("t.png", "gone.png").replace("\"1\"", "\"9\""),
        ground("1,6")
    );
    let map: TileMap = Project::new().open("gaps.tmx", map(&body)).unwrap();
    assert_eq!([0, 1].map(|x| map.tile("ground", ivec2(x, 0)).is_some()), [true, false]);
    assert_mentions(notes(), &["\"props\" has no picture for tile 1", "gone.png"]);
}

#[test]
fn a_small_file_that_stands_for_a_vast_map_is_refused() {
    let project = Project::new();
    let value = "x".repeat(1 << 24);
    project.write("big.tx", format!("<template><object><ellipse note='{value}'/></object></template>"));
    let text = map(&format!("<objectgroup>{}</objectgroup>", "<object template='big.tx'/>".repeat(1000)));
    assert_mentions(project.open::<TileMap>("vast.tmx", text).unwrap_err(), &["limit of 2 GiB"]);
}

#[test]
fn an_element_can_have_very_many_attributes_and_entities_and_line_breaks_are_kept() {
    let many = String::from_iter((0..100_000).map(|number| format!(" a{number}='1'")));
    let properties = "<properties><property name='short' value='a\nb &lt;&#233;'/>\
                      <property name='long'>a &amp; b&#x21;</property></properties>";
    let text = map(&format!("{properties}{TILESET}{}", ground("1,0"))).replacen("<map", &format!("<map{many}"), 1);
    let project = Project::new();
    let loaded: TileMap = project.open("many.tmx", &text).unwrap();
    assert!(loaded.tile("ground", ivec2(0, 0)).is_some());
    assert_eq!(loaded.properties()["short"], Property::Text("a\nb <é".into()));
    assert_eq!(loaded.properties()["long"], Property::Text("a & b!".into()));
    let twice = text.replacen(" width=", " a7='2' width=", 1);
    assert_mentions(project.open::<TileMap>("twice.tmx", twice).unwrap_err(), &["duplicated attribute"]);
}

#[test]
fn json_that_was_edited_by_hand_or_written_by_a_script_is_read() {
    let text = r#"{ "Width": 2.0, "height": 1, "tileWidth": 16, "tile_height": 1.6e1, // of a cell
        "Type": "Map", "properties": [{ "name": "Max_HP", "type": "Int", "value": 3.0 }],
        "tilesets": [{ "firstgid": 1.0, "tilewidth": 16, "tileheight": 16, "image": "t.png", },],
        "layers": [{ "type": "Object_Group", "objects": [{ "polyline": [{ "X": "1.5", "y": 2 }] }] },
        { "type": "TileLayer", "name": "ground", "data": [2.00, /* flipped, 7 */ 2147483651.0,], },], }"#;
    let map: TileMap = Project::new().open("hand.tmj", text).unwrap();
    let tiles = [0, 1].map(|x| map.tile("ground", ivec2(x, 0)).unwrap());
    assert_eq!(tiles.map(|tile| (tile.id(), tile.is_flipped_x())), [(1, false), (2, true)]);
    assert_eq!(map.objects()[0].shape, ObjectShape::Polyline(vec![vec2(1.5, 2.0)]));
    assert_eq!(map.properties()["Max_HP"], Property::Int(3));
}

#[test]
fn a_tile_object_keeps_its_aspect_when_the_game_draws_it() {
    let mut project = Project::new();
    let tileset = TILESET.replace("name=", "fillmode='preserve-aspect-fit' name=");
    let body = format!("{tileset}<objectgroup><object gid='1' y='16' width='32' height='16'/></objectgroup>");
    let map: TileMap = project.open("fit.tmx", map(&body)).unwrap();
    let object = map.objects().remove(0);
    let tile = object.tile.unwrap();
    let by_game = project.paint(map.bounds(), |canvas, time| map.draw_tile(canvas, &tile, object.bounds, time));
    assert_eq!(painted_area(&by_game), Rect::new(8.0, 0.0, 16.0, 16.0));
    assert_eq!(by_game, project.picture(&map));
}
