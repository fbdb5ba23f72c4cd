//! A driver that answers `PollDevices`, as that of the gamepads does.

use engine::{
    InputArrived,
    input::{GamepadEvent, GamepadId, InputEvent},
    plugin::input::PollDevices,
    prelude::*,
    testing::TestGame,
};
use std::sync::mpsc::{self, Receiver};

#[startup(transient, game = Presses)]
#[derive(Default)]
struct ScriptedDriver(Option<Receiver<GamepadEvent>>);

#[hooks]
impl ScriptedDriver {
    #[event]
    fn poll(&self, poll: &PollDevices) {
        for event in self.0.iter().flat_map(Receiver::try_iter) {
            poll.report(InputEvent::Gamepad(GamepadId(0), event));
        }
    }
}

#[game(plugins = [])]
#[derive(Default)]
struct Presses {
    seen: Vec<(bool, bool)>,
}

#[hooks]
impl Presses {
    fn update(&mut self, keys: &Keyboard, pads: &Gamepads) {
        self.seen.push((
            keys.was_pressed(Key::A),
            pads.iter().any(|pad| GamepadButton::ALL.iter().any(|&it| pad.was_pressed(it))),
        ));
    }

    #[event]
    fn take_guide(&self, input: &InputArrived) {
        if matches!(input.event(), InputEvent::Gamepad(_, GamepadEvent::Button(GamepadButton::Guide, _))) {
            input.consume();
        }
    }
}

#[test]
fn a_button_comes_in_the_same_step_as_a_key_unless_a_tool_takes_it_and_replays_so() {
    let (folder, (pad, driver)) = (tempfile::tempdir().unwrap(), mpsc::channel());
    let (path, setup) = (folder.path().join("run"), || TestGame::setup(Presses::default()).without_drawing());
    let mut test =
        setup().options(Options::new().record(&path)).services(|it| _ = it.add(ScriptedDriver(Some(driver)))).start();
    pad.send(GamepadEvent::Connected("Scripted".into())).unwrap();
    for button in [GamepadButton::South, GamepadButton::Guide] {
        test.step();
        pad.send(GamepadEvent::Button(button, 1.0)).unwrap();
        test.tap(Key::A).step();
    }
    let expected = [(false, false), (true, true), (false, false), (true, false)];
    assert_eq!(test.game().seen, expected);
    assert_eq!(setup().replay(path).game().seen, expected);
}
