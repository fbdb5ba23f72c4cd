use engine::prelude::*;

#[component]
#[derive(Default)]
struct Ship;

#[hooks]
impl Ship {
    fn udpate(&mut self) {}

    fn render(&self, _: &mut Canvas) {}

    fn speed(&self) -> f32 {
        1.0
    }
}

fn main() {}
