//! Decides when the next frame starts.

use glam::UVec2;
use std::time::Duration;

/// A driver takes a few frames without waiting, and then keeps to the display's pace. One that takes more than this
/// many is ignoring vsync.
const MOST_FRAMES_AHEAD: u32 = 6;
/// How long to wait for a display that should ask for the next frame. It does not ask for a hidden window's.
const SIGNAL_TIMEOUT: Duration = Duration::from_millis(50);
/// WebKit and Firefox give a page its times in whole milliseconds, so a frame can seem this much too early.
const SIGNAL_JITTER: Duration = Duration::from_millis(1);

/// The window's size and focus. A driver may start or stop honouring vsync when they change.
type Conditions = (UVec2, bool);

/// Decides when the next frame starts.
#[derive(Default)]
pub struct Pacer {
    due: Duration,
    waits_for_signal: bool,
    /// How long before `due` a frame may start.
    slack: Duration,
    swap: Option<SwapWatch>,
}

/// Finds out whether presenting really waits for the display.
struct SwapWatch {
    refresh: Duration,
    conditions: Conditions,
    /// When a display would have shown all the frames so far.
    shown_by: Duration,
    is_ignored: bool,
}

impl Pacer {
    /// When the next frame is due, on the platform's clock.
    pub fn due(&self) -> Duration {
        if self.waits_for_signal { self.due + SIGNAL_TIMEOUT } else { self.due.saturating_sub(self.slack) }
    }

    /// For a frame that started at `start`. A period of zero is no limit.
    pub fn schedule(&mut self, start: Duration, period: Duration) {
        self.swap = None;
        self.waits_for_signal = false;
        self.slack = Duration::ZERO;
        self.advance(start, period);
    }

    /// Deadlines follow each other, so that oversleeping does not add up.
    fn advance(&mut self, start: Duration, period: Duration) {
        let on_time = start.saturating_sub(self.due) < period / 2;
        self.due = if on_time { self.due } else { start } + period;
    }

    /// As `schedule`, where presenting should wait for the display. While it does, nothing else waits: a timer would
    /// slide against the display, and the rate that the system reports is not exact.
    pub(crate) fn schedule_behind_swap(
        &mut self,
        start: Duration,
        cap: Duration,
        refresh: Duration,
        conditions: Conditions,
    ) {
        let fastest = refresh.mul_f32(0.95);
        if cap > refresh.mul_f32(1.01) {
            return self.schedule(start, cap);
        }
        self.swap.take_if(|watch| (watch.refresh, watch.conditions) != (refresh, conditions));
        let watch = self.swap.get_or_insert(SwapWatch { refresh, conditions, shown_by: start, is_ignored: false });
        watch.shown_by = watch.shown_by.max(start) + fastest;
        watch.is_ignored |= watch.shown_by > start + refresh * MOST_FRAMES_AHEAD;
        let period = if watch.is_ignored { refresh } else { Duration::ZERO };
        self.advance(start, period);
    }

    /// As `schedule`, where the display asks for each frame.
    pub(crate) fn schedule_behind_signal(&mut self, start: Duration, cap: Duration) {
        // A little early, or a cap at the display's own rate would miss every other picture.
        self.schedule(start, cap.mul_f32(0.99));
        self.waits_for_signal = true;
        self.slack = SIGNAL_JITTER.min(cap / 4);
    }

    pub(crate) fn display_is_ready(&mut self) {
        self.waits_for_signal = false;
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
        let sleeps = |gap: u64| {
            let mut pacer = Pacer::default();
            (0..100).for_each(|frame| pacer.schedule_behind_swap(ms(frame * gap), ms(0), ms(16), (UVec2::ONE, true)));
            pacer.due() > ms(99 * gap)
        };
        assert_eq!([sleeps(2), sleeps(16)], [true, false]);
    }

    /// The refresh at which each frame of a minute is shown, by a driver that queues two.
    fn behind_a_queue(hertz: f64, reported: f64, cap: Duration) -> Vec<u64> {
        let (mut pacer, mut now, mut shown) = (Pacer::default(), Duration::ZERO, vec![0_u64; 2]);
        while now < Duration::from_secs(60) {
            // Sleeping overshoots, and the work of a frame varies.
            let start = if pacer.due() > now { pacer.due() + Duration::from_micros(700) } else { now };
            now = start + Duration::from_micros(300 + shown.len() as u64 * 7919 % 2500);
            now = now.max(Duration::from_secs_f64(shown[shown.len() - 2] as f64 / hertz));
            shown.push((shown[shown.len() - 1] + 1).max((now.as_secs_f64() * hertz).ceil() as u64));
            pacer.schedule_behind_swap(start, cap, Duration::from_secs_f64(reported.recip()), (UVec2::ONE, true));
        }
        shown.split_off(2)
    }

    #[test]
    fn with_vsync_every_refresh_gets_a_frame_however_the_rate_is_reported() {
        for hertz in [59.94, 60.0, 75.0, 143.86, 144.0, 240.0_f64] {
            for reported in [hertz, hertz.floor(), hertz.ceil()] {
                for cap in [Duration::ZERO, Duration::from_secs_f64(hertz.round().recip())] {
                    let repeats =
                        behind_a_queue(hertz, reported, cap).windows(2).filter(|it| it[1] != it[0] + 1).count();
                    assert_eq!(repeats, 0, "at {hertz} Hz, reported as {reported}, with a cap of {cap:?}");
                }
            }
        }
    }

    #[test]
    fn a_cap_below_the_displays_rate_holds() {
        assert!(behind_a_queue(144.0, 144.0, ms(20)).len().abs_diff(3000) <= 2);
    }

    /// How many of a minute's signals get a frame, where the clock shows only whole milliseconds.
    fn frames_on_a_coarse_clock(hertz: f64, cap: u32) -> u32 {
        let mut pacer = Pacer::default();
        let mut frames = 0;
        for count in 0..(hertz * 60.0) as u32 {
            let signal = ms((f64::from(count) * 1000.0 / hertz) as u64);
            pacer.display_is_ready();
            if pacer.due() <= signal {
                pacer.schedule_behind_signal(signal, Duration::from_secs(1) / cap);
                frames += 1;
            }
        }
        frames
    }

    #[test]
    fn a_coarse_clock_drops_no_frame_at_the_displays_rate_and_a_lower_cap_holds() {
        for hertz in [30.0, 59.94, 60.0, 75.0, 120.0, 144.0, 240.0_f64] {
            assert_eq!(frames_on_a_coarse_clock(hertz, hertz.round() as u32), (hertz * 60.0) as u32, "at {hertz} Hz");
        }
        for (hertz, cap) in [(60.0, 30), (120.0, 60), (144.0, 60)] {
            let frames = frames_on_a_coarse_clock(hertz, cap);
            assert!((cap * 60..=cap * 61).contains(&frames), "{frames} at {hertz} Hz with a cap of {cap}");
        }
    }

    #[test]
    fn a_display_that_asks_for_frames_gets_each_and_one_that_stops_asking_stops_nothing() {
        for hertz in [59.94, 60.0, 75.0, 144.0, 240.0_f64] {
            let mut pacer = Pacer::default();
            for signal in (0..10_000).map(|count| Duration::from_secs_f64(f64::from(count) / hertz)) {
                pacer.display_is_ready();
                assert!(pacer.due() <= signal, "at {hertz} Hz");
                pacer.schedule_behind_signal(signal, Duration::from_secs_f64(hertz.round().recip()));
                assert!((signal + ms(40)..signal + ms(80)).contains(&pacer.due()));
            }
        }
    }
}
