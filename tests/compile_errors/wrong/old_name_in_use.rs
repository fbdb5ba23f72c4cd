use engine::prelude::*;

#[component]
struct Hero {
    #[was("gold")]
    coins: u32,
    gold: u32,
}

fn main() {}
