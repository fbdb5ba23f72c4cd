use super::*;
use engine::bindings::Control;

#[derive(Actions, Clone, Copy, Debug, PartialEq)]
enum Action {
    #[bind(Key::A, Key::B)]
    Jump,
    #[bind(Key::C, GamepadButton::South)]
    Fire,
}

const CONTROLS: [Control; 6] = [
    Control::Key(Key::A),
    Control::Key(Key::B),
    Control::Key(Key::C),
    Control::Mouse(MouseButton::Left),
    Control::Gamepad(GamepadButton::South),
    Control::Gamepad(GamepadButton::North),
];

#[component]
struct Listener;

#[hooks]
impl Listener {
    fn update(&self, _: &Bindings<Action>) {}
}

fn controls_of(bindings: &Bindings<Action>, action: Action) -> Vec<Control> {
    bindings.get(action).iter().flat_map(|binding| binding.controls().to_vec()).collect()
}

/// Changes one control for the next step, or none. Gives it if that is a press.
fn play(test: &mut TestGame<Empty>, held: &mut Vec<Control>, random: &Random) -> Option<Control> {
    let control = *CONTROLS.get(random.range(0..CONTROLS.len() + 2))?;
    if held.contains(&control) {
        test.release(control);
        held.retain(|it| *it != control);
        return None;
    }
    if random.chance(0.5) {
        test.tap(control);
    } else {
        test.press(control);
        held.push(control);
    }
    Some(control)
}

#[test]
fn an_action_is_pressed_only_and_always_when_the_player_presses_one_of_its_controls() {
    for_seeds(150, |random| {
        let (mut test, mut held) = (setup(Empty).without_drawing().start(), Vec::new());
        for _ in 0..random.range(0..8) {
            play(&mut test, &mut held, random);
            test.step();
        }
        test.cx().add_component(Listener);
        // The action that waits for a control, and then the control that has to come up.
        let (mut waiting, mut chosen) = (None, None::<Control>);
        for step in 0..120 {
            let action = Action::ALL[random.range(0..Action::ALL.len())];
            if step > 0 && waiting.or(chosen.map(|_| action)).is_none() && random.chance(0.1) {
                test.service_mut::<Bindings<Action>>().rebind(action);
                waiting = Some(action);
            }
            let pressed = (step > 0).then(|| play(&mut test, &mut held, random)).flatten();
            let bindings = test.step().service::<Bindings<Action>>();
            chosen.take_if(|control| !held.contains(control) || pressed == Some(*control));
            if let (Some(action), Some(control)) = (waiting, pressed) {
                assert_eq!(controls_of(&bindings, action).iter().filter(|it| **it == control).count(), 1);
                (waiting, chosen) = (None, Some(control));
            }
            assert_eq!(bindings.rebinding(), waiting);
            for &action in Action::ALL {
                let controls = controls_of(&bindings, action);
                let counts = |control: &Control| waiting.is_none() && chosen.is_none() && controls.contains(control);
                let expected = (pressed.iter().any(counts), held.iter().any(counts));
                assert_eq!((bindings.was_pressed(action), bindings.is_down(action)), expected, "in step {step}");
                assert_eq!(bindings.axis(action) > 0.0, expected.0 || expected.1);
                assert!(
                    controls.len() >= 2 && controls.iter().enumerate().all(|(at, it)| !controls[..at].contains(it))
                );
            }
        }
    });
}
