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
    assert_eq!(pixel(&beyond, 0, 0), texel(13, 28), "the earlier one, which is moved and flipped");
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
    let wrong =
        project.open::<TileMap>("field.ldtk", text.replace("\"__value\": 5", "\"__value\": \"five\"")).unwrap_err();
    assert_mentions(wrong, &["\"Hall\"", "\"Things\"", "`Hit_points`", "\"five\" is no Int"]);
}
