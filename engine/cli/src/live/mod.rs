//! Builds the game whenever its source changes, and has the running one hand its world over to the new one.

mod builder;
mod game;
mod sources;

use anyhow::{Context, Result};
use builder::{Build, Built};
use cargo_metadata::Artifact;
use game::Game;
use sources::Sources;
use std::{
    ffi::OsString,
    sync::mpsc::{self, Receiver, Sender},
    time::Duration,
};

/// An editor saves in several steps, which follow each other faster than this.
const QUIET: Duration = Duration::from_millis(10);
/// How often it looks whether the game has ended.
const POLL: Duration = Duration::from_millis(100);

enum Event {
    Changed {
        moves_sources: bool,
    },
    /// The output of the build under way has ended.
    Built(Built),
    Interrupted,
}

struct Session<'a> {
    build_options: &'a [OsString],
    sender: Sender<Event>,
    sources: Sources,
    build: Option<Build>,
    game: Game<'a>,
    /// Whether the source has changed since the last build began.
    is_stale: bool,
    /// Whether a build has made a program that has not been started.
    is_behind: bool,
}

pub fn run(arguments: &[OsString]) -> Result<()> {
    let mut parts = arguments.splitn(2, |word| word == "--");
    let (build_options, game_arguments) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let (sender, events) = mpsc::channel();
    let interrupt = sender.clone();
    ctrlc::set_handler(move || _ = interrupt.send(Event::Interrupted)).context("cannot listen for Ctrl+C")?;
    let (sources, game) = (Sources::watch(build_options, sender.clone())?, Game::new(game_arguments));
    Session { build_options, sender, sources, build: None, game, is_stale: true, is_behind: true }.serve(&events)
}

impl Session<'_> {
    fn serve(&mut self, events: &Receiver<Event>) -> Result<()> {
        loop {
            let is_due = self.is_stale && self.build.is_none();
            match events.recv_timeout(if is_due { QUIET } else { POLL }) {
                Ok(Event::Interrupted) => return Ok(()),
                Ok(Event::Changed { moves_sources }) => {
                    self.is_stale = true;
                    // A manifest that cannot be read fails the build too, which says why.
                    if moves_sources && let Ok(sources) = Sources::watch(self.build_options, self.sender.clone()) {
                        self.sources = sources;
                    }
                }
                Ok(Event::Built(built)) => self.finish_build(built)?,
                Err(_) if is_due => {
                    self.is_stale = false;
                    self.game.announce_build();
                    self.build = Some(Build::start(self.build_options, self.sources.package(), self.sender.clone())?);
                }
                Err(_) => {}
            }
            match self.game.exit_status()? {
                Some(status) if status.success() => return Ok(()),
                Some(status) => {
                    self.is_behind = true;
                    eprintln!("The game has ended ({status}). It starts again when its source changes.");
                }
                None => {}
            }
        }
    }

    fn finish_build(&mut self, Built { artifacts, first_error }: Built) -> Result<()> {
        if !self.build.take().map_or(Ok(false), Build::succeeded)? {
            self.game.show_build_error(Some(first_error.as_deref().unwrap_or("cargo has failed; see its output")));
        } else if let Err(error) = self.start_if_new(&artifacts) {
            // Ending here would lose the world.
            eprintln!("error: {error:#}");
            self.game.show_build_error(Some(&format!("{error:#}")));
        }
        Ok(())
    }

    fn start_if_new(&mut self, artifacts: &[Artifact]) -> Result<()> {
        let (artifact, program) = crate::build::only_program(artifacts).inspect_err(|_| self.is_behind = true)?;
        self.game.show_build_error(None);
        self.is_behind |= !artifact.fresh;
        if self.is_behind && !self.is_stale {
            self.game.replace_with(program.as_ref())?;
            self.is_behind = false;
        }
        Ok(())
    }
}
