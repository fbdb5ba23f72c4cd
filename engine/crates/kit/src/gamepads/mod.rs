//! Feeds real gamepads to the game.

mod database;
#[cfg(target_os = "linux")]
#[cfg_attr(feature = "gilrs", expect(dead_code, reason = "it is still compiled, so that it is still tested"))]
mod evdev;
#[cfg(all(any(feature = "gilrs", not(target_os = "linux")), not(target_family = "wasm")))]
mod gilrs;
#[cfg(target_os = "linux")]
mod layout;
#[cfg(target_os = "linux")]
mod mapping;
#[cfg(target_family = "wasm")]
mod web;

use database::Database;
use engine::{
    Context, GameInfo, InputAdvanced, Result,
    content::Content,
    hooks,
    input::{GamepadEvent, GamepadId, Gamepads, InputEvent, InputQueue, Rumble},
    plugin::{
        host::Ticking,
        input::{PollDevices, RawGamepad, TakingGamepads},
        storage::ContentPaths,
    },
    replay::Recording,
    startup,
};

/// A system's way to its gamepads.
trait Driver {
    fn poll(&mut self, emit: &mut dyn FnMut(GamepadId, GamepadEvent));
    fn rumble(&mut self, id: GamepadId, rumble: Rumble);
}

fn open_driver(database: Database) -> Box<dyn Driver> {
    cfg_select! {
        // The browser has a database of its own.
        target_family = "wasm" => {
            drop(database);
            Box::new(web::BrowserDriver::default())
        }
        any(feature = "gilrs", not(target_os = "linux")) => Box::new(gilrs::GilrsDriver::new(database)),
        _ => Box::new(evdev::EvdevDriver::new(database)),
    }
}

#[startup(transient, plugin = "engine")]
#[derive(Default)]
struct GamepadDevices(Option<Box<dyn Driver>>);

#[hooks]
impl GamepadDevices {
    #[event]
    fn poll(&mut self, poll: &PollDevices, gamepads: &Gamepads, info: &GameInfo, cx: &Context) -> Result {
        // A game that never looks at the gamepads opens no device.
        if self.0.is_none() && gamepads.is_watched() && !info.is_offscreen() {
            let shipped = cx.get_service::<Content>()?.read_text_if_present(database::FILE_NAME);
            self.0 = Some(open_driver(Database::new(shipped, |name| std::env::var(name).ok())));
        }
        let Some(driver) = &mut self.0 else { return Ok(()) };
        driver.poll(&mut |id, event| poll.report(InputEvent::Gamepad(id, event)));
        for (id, rumble) in gamepads.iter().filter_map(|pad| Some((pad.id(), pad.take_rumble()?))) {
            driver.rumble(id, rumble);
        }
        Ok(())
    }

    #[event]
    fn replay_late_events(
        &self,
        _: &InputAdvanced,
        gamepads: &Gamepads,
        queue: &mut InputQueue,
        recording: &Recording,
    ) {
        if gamepads.is_watched() {
            for event in recording.late_gamepad_events() {
                queue.push(event);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crossbeam_channel::Receiver;

    impl Driver for Receiver<GamepadEvent> {
        fn poll(&mut self, emit: &mut dyn FnMut(GamepadId, GamepadEvent)) {
            self.try_iter().for_each(|event| emit(GamepadId(0), event));
        }

        fn rumble(&mut self, _: GamepadId, _: Rumble) {}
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
        let (folder, (pad, driver)) = (tempfile::tempdir().unwrap(), crossbeam_channel::unbounded());
        let (path, setup) = (folder.path().join("run"), || TestGame::setup(Presses::default()).without_drawing());
        let mut test = setup()
            .options(Options::new().record(&path))
            .services(|it| _ = it.add(GamepadDevices(Some(Box::new(driver)))))
            .start();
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
}
