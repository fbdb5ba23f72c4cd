//! It has a registry, and re-exports the engine for a plugin that does not depend on that itself.

pub use engine;
use engine::prelude::*;

#[engine::registry]
pub static WORDS: [&'static str];

#[startup]
#[derive(Default)]
pub struct Speaker;

#[hooks]
impl Speaker {
    fn initialize(&self, cx: &Context) {
        cx.registrations(&WORDS).iter().for_each(|word| println!("{}", word.value()));
    }
}
