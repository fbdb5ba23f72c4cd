use asteroids::{
    Asteroids, Screen,
    rock::{Rock, Size},
    score::Score,
    ship::Ship,
};
use engine::{
    prelude::*,
    testing::{Monkey, TestGame},
};
use engine_tests::{Desktop, Process, TempDir, command, count_pixels, monkey_seeds, tempdir, wait_until};

const GAME: &str = env!("CARGO_BIN_EXE_asteroids");

fn playing() -> TestGame<Asteroids> {
    let mut test = TestGame::setup(Asteroids::default()).without_drawing().start();
    test.tap(Key::Enter).step();
    test
}

fn still_rock(test: &TestGame<Asteroids>, size: Size, position: Vec2) {
    test.cx().add_component(Rock::new(size, position, 0.0, &Random::with_seed(0)));
}

#[test]
fn the_ship_turns_half_a_circle_in_a_second() {
    let mut test = playing();
    let angle = |test: &mut TestGame<Asteroids>| test.component::<Ship>().angle.to_degrees();
    let before = angle(&mut test);
    assert!((angle(test.press(Key::D).steps(60)) - before - 180.0).abs() < 0.01);
    assert!((angle(test.release(Key::D).press(Key::Left).steps(60)) - before).abs() < 0.01);
}

#[test]
fn a_shot_splits_a_rock_and_an_empty_field_brings_the_next_wave() {
    let mut test = playing();
    test.cx().remove_components::<Rock>();
    still_rock(&test, Size::Large, vec2(640.0, 150.0));
    test.tap(Key::Space).steps(30);
    assert_eq!(Vec::from_iter(test.cx().components::<Rock>().map(|rock| rock.size)), [Size::Medium; 2]);
    assert_eq!(test.service::<Score>().points, 20);
    test.press(Key::Space).run_until(600, |test| test.game().wave == 2);
    assert_eq!((test.service::<Score>().points, test.cx().components::<Rock>().count()), (520, 5));
}

#[test]
fn three_crashes_end_the_game_and_enter_starts_another() {
    let mut test = playing();
    for ships in [2, 1, 0] {
        test.cx().remove_components::<Rock>();
        still_rock(&test, Size::Small, Vec2::ZERO);
        test.run_until(600, |test| test.cx().get_component::<Ship>().is_some_and(|ship| ship.shield <= 0.0));
        still_rock(&test, Size::Small, vec2(640.0, 360.0));
        assert_eq!(test.steps(2).service::<Score>().ships, ships);
    }
    test.run_until(200, |test| test.game().screen == Screen::GameOver);
    let score = test.tap(Key::Enter).step().service::<Score>();
    assert_eq!((score.points, score.best, score.ships), (0, 300, 3));
}

#[test]
fn the_demo_scores_but_sets_no_record() {
    let mut test = TestGame::setup(Asteroids::default()).without_drawing().start();
    test.run_until(1200, |test| test.service::<Score>().points > 500);
    assert_eq!((test.game().screen, test.service::<Score>().best), (Screen::Title, 0));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only there can a program be started with no display")]
fn with_no_display_it_says_so_and_saves_a_picture_of_the_demo() {
    let home = tempdir().unwrap();
    let mut game = Process::start(&mut command(GAME, home.path()));
    game.expect("there is no display");
    let picture = Image::decode(&std::fs::read(game.expect("Saved a picture: ")).unwrap()).unwrap();
    assert!(count_pixels(&picture, |it| it == [255; 4]) > 3000, "the title is missing");
    game.succeed();
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs X11")]
fn asteroids_can_be_played_in_a_real_window() {
    let desktop = Desktop::start();
    let mut game = Process::start(desktop.command(GAME).envs([("ENGINE_LOG", "info"), ("ENGINE_SEED", "1")]));
    let window = desktop.focus(&game);
    // The game runs on while the test waits, so nothing here needs the player's ship to survive.
    let is_ship_colored = |[r, g, b, _]: [u8; 4]| r < 180 && g > 230 && b > 230;
    wait_until("the demo's ship is shown", || {
        (count_pixels(&desktop.screenshot(&window), is_ship_colored) > 20).then_some(())
    });
    desktop.run("xdotool keydown d keydown space key Return");
    game.expect("screen: Playing");
    game.expect("score: ");
    desktop.run("xdotool keyup d keyup space key grave s p a Tab 9 Return grave");
    assert!(game.expect("rocks: ").parse::<u32>().unwrap() >= 9);
    desktop.run("xdotool key F11");
    desktop.wait_for_size(&window, 1600, 900);
    desktop.run(&format!("wmctrl -i -c {window}"));
    game.succeed();
}

#[test]
fn shots_are_heard_and_the_high_score_outlasts_the_game() {
    let saves = tempdir().unwrap();
    let mut test = start_with_saves(&saves);
    assert_eq!(test.steps(300).take_sounds_played(), ["engine.wav"]);
    test.tap(Key::Enter).step().cx().remove_components::<Rock>();
    still_rock(&test, Size::Small, vec2(640.0, 150.0));
    test.step().take_sounds_played();
    assert_eq!(test.tap(Key::Space).steps(30).take_sounds_played(), ["shot.wav", "blast.wav"]);
    drop(test);
    assert_eq!(start_with_saves(&saves).service::<Score>().best, 100);
}

fn start_with_saves(saves: &TempDir) -> TestGame<Asteroids> {
    TestGame::setup(Asteroids::default()).options(Options::new().data_folder(saves.path())).without_drawing().start()
}

#[test]
fn a_record_is_saved_in_mid_game_when_the_focus_goes() {
    let saves = tempdir().unwrap();
    let mut test = start_with_saves(&saves);
    test.tap(Key::Enter).step().service_mut::<Score>().add(700);
    test.set_focused(false).step();
    assert_eq!(start_with_saves(&saves).service::<Score>().best, 700);
}

#[test]
fn a_record_that_could_not_be_saved_is_tried_again_at_exit() {
    let saves = tempdir().unwrap();
    let mut test = start_with_saves(&saves);
    let obstacle = engine_tests::BlockedFolder::new(saves.path());
    test.tap(Key::Enter).step().service_mut::<Score>().add(700);
    test.tap(Key::Escape).steps(2).tap(Key::Escape).steps(2);
    assert_eq!(test.game().screen, Screen::Title);
    drop(obstacle);
    assert!(test.tap(Key::Escape).step().has_ended());
    assert_eq!(start_with_saves(&saves).service::<Score>().best, 700);
}

#[test]
fn engine_list_shows_the_plugins_and_exits() {
    let home = tempdir().unwrap();
    let list = Process::start(command(GAME, home.path()).env("ENGINE_LIST", "1")).succeed();
    let has = |parts: [&str; 4]| list.lines().any(|line| parts.iter().all(|part| line.contains(part)));
    assert!(has(["service", " 0 ", "Console", "console/src/service.rs:"]), "{list}");
    assert!(
        has(["service", "ScreenFx", "screen_fx", "lib.rs:"]) && has(["COMMANDS", "spawn", "asteroids", "cheats.rs:"]),
        "{list}"
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs X11")]
fn a_game_played_in_a_window_replays_to_the_same_picture() {
    let desktop = Desktop::start();
    let recording = desktop.record_and_replay(GAME, |game, window| {
        desktop.run("xdotool key Return keydown d keydown space");
        game.expect("score: ");
        desktop.run(&format!("xdotool keydown w windowsize {window} 800 500"));
        desktop.wait_for_size(window, 800, 500);
        desktop.wait_for_recorded_steps(10);
        desktop.run("xdotool keyup d keyup w keyup space");
    });
    assert!(TestGame::setup(Asteroids::default()).without_drawing().replay(recording).service::<Score>().points > 0);
}

#[test]
fn the_title_looks_as_it_should() {
    let mut test = TestGame::setup(Asteroids::default()).options(Options::new().size((480, 270))).start();
    test.frame(std::time::Duration::from_millis(250));
    test.assert_picture_within("tests/title.png", engine::testing::Tolerance::level(24).pixels(200));
}

#[test]
fn the_game_rewinds_to_the_same_state_and_picture() {
    let mut test = playing();
    test.press(Key::Space).press(Key::D).press(Key::W).assert_rewinds(1200);
    assert!(test.service::<Score>().points > 0);

    let mut test = TestGame::setup(Asteroids::default()).options(Options::new().size((480, 270))).start();
    let snapshot = test.tap(Key::Enter).press(Key::Space).press(Key::D).steps(5).snapshot();
    let later = test.steps(20).screenshot();
    assert!(test.steps(10).restore(&snapshot).steps(20).screenshot() == later);
}

#[test]
fn the_monkey_finds_no_fault() {
    let monkey = |seed| {
        Monkey::new(Asteroids::default)
            .seed(seed)
            .check("there is one ship at most", |test| test.cx().components::<Ship>().count() <= 1)
    };
    for seed in monkey_seeds(2) {
        monkey(seed).without_drawing().run(3_000);
        if seed.is_multiple_of(2) {
            monkey(seed).options(Options::new().size((320, 180))).disturb_every(30).run(300);
        }
    }
}
