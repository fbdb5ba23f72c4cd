//! The loop and what hooks see of it. Nothing here names winit or OpenGL.

mod clock;
mod configure;
mod context;
pub(crate) mod discovery;
mod events;
mod frame_graph;
mod game_thread;
pub mod hooks;
mod launch;
mod logger;
mod options;
mod pacer;
mod runner;
mod time;
mod traits;

pub use configure::{ServicePlan, Services};
pub use context::{Context, reflect};
pub(crate) use events::BeforeStep;
pub use events::{CloseRequested, FileDropped, FocusChanged, InputAdvanced, InputArrived, WindowResized};
pub use frame_graph::{FrameGraph, PassOptions};
pub use game_thread::GameThread;
pub use launch::{GameInfo, LAUNCH, Launch, run};
pub(crate) use options::EmbeddedAssets;
pub use options::Options;
pub(crate) use pacer::Pacer;
pub(crate) use runner::Runner;
pub use time::GameTime;
pub(crate) use time::MAX_FRAME_TIME;
pub use traits::{Component, Game, Service};
