use engine::prelude::*;

#[component]
struct Ship;

impl Ship {
    fn update(&mut self) {}
}

#[game]
struct Spin;

impl Spin {
    #[event]
    fn resized(&mut self, _: &WindowResized) {}
}

fn main() {}
