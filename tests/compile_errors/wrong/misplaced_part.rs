use engine::prelude::*;

struct Health(f32);

#[service]
#[derive(Default)]
struct Hospital {
    #[part]
    beds: u32,
}

#[component]
struct Twins {
    #[part]
    first: Health,
    #[part]
    second: Health,
}

fn main() {}
