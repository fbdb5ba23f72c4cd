use engine::{prelude::*, testing::TestGame};
use schedule::every;

#[game]
#[derive(Default)]
struct Diary(Vec<(&'static str, u128)>);

#[every(0.5)]
fn often(diary: &mut Diary, time: &GameTime) {
    diary.0.push(("often", time.total().as_millis()));
}

#[every(1.0)]
fn seldom(diary: &mut Diary, time: &GameTime) -> Result<(), &'static str> {
    diary.0.push(("seldom", time.total().as_millis()));
    if diary.0.len() > 3 { Err("enough") } else { Ok(()) }
}

#[test]
fn functions_run_on_game_time_and_an_error_names_its_function() {
    let mut test = TestGame::setup(Diary::default()).without_drawing().start();
    test.steps(45).cx().pause();
    test.steps(600).cx().resume();
    assert_eq!(test.steps(15).game().0, [("often", 500), ("often", 1000), ("seldom", 1000)]);
    let error = test.try_steps(60).unwrap_err().to_string();
    assert!(error.contains("`seldom` (") && error.ends_with("every.rs:13): enough"), "{error}");
}
