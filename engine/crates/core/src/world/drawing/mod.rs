//! Drawing the world: the hooks of a frame, and the default pass.

mod by_type;
pub(super) mod default_pass;
pub(super) mod families;
mod frame;
