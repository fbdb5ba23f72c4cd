//! `#[force]` on a function makes it push every body that has a [`Sail`], whatever the type of its component.

use engine::{
    hooks::Update,
    physics::Body,
    plugin::{PHASES, Phase, PhysicsPhase},
    prelude::*,
};

pub use engine;
pub use forces_macros::force;

/// Every function marked `#[force]`.
#[engine::registry(unique)]
pub static FORCES: [fn(Vec2, &GameTime) -> Vec2];

/// The part that catches the forces. Make it a `#[part]` field, or add it at run time.
#[stored]
#[derive(Clone)]
pub struct Sail {
    /// What each force is multiplied by.
    pub area: f32,
}

/// The phase in which the forces push: after the updates have set the sails, and before the bodies move.
#[derive(Default)]
pub struct ForcePhase;

engine::register!(
    PHASES,
    name = "forces",
    value = || Phase::new::<ForcePhase>().after::<Update>().before::<PhysicsPhase>()
);

/// The plugin's state. It is plain data, so snapshots and rollback need no code.
#[startup(plugin = "forces")]
#[derive(Default)]
pub struct Weather {
    /// The names of the forces that are switched off.
    pub calm: std::collections::BTreeSet<String>,
}

#[hooks]
impl Weather {
    #[event]
    fn push(&self, _: &ForcePhase, time: &GameTime, cx: &Context) {
        let mut forces = cx.registrations(&FORCES);
        forces.retain(|force| !self.calm.contains(force.name()));
        cx.query(|owner: AnyHandle, sail: &Sail, body: &mut Body| {
            let Some(place) = cx.world_transform(owner) else { return };
            let total: Vec2 = forces.iter().map(|force| force(place.position(), time)).sum();
            body.apply_impulse(total * sail.area * time.delta_seconds());
        });
    }
}

#[cfg(feature = "inspector")]
engine::register!(engine::inspector::PANELS, name = "Forces", value = show_panel);

#[cfg(feature = "inspector")]
fn show_panel(ui: &engine::imgui::Ui, cx: &Context) -> engine::Result {
    let mut weather = cx.get_service_mut::<Weather>()?;
    for force in cx.registrations(&FORCES) {
        let mut blows = !weather.calm.contains(force.name());
        if ui.checkbox(force.name(), &mut blows) && !weather.calm.remove(force.name()) {
            weather.calm.insert(force.name().into());
        }
    }
    Ok(())
}
