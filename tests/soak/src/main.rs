//! The checks that take too long for CI. Each prints rows of a table, and panics if its promise is broken.

mod assets;
mod cliffs;
mod growth;
mod loading;
mod long_runs;
mod saving;

use engine::{prelude::*, testing::TestGame};

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/tour/assets");
const FONT: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf";

type Draw = Box<dyn FnMut(&mut Canvas, &Context)>;

/// A game whose `draw` is a closure.
#[game]
struct Sketch(Draw);

#[hooks]
impl Sketch {
    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        (self.0)(canvas, cx);
    }
}

/// Three games are linked into this program, and each must have only its own registrations.
fn only(wanted: &[&str]) -> Options {
    let others =
        ["asteroids", "console", "screen_fx", "platformer", "pong"].into_iter().filter(|it| !wanted.contains(it));
    others.fold(Options::new(), Options::without_plugin)
}

fn sketch(draw: impl FnMut(&mut Canvas, &Context) + 'static) -> TestGame<Sketch> {
    TestGame::setup(Sketch(Box::new(draw))).options(only(&[]).size((256, 256))).start()
}

fn main() -> engine::Result {
    match std::env::args().nth(1).as_deref() {
        Some("asteroids") => long_runs::asteroids(),
        Some("platformer") => long_runs::platformer(),
        Some("pong") => long_runs::pong(),
        Some("cycles") => long_runs::cycles(),
        Some("month") => long_runs::month(),
        Some("growth") => {
            growth::run();
            saving::run();
            cliffs::run();
        }
        Some("saving") => saving::run(),
        Some("assets") => assets::run(),
        _ => {
            return Err(engine::Error::msg(
                "name one of asteroids, platformer, pong, cycles, month, growth, saving and assets",
            ));
        }
    }
    Ok(())
}
