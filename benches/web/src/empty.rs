//! The least that a game with the default features downloads.

use engine::prelude::*;

#[game(id = "empty")]
struct Empty;

fn main() -> engine::Result {
    Empty.run()
}
