use engine::prelude::*;

#[component(y_sort)]
struct Tree {
    position: Vec2,
}

#[component]
struct Cart {
    #[transform]
    front: Transform,
    #[transform]
    back: Transform,
}

#[component]
struct Rock {
    #[transform]
    position: Vec2,
}

fn main() {}
