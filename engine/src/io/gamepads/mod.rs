//! Feeds real gamepads into the input queue.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "other_systems.rs")]
mod driver;
#[cfg(target_os = "linux")]
mod layout;

use crate::{
    GameInfo, InputAdvanced, hooks,
    input::{Gamepads, InputEvent, InputQueue},
    replay::{InputEvents, Recording},
    startup,
    world::PollDevices,
};
use driver::Driver;

#[startup]
#[derive(Default)]
struct GamepadDevices(Option<Driver>);

#[hooks]
impl GamepadDevices {
    #[event]
    fn poll(&mut self, poll: &PollDevices, gamepads: &Gamepads, info: &GameInfo) {
        // A game that never looks at the gamepads opens no device.
        if !gamepads.is_watched() || info.is_offscreen() {
            return;
        }
        let driver = self.0.get_or_insert_default();
        driver.poll(&mut |id, event| poll.0.borrow_mut().push(InputEvent::Gamepad(id, event)));
        for (id, rumble) in gamepads.iter().filter_map(|pad| Some((pad.id(), pad.take_rumble()?))) {
            driver.rumble(id, rumble);
        }
    }

    /// In format 1 gamepads were read here, after the step had taken its input, and stored as captured values.
    #[event]
    fn replay_format_1(&self, _: &InputAdvanced, gamepads: &Gamepads, queue: &mut InputQueue, recording: &Recording) {
        if recording.is_replaying_format_1() && gamepads.is_watched() {
            let events = recording.capture::<InputEvents>("engine/gamepads", || None);
            events.into_iter().flat_map(|events| events.0).for_each(|event| queue.push(event));
        }
    }
}
