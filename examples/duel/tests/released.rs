//! What released versions of the game wrote.

use duel::{Ball, Bumper, Control, Duel, Pitch};
use engine::{prelude::*, snapshots::Timeline, testing::TestGame};
use engine_tests::{capture_log, copy_of_fixtures, fixture, notes};

fn bumpers(test: &TestGame<Duel>) -> Vec<Vec2> {
    test.cx().components::<Bumper>().map(|bumper| bumper.at.position).collect()
}

#[track_caller]
fn assert_near(actual: Vec2, expected: Vec2) {
    assert!(actual.distance(expected) < 1.0, "{actual}, not {expected}");
}

#[test]
fn a_released_snapshot_of_a_match_plays_on() {
    capture_log();
    let saves = copy_of_fixtures("games-0e0215f/duel");
    let options = Options::new().data_folder(saves.path());
    let mut test = TestGame::setup(Duel::default()).options(options).without_drawing().start();
    test.steps(2).service::<Timeline>().load("match");
    test.step();
    assert_eq!(test.component::<Pitch>().score, [0, 2]);
    assert_eq!(test.component::<Pitch>().controls, [Control::Player(0), Control::Computer]);
    assert_eq!(test.component::<Ball>().at.position, vec2(454.862_67, 256.953_86));
    assert_eq!(test.component::<Ball>().body.velocity, vec2(-913.0673, -84.67127));
    assert_eq!(bumpers(&test), [vec2(524.1663, 303.379_67), vec2(527.5753, 245.809_65)]);

    // These are where the release had them ten steps after it saved.
    test.steps(10);
    assert_near(test.component::<Ball>().at.position, vec2(308.8, 243.4));
    assert_near(bumpers(&test)[0], vec2(598.8, 304.3));

    test.press(Key::W).run_until(6000, |test| test.component::<Pitch>().score[1] == 3);
    assert_eq!(notes(), "");
}

/// Where the bumpers end depends on the rules of physics, which a replay does not hold.
#[test]
fn a_released_replay_ends_with_its_goal() {
    capture_log();
    let replay = fixture("games-0e0215f/duel/first-goal.replay");
    let test = TestGame::setup(Duel::default()).without_drawing().replay(replay);
    assert_eq!(test.component::<Pitch>().controls, [Control::Player(0), Control::Player(1)]);
    assert_eq!(test.component::<Pitch>().score, [1, 0]);
    assert_eq!(notes(), "");
}
