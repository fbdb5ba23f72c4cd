use engine::prelude::*;

#[component]
struct Label<T>(T);

#[hooks]
impl<T: ToString> Label<T> {
    fn update(&self) {}
}

fn main() {}
