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
    replay::{InputEvents, Recording},
    startup,
};

#[startup]
#[derive(Default)]
struct GamepadDevices(Option<Driver>);

#[hooks]
impl GamepadDevices {
    #[event]
    fn poll(
        &mut self,
        _: &InputAdvanced,
        gamepads: &Gamepads,
        queue: &mut InputQueue,
        info: &GameInfo,
        recording: &Recording,
    ) {
        // A game that never looks at the gamepads opens no device.
        if gamepads.is_watched() {
            let events = recording
                .capture("engine/gamepads", || if info.is_offscreen() { None } else { self.exchange(gamepads) });
            events.into_iter().flat_map(|events| events.0).for_each(|event| queue.push(event));
        }
    }
}

impl GamepadDevices {
    fn exchange(&mut self, gamepads: &Gamepads) -> Option<InputEvents> {
        let (driver, mut events) = (self.0.get_or_insert_default(), Vec::new());
        driver.poll(&mut |id, event| events.push(InputEvent::Gamepad(id, event)));
        for (id, rumble) in gamepads.iter().filter_map(|pad| Some((pad.id(), pad.take_rumble()?))) {
            driver.rumble(id, rumble);
        }
        (!events.is_empty()).then_some(InputEvents(events))
    }
}
