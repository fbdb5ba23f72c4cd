//! With no argument it times scripts. With the path of a rig and the name of an animation, it times skeletons.

mod scripts;
mod skeletons;

use engine::{prelude::*, testing::TestGame};

#[game(plugins = [])]
struct Stage;

fn stage() -> TestGame<Stage> {
    TestGame::setup(Stage).without_drawing().start()
}

fn main() -> engine::Result {
    if let [rig, animation] = &Vec::from_iter(std::env::args().skip(1))[..] {
        return skeletons::run(rig, animation);
    }
    scripts::run();
    Ok(())
}
