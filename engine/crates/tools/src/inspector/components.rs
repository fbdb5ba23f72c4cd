//! The tab that lists components by type, and shows the chosen one.

use super::fields;
use crate::imgui::{ImGui, Ui, dear_imgui_rs::ListClipper};
use engine::{AnyHandle, Context, Result, plugin::type_name::TypeName, reflect::ComponentType};

#[derive(Default)]
pub(super) struct Browser {
    chosen: AnyHandle,
    /// Why the last one could not be added.
    refusal: Option<String>,
}

impl Browser {
    pub fn show(&mut self, ui: &Ui, imgui: &ImGui, cx: &Context) -> Result {
        self.offer_to_add(ui, cx);
        let list = ui.child_window("list").size([0.0, (ui.content_region_avail()[1] * 0.4).max(1.0)]).border(true);
        list.build(ui, || cx.reflect().component_types().for_each(|kind| self.list(ui, kind)));
        self.show_chosen(ui, imgui, cx)
    }

    fn offer_to_add(&mut self, ui: &Ui, cx: &Context) {
        ui.set_next_item_width(-1.0);
        if let Some(_open) = ui.begin_combo("##add", "Add a component") {
            let mut names = cx.component_names();
            names.sort_unstable();
            for name in names.into_iter().filter(|name| ui.selectable(name)) {
                self.refusal =
                    cx.spawn(name, |_| Ok(())).map(|added| self.chosen = added).err().map(|it| it.to_string());
            }
        }
        self.refusal.iter().for_each(|refusal| ui.text_wrapped(refusal));
    }

    fn list(&mut self, ui: &Ui, kind: ComponentType) {
        let Some(_open) = ui.tree_node(format!("{kind} ({})###{}", kind.count(), kind.type_name())) else { return };
        // Only the rows that can be seen are looked up and built.
        let mut rows = ListClipper::new(kind.count()).begin(ui);
        while rows.step() {
            for handle in kind.handles(rows.display_range()) {
                if ui.selectable_config(format!("{kind} {handle:?}")).selected(handle == self.chosen).build() {
                    self.chosen = handle;
                }
            }
        }
    }

    fn show_chosen(&self, ui: &Ui, imgui: &ImGui, cx: &Context) -> Result {
        let handle = self.chosen;
        let (Some(kind), Some(mut order)) = (cx.reflect().type_of(handle), cx.draw_order(handle)) else {
            ui.text_disabled("Choose a component to see its fields.");
            return Ok(());
        };
        ui.text(format!("{kind} {handle:?}"));
        let (mut visible, mut enabled) = (cx.is_visible_itself(handle), cx.is_enabled_itself(handle));
        if ui.checkbox("Visible", &mut visible) {
            cx.set_visible(handle, visible);
        }
        ui.same_line();
        if ui.checkbox("Enabled", &mut enabled) {
            cx.set_enabled(handle, enabled);
        }
        ui.same_line();
        let is_removed = ui.button("Remove");
        ui.drag("Draw order", &mut order);
        ui.separator();
        cx.set_draw_order(handle, order);
        if is_removed {
            cx.remove_component(handle);
        }
        cx.reflect().with_fields(handle, |list| fields::show(ui, imgui, cx, list, kind.variants())).transpose()?;
        cx.reflect().for_each_added_part(handle, |part, about| {
            let Some(_open) = ui.tree_node(format!("Part: {}###{}", TypeName(part.type_name), part.type_name)) else {
                return Ok(());
            };
            fields::show(ui, imgui, cx, &mut [part], about)
        })
    }
}
