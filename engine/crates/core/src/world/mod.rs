//! The game's state and how a step changes it: components, services, hooks, events and the clock.

pub(crate) mod clock;
pub(crate) mod components;
mod configure;
pub(crate) mod context;
mod deferred;
pub(crate) mod discovery;
mod event_queue;
pub(crate) mod events;
mod frame_graph;
mod game_thread;
pub mod hooks;
mod layers;
pub mod order;
mod services;
pub(crate) mod snapshots;
mod this;
pub(crate) mod time;
mod traits;
pub(crate) mod transform;

pub(crate) use clock::{Clock, Timestep};
#[cfg(feature = "storage")]
pub(crate) use components::AppendOnly;
pub(crate) use components::is_glide;
pub use components::{AnyHandle, Handle};
pub use configure::{ServicePlan, Services};
#[cfg(feature = "storage")]
pub(crate) use context::Leniency;
pub use context::LooseComponent;
pub(crate) use context::RunningHook;
pub use context::{COMPONENT_KINDS, ComponentKind, Context, reflect};
pub(crate) use context::{Checksum, Part, SavedWorld, Upcast, WorldValues};
pub(crate) use context::{Side, Stepper};
#[cfg(all(feature = "accessibility", not(target_family = "wasm")))]
pub(crate) use events::DescribeScreen;
#[cfg(feature = "storage")]
pub(crate) use events::ReadyToSave;
pub use events::{
    BeforeSave, BeforeStep, CloseRequested, FileDropped, FocusChanged, GraphicsReset, InputAdvanced, InputArrived,
    StartupEnding, WindowResized,
};
pub(crate) use events::{GameEnding, InputOffered, PhysicsPhase, PollDevices, StepEnding, ViewerInput};
pub use frame_graph::{FrameGraph, PassOptions};
pub(crate) use game_thread::Action;
pub use game_thread::GameThread;
pub use layers::{Layer, Layers};
pub use services::{Ref, RefMut, ServiceKey};
pub use this::This;
pub use time::GameTime;
pub(crate) use time::MAX_FRAME_TIME;
pub use traits::{Component, Service};
pub(crate) use transform::shortest_turn;
pub use transform::{MarkedField, Transform, WorldTransform};
