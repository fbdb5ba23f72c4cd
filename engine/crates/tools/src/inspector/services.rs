//! The tab that shows the game and its services.

use super::fields;
use crate::imgui::{ImGui, Ui};
use engine::{Context, Result, reflect::ServiceType};

pub(super) fn show(ui: &Ui, imgui: &ImGui, cx: &Context) -> Result {
    let (engines, games): (Vec<_>, _) = cx.reflect().services().partition(|it| it.plugin() == Some("engine"));
    let show_one = |service: ServiceType, editable: bool| {
        let Some(_open) = ui.tree_node(format!("{service}###{}", service.type_name())) else { return Ok(()) };
        let _locked = ui.begin_disabled_with_cond(!editable);
        service.with_fields(|list| fields::show(ui, imgui, cx, list, service.variants())).unwrap_or_else(|| {
            ui.text_disabled("In use by the inspector.");
            Ok(())
        })
    };
    games.into_iter().try_for_each(|service| show_one(service, true))?;
    // Their fields are the engine's private business, and a changed one could break it.
    let Some(_open) = ui.tree_node("The engine's own") else { return Ok(()) };
    engines.into_iter().try_for_each(|service| show_one(service, false))
}
