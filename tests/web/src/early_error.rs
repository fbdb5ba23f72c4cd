//! A `main` that fails before it has run a game.

fn main() -> engine::Result {
    engine::graphics::Image::decode(b"no picture").map(drop).map_err(|error| error.context("the logo"))
}
