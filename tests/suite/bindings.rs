use crate::support::*;
use engine::bindings::Control;

#[derive(Actions, Clone, Copy, Debug, PartialEq)]
enum Action {
    #[bind(Key::Space, MouseButton::Left, GamepadButton::South)]
    Fire,
    #[bind((Key::Q, Key::E), Binding::horizontal(Stick::Right))]
    Turn,
    #[bind(Binding::WASD, Stick::Left)]
    Walk,
    #[bind(Binding::WHEEL)]
    ZoomIn,
    Unbound,
}

#[game]
struct Player;

#[hooks]
impl Player {
    fn update(&self, input: &Bindings<Action>) {
        let fire = [input.was_pressed(Action::Fire), input.is_down(Action::Fire), input.was_released(Action::Fire)];
        note(String::from_iter(fire.into_iter().zip(['+', '=', '-']).map(|(on, mark)| if on { mark } else { '.' })));
    }
}

fn texts(input: &Bindings<Action>, action: Action) -> Vec<String> {
    input.get(action).iter().map(Binding::to_string).collect()
}

#[test]
fn a_button_follows_every_device_and_keeps_taps() {
    let mut test = start(Player);
    test.tap(Key::Space).step().press(MouseButton::Left).step().press(GamepadButton::South).step();
    test.release(MouseButton::Left).step().release(GamepadButton::South).step();
    assert_eq!(notes(), "+.-, +=., +=., .=., ..-");
}

#[test]
fn axes_and_vectors_combine_their_controls_and_diagonals_are_no_faster() {
    let mut test = start(Player);
    let read =
        |input: &Bindings<Action>| (input.axis(Action::Turn), input.vector(Action::Walk), input.axis(Action::ZoomIn));
    let (turn, walk, zoom) = test.press(Key::Q).press(Key::W).press(Key::D).scroll(3.0).step().call(read);
    assert!((turn, zoom) == (-1.0, 3.0) && walk.abs_diff_eq(vec2(1.0, -1.0).normalize(), 1e-6));
    test.set_focused(false).move_stick(Stick::Right, vec2(0.6, 0.0)).move_stick(Stick::Left, vec2(0.0, 1.0));
    let (turn, walk, zoom) = test.step().call(read);
    assert!((turn - 0.5).abs() < 1e-6 && (walk, zoom) == (Vec2::Y, 0.0));
}

#[test]
fn rebinding_takes_the_next_control_which_does_nothing_until_pressed_again() {
    let mut test = start(Player);
    test.service_mut::<Bindings<Action>>().rebind(Action::Fire);
    test.step().press(Key::X).steps(2).release(Key::X).step().tap(Key::Space).step().tap(Key::X).step();
    assert_eq!(notes(), "..., ..., ..., ..., ..., +.-");
    test.service_mut::<Bindings<Action>>().rebind(Action::Fire);
    test.tap(Key::Escape).step().service_mut::<Bindings<Action>>().rebind_part(Action::Walk, 2);
    test.tap(Key::J).step().service_mut::<Bindings<Action>>().rebind(Action::Unbound);
    let input = test.press(GamepadButton::North).step().service::<Bindings<Action>>();
    assert_eq!(texts(&input, Action::Fire), ["X", "Mouse Left", "Gamepad South"]);
    assert_eq!(texts(&input, Action::Walk)[0], "W / S / J / D");
    assert_eq!(Vec::from_iter(input.actions_using(Control::Gamepad(GamepadButton::North))), [Action::Unbound]);
}

#[test]
fn stored_bindings_come_back_and_keep_actions_that_the_game_lacks() {
    let stored = "format = 1\n[actions]\nzoom_in = [' page down/PAGEUP ', '1']\nRetired = ['F']\n";
    let input: Bindings<Action> = toml::from_str(stored).unwrap();
    let again: Bindings<Action> = toml::from_str(&toml::to_string(&input).unwrap()).unwrap();
    assert_eq!(texts(&again, Action::ZoomIn), ["PageDown / PageUp", "Digit1"]);
    assert_eq!(again.get(Action::Walk), [Binding::WASD, Stick::Left.into()]);
    assert_mentions(toml::to_string(&again).unwrap(), &["format = 1", "Retired = [\"F\"]"]);
    let error_of = |text| toml::from_str::<Bindings<Action>>(text).unwrap_err();
    assert_mentions(error_of("[actions]\nFire = ['Spcae']"), &["line 2", "no control named \"Spcae\""]);
    assert_mentions(error_of("format = 2"), &["newer format 2"]);
}

#[test]
fn a_tap_within_a_step_moves_a_vector_for_that_step() {
    let mut test = start(Player);
    let walk = |input: &Bindings<Action>| input.vector(Action::Walk);
    assert_eq!([test.tap(Key::S).step().call(walk), test.step().call(walk)], [Vec2::Y, Vec2::ZERO]);
}

#[test]
fn a_control_that_the_action_has_already_changes_places() {
    let mut test = start(Player);
    test.service_mut::<Bindings<Action>>().rebind(Action::Fire);
    test.tap(MouseButton::Left).steps(2).service_mut::<Bindings<Action>>().rebind_part(Action::Walk, 0);
    let input = test.tap(Key::S).step().service::<Bindings<Action>>();
    assert_eq!(texts(&input, Action::Fire), ["Mouse Left", "Space", "Gamepad South"]);
    assert_eq!(texts(&input, Action::Walk)[0], "S / W / A / D");
}

#[test]
fn a_stick_that_was_pushed_before_a_rebinding_is_not_chosen() {
    let mut test = start(Player);
    test.move_stick(Stick::Left, Vec2::Y).step().service_mut::<Bindings<Action>>().rebind(Action::Unbound);
    assert_eq!(test.steps(3).service::<Bindings<Action>>().rebinding(), Some(Action::Unbound));
    test.move_stick(Stick::Left, Vec2::ZERO).step().move_stick(Stick::Left, Vec2::Y).step();
    assert_eq!(test.service::<Bindings<Action>>().get(Action::Unbound).len(), 1);
}

/// Its one button starts a rebinding.
#[game]
struct ControlsPage(Menu<()>);

#[hooks]
impl ControlsPage {
    fn update(&mut self, input: &MenuInput, bindings: &mut Bindings<Action>) {
        if let Some(event) = self.0.update(input) {
            note(format_args!("{event:?}"));
            bindings.rebind(Action::Unbound);
        }
    }
}

#[test]
fn a_gamepad_alone_can_cancel_and_what_it_chooses_does_not_work_the_menu() {
    use GamepadButton::*;
    for (button, bound) in [(Select, 0), (South, 1), (East, 1), (Down, 1)] {
        let mut test = start(ControlsPage(Menu::new(Vec2::ZERO).button((), "Rebind")));
        test.tap(South).steps(2).press(button).steps(40).release(button).steps(2);
        let input = test.service::<Bindings<Action>>();
        assert_eq!((&*notes(), input.rebinding(), input.get(Action::Unbound).len()), ("Pressed(())", None, bound));
    }
}
