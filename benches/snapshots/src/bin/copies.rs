//! A snapshot, a restore and a checksum of 10,000 small components, beside a clone of the same data in a `Vec`.

use engine::{prelude::*, testing::TestGame};
use std::hint::black_box;
use timing::compare;

const COUNT: usize = 10_000;

#[game(plugins = [])]
struct Crowd;

#[component]
#[derive(Clone, Default)]
struct Mover {
    position: Vec2,
    velocity: Vec2,
    color: Color,
    health: u32,
}

#[component]
#[derive(Clone)]
struct Named {
    position: Vec2,
    name: String,
}

#[hooks]
impl Mover {
    fn draw(&self) {}
}

#[hooks]
impl Named {
    fn draw(&self) {}
}

fn measure<C: Component + Clone>(title: &str, one: C) {
    let crowd = || {
        let mut test = TestGame::setup(Crowd).without_drawing().start();
        (0..COUNT).for_each(|_| _ = test.cx().add_component(one.clone()));
        test.step();
        test
    };
    let replace_one = |test: &TestGame<Crowd>| {
        test.cx().remove_component(test.cx().add_component(one.clone()));
    };
    let (plain, [mut still, mut changing, mut restored, mut upset, summed, stirred]) =
        (vec![one.clone(); COUNT], [(); 6].map(|()| crowd()));
    let snapshots = [restored.snapshot(), upset.snapshot()];
    compare(
        title,
        20,
        &mut [
            ("clone", &mut || drop(black_box(plain.clone()))),
            ("snapshot", &mut || drop(black_box(still.snapshot()))),
            ("restore", &mut || _ = restored.restore(&snapshots[0])),
            ("checksum", &mut || _ = black_box(summed.checksum())),
            ("snapshot, after components have come or gone", &mut || {
                replace_one(&changing);
                black_box(changing.snapshot());
            }),
            ("checksum, after components have come or gone", &mut || {
                replace_one(&stirred);
                black_box(stirred.checksum());
            }),
            ("restore, after components have come or gone", &mut || {
                replace_one(&upset);
                upset.restore(&snapshots[1]);
            }),
        ],
    );
}

fn main() {
    measure("36 bytes of plain numbers", Mover::default());
    measure("a position and a name", Named { position: Vec2::ZERO, name: "goblin".into() });
}
