//! The tab that shows the frame graph.

use super::fields::preview;
use crate::imgui::{ImGui, Ui};
use engine::{Result, graphics::RenderTarget, reflect::PassReport};
use glam::vec2;

pub(super) fn show(ui: &Ui, imgui: &ImGui, passes: &[PassReport]) -> Result {
    // Targets have no names, so each is known by the first pass that draws it.
    let name_of = |target: &RenderTarget| {
        let first = passes.iter().position(|pass| pass.target.as_ref() == Some(target));
        first.map_or("a target of an earlier frame".into(), |index| format!("target {}", index + 1))
    };
    for (index, pass) in passes.iter().enumerate() {
        let written = pass.target.as_ref().map_or("the screen".into(), name_of);
        ui.text(format!("{}. \"{}\" draws into {written}", index + 1, pass.name));
        if !pass.inputs.is_empty() {
            ui.text_disabled(format!("reads {}", Vec::from_iter(pass.inputs.iter().map(name_of)).join(", ")));
        }
        // A target shows what the last pass that draws it left there.
        let is_drawn_again = passes[index + 1..].iter().any(|later| later.target == pass.target);
        if let Some(target) = pass.target.as_ref().filter(|_| !is_drawn_again) {
            preview(imgui, target, vec2(ui.content_region_avail()[0], 120.0))?;
        }
        ui.separator();
    }
    Ok(())
}
