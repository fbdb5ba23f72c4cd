//! It brings in another plugin, and knows the engine only through that.

#![forbid(unsafe_code)]

use brought::engine::prelude::*;

brought::engine::register!(brought::WORDS, name = "word", value = "brought");

#[startup(before = brought::Speaker, crate = ::brought::engine)]
#[derive(Default)]
struct Found;

#[hooks(crate = ::brought::engine)]
impl Found {
    fn initialize(&self) {
        println!("renamed");
    }
}

#[component(auto, crate = ::brought::engine)]
#[derive(Default)]
struct Added;

#[hooks(crate = ::brought::engine)]
impl Added {
    fn initialize(&self) {
        println!("component");
    }
}
