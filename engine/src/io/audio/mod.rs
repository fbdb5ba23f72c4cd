//! Plays sound effects and music. Ask for the [`Audio`] service; kira does the mixing.
//!
//! ```
//! use engine::prelude::*;
//!
//! fn start_level(content: &Content, audio: &Audio) -> engine::Result {
//!     audio.play(&content.load::<Sound>("door.wav")?).volume(0.5).pan(-1.0);
//!     audio.play_music(&content.load::<Music>("cave.ogg")?).looped().fade_in(2.0);
//!     Ok(())
//! }
//! ```

mod bus;
mod decoder;
#[cfg(not(target_family = "wasm"))]
#[cfg_attr(target_os = "linux", path = "alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod device;
mod effects;
mod envelope;
#[cfg_attr(target_family = "wasm", path = "feeder_web.rs")]
mod feeder;
#[cfg(any(target_family = "wasm", test))]
mod inline_stream;
mod listener;
mod mixed;
mod output;
mod play;
mod played;
mod service;
mod sound;
#[cfg(not(target_family = "wasm"))]
mod speaker;
#[cfg(feature = "storage")]
mod stored;
mod voice;
mod wave;

pub use listener::Listener;
pub use play::Play;
pub use played::PlayedSound;
pub use service::Audio;
pub use sound::{Music, Sound};
pub use voice::Voice;
