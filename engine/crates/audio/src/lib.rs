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

#![warn(missing_docs, clippy::missing_errors_doc)]
#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "what only a desktop needs is left to the linker"))]

// The attributes expand to paths that start with `::engine`.
extern crate engine_core as engine;

// What should be sounding is a `Score`, which is the world's state. `Audio` and each `Voice` change it through the `Desk`,
// snapshots reach it through the `Soundtrack` service, and the `Mixer` is brought into line with it.

mod bus;
mod bus_settings;
mod channel;
mod course;
mod cueing;
mod decoder;
mod desk;
#[cfg(not(target_family = "wasm"))]
#[cfg_attr(target_os = "linux", path = "alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod device;
mod ducking;
mod effects;
mod envelope;
#[cfg_attr(target_family = "wasm", path = "feeder_web.rs")]
mod feeder;
mod formats;
mod limiter;
mod link;
mod listener;
mod mixed;
mod mixer;
mod music_player;
mod ogg;
mod output;
mod packets;
mod play;
mod played;
mod playing;
pub mod plugin;
mod restoring;
mod score;
mod service;
mod sound;
mod soundtrack;
mod source;
#[cfg(not(target_family = "wasm"))]
mod speaker;
mod splice;
#[cfg(feature = "storage")]
mod stored;
mod stream;
mod voice;
mod wave;

pub use course::Beat;
pub use listener::Listener;
pub use play::Play;
pub use played::{PlayedSound, SoundingVoice};
pub use service::Audio;
pub use sound::{Music, Sound};
pub use voice::Voice;
