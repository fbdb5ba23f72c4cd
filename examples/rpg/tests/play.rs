use engine::{prelude::*, testing::TestGame};
use engine_tests::{capture_log, notes, pixel, tempdir};
use rpg::{Rpg, area::*, hero::Hero, props::*, rat::Rat, story::*};

type Test = TestGame<Rpg>;

fn hero_at(test: &Test) -> Vec2 {
    test.component::<Hero>().at.position
}

fn hold_towards(test: &mut Test, heading: Vec2) {
    for (key, way) in [(Key::D, Vec2::X), (Key::A, Vec2::NEG_X), (Key::S, Vec2::Y), (Key::W, Vec2::NEG_Y)] {
        _ = if heading.normalize_or_zero().dot(way) > 0.38 { test.press(key) } else { test.release(key) };
    }
}

/// Finds its way there, and stops to fight any rat that comes near.
fn walk_to(test: &mut Test, goal: Vec2) {
    test.run_until(60 * 60, |test| {
        let hero = hero_at(test);
        let rat = test.cx().components::<Rat>().map(|rat| rat.at.position - hero).find(|away| away.length() < 26.0);
        let path = test.component::<Area>().grid.find_path(hero, goal);
        hold_towards(test, rat.unwrap_or(path.map_or(goal, |path| path.points()[0]) - hero));
        if rat.is_some() {
            test.tap(Key::Space);
        }
        hero.distance(goal) < 2.0 || Story::is_playing(test.cx())
    });
    hold_towards(test, Vec2::ZERO);
}

fn go_down_the_mine(test: &mut Test) {
    let entrance = test.component::<Entrance>().at.position;
    walk_to(test, entrance + vec2(0.0, 6.0));
    test.press(Key::W).run_until(120, |test| test.component::<Area>().place == Place::Mine);
    test.release(Key::W).steps(30);
}

#[test]
fn the_ember_can_be_brought_home() {
    capture_log();
    let mut test = TestGame::setup(Rpg).without_drawing().start();
    test.step().run_until(900, |test| !Story::is_playing(test.tap(Key::Space).cx()));
    go_down_the_mine(&mut test);

    let (plate, ember) = (test.component::<Plate>().at.position, test.component::<Ember>().at.position);
    assert_eq!(test.component::<Area>().grid.find_path(hero_at(&test), ember), None, "the gate is shut");
    walk_to(&mut test, plate - vec2(80.0, 0.0));
    test.press(Key::D).run_until(600, |test| test.cx().get_component::<Gate>().is_none());
    let rats = test.cx().components::<Rat>().count();
    walk_to(&mut test, ember);
    assert!(test.cx().components::<Rat>().count() < rats - 3);

    test.tap(Key::Space).steps(60);
    assert!(test.service::<Quest>().has_ember && test.component::<Area>().place == Place::Village);
    let played = test.take_sounds_played();
    assert!(["squeak", "gate", "chime"].iter().all(|name| played.iter().any(|it| it.path().contains(name))));
    assert_eq!(notes(), "");
}

#[test]
fn a_save_in_the_middle_of_the_cut_scene_goes_on_in_another_run() {
    let saves = tempdir().unwrap();
    let start = || TestGame::setup(Rpg).options(Options::new().data_folder(saves.path())).without_drawing().start();
    let (mut first, mut second) = (start(), start());
    first.steps(200).tap(Key::Space).steps(40).tap(Key::F5).step();
    second.step().tap(Key::F9).step();
    let looks_at = |test: &Test| test.component::<engine::scene::CameraRig>().camera().position;
    let halfway = looks_at(&second);
    assert_eq!(looks_at(second.steps(30)), looks_at(first.steps(30)));
    assert!(looks_at(&second).x > halfway.x + 20.0);
    assert!(!Story::is_playing(second.tap(Key::Escape).step().cx()));
}

#[test]
fn the_mine_is_dark_but_for_its_fires_and_the_hearts() {
    let mut test = TestGame::setup(Rpg).options(Options::new().size(rpg::SCREEN.as_uvec2())).start();
    test.step().tap(Key::Escape).step();
    let heart = pixel(&test.screenshot(), 12, 10);
    go_down_the_mine(&mut test);
    assert!(heart[0] > 2 * heart[2].min(100) && pixel(&test.screenshot(), 12, 10) == heart);
    let hero = test.component::<engine::scene::CameraRig>().world_to_screen(hero_at(&test));
    let (picture, floor) = (test.screenshot(), (hero + vec2(20.0, 2.0)).as_uvec2());
    assert!(pixel(&picture, floor.x, floor.y)[0] > 2 * pixel(&picture, 366, 130)[0]);
}
