use super::*;
use engine::testing::TestGame;

#[test]
fn a_star_over_the_basket_is_caught() {
    let mut test = TestGame::start(Catcher::default());
    test.cx().add_component(Star { position: vec2(400.0, 500.0) });
    test.steps(20);
    assert_eq!((test.service::<Score>().caught, test.take_sounds_played().len()), (1, 1));
}

#[test]
fn three_misses_end_the_game_and_enter_starts_another() {
    let mut test = TestGame::setup(Catcher::default()).without_drawing().start();
    test.press(Key::Left).run_until(3600, |test| test.service::<Score>().is_over());
    assert_eq!(test.tap(Key::Enter).step().service::<Score>().missed, 0);
}
