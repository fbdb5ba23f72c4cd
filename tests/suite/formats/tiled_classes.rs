//! The defaults that the classes of a Tiled project give.

use super::*;
use engine::tilemap::{Properties, Property};

const PROJECT: &str = r##"{ "folders": ["."], "propertyTypes": [
    { "name": "Portal", "type": "class", "useAs": ["object", "tile", "layer", "map"], "members": [
        { "name": "health", "type": "int", "value": 30 },
        { "name": "locked", "type": "bool", "value": true },
        { "name": "to", "type": "object", "value": 0 },
        { "name": "facing", "type": "string", "propertyType": "Side", "value": "north" },
        { "name": "glow", "type": "class", "propertyType": "Glow", "value": { "radius": 2 } }] },
    { "name": "Side", "type": "enum", "storageType": "string", "values": ["north", "south"] },
    { "name": "Glow", "type": "class", "useAs": ["property"], "members": [
        { "name": "color", "type": "color", "value": "#ffff0000" },
        { "name": "radius", "type": "float", "value": 1.5 },
        { "name": "sound", "type": "file", "value": "sounds/hum.ogg" }] }
] }"##;

fn map(body: &str) -> String {
    format!("<map class='Portal' width='1' height='1' tilewidth='16' tileheight='16'>{body}</map>")
}

fn health(value: i32) -> String {
    format!("<properties><property name='health' type='int' value='{value}'/></properties>")
}

fn glow(color: Color, radius: f32) -> Property {
    let members = [
        ("color", Property::Color(color)),
        ("radius", Property::Float(radius)),
        ("sound", Property::File("sounds/hum.ogg".into())),
    ];
    Property::Class(Properties::from(members.map(|(name, value)| (name.into(), value))))
}

#[test]
fn an_object_takes_from_its_template_then_its_tile_then_its_class() {
    let project = Project::new();
    project.write("game.tiled-project", PROJECT);
    project.write("maps/portal.tx", format!("<template><object type='Portal'>{}</object></template>", health(2)));
    let body = format!(
        "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16'><image source='../t.png'/>
        <tile id='0' type='Portal'>{}</tile></tileset><objectgroup name='things' class='Portal'>
        <object type='Portal'/><object gid='1'/><object gid='1' template='portal.tx'/>
        <object template='portal.tx'>{}</object><object gid='1' type='Glow'/></objectgroup>",
        health(1),
        health(3)
    );
    let map: TileMap = project.open("maps/level.tmx", map(&body)).unwrap();
    let objects = map.objects();
    let healths = Vec::from_iter(objects.iter().map(|object| object.properties["health"].clone()));
    assert_eq!(healths, [30, 1, 2, 3, 1].map(Property::Int));
    assert_eq!(objects[4].properties.len(), 1, "neither its tile's class nor one for properties counts");
    assert_eq!(objects[0].properties["facing"], Property::Text("north".into()));
    assert_eq!(objects[0].properties["glow"], glow(Color::rgba8(255, 0, 0, 255), 2.0));
    assert_eq!(map.properties(), objects[0].properties);
    assert_eq!(map.layer_properties("things").unwrap(), objects[0].properties);
    assert_eq!(map.find_tile("t", 0).unwrap().properties(), &objects[1].properties);
}

#[test]
fn the_members_of_a_class_have_their_types_in_json_however_the_project_is_saved() {
    let text = r##"{ "width": 1, "height": 1, "tilewidth": 16, "tileheight": 16, "properties": [
        { "name": "glow", "type": "class", "propertytype": "Glow", "value": { "color": "#ff0000ff", "radius": 4 } }] }"##;
    let by_hand = PROJECT.replace("30 }", "30.0, /* hit points */ }").into_bytes();
    let project = Project::new();
    for (number, bytes) in ways_to_save(PROJECT).into_iter().chain([by_hand]).enumerate() {
        let map: TileMap = project.write("game.tiled-project", bytes).open(&format!("{number}.tmj"), text).unwrap();
        assert_eq!(map.properties()["glow"], glow(Color::rgba8(0, 0, 255, 255), 4.0));
    }
}

#[component]
#[derive(Default)]
struct Portal {
    health: u32,
    locked: bool,
    to: Vec2,
    facing: String,
}

#[test]
fn a_spawned_component_gets_the_defaults() {
    let project = Project::new();
    project.write("game.tiled-project", PROJECT.replace("\"glow\"", "\"unused\""));
    let map: TileMap = project.open("level.tmx", map("<objectgroup><object type='Portal'/></objectgroup>")).unwrap();
    map.spawn(project.test.cx()).unwrap();
    let portal = project.test.component::<Portal>();
    assert_eq!((portal.health, portal.locked, portal.to, &*portal.facing), (30, true, Vec2::ZERO, "north"));
}

#[test]
fn the_object_types_of_older_versions_are_read_in_both_formats() {
    let xml = "<objecttypes><objecttype name='Portal'><property name='health' type='int' default='8'/></objecttype></objecttypes>";
    let json = r#"[{ "name": "Portal", "properties": [{ "name": "health", "type": "int", "value": 8 }] }]"#;
    let project = Project::new();
    for (name, text) in [("types.xml", xml), ("types.json", json)] {
        project.write("game.tiled-project", format!(r#"{{ "objectTypesFile": "{name}" }}"#)).write(name, text);
        let text = map("<objectgroup><object type='Portal'/></objectgroup>");
        let map: TileMap = project.open(&format!("{name}.tmx"), text).unwrap();
        assert_eq!(map.objects()[0].properties["health"], Property::Int(8));
    }
}

#[test]
fn of_two_projects_the_one_that_lists_the_maps_folder_counts() {
    let project = Project::new();
    project.write("a.tiled-project", r#"{ "folders": ["other"] }"#);
    project.write("b.tiled-project", PROJECT.replace("\".\"", "\"maps\""));
    assert_eq!(project.open::<TileMap>("maps/level.tmx", map("")).unwrap().properties()["health"], Property::Int(30));
}

#[test]
fn a_faulty_project_is_named() {
    let project = Project::new();
    let in_itself = PROJECT.replace(r#""type": "float""#, r#""type": "class", "propertyType": "Glow""#);
    for (text, cause) in [(&PROJECT[..200], "cut short"), (&in_itself, "contains itself")] {
        let error = project.write("game.tiled-project", text).open::<TileMap>("level.tmx", map("")).unwrap_err();
        assert_mentions(error, &["level.tmx", "game.tiled-project: line", cause]);
    }
}
