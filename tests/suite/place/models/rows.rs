//! The sorted rows of a map that is edited.

use super::super::*;
use crate::drawing::*;
use engine::snapshots::Timeline;

const SIDE: i32 = 32;

#[component(game = Empty)]
struct Forest(TileMap);

#[hooks]
impl Forest {
    fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        self.0.draw(canvas, time);
    }
}

/// A map of white tiles of two pixels, with one tree at (1, 1).
fn project() -> (impl Drop, TestGame<Empty>) {
    let folder = tempdir().unwrap();
    Image::new((2, 2), Color::WHITE).unwrap().save_png(folder.path().join("t.png")).unwrap();
    let gids = Vec::from_iter((0..SIDE * SIDE).map(|index| if index == SIDE + 1 { "1" } else { "0" })).join(",");
    let text = format!(
        r#"<map version="1.8" orientation="orthogonal" width="{SIDE}" height="{SIDE}" tilewidth="2" tileheight="2">
        <tileset firstgid="1" name="t" tilewidth="2" tileheight="2" tilecount="1" columns="1">
        <image source="t.png" width="2" height="2"/></tileset>
        <layer name="trees" width="{SIDE}" height="{SIDE}"><data encoding="csv">{gids}</data></layer></map>"#
    );
    std::fs::write(folder.path().join("forest.tmx"), text).unwrap();
    let test = with_assets(folder.path());
    (folder, test)
}

fn load(test: &TestGame<Empty>) -> TileMap {
    test.service::<Content>().load("forest.tmx").unwrap()
}

#[test]
fn rows_show_the_map_through_random_edits_rewinds_and_loads() {
    let (_folder, mut test) = project();
    let map = load(&test);
    let tree = map.find_tile("t", 0).unwrap();
    map.spawn_sorted("trees", test.cx()).unwrap();
    test.cx().add_component(Forest(map));
    let random = Random::with_seed(3);
    let mut snapshot = test.step().snapshot();
    test.service::<Timeline>().save("forest");
    test.step();
    for round in 0..60 {
        for _ in 0..random.range(0..12) {
            let cell = ivec2(random.range(0..3), random.range(0..SIDE));
            test.component_mut::<Forest>().0.set_tile("trees", cell, random.chance(0.4).then_some(&tree)).unwrap();
        }
        match random.range(0..8) {
            0 => snapshot = test.step().snapshot(),
            1 => _ = test.restore(&snapshot),
            2 => test.service::<Timeline>().save("forest"),
            3 => test.service::<Timeline>().load("forest"),
            _ => {}
        }
        let shot = test.step().screenshot();
        for cell in (0..3 * SIDE).map(|index| ivec2(index % 3, index / 3)) {
            let expected = if test.component::<Forest>().0.tile("trees", cell).is_some() { WHITE } else { BLACK };
            assert_eq!(pixel(&shot, cell.x as u32 * 2, cell.y as u32 * 2), expected, "{round}: {cell}");
        }
    }
    assert_eq!(notes(), "");
}

#[test]
fn a_map_that_is_loaded_again_is_as_in_its_file() {
    let (_folder, mut test) = project();
    let mut first = load(&test);
    let rows = first.spawn_sorted("trees", test.cx()).unwrap();
    first.set_tile("trees", IVec2::ONE, None).unwrap();
    assert_eq!(pixel(&test.step().screenshot(), 2, 2), BLACK);
    test.cx().remove_component(rows);
    let forest = test.cx().add_component(Forest(load(&test)));
    assert_eq!(pixel(&test.step().screenshot(), 2, 2), WHITE);
    drop(first);
    test.cx().remove_component(forest);
    test.cx().add_component(Forest(load(&test)));
    assert_eq!(pixel(&test.step().screenshot(), 2, 2), WHITE, "also when nothing holds the first");
}
