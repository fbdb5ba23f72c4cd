//! Maps that change while the game runs.

use super::*;
use engine::snapshots::Timeline;

#[component]
#[derive(Default)]
struct Mine {
    maps: Vec<TileMap>,
    dug: i32,
}

#[hooks]
impl Mine {
    fn update(&mut self, keys: &Keyboard) -> engine::Result {
        self.dug += i32::from(keys.is_down(Key::D));
        let dig = |map: &mut TileMap| {
            let layer = if map.level_names().is_empty() { "ground" } else { "Walls" };
            map.set_tile(layer, ivec2(self.dug % 2, 0), None)?;
            let tile = map.find_tile_of_class(if layer == "ground" { "ledge" } else { "stone" });
            let tile = tile.or_else(|_| map.find_tile("cave", self.dug as u32 % 4))?;
            map.set_tile(layer, ivec2(self.dug % 2, 1), Some(&tile.with_flip_x(true).with_flip_diagonal(true)))
        };
        self.maps.iter_mut().filter(|_| keys.is_down(Key::D)).try_for_each(dig)
    }
}

fn made_in_code(project: &Project) -> TileMap {
    let sheet = SpriteSheet::from_grid(project.load("t.png").unwrap(), (16, 16)).unwrap();
    TileMap::new((2, 2), (16, 16)).unwrap().with_tileset("cave", &sheet).unwrap().with_layer("ground")
}

#[test]
fn a_map_made_in_code_draws_and_collides_as_a_loaded_one_does() {
    let mut project = Project::new();
    let mut map = made_in_code(&project);
    let (blank, turned) = (map.clone(), map.find_tile("cave", 1).unwrap().with_flip_x(true).with_flip_diagonal(true));
    assert!(map.outlines("ground", |_| true).unwrap().is_empty());
    map.set_tile("ground", ivec2(1, 1), Some(&turned)).unwrap();
    assert_eq!((map.tile("ground", ivec2(1, 1)), blank.tile("ground", ivec2(1, 1))), (Some(turned.clone()), None));
    assert_eq!(
        (pixel(&project.picture(&map), 31, 16), map.outlines("ground", |_| true).unwrap().len()),
        (texel(16, 0), 1)
    );

    assert_mentions(map.set_tile("roof", IVec2::ZERO, None).unwrap_err(), &["the map has no layer \"roof\"", "ground"]);
    assert_mentions(map.set_tile("ground", IVec2::MAX, None).unwrap_err(), &["at the cell"]);
    assert_mentions(map.find_tile("cave", 4).unwrap_err(), &["no tile 4"]);
    let mut other: TileMap = project.load("rich.tmx").unwrap();
    assert_mentions(
        other.set_tile("ground", IVec2::ZERO, Some(&turned)).unwrap_err(),
        &["no tileset \"cave\"", "[\"t\"]"],
    );
    assert_mentions(other.set_tile("land", IVec2::ZERO, None).unwrap_err(), &["not a group"]);
    assert_mentions(TileMap::new((1, 1), (0, 16)).unwrap_err(), &["cannot be drawn"]);
}

#[test]
fn changed_tiles_rewind_and_go_to_a_file() {
    let mut project = Project::new();
    let hall = project.load::<TileMap>("project.ldtk").unwrap().level("Hall").unwrap();
    let maps = vec![made_in_code(&project), project.load("rich.tmx").unwrap(), hall];
    project.test.cx().add_component(Mine { maps, dug: 0 });
    let look = |project: &mut Project| {
        let maps = project.test.component::<Mine>().maps.clone();
        Vec::from_iter(maps.iter().map(|map| project.summary(map).0))
    };
    let (before, snapshot) = (look(&mut project), project.test.step().snapshot());
    project.test.press(Key::D).assert_rewinds(3);
    project.test.release(Key::D).step().service::<Timeline>().save("dug");
    project.test.step();
    let after = look(&mut project);
    assert!(before.iter().zip(&after).all(|(before, after)| before != after));
    assert_eq!(project.summary(&project.load("rich.tmx").unwrap()).0, before[1]);

    project.test.restore(&snapshot);
    assert_eq!(look(&mut project), before);
    project.test.service::<Timeline>().load("dug");
    project.test.step();
    assert_eq!((look(&mut project), notes()), (after, String::new()));
    let hall = project.test.component::<Mine>().maps[2].clone();
    assert_eq!(pixel(&project.picture(&hall), 2, 3), [0, 0, 128, 255], "the tiles that dressed the cell go with it");
}

#[component]
#[derive(Default)]
struct Gate {
    open: bool,
    key: String,
    to: Vec2,
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "only debug builds watch files")]
fn a_reload_keeps_changed_tiles_and_spawns_objects_again_if_asked() {
    let mut project = Project::new();
    let (mut map, text) = (project.load::<TileMap>("rich.tmx").unwrap(), project.text("rich.tmx"));
    map.set_tile("ground", ivec2(3, 0), map.find_tile("t", 2).ok().as_ref()).unwrap();
    let parent = map.spawn_reloading(project.test.cx()).unwrap();
    assert!(project.test.step().component::<Gate>().open);

    project.write("rich.tmx", text.replace("\"true\"", "\"false\"").replace("1,2,3,0,", "4,2,3,1,"));
    project.wait_for(|test| test.cx().components::<Gate>().map(|gate| gate.open).eq([false]));
    assert_eq!([0, 3].map(|x| map.tile("ground", ivec2(x, 0)).unwrap().id()), [3, 2]);

    project.write("rich.tmx", text.replace("\"open\"", "\"opne\""));
    project.wait_for(|_| notes().contains("did you mean `open`?"));
    assert_eq!(project.test.step().cx().components::<Gate>().count(), 1);
    project.test.cx().remove_component(parent);
    assert_eq!(project.test.step().cx().components::<Gate>().count(), 0);
}
