//! The tab that lists the running scripts, with the line at which each is waiting.

use crate::imgui::{Ui, dear_imgui_rs::ListClipper};
use engine::Context;
use engine_scripts::{ScriptHandle, StartScripts};

pub(super) fn show(ui: &Ui, cx: &Context) {
    let mut scripts = cx.scripts();
    if scripts.is_empty() {
        ui.text_disabled("No script is running.");
    }
    scripts.sort_by_key(|script| script.handle);
    let mut rows = ListClipper::new(scripts.len()).begin(ui);
    while rows.step() {
        for (row, script) in rows.display_range().zip(&scripts[rows.display_range()]) {
            let owner = script.component.map(|handle| format!(" {handle:?}")).unwrap_or_default();
            let file = script.file.rsplit(['/', '\\']).next().unwrap_or_default();
            let indent = if script.is_awaited { "    " } else { "" };
            let state = if script.stands_still { ", standing still" } else { "" };
            ui.selectable(format!("{indent}{}{owner} at {file}:{}{state}###{row}", script.name, script.line));
            let Some(_menu) = ui.begin_popup_context_item() else { continue };
            let actions: [(_, fn(_, &Context)); 4] = [
                ("Pause", ScriptHandle::pause),
                ("Resume", ScriptHandle::resume),
                ("Skip", ScriptHandle::skip),
                ("Cancel", ScriptHandle::cancel),
            ];
            for (name, act) in actions {
                if ui.selectable(name) {
                    act(script.handle, cx);
                }
            }
        }
    }
}
