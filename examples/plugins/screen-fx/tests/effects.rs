use engine::{prelude::*, testing::TestGame};
use engine_tests::{assert_same_picture, pixel};
use screen_fx::{FxSettings, Shake};

#[game(size = (128, 64))]
struct Lamps;

#[hooks]
impl Lamps {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(Rect::new(24.0, 24.0, 16.0, 16.0), Color::WHITE);
        canvas.rect(Rect::new(88.0, 24.0, 16.0, 16.0), Color::rgb(0.2, 0.2, 0.2));
    }
}

#[test]
fn what_is_bright_glows_unless_the_plugin_is_left_out() {
    let picture = TestGame::start(Lamps).step().screenshot();
    assert!(pixel(&picture, 44, 32)[0] > 20 && pixel(&picture, 108, 32)[0] == 0);
    let mut without = TestGame::setup(Lamps).options(Options::new().without_plugin("screen-fx")).start();
    assert_eq!(pixel(&without.step().screenshot(), 44, 32)[0], 0);
}

#[test]
fn a_shake_moves_the_picture_and_dies_down() {
    let mut test = TestGame::setup(Lamps)
        .services(|services| _ = services.add(FxSettings { bloom: 0.0, ..Default::default() }))
        .start();
    let still = test.step().screenshot();
    test.cx().emit(Shake(1.0));
    assert_ne!(test.step().screenshot(), still);
    assert_same_picture(&test.steps(60).screenshot(), &still, 0);
}
