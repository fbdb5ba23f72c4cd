//! What the UI knows of the player's devices. Like them, it does not go back in time.

use super::{InputDevice, memory::Memory};
use engine::service;
use engine_kit::control_names::PadFamily;

/// A step works on the copy in [`Memory`].
#[service(device, plugin = "engine")]
#[derive(Default)]
pub(super) struct UiDevices {
    last_used: InputDevice,
    pad_family: PadFamily,
    has_caret: bool,
}

impl UiDevices {
    pub fn copy_to(&self, memory: &mut Memory) {
        memory.device = self.last_used;
        memory.live.pad_family = self.pad_family;
        memory.live.has_caret = self.has_caret;
    }

    pub fn copy_from(&mut self, memory: &Memory) {
        self.last_used = memory.device;
        self.pad_family = memory.live.pad_family;
        self.has_caret = memory.live.has_caret;
    }
}
