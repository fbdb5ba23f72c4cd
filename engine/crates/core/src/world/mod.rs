//! The game's state and how a step changes it: components, services, hooks, events and the clock.

#[macro_use]
mod nest;

mod attachments;
pub(crate) mod clock;
pub(crate) mod components;
mod configure;
pub(crate) mod context;
mod deferred;
pub(crate) mod discovery;
mod drawing;
mod event_queue;
pub(crate) mod events;
mod frame_graph;
mod game_thread;
mod group_style;
pub mod hooks;
mod layers;
pub mod order;
pub(crate) mod parts;
pub(crate) mod phases;
mod services;
pub(crate) mod snapshots;
mod this;
pub(crate) mod time;
mod traits;
pub(crate) mod transform;

pub(crate) use clock::{Clock, Timestep};
#[cfg(feature = "storage")]
pub(crate) use components::AppendOnly;
pub use components::{AnyHandle, Handle};
pub use configure::Services;
pub(crate) use context::Upcast;
pub use context::{COMPONENT_KINDS, ComponentKind, Context, reflect};
#[cfg(all(feature = "accessibility", not(target_family = "wasm")))]
pub(crate) use events::DescribeScreen;
pub use events::{
    BeforeSave, BeforeStep, CloseRequested, FileDropped, FocusChanged, GraphicsReset, InputAdvanced, InputArrived,
    StartupEnding, WindowResized,
};
pub(crate) use events::{GameEnding, InputOffered, PhysicsPhase, StepEnding, ViewerInput};
pub use frame_graph::{FrameGraph, PassOptions};
pub(crate) use game_thread::Action;
pub use game_thread::GameThread;
pub use group_style::GroupStyle;
pub use layers::{Layer, Layers};
pub use parts::{
    notices::{Added, Removed},
    query::QueryFn,
};
pub use services::{Ref, RefMut, ServiceKey};
#[cfg(feature = "storage")]
pub(crate) use snapshots::files::import_state::Leniency;
pub use snapshots::whole::loose::LooseComponent;
pub(crate) use snapshots::whole::{
    checksum::{Checksum, Summand},
    listing::WorldValues,
    saved_world::SavedWorld,
};
pub use this::This;
pub use time::GameTime;
pub(crate) use time::MAX_FRAME_TIME;
pub use traits::{Component, Service, ServicePlan};
pub use transform::{Transform, WorldTransform};
