#![forbid(unsafe_code)]

use engine::prelude::*;

#[startup]
#[derive(Default)]
struct Found;

#[hooks]
impl Found {
    fn initialize(&self) {
        println!("binary");
    }
}

#[game]
struct Finder;

fn main() -> engine::Result {
    engine::testing::TestGame::setup(Finder).without_drawing().try_start()?.finish()
}
