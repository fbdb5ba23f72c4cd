//! Gamepads through evdev, which unlike gilrs builds without libudev's headers.

use super::{
    Driver,
    database::Database,
    layout::{AxisInfo, DeviceInfo, Layout, standard_rules},
    mapping,
};
use engine::input::{GamepadEvent, GamepadId, Rumble};
use evdev::{Device, EventSummary, FFEffect, FFEffectData, FFEffectKind, FFReplay, FFTrigger, KeyCode};
use std::{
    ffi::OsString,
    fs, io,
    path::Path,
    time::{Duration, Instant},
};

const SCAN_INTERVAL: Duration = Duration::from_secs(1);

pub(super) struct EvdevDriver {
    database: Database,
    pads: Vec<Pad>,
    last_scan: Option<Instant>,
}

struct Pad {
    id: GamepadId,
    node: OsString,
    layout: Layout,
    /// Dropping it stops it.
    effect: Option<FFEffect>,
    device: Device,
}

impl Driver for EvdevDriver {
    fn poll(&mut self, emit: &mut dyn FnMut(GamepadId, GamepadEvent)) {
        if self.last_scan.is_none_or(|scanned| scanned.elapsed() > SCAN_INTERVAL) {
            self.last_scan = Some(Instant::now());
            self.scan(emit);
        }
        self.pads.retain_mut(|pad| {
            let id = pad.id;
            let is_gone =
                pad.read(&mut |event| emit(id, event)).is_err_and(|cause| cause.kind() != io::ErrorKind::WouldBlock);
            if is_gone {
                emit(id, GamepadEvent::Disconnected);
            }
            !is_gone
        });
    }

    fn rumble(&mut self, id: GamepadId, rumble: Rumble) {
        let Some(pad) = self.pads.iter_mut().find(|pad| pad.id == id) else { return };
        let [strong_magnitude, weak_magnitude] =
            [rumble.low, rumble.high].map(|strength| (strength * f32::from(u16::MAX)) as u16);
        // To the kernel a length of 0 is endless, and one above 0x7fff is undefined.
        let replay = FFReplay { length: rumble.duration.as_millis().clamp(1, 0x7fff) as u16, delay: 0 };
        let kind = FFEffectKind::Rumble { strong_magnitude, weak_magnitude };
        pad.effect = None;
        let uploaded =
            pad.device.upload_ff_effect(FFEffectData { direction: 0, trigger: FFTrigger::default(), replay, kind });
        pad.effect = uploaded.and_then(|mut effect| effect.play(1).map(|()| effect)).ok();
    }
}

impl EvdevDriver {
    pub fn new(database: Database) -> Self {
        Self { database, pads: Vec::new(), last_scan: None }
    }

    fn scan(&mut self, emit: &mut dyn FnMut(GamepadId, GamepadEvent)) {
        // Asking sysfs is quick, where opening and closing every keyboard and switch would stall a frame.
        for entry in fs::read_dir("/sys/class/input").into_iter().flatten().flatten() {
            let node = entry.file_name();
            let is_new = node.as_encoded_bytes().starts_with(b"event") && self.pads.iter().all(|pad| pad.node != node);
            let read = |name: &str| fs::read_to_string(entry.path().join("device").join(name)).unwrap_or_default();
            let number = |name| u16::from_str_radix(read(name).trim(), 16).unwrap_or(0);
            if !is_new
                || !is_controller(&read("capabilities/key"), &read("capabilities/abs"))
                || self.database.ignores(number("id/vendor"), number("id/product"))
            {
                continue;
            }
            let Some(id) = (0..=u8::MAX).map(GamepadId).find(|id| self.pads.iter().all(|pad| pad.id != *id)) else {
                return;
            };
            // It fails until udev has granted access, and is tried again at the next scan.
            self.pads.extend(Pad::open(id, node, &self.database, &mut |event| emit(id, event)));
        }
    }
}

impl Pad {
    fn open(
        id: GamepadId,
        node: OsString,
        database: &Database,
        emit: &mut dyn FnMut(GamepadEvent),
    ) -> io::Result<Self> {
        let device = Device::open(Path::new("/dev/input").join(&node))?;
        device.set_nonblocking(true)?;
        let (numbers, axes) = (device.input_id(), Vec::from_iter(device.get_absinfo()?));
        let describe = |(code, about): &(_, evdev::AbsInfo)| AxisInfo {
            code: *code,
            least: about.minimum(),
            greatest: about.maximum(),
            is_filtered: [about.fuzz(), about.flat(), about.resolution()] != [0; 3],
        };
        let info = DeviceInfo {
            name: device.name().unwrap_or("Gamepad").into(),
            bus: numbers.bus_type().0,
            vendor: numbers.vendor(),
            product: numbers.product(),
            version: numbers.version(),
            keys: device.supported_keys().into_iter().flat_map(|keys| keys.iter()).collect(),
            axes: axes.iter().map(describe).collect(),
        };
        let rules = mapping::rules_for(&info, &database.mappings).unwrap_or_else(|| standard_rules(&info));
        emit(GamepadEvent::Connected(info.name.clone()));
        Ok(Self { id, node, layout: Layout::new(&info, rules), effect: None, device })
    }

    /// Ends in `WouldBlock` once there is nothing more.
    fn read(&mut self, emit: &mut dyn FnMut(GamepadEvent)) -> io::Result<()> {
        for _ in 0..16 {
            for event in self.device.fetch_events()? {
                match event.destructure() {
                    EventSummary::Key(_, code, value) => self.layout.key(code, value, emit),
                    EventSummary::AbsoluteAxis(_, axis, value) => self.layout.axis(axis, value, emit),
                    _ => {}
                }
            }
        }
        Ok(())
    }
}

/// A gamepad, or a joystick with a stick. Some keyboards and mice list a joystick's buttons too.
fn is_controller(keys: &str, axes: &str) -> bool {
    let has_key = |key: KeyCode| has_bit(keys, key.code().into());
    let is_pointer = has_key(KeyCode::BTN_LEFT) || has_key(KeyCode::BTN_TOUCH) || has_key(KeyCode::KEY_A);
    let has_joystick_button = has_key(KeyCode::BTN_TRIGGER) || has_key(KeyCode::BTN_TRIGGER_HAPPY1);
    has_key(KeyCode::BTN_SOUTH) || (has_joystick_button && !is_pointer && has_bit(axes, 0) && has_bit(axes, 1))
}

/// sysfs gives a bit mask as words of the machine's width in hexadecimal, the highest first.
fn has_bit(mask: &str, bit: usize) -> bool {
    let width = usize::BITS as usize;
    let word = mask.split_whitespace().rev().nth(bit / width).and_then(|word| usize::from_str_radix(word, 16).ok());
    word.is_some_and(|word| word >> (bit % width) & 1 != 0)
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use super::is_controller;

    #[test]
    fn a_gamepad_and_a_joystick_are_told_from_a_mouse() {
        assert!(
            is_controller("7cdb000000000000 0 0 0 0\n", "3003f\n") && is_controller("fff00000000 0 0 0 0\n", "30027\n")
        );
        assert!(!is_controller("1f0000 0 0 0 0\n", "0\n") && !is_controller("0\n", "0\n"));
        assert!(!is_controller("fff00000000 0 0 0 0\n", "0\n") && !is_controller("1001f0000 0 0 0 0\n", "3\n"));
    }
}
