//! Each feature, through the calls that a game makes, beside a plain library that does the same job. The library comes first.

mod assets;
mod events;
mod paths;
mod saves;
mod voices;

use engine::{prelude::*, testing::TestGame};
use std::hint::black_box;

#[game]
struct Idle;

fn idle_game() -> TestGame<Idle> {
    TestGame::setup(Idle).without_drawing().start()
}

fn beside<A, B>(title: &str, library: &str, mut theirs: impl FnMut() -> A, mut ours: impl FnMut() -> B) {
    let (theirs, ours) = (&mut || drop(black_box(theirs())), &mut || drop(black_box(ours())));
    timing::compare(title, 1, &mut [(library, theirs), ("engine", ours)]);
}

fn main() {
    let chosen = Vec::from_iter(std::env::args().skip(1));
    let parts: [(&str, fn()); _] = [
        ("assets", assets::time),
        ("saves", saves::time),
        ("voices", voices::time),
        ("paths", paths::time),
        ("events", events::time),
    ];
    for (name, time) in parts {
        if chosen.is_empty() || chosen.iter().any(|it| it == name) {
            time();
        }
    }
}
