use engine::prelude::*;

struct Ship;

#[hooks]
impl Ship {
    fn update(&mut self) {}
}

fn main() {}
