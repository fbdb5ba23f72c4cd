//! A system with a query for each of the four types, on one thread.

use bevy::prelude::*;
use scene::updates::{self, Faller, Follower, Healer, Spinner, Work};

#[derive(Resource, Default)]
struct Shared(updates::World);

#[derive(Component)]
struct Worker<W: Work>(W);

fn update<W: Work>(mut workers: Query<&mut Worker<W>>, shared: Res<Shared>) {
    workers.iter_mut().for_each(|mut worker| worker.0.work(&shared.0));
}

fn add<W: Work + Default>(world: &mut World, count: usize) -> bevy::ecs::system::SystemId {
    world.spawn_batch((0..count).map(|_| Worker(W::default())));
    world.register_system(update::<W>)
}

pub fn time(mut run: scene::Run) {
    let mut world = World::new();
    world.init_resource::<Shared>();
    let systems =
        [add::<Faller>, add::<Spinner>, add::<Follower>, add::<Healer>].map(|add| add(&mut world, run.count / 4));
    while run.next_frame() {
        systems.iter().for_each(|&system| world.run_system(system).unwrap());
    }
}
