//! The frame limiter.

use std::time::Duration;

/// Says when the next frame is due. Deadlines follow each other, so that oversleeping does not add up.
#[derive(Default)]
pub(crate) struct Pacer {
    due: Duration,
}

impl Pacer {
    pub fn due(&self) -> Duration {
        self.due
    }

    /// For a frame that started at `start`. A period of zero is no limit.
    pub fn schedule(&mut self, start: Duration, period: Duration) {
        let on_time = start.saturating_sub(self.due) < period / 2;
        self.due = if on_time { self.due } else { start } + period;
    }

    /// As `schedule`, where the swap should have waited for the display but may not have.
    pub fn schedule_behind_vsync(&mut self, start: Duration, now: Duration, refresh: Duration) {
        // A swap that does wait keeps the pace better than any timer, which would slide against the display.
        let waited = now.saturating_sub(start) >= refresh.mul_f32(0.9);
        self.schedule(start, if waited { Duration::ZERO } else { refresh });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(millis: u64) -> Duration {
        Duration::from_millis(millis)
    }

    #[test]
    fn waking_late_does_not_delay_later_frames_but_a_stall_is_not_caught_up() {
        let mut pacer = Pacer::default();
        let dues = [0, 11, 22, 100].map(|start| {
            pacer.schedule(ms(start), ms(10));
            pacer.due()
        });
        assert_eq!(dues, [ms(10), ms(20), ms(30), ms(110)]);
    }

    #[test]
    fn it_sleeps_only_where_vsync_does_not() {
        let mut pacer = Pacer::default();
        pacer.schedule_behind_vsync(ms(100), ms(102), ms(16));
        assert_eq!(pacer.due(), ms(116));
        pacer.schedule_behind_vsync(ms(116), ms(131), ms(16));
        assert!(pacer.due() <= ms(131));
    }
}
