//! Drawing the world: the hooks of a frame, and the default pass.

pub(super) mod default_pass;
mod frame;
