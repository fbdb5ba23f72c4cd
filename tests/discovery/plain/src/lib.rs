#![forbid(unsafe_code)]

use engine::prelude::*;

#[startup]
#[derive(Default)]
struct Found;

#[hooks]
impl Found {
    fn initialize(&self) {
        println!("plain");
    }
}
