//! What released versions of the game wrote.

use engine::{prelude::*, testing::TestGame};
use engine_tests::{TempDir, assert_replays_as_released, capture_log, copy_of_fixtures, notes};
use platformer::{Platformer, controls::Action, enemy::Enemy, hero::Hero, level::Level, saved::Profile};

fn start(saves: &TempDir) -> TestGame<Platformer> {
    capture_log();
    let options = Options::new().data_folder(saves.path());
    let mut test = TestGame::setup(Platformer::default()).options(options).without_drawing().start();
    test.steps(2);
    test
}

#[test]
fn released_progress_settings_and_keys_open_whole() {
    let saves = copy_of_fixtures("games-0e0215f/platformer");
    let mut test = start(&saves);
    assert_eq!(test.service::<Profile>().progress.best_coins, [11]);
    assert_eq!(test.service::<Audio>().bus_volume(Audio::MUSIC), 0.5);
    assert_eq!(test.service::<Audio>().bus_volume(Audio::EFFECTS), 0.900_000_04);
    let jump = [Binding::from(Key::J), Key::Up.into(), GamepadButton::South.into()];
    assert_eq!(test.service::<Bindings<Action>>().get(Action::Jump), jump);

    test.tap(Key::Down).steps(3).tap(Key::Enter).steps(3);
    assert_eq!(test.component::<Level>().number, 1, "the second level is open");
    assert_eq!(notes(), "");
}

#[test]
fn a_released_quick_save_plays_on() {
    let saves = copy_of_fixtures("games-0e0215f/platformer");
    let mut test = start(&saves);
    test.tap(Key::F9).step();
    assert_eq!(test.component::<Level>().number, 1);
    assert_eq!(test.component::<Hero>().position, vec2(193.333_47, 185.0));
    assert_eq!(test.cx().components::<Enemy>().count(), 7);

    test.press(Key::J).steps(10);
    assert!(test.component::<Hero>().position.y < 160.0, "the fox jumps");
    assert_eq!(notes(), "");
}

fn describe(cx: &Context) -> engine::Result<String> {
    let depth = cx.get_service::<Scenes>()?.depth();
    let music = cx.get_service::<Profile>()?.settings.music;
    let level = cx.get_component::<Level>().map(|level| (level.number, level.coins));
    let hero = cx.get_component::<Hero>().map(|hero| format!("{:.2}, {} falls", hero.position, hero.falls));
    let enemies: Vec2 = cx.components::<Enemy>().map(|enemy| enemy.position).sum();
    Ok(format!("{depth} scenes, music {music:.2}, level {level:?}, hero {hero:?}, enemies at {enemies:.2}"))
}

#[test]
fn a_released_replay_plays_as_it_did() {
    capture_log();
    assert_replays_as_released(Platformer::default(), "platformer", describe);
}
