use engine::prelude::*;

#[service]
#[derive(Default)]
struct Score;

#[hooks]
impl Score {
    fn draw(&self, _: &mut Canvas) {}
}

#[component]
#[derive(Default)]
struct Ship;

#[hooks]
impl Ship {
    fn attach(&self) {}
}

#[game]
#[derive(Default)]
struct Spin;

#[hooks]
impl Spin {
    fn removed(&self) {}
}

fn main() {}
