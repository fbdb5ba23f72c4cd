use engine::prelude::*;

#[game(vsync = 60)]
struct Spin;

fn main() {}
