//! Gamepads through evdev, which unlike gilrs builds without libudev's headers.

use super::layout::Layout;
use crate::input::{GamepadEvent, GamepadId, Rumble};
use evdev::{Device, EventSummary, FFEffect, FFEffectData, FFEffectKind, FFReplay, FFTrigger, KeyCode};
use std::{
    ffi::OsString,
    fs, io,
    path::Path,
    time::{Duration, Instant},
};

const SCAN_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Driver {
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

impl Driver {
    pub fn poll(&mut self, emit: &mut dyn FnMut(GamepadId, GamepadEvent)) {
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

    fn scan(&mut self, emit: &mut dyn FnMut(GamepadId, GamepadEvent)) {
        // Asking sysfs is quick, where opening and closing every keyboard and switch would stall a frame.
        for entry in fs::read_dir("/sys/class/input").into_iter().flatten().flatten() {
            let node = entry.file_name();
            let is_new = node.as_encoded_bytes().starts_with(b"event") && self.pads.iter().all(|pad| pad.node != node);
            if !is_new
                || !fs::read_to_string(entry.path().join("device/capabilities/key"))
                    .is_ok_and(|keys| lists_gamepad_button(&keys))
            {
                continue;
            }
            let Some(id) = (0..=u8::MAX).map(GamepadId).find(|id| self.pads.iter().all(|pad| pad.id != *id)) else {
                return;
            };
            // It fails until udev has granted access, and is tried again at the next scan.
            if let Ok(pad) = Pad::open(id, node) {
                emit(id, GamepadEvent::Connected(pad.device.name().unwrap_or("Gamepad").into()));
                self.pads.push(pad);
            }
        }
    }

    pub fn rumble(&mut self, id: GamepadId, rumble: Rumble) {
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

impl Pad {
    fn open(id: GamepadId, node: OsString) -> io::Result<Self> {
        let device = Device::open(Path::new("/dev/input").join(&node))?;
        device.set_nonblocking(true)?;
        let ranges = device.get_absinfo()?.map(|(axis, info)| (axis, info.minimum(), info.maximum())).collect();
        Ok(Self { id, node, layout: Layout::new(device.input_id().vendor(), ranges), effect: None, device })
    }

    /// Ends in `WouldBlock` once there is nothing more.
    fn read(&mut self, emit: &mut dyn FnMut(GamepadEvent)) -> io::Result<()> {
        for _ in 0..16 {
            for event in self.device.fetch_events()? {
                match event.destructure() {
                    EventSummary::Key(_, code, value) => self.layout.key(code, value).into_iter().for_each(&mut *emit),
                    EventSummary::AbsoluteAxis(_, axis, value) => self.layout.axis(axis, value, emit),
                    _ => {}
                }
            }
        }
        Ok(())
    }
}

/// sysfs gives a bit mask as words of the machine's width in hexadecimal, the highest first.
fn lists_gamepad_button(mask: &str) -> bool {
    let (bit, width) = (KeyCode::BTN_SOUTH.code() as usize, usize::BITS as usize);
    let word = mask.split_whitespace().rev().nth(bit / width).and_then(|word| usize::from_str_radix(word, 16).ok());
    word.is_some_and(|word| word >> (bit % width) & 1 != 0)
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    #[test]
    fn a_gamepad_is_told_from_a_mouse() {
        assert!(super::lists_gamepad_button("7cdb000000000000 0 0 0 0\n"));
        assert!(!super::lists_gamepad_button("1f0000 0 0 0 0\n") && !super::lists_gamepad_button("0\n"));
    }
}
