use engine::prelude::*;

#[game]
#[derive(Default)]
struct Spin;

#[hooks]
impl Spin {
    fn configure(&mut self, _: &Keyboard) {}
}

#[game]
#[derive(Default)]
struct Other;

#[hooks]
impl Other {
    fn configure(&mut self, _: &mut Services, _: &Context) {}
}

fn main() {}
