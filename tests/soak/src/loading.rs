//! Files of each text format that grow with a count.

use crate::Sketch;
use engine::{
    content::{Asset, Data},
    prelude::*,
    testing::TestGame,
};

fn load<T: Asset>(game: &TestGame<Sketch>, name: &str, text: String) {
    let folder = tempfile::tempdir().unwrap();
    Image::new((4096, 16), Color::RED).unwrap().save_png(folder.path().join("t.png")).unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    game.service::<Content>().load::<T>(folder.path().join(name)).unwrap();
}

fn list(count: usize, between: &str, item: impl Fn(usize) -> String) -> String {
    Vec::from_iter((0..count).map(item)).join(between)
}

pub fn tmx_objects(game: &mut TestGame<Sketch>, count: usize) {
    let objects = list(count / 10, "\n", |id| format!("<object id='{id}' x='{id}' y='2' type='Rock'/>"));
    load::<TileMap>(
        game,
        "a.tmx",
        format!("<map tilewidth='8' tileheight='8'><objectgroup>{objects}</objectgroup></map>"),
    );
}

pub fn json_objects(game: &mut TestGame<Sketch>, count: usize) {
    let objects = list(count / 10, ",\n", |id| format!(r#"{{"id":{id},"x":{id},"y":2,"type":"Rock"}}"#));
    let text = format!(r#"{{"tilewidth":8,"tileheight":8,"layers":[{{"type":"objectgroup","objects":[{objects}]}}]}}"#);
    load::<TileMap>(game, "a.tmj", text);
}

pub fn ldtk_tiles(game: &mut TestGame<Sketch>, count: usize) {
    let tiles = list(count / 10, ",", |at| format!(r#"{{"px":[{},{}],"src":[0,0]}}"#, at % 300 * 8, at / 300 * 16));
    let text = format!(
        r#"{{"defs":{{"layers":[{{"uid":1,"identifier":"A"}}],"entities":[],"tilesets":[{{"uid":2,"identifier":"T","relPath":"t.png",
        "pxWid":4096,"tileGridSize":16,"spacing":0,"padding":0}}]}},"levels":[{{"identifier":"L","pxWid":2400,"pxHei":2400,"layerInstances":[
        {{"__identifier":"A","__type":"Tiles","__cWid":150,"__cHei":150,"__gridSize":16,"__opacity":1,"layerDefUid":1,"__tilesetDefUid":2,
        "gridTiles":[{tiles}]}}]}}]}}"#
    );
    load::<TileMap>(game, "a.ldtk", text);
}

pub fn json_frames(game: &mut TestGame<Sketch>, count: usize) {
    let frame = |at| {
        format!(r#""{at}.png":{{"frame":{{"x":{},"y":{},"w":2,"h":1}},"rotated":true}}"#, at % 4000, at / 4000 % 14)
    };
    load::<SpriteSheet>(
        game,
        "a.json",
        format!(r#"{{"frames":{{{}}},"meta":{{"image":"t.png"}}}}"#, list(count / 10, ",", frame)),
    );
}

pub fn libgdx_regions(game: &mut TestGame<Sketch>, count: usize) {
    let regions = list(count / 10, "\n", |at| format!("run{}\nbounds:{},0,2,1\nindex:{at}", at / 10, at % 4000));
    load::<SpriteSheet>(game, "a.atlas", format!("t.png\n{regions}"));
}

#[stored]
struct Table {
    numbers: Vec<f32>,
}

pub fn json_data(game: &mut TestGame<Sketch>, count: usize) {
    load::<Data<Table>>(game, "a.json", format!(r#"{{"numbers":[{}]}}"#, "1.5,\n".repeat(count)));
}

pub fn toml_data(game: &mut TestGame<Sketch>, count: usize) {
    load::<Data<Table>>(game, "a.toml", format!("numbers = [{}]", "1.5,\n".repeat(count)));
}

pub fn ron_data(game: &mut TestGame<Sketch>, count: usize) {
    load::<Data<Table>>(game, "a.ron", format!("(numbers: [{}])", "1.5,\n".repeat(count)));
}
