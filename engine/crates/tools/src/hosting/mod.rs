//! Runs a whole game ([`HostedGame`]) or only its loop ([`GameLoop`]) in a window whose winit event loop belongs to
//! your own program.
//!
//! Pass on `window_event`, call `update` from `about_to_wait`, and wake the event loop at `next_update`:
//!
//! ```
//! use engine::hosting::{HostedGame, winit::event_loop::{ActiveEventLoop, ControlFlow}};
//!
//! fn about_to_wait(game: &mut HostedGame, event_loop: &ActiveEventLoop) -> engine::Result {
//!     game.update()?;
//!     event_loop.set_control_flow(game.next_update().map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
//!     Ok(())
//! }
//! ```

mod game_loop;
mod hosted_game;

pub use engine::plugin::platform::winit;
pub use game_loop::GameLoop;
pub use hosted_game::HostedGame;
