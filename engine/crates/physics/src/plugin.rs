//! What only a plugin or a tool needs of physics.

#[cfg(feature = "storage")]
pub use crate::phase::restart_solver;
