//! A loop, or a whole game, inside a window whose winit event loop belongs to your own program.
//!
//! Pass on `window_event`, call `update` from `about_to_wait`, and wake the event loop at `next_update`.

mod game_loop;
mod hosted_game;

pub use crate::platform::desktop::winit;
pub use game_loop::GameLoop;
pub use hosted_game::HostedGame;
