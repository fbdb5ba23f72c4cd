//! It also knows the engine by another name.

use motor::prelude::*;

#[startup(crate = motor)]
#[derive(Default)]
struct Found;

#[hooks(crate = motor)]
impl Found {
    fn initialize(&self) {
        println!("renamed");
    }
}

#[component(auto, crate = motor)]
#[derive(Default)]
struct Added;

#[hooks(crate = motor)]
impl Added {
    fn initialize(&self) {
        println!("component");
    }
}
