use engine::prelude::*;

#[game(titel = "Spin", size)]
struct Spin;

#[component(layer = 1)]
struct Ship;

fn main() {}
