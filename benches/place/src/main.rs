//! Runs the benchmarks that its arguments name. `benches/place/run` runs them all.

mod agents;
mod bodies;
mod characters;
mod lights;
mod transforms;

use engine::prelude::*;
use std::process::ExitCode;

const SCREEN: Vec2 = vec2(1280.0, 720.0);

#[game(size = SCREEN.as_uvec2(), plugins = [])]
struct Stage;

/// The picture that every sprite has.
#[service]
struct Sprite(Texture);

#[hooks]
impl Sprite {
    fn new() -> engine::Result<Self> {
        Image::from_fn((16, 16), |x, y| Color::hsv((x + y) as f32 / 32.0, 0.8, 1.0)).map(Texture::new).map(Self)
    }
}

fn somewhere(random: &Random) -> Vec2 {
    vec2(random.unit(), random.unit()) * SCREEN
}

fn main() -> ExitCode {
    for name in std::env::args().skip(1) {
        match name.as_str() {
            "transforms" => transforms::measure(),
            "bodies" => bodies::measure(),
            "characters" => characters::measure().expect("the map can be made"),
            "agents" => agents::measure(),
            "lights" => lights::measure(),
            _ => {
                eprintln!("there is no benchmark {name:?}; name transforms, bodies, characters, agents or lights");
                return ExitCode::FAILURE;
            }
        }
    }
    ExitCode::SUCCESS
}
