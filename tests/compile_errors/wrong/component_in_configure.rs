use engine::prelude::*;

#[component]
struct Ship;

#[game]
#[derive(Default)]
struct Spin;

#[hooks]
impl Spin {
    fn configure(&mut self, services: &mut Services) {
        services.add_component(Ship);
    }
}

fn main() {}
