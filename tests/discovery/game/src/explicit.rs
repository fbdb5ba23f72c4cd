use engine::prelude::*;

#[game(plugins = [discovery_plain])]
struct Choosy;

fn main() -> engine::Result {
    engine::testing::TestGame::setup(Choosy).without_drawing().try_start()?.finish()
}
