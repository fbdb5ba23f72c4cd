use engine::{
    prelude::*,
    testing::{Monkey, TestGame},
};
use engine_tests::{Desktop, Process, capture_log, command, count_pixels, monkey_seeds, notes, tempdir, wait_until};
use platformer::{
    Platformer,
    controls::Action,
    enemy::Enemy,
    hero::Hero,
    level::Level,
    menus::{Finished, OptionsScreen, Title},
    saved::Profile,
};
use std::path::Path;

const GAME: &str = env!("CARGO_BIN_EXE_platformer");

fn start(saves: &Path) -> TestGame<Platformer> {
    capture_log();
    let mut test =
        TestGame::setup(Platformer::default()).options(Options::new().data_folder(saves)).without_drawing().start();
    test.steps(2);
    test
}

fn keys(test: &mut TestGame<Platformer>, keys: &[Key]) {
    keys.iter().for_each(|&key| _ = test.tap(key).steps(3));
}

/// Runs right, and jumps at whatever is in the way, and now and then at nothing, so that no two tries are alike.
fn play_to_the_flag(test: &mut TestGame<Platformer>) {
    let random = Random::with_seed(1);
    let should_jump = |cx: &Context| {
        let (hero, level) = (cx.get_component::<Hero>().unwrap(), cx.get_component::<Level>().unwrap());
        let at = |x, y| hero.position + vec2(x, y);
        let is_drop = (1..9).all(|row| !level.has_ground(at(6.0, 16.0 * row as f32)));
        let is_enemy = cx
            .components::<Enemy>()
            .any(|enemy| Rect::from_corners(at(0.0, -8.0), at(34.0, 8.0)).contains(enemy.position));
        let is_in_the_way = level.has_ground(at(12.0, 0.0)) || level.is_deadly(at(12.0, 0.0)) || is_enemy;
        if hero.is_on_ground() { is_drop || is_in_the_way || random.chance(0.02) } else { hero.velocity.y < 0.0 }
    };
    test.press(Key::D).run_until(60 * 300, |test| {
        _ = if should_jump(test.cx()) { test.press(Key::Space) } else { test.release(Key::Space) };
        test.cx().get_component::<Finished>().is_some()
    });
    test.release(Key::D).release(Key::Space).steps(45);
}

#[test]
fn both_levels_can_be_played_to_their_ends_and_progress_is_kept() {
    let saves = tempdir().unwrap();
    let mut test = start(saves.path());
    keys(&mut test, &[Key::Enter]);
    play_to_the_flag(&mut test);
    let coins = test.component::<Level>().coins;
    let played = test.take_sounds_played();
    assert!(coins > 0 && played.iter().filter(|sound| sound.path().ends_with("coin.wav")).count() == coins as usize);
    assert!(["sounds/theme.ogg", "sounds/jump.wav"].iter().all(|path| played.iter().any(|sound| sound == path)));
    assert!(test.take_samples_mixed().iter().any(|sample| sample[0] > 0.1));
    drop(test);

    let mut test = start(saves.path());
    assert_eq!(test.service::<Profile>().progress.best_coins, [coins]);
    keys(&mut test, &[Key::Down, Key::Enter]);
    assert_eq!(test.component::<Level>().number, 1);
    play_to_the_flag(&mut test);
    keys(&mut test, &[Key::Enter]);
    assert!(test.cx().get_component::<Title>().is_some() && test.cx().get_component::<Hero>().is_none());
    assert_eq!(notes(), "");
}

#[test]
fn an_enemy_hurts_from_the_side_and_is_beaten_from_above() {
    let saves = tempdir().unwrap();
    let mut test = start(saves.path());
    keys(&mut test, &[Key::Enter]);
    let enemies = test.cx().components::<Enemy>().count();
    for (offset, falls, left) in [(vec2(-4.0, 1.0), 1, enemies), (vec2(0.0, -20.0), 1, enemies - 1)] {
        let enemy = test.component::<Enemy>().position;
        test.component_mut::<Hero>().position = enemy + offset;
        test.steps(70);
        assert_eq!((test.component::<Hero>().falls, test.cx().components::<Enemy>().count()), (falls, left));
    }
}

#[test]
fn the_volume_and_a_rebound_key_are_kept() {
    let saves = tempdir().unwrap();
    let mut test = start(saves.path());
    use Key::*;
    keys(&mut test, &[Down, Enter, Left, Left, Up, Up, Enter, Enter, Escape]);
    drop(test);
    let test = start(saves.path());
    assert_eq!(test.service::<Audio>().bus_volume(Audio::MUSIC), 0.5);
    assert_eq!(test.service::<Bindings<Action>>().get(Action::Jump)[0], Enter.into());
}

#[test]
fn changed_settings_outlast_the_keys_that_go_back_in_time_and_a_closed_tab() {
    use Key::*;
    let saves = tempdir().unwrap();
    let mut test = start(saves.path());
    keys(&mut test, &[Enter, F5, Escape, Down, Enter, Left, Left, F9]);
    test.press(R).steps(20).release(R).step();
    assert!(test.service::<Scenes>().is_top::<OptionsScreen>());
    test.set_focused(false).step();
    assert_eq!(start(saves.path()).service::<Audio>().bus_volume(Audio::MUSIC), 0.5);
}

#[test]
fn a_quick_save_is_not_replaced_by_a_fall_or_by_the_title_screen() {
    use Key::*;
    let saves = tempdir().unwrap();
    let quick_save = || std::fs::read(saves.path().join("quick.snapshot")).unwrap();
    let mut test = start(saves.path());
    keys(&mut test, &[Enter, F5]);
    let good_save = quick_save();

    test.component_mut::<Hero>().position.y = 10_000.0;
    keys(&mut test, &[F5, F5]);
    assert_eq!(test.component::<Hero>().falls, 1);
    assert!(quick_save() == good_save);

    keys(test.steps(60), &[Escape, Down, Down]);
    test.tap(Enter).tap(F5).steps(3);
    assert!(test.service::<Scenes>().is_top::<Title>());
    assert!(quick_save() == good_save);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs X11")]
fn it_can_be_played_in_a_real_window() {
    let desktop = Desktop::start();
    let mut game = Process::start(desktop.command(GAME).env("ENGINE_LOG", "info"));
    let window = desktop.focus(&game);
    let fur = || count_pixels(&desktop.screenshot(&window), |it| it == [0xf0, 0x8a, 0x3c, 255]);
    wait_until("the title is shown", || {
        (count_pixels(&desktop.screenshot(&window), |it| it == [0xff, 0xf4, 0xe0, 255]) > 999).then_some(())
    });
    desktop.run("xdotool key Return");
    game.expect("level: The Meadow");
    wait_until("the fox is shown", || (fur() > 100).then_some(()));
    desktop.run("xdotool key Escape");
    game.expect("paused");
    desktop.run("wmctrl -c Foxglove");
    game.succeed();
}

#[test]
fn its_assets_are_inside_the_executable() {
    let program = std::fs::read(GAME).unwrap();
    let map = include_bytes!("../assets/tiles.tsx");
    assert!(program.windows(map.len()).any(|window| window == map));
    let home = tempdir().unwrap();
    let mut game = command(GAME, home.path());
    assert_eq!(
        Process::start(game.current_dir("/").envs([("ENGINE_OFFSCREEN", "1"), ("ENGINE_FRAMES", "3")])).succeed(),
        ""
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs X11")]
fn a_game_played_in_a_window_replays_to_the_same_picture() {
    capture_log();
    let desktop = Desktop::start();
    let recording = desktop.record_and_replay(GAME, |game, _| {
        desktop.wait_for_recorded_steps(3);
        desktop.run("xdotool key Return");
        game.expect("level: The Meadow");
        for keys in ["keydown d", "keydown space", "keyup space keyup d"] {
            desktop.run(&format!("xdotool {keys}"));
            desktop.wait_for_recorded_steps(10);
        }
    });
    let start = TestGame::setup(Platformer::default())
        .without_drawing()
        .start()
        .steps(2)
        .tap(Key::Enter)
        .steps(3)
        .component::<Hero>()
        .position;
    let test = TestGame::setup(Platformer::default()).without_drawing().replay(recording);
    let hero = test.component::<Hero>();
    // The keys are held for at least those steps, so the fox may also have run into harm and been sent back.
    assert!(hero.position.x > start.x || hero.falls > 0, "{}", hero.position);
}

#[test]
fn the_first_level_looks_as_it_should() {
    capture_log();
    let mut test = TestGame::setup(Platformer::default()).options(Options::new().size((480, 270))).start();
    test.steps(2).tap(Key::Enter).steps(10);
    test.assert_picture_within("tests/meadow.png", engine::testing::Tolerance::level(24).pixels(200));
}

#[test]
fn the_game_rewinds_to_the_same_state_and_picture() {
    capture_log();
    let mut test = TestGame::setup(Platformer::default()).options(Options::new().size((480, 270))).start();
    let title = test.snapshot();
    let play = |test: &mut TestGame<Platformer>| {
        test.steps(2).tap(Key::Enter).steps(3).press(Key::D).steps(20).press(Key::Space).steps(15);
        (test.component::<Hero>().position, test.screenshot())
    };
    assert!(play(&mut test) == play(test.restore(&title)));

    let saves = tempdir().unwrap();
    let mut test = start(saves.path());
    test.tap(Key::Enter).assert_rewinds(3).press(Key::D);
    let mut furthest = 0.0_f32;
    for _ in 0..10 {
        test.press(Key::Space).assert_rewinds(30).release(Key::Space).assert_rewinds(20);
        furthest = furthest.max(test.component::<Hero>().position.x);
    }
    test.tap(Key::Escape).assert_rewinds(3).tap(Key::Escape).assert_rewinds(3);
    assert!(furthest > 200.0, "{furthest}");
}

#[test]
fn time_turns_back_as_far_as_the_levels_start_and_a_quick_save_outlasts_the_run() {
    let (saves, place) = (tempdir().unwrap(), |test: &TestGame<Platformer>| test.component::<Hero>().position);
    let mut test = start(saves.path());
    keys(&mut test, &[Key::Enter]);
    let start_x = place(&test).x;
    let earlier = place(test.press(Key::D).steps(40));
    assert_eq!(place(test.steps(20).release(Key::D).press(Key::R).steps(10)), earlier);
    assert_eq!(place(test.steps(100)).x, start_x);

    test.release(Key::R).press(Key::D).press(Key::Space).steps(90).release(Key::D).release(Key::Space).steps(2);
    let saved = (place(test.tap(Key::F5).step()), test.component::<Level>().coins);
    let later = place(test.steps(30));
    drop(test);
    let mut test = start(saves.path());
    assert_eq!((place(test.tap(Key::F9).step()), test.component::<Level>().coins), saved);
    assert_eq!(place(test.steps(30)), later);
    assert!(test.service::<Scenes>().is_top::<Level>() && !notes().contains("WARN"));
}

#[test]
fn the_monkey_finds_no_fault() {
    let monkey = |seed| {
        Monkey::new(Platformer::default)
            .seed(seed)
            .check("the hero is somewhere", |test| test.cx().components::<Hero>().all(|it| it.position.is_finite()))
    };
    for seed in monkey_seeds(2) {
        monkey(seed).without_drawing().run(3_000);
        if seed.is_multiple_of(2) {
            monkey(seed).options(Options::new().size((320, 180))).disturb_every(30).run(300);
        }
    }
}
