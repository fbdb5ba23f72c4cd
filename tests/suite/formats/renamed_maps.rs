//! A player's edits to a map outlast an update that renames its parts.

use super::*;

#[stored]
#[derive(Default)]
struct Dig {
    map: Option<TileMap>,
}

const TILED: &str = "<map width='2' height='1' tilewidth='16' tileheight='16'>
    <tileset firstgid='1' name='Tiles' tilewidth='16' tileheight='16'><image source='t.png'/></tileset>
    <layer id='1' name='Floor'/><layer id='2' name='Decor'/></map>";

type Moves = &'static [(&'static str, &'static str)];

/// One release of a game, whose players keep their saves.
fn release(project: &Project, moves: Moves) -> TestGame<Empty> {
    let options = small().moved_assets(moves).data_folder(project.path().join("saves"));
    let content = Content::in_folder(project.path());
    setup(Empty).options(options).services(|all| _ = all.add(content)).without_drawing().start()
}

fn dig(test: &TestGame<Empty>, mut map: TileMap, tileset: &str) {
    map.set_tile("Decor", IVec2::ZERO, Some(&map.find_tile(tileset, 3).unwrap())).unwrap();
    test.service::<Storage>().save("dig", &Dig { map: Some(map) }).unwrap();
}

fn stored_map(test: &TestGame<Empty>) -> TileMap {
    test.service::<Storage>().load::<Dig>("dig").unwrap().unwrap().map.unwrap()
}

fn dug_tile(map: &TileMap, layer: &str) -> Option<(String, u32)> {
    map.tile(layer, IVec2::ZERO).map(|tile| (tile.tileset().into(), tile.id()))
}

fn play(project: &Project, moves: Moves, path: &str) {
    let test = release(project, moves);
    let map = test.service::<Content>().load(path).unwrap();
    dig(&test, map, "Tiles");
}

#[test]
fn tileds_ids_find_a_layer_whose_name_has_gone_to_another() {
    let project = Project::new();
    play(project.write("cave.tmx", TILED), &[], "cave.tmx");
    project.write("cave.tmx", TILED.replace("Decor", "Props").replace("Floor", "Decor").replace("Tiles", "Rock"));
    let map = stored_map(&release(&project, &[]));
    assert_eq!([dug_tile(&map, "Props"), dug_tile(&map, "Decor")], [Some(("Rock".into(), 3)), None]);
    assert_eq!(notes(), "");
}

#[test]
fn ldtks_ids_find_a_level_a_layer_and_a_tileset() {
    let project = Project::new();
    let text = project.text("project.ldtk").replace("\"Cellar\",", "\"Cellar\", \"iid\": \"c-1\",");
    let test = release(project.write("project.ldtk", &text), &[]);
    let cellar = test.service::<Content>().load::<TileMap>("project.ldtk").unwrap().level("Cellar").unwrap();
    let tileset = cellar.tile("Decor", IVec2::ONE).unwrap().tileset().to_owned();
    dig(&test, cellar, &tileset);
    drop(test);
    let text = text.replace("Cellar", "Vault").replace("Hall", "Cellar").replace("Decor", "Props");
    project.write("project.ldtk", text.replace(&format!("\"{tileset}\""), "\"Rock\""));
    let map = stored_map(&release(&project, &[]));
    assert_eq!(map.level_names(), ["Vault"]);
    assert_eq!(dug_tile(&map, "Props"), Some(("Rock".into(), 3)));
    assert_eq!(notes(), "");
}

#[test]
fn with_no_ids_the_game_says_what_was_renamed_and_can_use_the_name_again() {
    const MOVES: Moves = &[
        ("all.world#level=cave", "all.world#level=mine"),
        ("all.world#layer=Decor", "all.world#layer=Props"),
        ("all.world#tileset=Tiles", "all.world#tileset=Rock"),
        ("all.world", "land.world"),
    ];
    let project = Project::new();
    let text = TILED.replace(" id=", " note=");
    let world = |name: &str| format!(r#"{{ "maps": [{{ "fileName": "{name}.tmx" }}] }}"#);
    play(project.write("cave.tmx", &text).write("all.world", world("cave")), &[], "all.world");
    let text =
        text.replace("Decor", "Props").replace("Floor", "Decor").replace("Tiles", "Rock").replace("t.png", "./t.png");
    project.write("mine.tmx", text).write("land.world", world("mine"));

    assert_eq!(dug_tile(&stored_map(&release(&project, &MOVES[3..])), "Props"), None);
    assert_mentions(notes(), &["no level \"cave\"", "moved_assets"]);

    let test = release(&project, MOVES);
    let mut map = stored_map(&test);
    assert_eq!([dug_tile(&map, "Props"), dug_tile(&map, "Decor")], [Some(("Rock".into(), 3)), None]);
    map.set_tile("Props", IVec2::ZERO, None).unwrap();
    dig(&test, map, "Rock");
    let map = stored_map(&test);
    assert_eq!([dug_tile(&map, "Props"), dug_tile(&map, "Decor")], [None, Some(("Rock".into(), 3))]);
}
