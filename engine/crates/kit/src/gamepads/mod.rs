//! Feeds real gamepads to the game.

#[cfg(not(target_family = "wasm"))]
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

use engine::{
    Context, GameInfo, InputAdvanced, Result, hooks,
    input::{GamepadEvent, GamepadId, Gamepads, InputEvent, InputQueue, Rumble},
    plugin::{
        host::Ticking,
        input::{PollDevices, TakingGamepads},
    },
    replay::Recording,
    startup,
};

/// A system's way to its gamepads.
trait Driver {
    fn poll(&mut self, emit: &mut dyn FnMut(GamepadId, GamepadEvent));
    fn rumble(&mut self, id: GamepadId, rumble: Rumble);
}

/// The browser has a database of its own.
#[cfg(target_family = "wasm")]
fn open_driver(_: &Context) -> Result<Box<dyn Driver>> {
    Ok(Box::new(web::BrowserDriver::default()))
}

#[cfg(not(target_family = "wasm"))]
fn open_driver(cx: &Context) -> Result<Box<dyn Driver>> {
    use engine::{content::Content, plugin::storage::ContentPaths};

    let shipped = cx.get_service::<Content>()?.read_text_if_present(database::FILE_NAME);
    let database = database::Database::new(shipped, |name| std::env::var(name).ok());
    Ok(cfg_select! {
        any(feature = "gilrs", not(target_os = "linux")) => Box::new(gilrs::GilrsDriver::new(database)),
        _ => Box::new(evdev::EvdevDriver::new(database)),
    })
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
            self.0 = Some(open_driver(cx)?);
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
