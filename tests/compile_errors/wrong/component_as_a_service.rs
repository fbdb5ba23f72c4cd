use engine::prelude::*;

#[component]
struct Ship;

#[game]
#[derive(Default)]
struct Spin;

#[hooks]
impl Spin {
    fn update(&mut self, _: &Ship) {}
}

fn main() {}
