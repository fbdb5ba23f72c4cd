//! The game's state and how a step changes it: components, services, hooks, events and the clock.

mod clock;
mod components;
mod configure;
mod context;
mod deferred;
pub(crate) mod discovery;
mod events;
mod frame_graph;
mod game_thread;
pub mod hooks;
pub mod order;
mod services;
pub mod snapshots;
mod this;
mod time;
mod traits;

pub(crate) use clock::{Clock, Timestep};
#[cfg(feature = "storage")]
pub(crate) use components::AppendOnly;
pub use components::{AnyHandle, Handle};
pub use configure::{ServicePlan, Services};
pub use context::{Context, reflect};
pub(crate) use context::{SavedWorld, Upcast};
pub(crate) use events::PollDevices;
pub use events::{BeforeStep, CloseRequested, FileDropped, FocusChanged, InputAdvanced, InputArrived, WindowResized};
pub use frame_graph::{FrameGraph, PassOptions};
pub(crate) use game_thread::Action;
pub use game_thread::GameThread;
pub use services::{Ref, RefMut, ServiceKey};
pub use this::This;
pub use time::GameTime;
pub(crate) use time::MAX_FRAME_TIME;
pub use traits::{Component, Service};
