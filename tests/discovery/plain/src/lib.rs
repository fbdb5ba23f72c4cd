#![forbid(unsafe_code)]

use engine::prelude::*;

#[startup]
#[derive(Default)]
struct Found;

#[hooks]
impl Found {
    fn initialize(&self) {
        println!("plain");
        // A browser has no standard output.
        engine::log::info!("the plain plugin");
    }
}
