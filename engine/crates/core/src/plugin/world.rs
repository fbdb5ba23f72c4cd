//! The types of the world that only a plugin names.

#[cfg(all(feature = "accessibility", not(target_family = "wasm")))]
pub use crate::world::events::DescribeScreen;
pub use crate::world::{
    clock::Clock,
    context::{checksum::Part, player_state::PlayerState, sides::LocalSide, survey::SavedViews},
    snapshots::tracked::TrackedValues,
};
pub use crate::world::{
    clock::Timestep,
    components::motion::is_glide,
    context::{
        checksum::Checksum,
        listing::WorldValues,
        running_hook::RunningHook,
        sides::{Side, Stepper},
        snapshot::SavedWorld,
    },
    events::{GameEnding, InputOffered, PhysicsPhase, StepEnding, ViewerInput},
    hooks::kinds::{
        HookKind,
        internal::{Entered, Left},
    },
    snapshots::{
        fields::{FieldInfo, FieldView, VariantInfo},
        tracked::Tracked,
    },
    time::MAX_FRAME_TIME,
    transform::{MarkedField, shortest_turn},
};
#[cfg(feature = "storage")]
pub use crate::world::{context::import::Leniency, events::ReadyToSave};
