//! The same updates as components, as trait objects and as plain loops.

use engine::{prelude::*, testing::TestGame};
use scene::{Run, Scene, updates::*};
use std::hint::black_box;

#[game]
struct Updates;

#[service]
#[derive(Default)]
struct Shared(World);

#[component]
struct Worker<W: Work>(W);

#[hooks]
impl<W: Work> Worker<W> {
    fn update(&mut self, shared: &Shared) {
        self.0.work(&shared.0);
    }
}

fn as_components(each: usize) -> impl FnMut() {
    let mut game = TestGame::setup(Updates).without_drawing().start();
    for _ in 0..each {
        game.cx().add_component(Worker(Faller::default()));
        game.cx().add_component(Worker(Spinner::default()));
        game.cx().add_component(Worker(Follower::default()));
        game.cx().add_component(Worker(Healer::default()));
    }
    move || _ = game.step()
}

fn boxed(each: usize) -> impl FnMut() {
    let four = |_| -> [Box<dyn Work>; 4] {
        [Box::<Faller>::default(), Box::<Spinner>::default(), Box::<Follower>::default(), Box::<Healer>::default()]
    };
    let (mut all, world) = (Vec::from_iter((0..each).flat_map(four)), World::default());
    move || black_box(&mut all).iter_mut().for_each(|one| one.work(&world))
}

fn plain<W: Work + Default>(count: usize) -> Box<dyn FnMut()> {
    let (mut all, world) = (Vec::from_iter((0..count).map(|_| W::default())), World::default());
    Box::new(move || black_box(&mut all).iter_mut().for_each(|one| one.work(&world)))
}

fn main() {
    let mut run = Run::from_arguments(&[Scene::Updates, Scene::Boxed, Scene::Plain]);
    let each = run.count / 4;
    let mut loops: Vec<Box<dyn FnMut()>> = match run.scene {
        Scene::Updates => vec![Box::new(as_components(each))],
        Scene::Boxed => vec![Box::new(boxed(each))],
        _ => vec![plain::<Faller>(each), plain::<Spinner>(each), plain::<Follower>(each), plain::<Healer>(each)],
    };
    while run.next_frame() {
        loops.iter_mut().for_each(|update| update());
    }
}
