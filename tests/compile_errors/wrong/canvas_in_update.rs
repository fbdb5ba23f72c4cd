use engine::prelude::*;

#[game]
#[derive(Default)]
struct Spin;

#[hooks]
impl Spin {
    fn update(&mut self, _: &Keyboard, _: &mut Canvas) {}
}

fn main() {}
