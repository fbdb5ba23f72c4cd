use engine::prelude::*;

#[startup]
struct Greeter(String);

fn main() {}
