//! Every widget by every device, and what the game still sees.

use super::*;
use engine::input::{GamepadButton as Pad, Touches};

fn point_in(test: &Test, name: &str, share: f32) -> Vec2 {
    let widget = test.widget(name);
    vec2(widget.bounds.x + widget.bounds.w * share, widget.bounds.center().y)
}

fn expected() -> Values {
    let (presses, name, bag) = (vec!["Go".into()], "Q".into(), vec![0, 2, 1, 0]);
    Values { presses, is_on: true, volume: 1.0, chosen: 1, picked: 2, page: 1, name, bag, is_open: false }
}

#[test]
fn by_mouse() {
    let mut test = screen(everything);
    for name in ["Two", "Go", "Hints", "Speed", "Land", "Fell", "Name"] {
        test.click_widget(name).step();
    }
    let (from, to) = (test.widget("Volume").click_point.unwrap(), vec2(799.0, 0.0));
    test.type_text("Q").step().drag(from, to).drag_widget("cell 0", "cell 2");
    assert_eq!(values(&test), expected());
}

#[test]
fn by_touch() {
    let mut test = screen(everything);
    for name in ["Two", "Go", "Hints", "Speed", "Land", "Fell", "Name", "Q", "Done"] {
        let point = test.widget(name).click_point.unwrap();
        test.touch(3, point).step().lift(3).step();
    }
    let [volume, from, to] = ["Volume", "cell 0", "cell 2"].map(|name| test.widget(name).click_point.unwrap());
    test.touch(0, volume).step().touch(0, vec2(799.0, volume.y)).step().lift(0).step();
    // A second finger works while the first rests on the game.
    test.touch(0, Vec2::ONE).step().touch(1, from).step().touch(1, to).step();
    assert_eq!((test.service::<Ui>().dragged(), test.service::<Touches>().all().len()), (Some(0), 1));
    test.lift(1).step();
    assert_eq!(values(&test), expected());
}

#[test]
fn by_keys() {
    use Key::*;
    let mut test = screen(everything);
    tap_each(&mut test, &[Right, Down, Enter, S, Space, Tab]);
    tap_each(&mut test, &[Right; 25]);
    tap_each(&mut test, &[Down, D, Down, Enter, Down, Down, Enter, Down]);
    test.type_text("Q").step();
    tap_each(&mut test, &[Tab, Space, Right, Right, Space]);
    assert_eq!(values(&test), expected());
}

#[test]
fn by_gamepad() {
    use Pad::*;
    let mut test = screen(everything);
    tap_each(&mut test, &[RightBumper, Down, South, Down, South, Down]);
    test.move_stick(Stick::Left, Vec2::X).steps(200).move_stick(Stick::Left, Vec2::ZERO).step();
    tap_each(&mut test, &[Down, Right, Down, South, Up, South, Down, South]);
    assert_eq!(focus(&test), "Q");
    tap_each(&mut test, &[South, South, West, Start]);
    assert_eq!((focus(&test), test.find_widget("on-screen keyboard")), ("Name".into(), None));
    test.focus_widget("cell 0").step();
    tap_each(&mut test, &[South, Right, Right, South]);
    assert_eq!(values(&test), expected());
}

#[test]
fn a_press_that_leaves_its_button_or_is_cancelled_does_nothing() {
    let mut test = screen(everything);
    let on = point_in(&test, "Go", 0.5);
    test.drag(on, Vec2::ZERO).drag(Vec2::ZERO, on).touch(0, on).step();
    test.input(InputEvent::Touch(engine::input::TouchId(0), engine::input::TouchPhase::Cancelled, on)).step();
    test.drag(point_in(&test, "cell 0", 0.5), Vec2::ZERO).focus_widget("cell 1").step();
    tap_each(&mut test, &[Key::Space, Key::Right, Key::Escape]);
    assert_eq!((values(&test).presses.len(), values(&test).bag, focus(&test)), (0, vec![1, 2, 0, 0], "2".into()));
}

#[derive(Actions, Clone, Copy, Debug, PartialEq)]
enum Act {
    #[bind(Binding::WASD, Stick::Left)]
    Walk,
    #[bind(Key::Space, MouseButton::Left, Pad::South, Key::Q, Binding::WHEEL)]
    FireBow,
    #[bind(Key::E, Pad::West)]
    Talk,
}

/// Notes all that reaches the game.
#[component]
struct Player;

#[hooks]
impl Player {
    fn update(&self, input: &Bindings<Act>, keys: &Keyboard) {
        let acts =
            Act::ALL.iter().filter(|&&act| input.was_pressed(act) || input.is_down(act) || input.was_released(act));
        acts.for_each(|act| note(format_args!("{act:?}")));
        keys.text().chars().for_each(note);
    }

    #[event]
    fn input(&self, event: &InputEvent) {
        if matches!(
            event,
            InputEvent::KeyPressed(_) | InputEvent::KeyReleased(_) | InputEvent::MouseReleased(_) | InputEvent::Text(_)
        ) {
            note("event");
        }
    }
}

#[test]
fn what_the_ui_takes_does_not_reach_the_game_even_after_the_ui_has_gone() {
    let mut test = screen(everything);
    test.cx().add_component(Player);
    test.step()
        .click_widget("Go")
        .scroll(1.0)
        .steps(2)
        .tap(Key::W)
        .tap(Pad::South)
        .move_stick(Stick::Left, Vec2::Y)
        .steps(2);
    test.move_stick(Stick::Left, Vec2::ZERO).click_widget("Name").steps(2).tap(Key::Q).type_text("q").steps(2);
    test.tap(Key::Escape).step().focus_widget("Go").step().press(Key::Space).press(Pad::South).step();
    test.game_mut().declare = |_, _| {};
    test.steps(3).release(Key::Space).release(Pad::South).steps(2);
    assert_eq!(notes(), "");
    test.tap(Key::Space).step();
    assert_mentions(notes(), &["event", "FireBow"]);
}

#[test]
fn the_game_keeps_what_the_ui_has_no_use_for() {
    let mut test = screen(|values, ui| {
        ui.label("Score 12");
        ui.row().anchor(Anchor::TopRight).pointer_only().show(|ui| values.button(ui, "Pause"));
    });
    test.cx().add_component(Player);
    let on_label = point_in(&test, "Score 12", 0.5);
    for control in [Key::Space.into(), Pad::South.into(), engine::bindings::Control::Mouse(MouseButton::Left)] {
        test.step().move_mouse(on_label).tap(control).step();
        assert_mentions(notes(), &["FireBow"]);
    }
    test.click_widget("Pause").step();
    assert_eq!((notes(), values(&test).presses), (String::new(), vec!["Pause".to_owned()]));
    assert!(test.service::<Ui>().is_pointer_over());
}

#[test]
fn a_tooltip_comes_after_half_a_second_by_pointer_focus_or_finger() {
    let shows = |test: &mut Test| [20, 15].map(|steps| test.steps(steps).find_widget("Shows the way").is_some());
    let [mut mouse, mut keys, mut finger] = [(); 3].map(|()| screen(everything));
    let point = point_in(&mouse, "Hints", 0.2);
    assert_eq!(
        [shows(mouse.move_mouse(point)), shows(keys.focus_widget("Hints")), shows(finger.touch(0, point))],
        [[false, true]; 3]
    );
    assert_eq!(mouse.move_mouse(Vec2::ZERO).step().find_widget("Shows the way"), None);
}

#[test]
fn sliders_keep_to_their_range_and_step_and_leave_a_value_alone_until_moved() {
    let mut test = screen(|values, ui| {
        ui.slider("Whole", &mut values.chosen, 3..=10);
        ui.slider("Stepped", &mut values.volume, 0.0..=1.0).step(0.3);
        ui.slider("Empty", &mut values.page, 5..=5);
    });
    assert_eq!(values(&test).chosen, 0);
    tap_each(&mut test, &[Key::Right, Key::Right, Key::Down]);
    let volumes = [(); 5].map(|()| (values(test.tap(Key::Right).step()).volume * 100.0).round());
    assert_eq!((values(&test).chosen, volumes), (4, [30.0, 60.0, 90.0, 100.0, 100.0]));
    tap_each(&mut test, &[Key::Down, Key::Right]);
    assert_eq!(values(&test).page, 0);
}

#[game]
#[derive(Default)]
struct Settings {
    changes: u32,
}

#[hooks]
impl Settings {
    fn update(&mut self, ui: &Ui, bindings: &mut Bindings<Act>) {
        ui.panel("settings").centered().show(|ui| {
            self.changes += u32::from(ui.controls("controls", bindings).changed());
            ui.prompt(bindings, Act::Walk, "Walk").key("prompt");
        });
    }
}

#[test]
fn the_controls_screen_rebinds_shows_clashes_and_follows_the_device() {
    let mut test = setup(Settings::default()).options(Options::new().size((800, 900))).without_drawing().start();
    let talk = |test: &TestGame<Settings>| {
        Vec::from_iter(test.service::<Bindings<Act>>().get(Act::Talk).iter().map(ToString::to_string))
    };
    test.step().widget("prompt/WASD");
    test.click_widget("Talk").steps(2).widget("Talk/waiting");
    // A key that the UI would take is the answer now.
    test.tap(Key::S).steps(3);
    assert_eq!(
        (talk(&test), focus(&test), test.game().changes),
        (vec!["S".into(), "Gamepad West".into()], "Talk".into(), 1)
    );
    assert_eq!(test.widget("Talk/clash").text, "Also used for: Walk");

    test.tap(Pad::South).steps(2).tap(Pad::South).steps(3);
    assert_eq!((talk(&test)[1].as_str(), test.find_widget("waiting")), ("Gamepad South", None));
    test.widget("prompt/L stick");
    let row = test.widget("Talk").click_point.unwrap();
    (0..2).for_each(|_| _ = test.touch(0, row).step().lift(0).steps(2));
    assert_eq!((talk(&test)[0].as_str(), test.find_widget("waiting")), ("S", None));
    test.move_mouse(Vec2::ZERO).click_widget("reset").steps(2);
    assert_eq!(talk(&test), ["E", "Gamepad West"]);
}
