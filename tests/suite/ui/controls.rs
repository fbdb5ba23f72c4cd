//! Leaving the controls screen's "press a key", and binding what usually cancels it.

use super::*;

#[derive(Actions, Clone, Copy, Debug, PartialEq)]
enum Act {
    #[bind(Key::Space, GamepadButton::South)]
    Jump,
    #[bind(Key::Escape)]
    Pause,
}

#[game]
#[derive(Default)]
struct Settings {
    backs: u32,
    is_hidden: bool,
    is_covered: bool,
}

#[hooks]
impl Settings {
    fn update(&mut self, ui: &Ui, bindings: &mut Bindings<Act>) {
        if !self.is_hidden {
            ui.panel("settings").centered().width(500.0).show(|ui| {
                ui.controls("controls", bindings);
                self.backs += u32::from(ui.button("Back").pressed());
            });
        }
        if self.is_covered {
            ui.modal("notice");
        }
    }
}

fn waiting_for(action: &str) -> TestGame<Settings> {
    let mut test = setup(Settings::default()).options(Options::new().size((800, 600))).without_drawing().start();
    test.step().click_widget(action).steps(2);
    test
}

fn bound(test: &TestGame<Settings>, action: Act) -> String {
    let bindings = test.service::<Bindings<Act>>();
    assert_eq!(bindings.rebinding(), None);
    bindings.get(action)[0].to_string()
}

#[test]
fn an_action_that_starts_on_escape_can_get_it_back() {
    let mut test = waiting_for("Pause");
    assert_eq!(test.widget("how to cancel").text, "To cancel: click elsewhere");
    assert_eq!(bound(test.tap(Key::P).steps(2), Act::Pause), "P");
    assert_eq!(bound(test.click_widget("Pause").steps(2).tap(Key::Escape).steps(2), Act::Pause), "Escape");
}

#[test]
fn the_screen_says_how_to_cancel_on_each_device() {
    let mut test = waiting_for("Jump");
    assert_eq!(test.widget("how to cancel").text, "To cancel: Esc / click elsewhere");
    assert_eq!(bound(test.tap(Key::Escape).steps(2), Act::Jump), "Space");
    assert_eq!(test.tap(GamepadButton::South).steps(2).widget("how to cancel").text, "To cancel: View");
    assert_eq!(bound(test.tap(GamepadButton::Select).steps(2), Act::Jump), "Space");
    test.touch(0, point_of(&test, "Jump") + 1.0).step().lift(0).steps(2);
    assert_eq!(test.widget("how to cancel").text, "To cancel: tap the screen");
    test.touch(0, point_of(&test, "Back")).step().lift(0).steps(2);
    assert_eq!((bound(&test, Act::Jump), test.game().backs), ("Space".into(), 1));
}

#[test]
fn a_click_binds_only_on_the_waiting_row() {
    let mut test = waiting_for("Jump");
    assert_eq!(bound(test.click_widget("Back").steps(2), Act::Jump), "Space");
    assert_eq!(test.game().backs, 1);
    assert_eq!(bound(test.click_widget("Jump").steps(2).click(Vec2::ONE).steps(2), Act::Jump), "Space");
    assert_eq!(bound(test.click_widget("Jump").steps(2).click_widget("Jump").steps(2), Act::Jump), "Mouse Left");
}

#[test]
fn a_screen_that_goes_or_is_covered_stops_waiting() {
    for is_hidden in [false, true] {
        let mut test = waiting_for("Jump");
        *test.game_mut() = Settings { is_hidden, is_covered: !is_hidden, backs: 0 };
        assert_eq!(bound(test.step().tap(Key::J).steps(2), Act::Jump), "Space");
    }
}

#[test]
fn a_key_is_shown_by_the_letter_that_is_on_it() {
    let mut test = waiting_for("Jump");
    test.input(InputEvent::KeyMeaning(Key::Y, Some(Key::Z))).tap(Key::Y).steps(2);
    assert_eq!(bound(&test, Act::Jump), "Y");
    test.widget("Jump/Z");
}
