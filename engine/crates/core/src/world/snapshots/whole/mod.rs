//! A whole world: its copy in memory, its checksum, and where two differ.

pub(crate) mod checksum;
mod comparison;
pub(crate) mod listing;
pub(crate) mod loose;
pub(crate) mod player_state;
pub(crate) mod saved_world;
