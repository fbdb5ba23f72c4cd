//! The tab that shows where a frame's time goes.

use crate::imgui::Ui;
use engine::{graphics::FrameStats, reflect::HookReport};
use std::time::Duration;

const FRAMES_PLOTTED: usize = 180;
/// The share of a hook's figure that each new frame makes up.
const SMOOTHING: f32 = 0.05;

/// Times are in milliseconds.
#[derive(Default)]
pub(super) struct History {
    frames: Vec<f32>,
    hooks: Vec<(String, &'static str, f32)>,
}

impl History {
    pub fn add(&mut self, frame: Duration, hooks: Vec<HookReport>) {
        self.frames.drain(..usize::from(self.frames.len() == FRAMES_PLOTTED));
        self.frames.push(frame.as_secs_f32() * 1000.0);
        self.hooks.iter_mut().for_each(|(.., time)| *time *= 1.0 - SMOOTHING);
        for HookReport { owner, hook, time, .. } in hooks {
            let time = time.as_secs_f32() * 1000.0;
            match self.hooks.iter_mut().find(|known| (&known.0, known.1) == (&owner, hook)) {
                Some((.., average)) => *average += time * SMOOTHING,
                None => self.hooks.push((owner, hook, time)),
            }
        }
        self.hooks.retain(|(.., time)| *time > 1e-6);
        self.hooks.sort_by(|a, b| b.2.total_cmp(&a.2));
    }

    pub fn show(&self, ui: &Ui, stats: FrameStats) {
        let mean = self.frames.iter().sum::<f32>() / self.frames.len().max(1) as f32;
        let worst = self.frames.iter().copied().fold(0.0, f32::max);
        let plot = ui.plot_lines_config("##frames", &self.frames).scale_min(0.0).scale_max((worst * 1.4).max(1.0));
        let size = [ui.content_region_avail()[0].max(1.0), 72.0];
        plot.overlay_text(format!("{mean:.1} ms a frame, {worst:.1} at worst")).graph_size(size).build();
        ui.text(format!("{} draw calls, {} quads", stats.draw_calls, stats.quads));
        let mebibytes = stats.texture_bytes as f32 / (1 << 20) as f32;
        ui.text(format!("{mebibytes:.1} MiB of textures, {} GL objects", stats.gl_objects));
        ui.separator();
        for (owner, hook, time) in &self.hooks {
            ui.text(format!("{time:7.3} ms  {owner}::{hook}"));
        }
    }
}
