use super::*;
use engine::{
    navigation::NavGrid,
    tilemap::{Property, Tile},
};

#[test]
fn levels_lie_at_their_places_with_their_stacked_tiles_and_backgrounds() {
    let mut project = Project::new();
    let map: TileMap = project.load("project.ldtk").unwrap();
    assert_eq!((map.level_names(), map.size()), (vec!["Hall".into(), "Cellar".into()], ivec2(4, 2)));
    assert_eq!(map.level("Hall").unwrap().layer_names(), ["background", "Walls", "Fine", "Things"]);
    let picture = project.picture(&map);
    // Half of a flipped tile over another.
    assert_near(pixel(&picture, 2, 3), [(2 + 29) * 4, 3 * 8, 99, 255]);
    let expected = [
        ((22, 3), texel(22, 19), "the later of two that overlap"),
        ((5, 20), [0, 0, 128, 255], "the level's colour"),
        ((26, 26), RED, "an integer grid with no tiles"),
        ((32 + 9, 5), texel(4, 5), "the stretched picture"),
        ((32 + 20, 20), texel(20, 20), "a tile that was placed by hand"),
        ((32 + 13, 9), texel(19, 3), "an entity's tile"),
    ];
    for ((x, y), color, what) in expected {
        assert!(
            pixel(&picture, x, y)
                .iter()
                .zip(color)
                .all(|(found, wanted)| found.abs_diff(wanted) <= 8 * u8::from(x == 45)),
            "{what}"
        );
    }
    let hall = map.level("Hall").unwrap();
    let beyond = project.paint(Rect::new(33.0, 3.0, 1.0, 1.0), |canvas, time| hall.draw(canvas, time));
    assert_eq!(pixel(&beyond, 0, 0), [0; 4], "a tile is cut off at its level's edge");
    let wider = project.text("project.ldtk").replacen("\"pxWid\": 32, \"pxHei\"", "\"pxWid\": 48, \"pxHei\"", 1);
    let hall = project.open::<TileMap>("wider.ldtk", wider).unwrap().level("Hall").unwrap();
    assert_eq!(pixel(&project.picture(&hall), 33, 3), texel(13, 28), "the earlier one, which is moved and flipped");
}

#[test]
fn an_integer_grid_gives_its_values_and_not_the_tiles_that_dress_it() {
    let map: TileMap = Project::new().load("project.ldtk").unwrap();
    let stone = map.tile("Walls", IVec2::ZERO).unwrap();
    assert_eq!((stone.id(), stone.class(), map.tile("Walls", ivec2(1, 0))), (1, "stone", None));
    assert_eq!(
        (map.tile("Walls", ivec2(2, 1)), map.level("Cellar").unwrap().tile("Walls", ivec2(0, 1))),
        (Some(stone.clone()), Some(stone))
    );
    assert_eq!([20.0, 28.0].map(|at| map.tile_at("Fine", Vec2::splat(at)).map(|tile| tile.id())), [None, Some(2)]);
    let wet = map.tile("Decor", ivec2(3, 1)).unwrap();
    assert_eq!((wet.class(), &wet.properties()["data"]), ("Wet", &Property::Text("drip".into())));
    assert_eq!(
        map.outlines("Walls", |_| true).unwrap()[1],
        [(32.0, 16.0), (48.0, 16.0), (48.0, 32.0), (32.0, 32.0)].map(Vec2::from)
    );
    let fine = NavGrid::from_map(&map, "Fine").unwrap();
    assert_eq!((fine.size(), fine.cost(ivec2(3, 3)), fine.cost(ivec2(2, 3))), (ivec2(8, 4), None, Some(1)));
}

#[component]
#[derive(Default)]
struct TrapDoor {
    position: Vec2,
    hit_points: u8,
    route: Vec<Vec2>,
    leads_to: Option<Vec2>,
    loot: Option<String>,
    icon: Option<Tile>,
}

#[test]
fn an_entity_spawns_with_its_fields_and_a_reference_reaches_another_level() {
    let mut project = Project::new();
    let hall = project.load::<TileMap>("project.ldtk").unwrap().level("Hall").unwrap();
    assert_eq!(
        (hall.spawn(project.test.cx()).unwrap().len(), &hall.properties()["Music"]),
        (1, &Property::File("tunes/hall.ogg".into()))
    );
    let icon = {
        let door = project.test.component::<TrapDoor>();
        assert_eq!(
            (door.position, door.hit_points, &door.route[..], &door.loot),
            (vec2(8.0, 28.0), 5, &[vec2(24.0, 8.0)][..], &None)
        );
        assert_eq!((door.leads_to, notes()), (Some(vec2(48.0, 12.0)), String::new()));
        door.icon.clone().unwrap()
    };
    let area = Rect::new(0.0, 0.0, 32.0, 16.0);
    assert_eq!(
        pixel(&project.paint(area, |canvas, time| hall.draw_tile(canvas, &icon, area, time)), 30, 1),
        texel(30, 17)
    );
}

#[test]
fn a_project_is_the_same_however_it_is_saved_and_with_a_level_in_its_own_file() {
    let mut project = Project::new();
    let (text, expected) = (project.text("project.ldtk"), project.summary(&project.load("project.ldtk").unwrap()));
    let (start, cellar) = text.split_at(text.find("{\"identifier\": \"Cellar\"").unwrap());
    project.write("project/Cellar.ldtkl", cellar.trim_end().strip_suffix("]}").unwrap());
    let split = format!(
        r#"{start}{{"identifier": "Cellar", "pxWid": 32, "pxHei": 32, "externalRelPath": "project/Cellar.ldtkl"}}]}}"#
    );
    for (number, bytes) in ways_to_save(&text).into_iter().chain([split.clone().into()]).enumerate() {
        assert_eq!(project.summary(&project.open(&format!("{number}.json"), bytes).unwrap()), expected);
    }
    assert_mentions(project.load::<TileMap>("project/Cellar.ldtkl").unwrap_err(), &["load the .ldtk file"]);
    project.write("project/Cellar.ldtkl", "{\n\"identifier\": 7}");
    assert_mentions(
        project.open::<TileMap>("broken.ldtk", split).unwrap_err(),
        &["Cellar.ldtkl: line 2", "expected a string"],
    );
    let unknown = project.open::<TileMap>("kind.ldtk", text.replace("\"IntGrid\"", "\"Grid\"")).unwrap_err();
    assert_mentions(unknown, &["line", "IntGrid"]);
    let wrong =
        project.open::<TileMap>("field.ldtk", text.replace("\"__value\": 5", "\"__value\": \"five\"")).unwrap_err();
    assert_mentions(wrong, &["\"Hall\"", "\"Things\"", "`Hit_points`", "\"five\" is no Int"]);
}

/// One level of 64 by 32 pixels for each name, depth, x and layer. `defs` adds to the layer and the entity.
fn ldtk(levels: &[(&str, i32, i32, &str)], [layer, entity]: [&str; 2]) -> String {
    let levels = Vec::from_iter(levels.iter().map(|(name, depth, x, content)| {
        format!(
            r#"{{ "identifier": "{name}", "worldDepth": {depth}, "worldX": {x}, "pxWid": 64, "pxHei": 32, "layerInstances": [{{
            "__identifier": "walls", "__cWid": 4, "__cHei": 2, "__gridSize": 16, "__opacity": 1, "layerDefUid": 2, {content} }}] }}"#
        )
    }));
    format!(
        r#"{{ "levels": [{}], "defs": {{ "entities": [{{ "uid": 3, {entity} }}], "layers": [{{ "uid": 2, "identifier": "walls", {layer} }}],
        "tilesets": [{{ "uid": 1, "identifier": "t", "relPath": "t.png", "pxWid": 32.0, "tileGridSize": 16, "spacing": 0, "padding": 0 }}] }} }}"#,
        levels.join(",")
    )
}

fn wall_at(x: i32) -> String {
    format!(r#""__type": "Tiles", "__tilesetDefUid": 1, "gridTiles": [{{ "px": [{x}, 0], "src": [0, 0] }}]"#)
}

#[test]
fn a_level_over_or_under_another_is_neither_drawn_nor_in_the_way() {
    let mut project = Project::new();
    let walls = [0, 16, 32].map(wall_at);
    let levels = [
        ("Street", 0, 0, &*walls[0]),
        ("Attic", 1, 0, &walls[1]),
        ("Cellar", -1, 0, &walls[2]),
        ("Cave", -1, 64, &walls[0]),
    ];
    let world: TileMap = project.open("depths.ldtk", ldtk(&levels, ["", ""])).unwrap();
    assert_eq!(world.level_names().len(), 4);
    let below = world.level("depth -1").unwrap();
    for (map, expected) in [(&world, [true, false, false, true]), (&below, [false, false, true, true])] {
        let points = [8.0, 24.0, 40.0, 72.0].map(|x| vec2(x, 8.0));
        let grid = NavGrid::from_map(map, "walls").unwrap();
        let picture = project.picture(map);
        assert_eq!(points.map(|point| map.tile_at("walls", point).is_some()), expected);
        assert_eq!(points.map(|point| grid.cost(grid.cell_at(point)).is_none()), expected);
        assert_eq!(points.map(|point| pixel(&picture, point.x as u32, 8)[3] > 0), expected);
        assert_eq!(map.outlines("walls", |_| true).unwrap().len(), 2);
    }
}

#[test]
fn what_is_cut_off_at_a_levels_edge_is_neither_drawn_nor_in_the_way() {
    let mut project = Project::new();
    let moved =
        format!(r#""__pxTotalOffsetX": 8, {}"#, wall_at(48).replace("}]", r#"}, { "px": [64, 0], "src": [0, 0] }]"#));
    let text = ldtk(&[("A", 0, 0, &moved), ("B", 0, 64, r#""__type": "Tiles""#)], ["", ""]);
    let world: TileMap = project.open("edge.ldtk", text).unwrap();
    assert_eq!(painted_area(&project.picture(&world)), Rect::new(56.0, 0.0, 8.0, 16.0));
    assert_eq!([60.0, 68.0, 80.0].map(|x| world.tile_at("walls", vec2(x, 8.0)).is_some()), [true, false, false]);
    let corners = [(56.0, 0.0), (64.0, 0.0), (64.0, 16.0), (56.0, 16.0)].map(Vec2::from);
    assert_eq!(world.outlines("walls", |_| true).unwrap(), [corners]);
    let grid = NavGrid::from_map(&world, "walls").unwrap();
    assert_eq!([60.0, 80.0].map(|x| grid.cost(grid.cell_at(vec2(x, 8.0)))), [None, Some(1)]);

    let mut level = world.level("A").unwrap();
    level.set_tile("walls", ivec2(6, 0), Some(&world.find_tile("t", 0).unwrap())).unwrap();
    assert!(level.tile_at("walls", vec2(108.0, 8.0)).is_some(), "a game can build beyond the edge");
}

#[test]
fn a_repeating_background_that_is_larger_than_its_level_is_cropped_at_its_pivot() {
    let mut project = Project::new();
    let background = r#""pxWid": 64, "pxHei": 16, "bgRelPath": "t.png", "bgPos": "Repeat",
        "__bgPos": { "topLeftPx": [16, 0], "scale": [1, 1], "cropRect": [0, 8, 32, 16] }"#;
    let text =
        ldtk(&[("A", 0, 0, r#""__type": "Tiles""#)], ["", ""]).replace(r#""pxWid": 64, "pxHei": 32"#, background);
    let map: TileMap = project.open("repeat.ldtk", text).unwrap();
    assert_eq!(pixel(&project.picture(&map), 1, 2), texel(17, 10));
}

#[test]
fn a_layer_whose_tileset_was_deleted_is_empty() {
    let lost = r#""__type": "Tiles", "__tilesetDefUid": null, "gridTiles": [{ "px": [0, 0], "src": [-1, -1] }]"#;
    let map: TileMap = Project::new().open("lost.ldtk", ldtk(&[("A", 0, 0, lost)], ["", ""])).unwrap();
    assert_eq!(map.tile("walls", IVec2::ZERO), None);
    assert_mentions(notes(), &["lost.ldtk", "\"walls\" has no tileset"]);
}

#[test]
fn a_distant_layer_shrinks_towards_the_corner_of_its_level_if_it_is_scaled() {
    let mut project = Project::new();
    for (is_scaled, expected) in [(true, Rect::new(48.0, 16.0, 8.0, 8.0)), (false, Rect::new(48.0, 8.0, 16.0, 16.0))] {
        let layer = format!(r#""parallaxFactorX": 0.5, "parallaxFactorY": 0.5, "parallaxScaling": {is_scaled}"#);
        let text = ldtk(&[("A", 0, 100, &wall_at(32))], [&layer, ""]);
        let map: TileMap = project.open(&format!("{is_scaled}.ldtk"), text).unwrap();
        let picture = project.paint(Rect::new(100.0, 0.0, 128.0, 64.0), |canvas, time| map.draw(canvas, time));
        assert_eq!(painted_area(&picture), expected);
    }
}

#[test]
fn an_entitys_tile_fills_its_box_as_its_mode_says() {
    let mut project = Project::new();
    let entity = r#""__type": "Entities", "entityInstances": [{ "__identifier": "Sign", "__pivot": [1, 1], "defUid": 3,
        "px": [48, 16], "width": 48, "height": 8, "__tile": { "tilesetUid": 1, "x": 0, "y": 0, "w": 16, "h": 16 } }]"#;
    let whole = Rect::new(0.0, 8.0, 48.0, 8.0);
    let cases = [
        ("Repeat", whole, [(1, 9), (35, 15)], [texel(1, 1), texel(3, 7)]),
        ("FullSizeCropped", Rect::new(32.0, 8.0, 16.0, 8.0), [(32, 8), (47, 15)], [texel(0, 8), texel(15, 15)]),
        ("FullSizeUncropped", Rect::new(32.0, 0.0, 16.0, 16.0), [(32, 0), (47, 15)], [texel(0, 0), texel(15, 15)]),
        ("Cover", whole, [(1, 11), (46, 14)], [texel(0, 14), texel(15, 15)]),
        // Between borders of 4 and 2, ten columns repeat.
        ("NineSlice", whole, [(15, 11), (47, 15)], [texel(5, 3), texel(15, 15)]),
    ];
    for (mode, area, places, colors) in cases {
        let definition = format!(r#""tileRenderMode": "{mode}", "nineSliceBorders": [1, 2, 3, 4]"#);
        let text = ldtk(&[("A", 0, 0, entity)], ["", &definition]);
        let map: TileMap = project.open(&format!("{mode}.ldtk"), text).unwrap();
        let picture = project.picture(&map);
        assert_eq!(painted_area(&picture), area, "{mode}");
        assert_eq!(places.map(|(x, y)| pixel(&picture, x, y)), colors, "{mode}");
        let tile = map.objects().remove(0).tile.unwrap();
        assert_eq!(project.paint(map.bounds(), |canvas, time| map.draw_tile(canvas, &tile, whole, time)), picture);
    }
}
