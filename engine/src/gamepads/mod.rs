//! Feeds real gamepads into the input queue.

cfg_select! {
    target_os = "linux" => {
        mod layout;
        mod linux;
        use linux::Driver;
    }
    _ => {
        mod other_systems;
        use other_systems::Driver;
    }
}

use crate::{
    GameInfo, InputAdvanced, hooks,
    input::{Gamepads, InputEvent, InputQueue},
    startup,
};

#[startup]
#[derive(Default)]
struct GamepadDevices(Option<Driver>);

#[hooks]
impl GamepadDevices {
    #[event]
    fn poll(&mut self, _: &InputAdvanced, gamepads: &Gamepads, queue: &mut InputQueue, info: &GameInfo) {
        // A game that never looks at the gamepads opens no device.
        if !gamepads.is_watched() || info.is_offscreen() {
            return;
        }
        let driver = self.0.get_or_insert_default();
        driver.poll(&mut |id, event| queue.push(InputEvent::Gamepad(id, event)));
        for (id, rumble) in gamepads.iter().filter_map(|pad| Some((pad.id(), pad.take_rumble()?))) {
            driver.rumble(id, rumble);
        }
    }
}
