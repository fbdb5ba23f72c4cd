//! The default sound device, which may come, go or become another at any time.

use std::time::Duration;

const RETRY_INTERVAL: Duration = Duration::from_secs(2);

/// An open stereo device.
pub(super) trait Device {
    fn sample_rate(&self) -> u32;

    /// Waits until the device has taken them all.
    fn write(&mut self, frames: &[[f32; 2]]) -> Result<(), String>;

    /// False once the player has chosen another. A sound server follows that by itself.
    fn is_default(&self) -> bool {
        true
    }
}

pub(super) struct Speaker<D, Open, Warn> {
    open: Open,
    warn: Warn,
    device: Option<D>,
    next_check: Duration,
    has_warned: bool,
}

impl<D: Device, Open: FnMut() -> Result<D, String>, Warn: FnMut(&str)> Speaker<D, Open, Warn> {
    pub fn new(open: Open, warn: Warn) -> Self {
        Self { open, warn, device: None, next_check: Duration::ZERO, has_warned: false }
    }

    /// Gives the sample rate to mix the next block at, if there is a device.
    pub fn connect(&mut self, now: Duration) -> Option<u32> {
        if now >= self.next_check {
            self.next_check = now + RETRY_INTERVAL;
            self.device.take_if(|device| !device.is_default());
            if self.device.is_none() {
                self.device = (self.open)().map_err(|cause| self.warn_once(&cause)).ok();
            }
        }
        self.device.as_ref().map(Device::sample_rate)
    }

    /// False if nothing took the frames, and so nothing has waited.
    pub fn play(&mut self, frames: &[[f32; 2]], now: Duration) -> bool {
        match self.device.as_mut().map(|device| device.write(frames)) {
            Some(Ok(())) => self.has_warned = false,
            Some(Err(cause)) => {
                (self.device, self.next_check) = (None, now + RETRY_INTERVAL);
                self.warn_once(&cause);
            }
            None => {}
        }
        self.device.is_some()
    }

    fn warn_once(&mut self, cause: &str) {
        if !std::mem::replace(&mut self.has_warned, true) {
            (self.warn)(cause);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::{Cell, RefCell};

    /// Its sample rate, and that of the default device now.
    struct Scripted<'a>(u32, &'a Cell<Option<u32>>);

    impl Device for Scripted<'_> {
        fn sample_rate(&self) -> u32 {
            self.0
        }

        fn write(&mut self, _: &[[f32; 2]]) -> Result<(), String> {
            self.1.get().map(drop).ok_or("unplugged".into())
        }

        fn is_default(&self) -> bool {
            self.1.get().is_none_or(|rate| rate == self.0)
        }
    }

    #[test]
    fn each_silence_has_one_warning_and_sound_follows_the_default_device() {
        let (default, warnings) = (Cell::new(None), RefCell::new(Vec::new()));
        let open = || default.get().map(|rate| Scripted(rate, &default)).ok_or("none".into());
        let mut speaker = Speaker::new(open, |cause: &str| warnings.borrow_mut().push(cause.to_owned()));
        let mut now = Duration::ZERO;
        for plugged_in in [None, Some(48_000), None, Some(44_100), Some(96_000)] {
            default.set(plugged_in);
            for tenth in 0..70 {
                now += Duration::from_millis(100);
                let rate = speaker.connect(now);
                let heard = speaker.play(&[], now).then_some(rate).flatten();
                assert!(tenth < 21 || heard == plugged_in, "{plugged_in:?} after {tenth} tenths of a second");
            }
        }
        assert_eq!(*warnings.borrow(), ["none", "unplugged"]);
    }
}
