use engine::prelude::*;

#[game]
#[derive(Default)]
struct Spin;

#[hooks]
impl Spin {
    fn update(&mut self, _seconds: f32) {}

    fn late_update(&self) -> bool {
        true
    }

    fn draw(self) {}

    fn end_frame(&self, _: &This) {}
}

fn main() {}
