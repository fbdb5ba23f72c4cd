//! The types of the world that only a plugin names.

#[doc(inline)]
pub use crate::__part_field as part_field;
#[cfg(all(feature = "accessibility", not(target_family = "wasm")))]
pub use crate::world::events::DescribeScreen;
pub use crate::world::{
    clock::Clock,
    context::{sides::LocalSide, survey::SavedViews},
    snapshots::{
        tracked::TrackedValues,
        whole::{checksum::Summand, player_state::PlayerState},
    },
};
pub use crate::world::{
    clock::Timestep,
    components::motion::is_glide,
    context::{
        running_hook::RunningHook,
        sides::{Side, Stepper},
    },
    events::{GameEnding, InputOffered, PhysicsPhase, StepEnding, ViewerInput},
    hooks::{
        kinds::{Entered, HookKind, Left},
        visits::Visits,
    },
    parts::field::{FIELD_ONLY_PARTS, HookedPart, PartField, PartOf},
    phases::{PHASES, Phase},
    snapshots::{
        fields::{FieldInfo, FieldView, VariantInfo},
        tracked::Tracked,
        whole::{checksum::Checksum, listing::WorldValues, saved_world::SavedWorld},
    },
    time::MAX_FRAME_TIME,
    transform::shortest_turn,
};
#[cfg(feature = "storage")]
pub use crate::world::{events::ReadyToSave, snapshots::files::import_state::Leniency};
