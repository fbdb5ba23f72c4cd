//! Looks at a running game's own types, for a tool that plays it without knowing them.

use super::Context;
use crate::world::snapshots::whole::saved_world::SavedService;
use crate::{
    Result,
    base::{registry::ENGINE, type_name::TypeName},
    world::{
        hooks::{HookKind, HookTable},
        snapshots::fields::FieldView,
        traits::Field,
    },
};

/// Is given the owner's type, the field's name, and the field.
type VisitField<'a> = &'a mut dyn FnMut(TypeName, &'static str, FieldView<'_>);

/// Some services, each with its slot.
pub struct SavedViews(Vec<(usize, SavedService)>);

/// Whether the game or a plugin declares the type, and not the engine.
fn is_own(hooks: &HookTable) -> bool {
    hooks.plugin != Some(ENGINE)
}

fn show_fields(hooks: &HookTable, fields: &[Field<'_>], visit: VisitField<'_>) {
    let Some(variant) = hooks.snapshots.variants.first() else { return };
    for (field, info) in fields.iter().zip(variant.fields) {
        if field.name == info.names[0] {
            visit(hooks.owner, field.name, FieldView { info, value: &*field.value });
        }
    }
}

impl Context {
    /// Visits the fields of the game and its own services: either the transient services, or all others.
    pub(crate) fn survey_services(&self, transient: bool, visit: VisitField<'_>) {
        for (slot, provider) in self.world.providers.iter().enumerate() {
            if self.world.services.is_filled(slot)
                && self.world.is_transient(slot) == transient
                && is_own(provider.hooks())
                && let Ok(mut service) = self.world.services.borrow_keeping_state(slot, self.running.get())
            {
                show_fields(provider.hooks(), &(provider.plan().fields)(&mut *service), visit);
            }
        }
    }

    /// Visits the fields of each component whose type has few, such as the player or the pieces of a puzzle.
    pub(crate) fn survey_rare_components(&self, visit: &mut dyn FnMut(usize, TypeName, &'static str, FieldView<'_>)) {
        const FEW: usize = 4;
        for kind in self.reflect().component_types().filter(|kind| (1..=FEW).contains(&kind.count())) {
            let Some(column) = self.world.components.column_of(kind.id()) else { continue };
            let hooks = &self.world.component_types[column].hooks;
            if !is_own(hooks) {
                continue;
            }
            for (number, handle) in kind.handles(0..kind.count()).into_iter().enumerate() {
                let mut visit = |owner, name, field: FieldView<'_>| visit(number, owner, name, field);
                self.reflect().with_fields(handle, |fields| show_fields(hooks, fields, &mut visit));
            }
        }
    }

    /// Whether code of the game's own would run in a pause now.
    pub(crate) fn acts_while_paused(&self) -> bool {
        let acts = |hooks: &HookTable| is_own(hooks) && hooks.get(HookKind::PausedUpdate).is_some();
        let mut columns = (0..self.world.component_types.len()).filter(|&it| self.world.components.count(it) > 0);
        self.registered_providers().iter().any(|provider| acts(provider.hooks()))
            || columns.any(|column| acts(&self.world.component_types[column].hooks))
    }

    /// Copies the engine's own services that only show the world, such as the UI and the sound.
    pub(crate) fn save_built_in_views(&self) -> Result<SavedViews> {
        let mut views = Vec::new();
        for (slot, provider) in self.world.providers.iter().enumerate() {
            if provider.hooks().snapshots.is_view && !is_own(provider.hooks()) && self.world.services.is_filled(slot) {
                views.push((slot, self.world.save_service(slot)?));
            }
        }
        Ok(SavedViews(views))
    }

    pub(crate) fn restore_views(&mut self, views: &SavedViews) -> Result {
        views.0.iter().try_for_each(|(slot, saved)| self.world.restore_service(*slot, saved))
    }

    pub(crate) fn has_waiting_events(&self) -> bool {
        self.world.events.len() > 0
    }
}
