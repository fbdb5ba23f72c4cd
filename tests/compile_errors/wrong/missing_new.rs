use engine::prelude::*;

#[component]
struct Rock;

fn main() {
    Rock::new();
}
