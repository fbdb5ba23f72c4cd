//! What the tests do in any browser.

use engine::prelude::*;
use engine_tests::wait_until;
use serde_json::Value;
use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

pub const PATIENCE: Duration = Duration::from_secs(300);
/// They come and go by the clock, and would be in the pictures.
pub const HIDE_NOTICES: &str = "{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync('#game-notices { visibility: hidden }');
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
}";

/// When it is dropped, no error may have reached it that the test did not expect.
#[derive(Default)]
pub struct Console {
    pub log: VecDeque<String>,
    pub errors: Vec<String>,
}

impl Drop for Console {
    fn drop(&mut self) {
        assert!(self.errors.is_empty() || std::thread::panicking(), "in the console: {:#?}", self.errors);
    }
}

/// What each browser does in its own way.
pub trait Driver {
    fn console(&mut self) -> &mut Console;

    /// Waits a while for more in the console.
    fn listen(&mut self, awaited: &str);

    /// Gives a script's value, after waiting for it if it is a promise.
    #[track_caller]
    fn run(&mut self, script: &str) -> Value;

    fn run_in_each_page(&mut self, script: &str);

    fn visit(&mut self, url: &str);

    fn resize(&mut self, size: (u32, u32), density: f32);

    /// A key is a letter, a digit, or a name such as `ArrowDown`.
    fn set_key(&mut self, key: &str, is_down: bool);

    fn click(&mut self, x: f32, y: f32);

    /// Puts these fingers down, or moves them. None lifts all.
    fn touch(&mut self, fingers: &[Vec2]);

    fn screenshot(&mut self) -> Image;
}

impl<T: Driver> Browser for T {}

/// A browser with a game in it.
pub trait Browser: Driver + Sized {
    /// Reads the console up to the next line that contains `text`, and gives what follows that.
    #[track_caller]
    fn expect(&mut self, text: &str) -> String {
        let start = Instant::now();
        loop {
            let log = &mut self.console().log;
            let found = log.iter().position(|line| line.contains(text));
            if let Some(line) = found.and_then(|place| log.drain(..=place).next_back()) {
                return line.split_once(text).unwrap().1.into();
            }
            assert!(start.elapsed() < PATIENCE, "no line has {text:?}: {log:?}");
            self.listen(text);
        }
    }

    /// Takes the errors so far that contain `text`.
    #[track_caller]
    fn forgive(&mut self, text: &str) {
        self.run("0");
        self.console().errors.retain(|error| !error.contains(text));
    }

    #[track_caller]
    fn wait_for(&mut self, condition: &str) {
        wait_until(condition, || (self.run(&format!("(async () => !!({condition}))()")) == true).then_some(()));
    }

    /// Waits until the game runs, with its log in the console.
    fn play(&mut self, url: &str) {
        self.open_game(url);
        self.frames(3);
    }

    /// As [`play`](Self::play), but from now on time passes only in [`steps`](Self::steps).
    fn play_by_steps(&mut self, url: &str) {
        self.run_in_each_page(include_str!("stepped_clock.js"));
        self.open_game(url);
        self.steps(3);
    }

    /// Starts a game that is played by steps again, as the browser's button does.
    fn reload(&mut self) {
        let url = self.run("location.origin + location.pathname");
        self.open_game(url.as_str().unwrap());
        self.steps(3);
    }

    fn open_game(&mut self, url: &str) {
        self.console().log.clear();
        self.visit(&format!("{url}?ENGINE_LOG=info&ENGINE_SEED=1"));
        self.wait_for("!document.querySelector('progress')");
        assert_eq!(self.run("document.getElementById('game-message')?.innerText"), Value::Null);
        self.run(HIDE_NOTICES);
    }

    /// Runs this many of the game's steps, and draws the last.
    fn steps(&mut self, count: u32) -> &mut Self {
        self.run(&format!("runSteps({count})"));
        self
    }

    /// Runs steps until the game has logged a line that contains `text`.
    #[track_caller]
    fn step_until_logged(&mut self, most_steps: u32, text: &str) {
        let mut steps = 0;
        while !self.console().log.iter().any(|line| line.contains(text)) {
            assert!(steps < most_steps, "no line has {text:?} after {steps} steps: {:?}", self.console().log);
            let stride = (most_steps - steps).min(10);
            self.steps(stride);
            steps += stride;
        }
        self.expect(text);
    }

    /// What the page says once the game is over.
    fn last_words(&mut self) -> String {
        self.wait_for("document.querySelector('#game-message button')");
        self.run("document.getElementById('game-message').innerText").as_str().unwrap().into()
    }

    /// Waits until a notice over the game has this text.
    #[track_caller]
    fn expect_notice(&mut self, text: &str) {
        self.wait_for(&format!("document.getElementById('game-notices')?.textContent.includes({text:?})"));
    }

    fn frames(&mut self, count: u32) {
        self.run(&format!(
            "(async () => {{ for (let i = 0; i < {count}; i++) await new Promise(requestAnimationFrame) }})()"
        ));
    }

    fn tap_key(&mut self, key: &str) -> &mut Self {
        self.set_key(key, true);
        self.set_key(key, false);
        self
    }

    /// For a game that is played by steps.
    fn tap(&mut self, at: Vec2) -> &mut Self {
        self.touch(&[at]);
        self.touch(&[]);
        self.steps(3)
    }

    /// What the game's database holds, by name. It waits for the writes that have begun.
    fn stored(&mut self, game: &str) -> Value {
        self.run(&format!("({})('engine/{game}/')", include_str!("read_database.js")))
    }
}
