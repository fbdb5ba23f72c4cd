use engine::prelude::*;

#[component]
#[derive(Default)]
struct Player;

#[hooks]
impl Player {
    fn update(&mut self, _: &Window, _: Option<&mut Window>) {}

    fn draw(&self, _: &Player) {}
}

fn main() {}
