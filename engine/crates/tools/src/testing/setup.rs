use super::test_game::{TestGame, expect};
use engine::{
    Error, Game, GameSource, Options, Result, Services,
    plugin::host::{HostOptions, Runner},
};
use std::path::Path;

/// How a [`TestGame`] starts.
#[must_use]
pub struct TestSetup<G> {
    game: GameSource<G>,
    options: Options,
    services: Services,
    draws: bool,
}

impl<G: Game> TestGame<G> {
    /// Starts the game, with drawing.
    #[track_caller]
    pub fn start(game: impl Into<GameSource<G>>) -> Self {
        Self::setup(game).start()
    }

    /// Lets the test choose how the game starts.
    pub fn setup(game: impl Into<GameSource<G>>) -> TestSetup<G> {
        TestSetup::new(game.into())
    }

    /// Plays a recording to its end, with drawing. See [`TestSetup::try_replay`].
    #[track_caller]
    pub fn replay(game: impl Into<GameSource<G>>, path: impl AsRef<Path>) -> Self {
        Self::setup(game).replay(path)
    }
}

impl<G: Game> TestSetup<G> {
    pub(super) fn new(game: GameSource<G>) -> Self {
        Self { game, options: Options::new(), services: Services::new(), draws: true }
    }

    /// Options that replace those of the game's attribute. The `ENGINE_` variables do not apply, nor do the
    /// attribute's `data_folder`, `record` and `screenshot`: a test writes only where these options say.
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Adds services after the game's `configure` has, so that a fake replaces the real one.
    pub fn services(mut self, add: impl FnOnce(&mut Services)) -> Self {
        add(&mut self.services);
        self
    }

    /// Skips every drawing hook, so that the test needs no OpenGL.
    pub fn without_drawing(self) -> Self {
        Self { draws: false, ..self }
    }

    /// Runs everything up to the first frame.
    ///
    /// # Errors
    ///
    /// If the launch is cancelled, or with the error that [`run`](engine::run) would return from starting up.
    pub fn try_start(self) -> Result<TestGame<G>> {
        let options = self.options.offscreen(true).or(G::options().without_outputs());
        let runner = Runner::new(self.game, options, self.services, true)?;
        TestGame::launch(runner.ok_or_else(|| Error::msg("the launch was cancelled"))?, self.draws)
    }

    /// As [`try_start`](Self::try_start).
    ///
    /// # Panics
    ///
    /// If the game fails to start.
    #[track_caller]
    pub fn start(self) -> TestGame<G> {
        expect(self.try_start())
    }

    /// Starts the game and plays a recording to its end, where the test can read it and play on. If the game exited
    /// in the recording, it can still be read.
    ///
    /// # Errors
    ///
    /// If the game cannot start, if the recording cannot be read, or if the game fails while it plays.
    pub fn try_replay(mut self, path: impl AsRef<Path>) -> Result<TestGame<G>> {
        self.options = self.options.replay(path.as_ref());
        let mut test = self.try_start()?;
        test.play_replay().map(|()| test)
    }

    /// As [`try_replay`](Self::try_replay).
    ///
    /// # Panics
    ///
    /// If the file is refused, or the game fails.
    #[track_caller]
    pub fn replay(self, path: impl AsRef<Path>) -> TestGame<G> {
        expect(self.try_replay(path))
    }
}

engine::plugin::opaque_debug!(TestSetup<G>);
