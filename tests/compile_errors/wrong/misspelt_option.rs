use engine::prelude::*;

#[game(titel = "Spin", size)]
struct Spin;

#[component(depth = 1)]
struct Ship;

fn main() {}
