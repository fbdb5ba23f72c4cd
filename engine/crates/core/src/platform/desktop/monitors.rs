//! What winit knows of the monitors.

use crate::platform::{Fullscreen, Monitor, VideoMode, WindowSettings};
use std::time::Duration;
use winit::{
    monitor::{MonitorHandle, VideoModeHandle},
    window::{self, Window},
};

pub(super) fn describe_all(window: &Window) -> Vec<Monitor> {
    let describe = |monitor: MonitorHandle| Monitor {
        name: monitor.name().unwrap_or_default(),
        position: <[i32; 2]>::from(monitor.position()).into(),
        size: <[u32; 2]>::from(monitor.size()).into(),
        scale_factor: monitor.scale_factor() as f32,
        modes: video_modes(&monitor).iter().map(video_mode).collect(),
    };
    window.available_monitors().map(describe).collect()
}

pub(super) fn fullscreen(
    window: &Window,
    settings: &WindowSettings,
    can_switch_modes: bool,
) -> Option<window::Fullscreen> {
    let monitor = settings.monitor.and_then(|index| window.available_monitors().nth(index));
    let monitor = monitor.or_else(|| window.current_monitor());
    let wanted = match settings.fullscreen {
        Fullscreen::Off => return None,
        Fullscreen::Exclusive(mode) if can_switch_modes => Some(mode),
        _ => None,
    };
    let closest = wanted.zip(monitor.as_ref()).and_then(|(wanted, monitor)| {
        video_modes(monitor).into_iter().min_by_key(|handle| {
            let mode = video_mode(handle);
            (mode.size.manhattan_distance(wanted.size), mode.refresh_millihertz.abs_diff(wanted.refresh_millihertz))
        })
    });
    Some(closest.map_or(window::Fullscreen::Borderless(monitor), window::Fullscreen::Exclusive))
}

/// That of the window's monitor. On Wayland a new window is on none yet, and gets that of the fastest.
pub fn refresh_period(window: &Window) -> Duration {
    let rate = |monitor: MonitorHandle| monitor.refresh_rate_millihertz();
    period_of(window.current_monitor().map_or_else(|| window.available_monitors().filter_map(rate).max(), rate))
}

/// 60 Hz where the system reports nothing of use. Windows cuts 59.94 Hz down to 59, and its multiples likewise.
fn period_of(millihertz: Option<u32>) -> Duration {
    match millihertz.filter(|&rate| rate >= 20_000).unwrap_or(60_000) {
        cut if cut % 6000 == 5000 => Duration::from_secs(1001) / (cut + 1000),
        exact => Duration::from_secs(1000) / exact,
    }
}

/// On Windows, winit panics at a mode with no refresh rate, which a virtual display may have.
fn video_modes(monitor: &MonitorHandle) -> Vec<VideoModeHandle> {
    crate::Error::catching(|| Ok(monitor.video_modes().collect())).unwrap_or_default()
}

fn video_mode(mode: &VideoModeHandle) -> VideoMode {
    VideoMode { size: <[u32; 2]>::from(mode.size()).into(), refresh_millihertz: mode.refresh_rate_millihertz() }
}

#[cfg(test)]
mod tests {
    #[test]
    fn reported_rates_become_the_true_ones() {
        let hertz = |reported| format!("{:.2}", 1.0 / super::period_of(reported).as_secs_f64());
        let reported = [Some(59_000), Some(59_940), Some(75_000), Some(119_000), Some(165_000), Some(0), None];
        assert_eq!(reported.map(hertz), ["59.94", "59.94", "75.00", "119.88", "165.00", "60.00", "60.00"]);
    }
}
