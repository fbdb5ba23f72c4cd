use engine::testing::TestSetup;
pub use engine::{ErrorKind, prelude::*, testing::TestGame};
pub use engine_tests::*;
pub use std::time::Duration;

pub fn setup<G: Game>(game: G) -> TestSetup<G> {
    capture_log();
    TestGame::setup(game).options(small())
}

pub fn small() -> Options {
    Options::new().size((64, 64))
}

#[track_caller]
pub fn start<G: Game>(game: G) -> TestGame<G> {
    setup(game).start()
}

#[track_caller]
pub fn start_error<G: Game>(game: G) -> engine::Error {
    setup(game).try_start().err().expect("the game started")
}

pub const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

#[track_caller]
pub fn assert_mentions(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in {text:?}");
    }
}

/// A game with nothing of its own.
#[game]
pub struct Empty;
